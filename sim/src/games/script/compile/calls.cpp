#include <fmt/format.h>

#include "games/script/compile/advice.hpp"
#include "games/script/compile/function_compiler.hpp"
#include "util/text.hpp"

namespace dicesim::script {

// "random.randint" for `rnd.randint` after `import random as rnd`; empty if it isn't imported.
std::string FunctionCompiler::imported_name(const Node& node) const {
  if (node.is(Syntax::attribute)) {
    const std::string module = imported_name(node[0]);
    return module.empty() ? "" : module + "." + std::string(node.word);
  }
  const Meaning* meaning = meaning_of(node);
  return meaning != nullptr ? meaning->imported : "";
}

// The name that a call calls, unless the script has hidden it with one of its own.
std::string_view FunctionCompiler::builtin_called(const Node& node) const {
  const bool is_free = node.is(Syntax::call) && node[0].is(Syntax::name) &&
                       register_of(node[0]) == kNoRegister && meaning_of(node[0]) == nullptr;
  return is_free ? node[0].word : "";
}

FunctionCompiler::Arguments FunctionCompiler::arguments_of(const Node& call,
                                                           const Signature& signature) const {
  Arguments arguments;
  std::size_t unnamed = 0;
  for (std::size_t at = 1; at < call.size(); ++at) {
    const Node& argument = call[at];
    if (argument.is(Syntax::starred)) refuse_syntax(argument);
    if (!argument.is(Syntax::keyword)) {
      ++unnamed;
    } else if (argument.word != signature.keyword || arguments.size() != signature.keyword_place) {
      refuse_at(argument.at, advice_on_keyword(signature.name, argument.word));
    }
    arguments.push_back(argument.is(Syntax::keyword) ? &argument[0] : &argument);
  }
  if (unnamed < signature.least || unnamed > signature.most) {
    const bool few = unnamed < signature.least;
    const std::string_view bound = few ? "at least " : "at most ";
    refuse_at(call.at,
              fmt::format("{}() takes {}{} here, not {}", signature.name,
                          signature.least == signature.most ? "" : bound,
                          counted(few ? signature.least : signature.most, "argument"), unnamed));
  }
  return arguments;
}

void FunctionCompiler::call_into(const Node& call, Register to) {
  const Node& callee = call[0];
  const Meaning* meaning = meaning_of(callee);
  if (const std::string imported = imported_name(callee); !imported.empty()) {
    const Native* function = imported.starts_with('_') ? nullptr : find_native(imported);
    if (function != nullptr && !function->is_method()) {
      call_native_into(call, *function, kNoRegister, to);
    } else {
      imported == "dicesim.choose" ? choose_call_into(call, to) : roll_into(call, imported, to);
    }
  } else if (meaning != nullptr && meaning->def != nullptr) {
    call_function(call, *meaning->def, to);
  } else if (callee.is(Syntax::attribute)) {
    call_method(call, to);
  } else if (builtin_called(call) == "print") {
    print(call);
    load(call.at, to, Value::none());
  } else if (!builtin_called(call).empty()) {
    call_builtin_into(call, to);
  } else if (callee.is(Syntax::name)) {
    refuse_at(call.at, in_quotes(callee.word) +
                           " is a variable here, and only a `def` or a built-in can be called; "
                           "rename the variable, or write a `def`");
  } else {
    value(callee);
    refuse_at(call.at, "only a function's name can be called; choose among calls with `if`");
  }
}

std::size_t FunctionCompiler::place_of_argument(const Node& call, std::size_t at,
                                                const Node& def) const {
  const std::vector<Node>& parameters = def[0].children;
  const Node& argument = call[at];
  if (argument.is(Syntax::starred)) refuse_syntax(argument);
  if (!argument.is(Syntax::keyword)) {
    if (at <= parameters.size() && parameters[at - 1].joiner != "*") return at - 1;
    refuse_at(argument.at, fmt::format("{} takes only {} without names", in_quotes(def.word),
                                       counted(at - 1, "argument")));
  }
  const auto named = std::ranges::find(parameters, argument.word, &Node::word);
  if (named == parameters.end() || named->joiner == "/") {
    refuse_at(argument.at, fmt::format("{} takes no argument by the name {}", in_quotes(def.word),
                                       in_quotes(argument.word)));
  }
  return static_cast<std::size_t>(named - parameters.begin());
}

void FunctionCompiler::call_function(const Node& call, const Node& def, Register to) {
  constexpr std::size_t kMaxParameters = 255;
  const Node& parameters = def[0];
  if (parameters.size() > kMaxParameters) refuse_at(def.at, "this has too many parameters");
  for (const Node& parameter : parameters.children) {
    if (!parameter.text.empty()) refuse_syntax({Syntax::starred, parameter.at});
  }
  const Register first = out_.take(parameters.size());
  std::vector<bool> given(parameters.size());
  for (std::size_t at = 1; at < call.size(); ++at) {
    const std::size_t place = place_of_argument(call, at, def);
    if (given[place]) refuse_at(call[at].at, "this argument is given twice");
    given[place] = true;
    value_into(call[at].is(Syntax::keyword) ? call[at][0] : call[at], after(first, place));
  }
  for (std::size_t place = 0; place < parameters.size(); ++place) {
    if (given[place]) continue;
    const Node& parameter = parameters[place];
    if (!parameter[0].present()) {
      refuse_at(call.at, fmt::format("{} needs a value for {}", in_quotes(def.word),
                                     in_quotes(parameter.word)));
    }
    load_global(parameter, after(first, place), input_.reach.global_of_default.at(&parameter));
  }
  const std::size_t callee = compilation_.number_of(&def);
  compilation_.calls.push_back({number_, callee, call.at, in_print_});
  out_.emit(call.at, {.op = Op::call,
                      .a = to,
                      .b = first,
                      .c = static_cast<Register>(parameters.size()),
                      .n = static_cast<std::int32_t>(callee)});
}

}  // namespace dicesim::script
