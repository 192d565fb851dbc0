#include "games/script/compile/compiler.hpp"

#include "games/script/compile/advice.hpp"
#include "games/script/compile/function_compiler.hpp"

namespace dicesim::script {
namespace {

constexpr std::string_view kEffectInPrint =
    "the arguments of print, and the message of assert, may not roll or change anything, since "
    "they are skipped unless a game is shown; do it on the line before, and keep the result";

// A variable that is live at the start, and isn't a parameter, may be read before it is set.
Function compile_function(Compilation& compilation, std::size_t number) {
  FunctionCompiler draft(compilation, number, std::nullopt);
  Function function = draft.compile();
  std::set<Register> unsure;
  function.live.for_each(0, [&](Register which) {
    if (which >= function.parameters) unsure.insert(which);
  });
  if (unsure.empty() && !draft.has_prints()) return function;
  return FunctionCompiler(compilation, number, std::move(unsure)).compile();
}

void check_calls_in_prints(Compilation& compilation) {
  std::vector<std::vector<const CallSite*>> calls_to(compilation.defs.size());
  for (const CallSite& call : compilation.calls) calls_to[call.callee].push_back(&call);
  std::vector<std::size_t> pending(compilation.with_effects.begin(),
                                   compilation.with_effects.end());
  while (!pending.empty()) {
    const std::size_t callee = pending.back();
    pending.pop_back();
    for (const CallSite* call : calls_to[callee]) {
      if (call->in_print) compilation.input.source.refuse_at(call->at, kEffectInPrint);
      if (compilation.with_effects.insert(call->caller).second) pending.push_back(call->caller);
    }
  }
}

}  // namespace

std::size_t Compilation::number_of(const Node* def) {
  const auto [entry, is_new] = numbers.emplace(def, defs.size());
  if (is_new) defs.push_back(def);
  return entry->second;
}

FunctionCompiler::FunctionCompiler(Compilation& compilation, std::size_t number,
                                   std::optional<std::set<Register>> unsure)
    : compilation_(compilation),
      input_(compilation.input),
      number_(number),
      def_(compilation.defs[number]),
      is_draft_(!unsure),
      unsure_(std::move(unsure).value_or(std::set<Register>())),
      out_(input_.source, def_ != nullptr ? def_->at : 0) {}

Function FunctionCompiler::compile() {
  const Position at = def_ != nullptr ? def_->at : 0;
  if (def_ == nullptr) {
    top_level(*input_.reach.statements[number_]);
  } else {
    declare_variables(*def_);
    for (const Register variable : unsure_) load(at, variable, Value{});
    block((*def_)[1]);
  }
  out_.emit(at, {.op = Op::return_value, .b = loaded(at, Value::none())});
  Function function = out_.finish();
  function.variables = std::move(variable_names_);
  function.parameters = def_ != nullptr ? (*def_)[0].size() : 0;
  return function;
}

void FunctionCompiler::refuse_at(Position at, std::string_view message) const {
  input_.source.refuse_at(at, message);
}

void FunctionCompiler::refuse_syntax(const Node& node) const {
  refuse_at(node.at, advice_on_syntax(node));
}

void FunctionCompiler::note_effect(Position at, const Node* changed) {
  if (in_print_) refuse_at(at, kEffectInPrint);
  const bool own = changed != nullptr && changed->is(Syntax::name) && inner_.empty() &&
                   variables_.contains(changed->word) && !shared_variables_.contains(changed->word);
  if (!own) compilation_.with_effects.insert(number_);
}

Program compile(const CompilerInput& input, Purpose purpose) {
  Compilation compilation{input, purpose};
  if (purpose == Purpose::top_level || purpose == Purpose::check) {
    compilation.defs.resize(input.reach.statements.size());
  } else {
    compilation.number_of(input.reach.entry);
  }
  for (std::size_t number = 0; number < compilation.defs.size(); ++number) {
    compilation.program.functions.push_back(compile_function(compilation, number));
  }
  check_calls_in_prints(compilation);
  return std::move(compilation.program);
}

}  // namespace dicesim::script
