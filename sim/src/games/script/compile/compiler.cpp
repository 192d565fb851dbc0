#include "games/script/compile/compiler.hpp"

#include "games/script/compile/advice.hpp"
#include "games/script/compile/function_compiler.hpp"

namespace dicesim::script {
namespace {

// A variable that is live at the start, and isn't a parameter, may be read before it is set.
Function compile_function(Compilation& compilation, const Definition& definition) {
  FunctionCompiler draft(compilation, definition, std::nullopt);
  Function function = draft.compile();
  std::set<Register> unsure;
  function.live.for_each(0, [&](Register which) {
    if (which >= function.parameters) unsure.insert(which);
  });
  if (unsure.empty() && !draft.has_prints()) return function;
  return FunctionCompiler(compilation, definition, std::move(unsure)).compile();
}

// The order of a comprehension's steps matters after all if they roll or change anything.
void fix_orders(Compilation& compilation, const std::map<CallGraph::User, unsigned>& effects) {
  for (std::size_t number = 0; number < compilation.functions.size(); ++number) {
    Function& function = compilation.program.functions[number];
    for (Instruction& in : function.code) {
      if ((in.op != Op::open && in.op != Op::next_item) ||
          static_cast<Order>(in.detail) != Order::any)
        continue;
      const auto loop = compilation.unordered_loops.find(
          {compilation.functions[number], function.positions[function.index_of(&in)]});
      if (loop == compilation.unordered_loops.end() || effects.contains(loop->second))
        in = with_detail(in, Order::forward);
    }
  }
}

void check_effects(Compilation& compilation) {
  const auto effects = compilation.effects.spread();
  fix_orders(compilation, effects);
  for (const auto& [at, print] : compilation.prints) {
    if (!effects.contains(print)) continue;
    compilation.note(Compilation::effect_in_print(at));
    compilation.program.acting_prints.insert(at);
  }
  for (const auto& [user, kinds] : compilation.effects.spread(CallGraph::kAnyValue)) {
    if (user >= compilation.definitions.size() || (kinds & CallGraph::kRolls) == 0) continue;
    const Definition& function = compilation.definitions[user];
    if (function.cache == nullptr) continue;
    compilation.definitions.refusals.add(function.module->source.point_at(
        function.cache->at,
        "this function rolls, and Python would keep its first roll for all games; if each call "
        "should roll again, remove this line"));
  }
}

AttributeWrites writes_of_game(const Compilation& compilation) {
  AttributeWrites game{compilation.writes};
  for (const Definition* function : compilation.functions) {
    game.copies = game.copies || function->name.starts_with("copy.");
    if (function->kind == Definition::Kind::constructor &&
        compilation.effects.leads_to(compilation.functions[0]->number, function->number)) {
      game.constructed.insert(function->owner->table);
    }
  }
  return game;
}

Program compile_from(const CompilerInput& input, Purpose purpose,
                     std::span<const Definition* const> roots) {
  Definitions& definitions = input.definitions;
  for (Compilation::Names known;;) {
    Compilation compilation(input, purpose, known);
    Program& program = compilation.program;
    for (const Definition* root : roots) compilation.number_of(*root);
    while (program.functions.size() < compilation.functions.size()) {
      const Definition& next = *compilation.functions[program.functions.size()];
      Function function;
      definitions.refusals.attempt([&] { function = compile_function(compilation, next); });
      program.functions.push_back(std::move(function));
    }
    check_effects(compilation);
    known = compilation.present();
    if (compilation.answered_too_early()) continue;
    if (!input.globals.empty() && !definitions.scratch) {
      definitions.scratch =
          mark_scratch_slots(writes_of_game(compilation), input.globals, definitions);
      if (!definitions.scratch->attributes.empty()) continue;
    }
    for (const auto& [at, name] : compilation.doubtful) {
      if (!known.contains(name))
        definitions.refusals.add(input.source.point_at(at, advice_on_attribute(name)));
    }
    program.numbers.resize(definitions.size(), kNotCompiled);
    program.classes = definitions.classes;
    program.has_generators = known.contains(Compilation::kGenerators);
    program.globals.assign(input.globals.begin(), input.globals.end());
    program.globals.resize(definitions.globals());
    return std::move(program);
  }
}

}  // namespace

FunctionCompiler::FunctionCompiler(Compilation& compilation, const Definition& definition,
                                   std::optional<std::set<Register>> unsure)
    : compilation_(compilation),
      input_(compilation.input),
      definitions_(compilation.definitions),
      definition_(definition),
      module_(*definition.module),
      owner_(definition.owner),
      user_(definition.number),
      is_draft_(!unsure),
      unsure_(std::move(unsure).value_or(std::set<Register>())),
      out_(module_.source, definition.position()),
      own_imports_(definition.imports) {}

Function FunctionCompiler::compile() {
  using Kind = Definition::Kind;
  const Position at = definition_.position();
  declare_parameters();
  for (const Register variable : unsure_) load(at, variable, Value{});
  switch (definition_.kind) {
    case Kind::statement:
      find_cells(*definition_.node);
      statement(*definition_.node);
      emit_return(at, loaded(at, Value::none()));
      break;
    case Kind::def:
    case Kind::lambda: compile_def(); break;
    case Kind::generator: compile_generator(); break;
    case Kind::constructor: compile_constructor(); break;
    case Kind::fields: compile_fields(); break;
    case Kind::forwarder: compile_forwarder(); break;
  }
  Function function = out_.finish();
  function.name = definition_.name;
  function.is_library = module_.is_library() || !definition_.is_written();
  function.formals = definition_.formals;
  function.variables = std::move(variable_names_);
  function.parameters = definition_.captures.size() + definition_.formals.size();
  return function;
}

void FunctionCompiler::refuse_at(Position at, std::string_view message) const {
  module_.source.refuse_at(at, message);
}

void FunctionCompiler::refuse_syntax(const Node& node) const {
  refuse_at(node.at, advice_on_syntax(node));
}

bool FunctionCompiler::attempt(const Step& step) {
  const std::size_t loops = loops_.size(), inner = inner_.size();
  const CallGraph::User user = user_;
  if (definitions_.refusals.attempt(step)) return true;
  loops_.resize(loops);
  inner_.resize(inner);
  user_ = user;
  return false;
}

void FunctionCompiler::note_effect(const Node* changed) {
  const bool own = changed != nullptr && changed->is(Syntax::name) && inner_.empty() &&
                   user_ == definition_.number && variables_.contains(changed->word) &&
                   !shared_variables_.contains(changed->word);
  if (!own) compilation_.effects.note(user_, CallGraph::kChanges);
}

Program compile(const CompilerInput& input, Purpose purpose) {
  Definitions& definitions = input.definitions;
  const Reach& reach = input.reach;
  std::vector<const Definition*> roots;
  const auto add_entry = [&] {
    definitions.refusals.attempt([&] {
      roots.push_back(&definitions.function({reach.entry, &definitions.script}));
      for (const Node& parameter : (*reach.entry)[0].children) {
        if (!parameter.text.empty())
          input.source.refuse_at(parameter.at,
                                 "the game's own function must name each of its parameters");
      }
    });
  };
  if (purpose == Purpose::top_level || purpose == Purpose::check) {
    for (const Node* line : reach.statements) {
      roots.push_back(
          &definitions.add({Definition::Kind::statement, "", line, &definitions.script}));
      if (line->is(Syntax::class_)) {
        definitions.refusals.attempt([&] { definitions.class_of({line, &definitions.script}); });
      }
    }
  } else {
    add_entry();
  }
  Program program = compile_from(input, purpose, roots);
  if (purpose == Purpose::top_level && !definitions.refusals.empty()) {
    add_entry();  // the top level can't be run, but the game's refusals can still be found
    compile_from(input, Purpose::shown, roots);
  }
  definitions.refusals.throw_if_any();
  return program;
}

}  // namespace dicesim::script
