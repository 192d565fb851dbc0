// A call of `choose`. A fixed strategy is compiled into it, so such a game is like any other. For
// best play it waits at a die with a side for each option, whose face the solver or a Chooser
// picks.

#include <fmt/format.h>

#include "games/script/choices/situation.hpp"
#include "games/script/compile/function_compiler.hpp"
#include "games/script/entry/entry.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {

struct FunctionCompiler::Choice {
  Position at = 0;
  Register parts = kNoRegister;  // the first of those that make the machine's tuple
  std::vector<std::string_view> names{};
  Register given = kNoRegister;  // the options, as the script has them
  bool is_constant = false;      // whether they are a display of constants, which isn't empty
  Register index = kNoRegister;  // of the option taken, from 1

  [[nodiscard]] Register part(std::size_t which) const { return after(parts, which); }
};

void FunctionCompiler::choose_call_into(const Node& call, Register to) {
  Choice choice{call.at};
  const Node* side = nullptr;
  for (std::size_t at = 0; at < call.size(); ++at) {
    const bool is_keyword = call[at].is(Syntax::keyword);
    if (call.size() == 1 || call[at].is(Syntax::starred) || is_keyword != (at > 1)) {
      refuse_at(call.at,
                "choose() takes the options, and then what the player sees, each by its name: "
                "choose([\"keep\", \"roll\"], face=face)");
    }
    if (is_keyword && call[at].word == "minimize") side = &call[at][0];
    if (is_keyword && call[at].word != "minimize") choice.names.push_back(call[at].word);
  }
  note_roll();
  const std::optional<Value> known_side = side != nullptr ? constant(*side) : Value::boolean(false);
  // A top-level name may be set by a variable, and then has another value in each row.
  const bool is_fixed = side == nullptr || (known_side && !side->is(Syntax::name));
  const bool minimizes = known_side && is_true(*known_side);
  ChoiceKinds& kinds = compilation_.program.choices;
  kinds.may_minimize |= !is_fixed || minimizes;
  kinds.may_maximize |= !is_fixed || !minimizes;

  evaluate_choice(call, choice);
  const Selection& players = input_.players;
  const auto choose_for = [&](bool is_minimizer) {
    const bool is_opponent = is_minimizer && !players.opponent.empty();
    const Selection::Told own = is_opponent ? Selection::Told::opponent : Selection::Told::strategy;
    pick_option(choice, is_opponent ? players.opponent : players.strategy,
                compilation_.purpose == Purpose::shown || players.told == own);
  };
  if (known_side || players.opponent.empty() ||
      (players.opponent == players.strategy && players.told == Selection::Told::nobody)) {
    choose_for(minimizes);
  } else {
    const Label low = out_.new_label(), done = out_.new_label();
    out_.emit_jump(call.at, {.op = Op::jump_if, .flag = true, .b = choice.part(kChoiceMinimize)},
                   low);
    choose_for(false);
    out_.jump(call.at, done);
    out_.place(low);
    choose_for(true);
    out_.place(done);
  }
  out_.emit(call.at,
            with_detail({.op = Op::subtract_number, .a = choice.index, .b = choice.index, .n = 1},
                        Operator::subtract));
  out_.emit(call.at,
            {.op = Op::get_item, .a = to, .b = choice.part(kChoiceOptions), .c = choice.index});
}

void FunctionCompiler::evaluate_choice(const Node& call, Choice& choice) {
  choice.parts = out_.take(kChoiceSeen + choice.names.size());
  choice.index = out_.take();
  choice.given = out_.take();
  const bool is_listed =
      (call[1].is(Syntax::list) || call[1].is(Syntax::tuple)) && call[1].size() > 0;
  const std::optional<Value> constants = is_listed ? constant_items(call[1]) : std::nullopt;
  choice.is_constant = constants.has_value();
  // Only a function can tell a list from the tuple of its items.
  const bool calls_function = !strategies_of(input_.players).empty();
  constants && !calls_function ? load(call.at, choice.given, *constants)
                               : value_into(call[1], choice.given);
  load(call.at, choice.part(kChoiceMinimize), Value::boolean(false));
  for (std::size_t at = 2, seen = kChoiceSeen; at < call.size(); ++at) {
    call[at].word == "minimize" ? truth_into(call[at][0], choice.part(kChoiceMinimize))
                                : value_into(call[at][0], choice.part(seen++));
  }
  constants ? load(call.at, choice.part(kChoiceOptions), *constants)
            : call_library(call.at, library_function("_choices.offered"), {choice.given},
                           choice.part(kChoiceOptions));
}

// A pick that `is_told` is shown to the machine too, as a choice that has only one way on.
void FunctionCompiler::pick_option(const Choice& choice, const std::string& player, bool is_told) {
  const Temporaries temporaries(out_);
  const Position at = choice.at;
  const bool is_open = player.empty() || player == "optimal";
  const Register count = out_.take(), tuple = out_.take();
  out_.emit(at, {.op = Op::length, .a = count, .b = choice.part(kChoiceOptions)});
  if (is_open) {
    compilation_.program.choices.are_open = true;
    load(at, choice.index, Value::integer(0));
  } else if (player == "random") {
    out_.emit(at, {.op = Op::roll, .a = choice.index, .b = count});
  } else if (player == "first") {
    load(at, choice.index, Value::integer(1));
  } else {
    ask_function(choice, player);
  }
  if (!is_open && !is_told) return;
  std::string heading = std::to_string(input_.source.line_number(at));
  for (const std::string_view name : choice.names) heading += fmt::format(" {}", name);
  load(at, choice.part(kChoiceHeading), input_.constants.string(heading));
  out_.move(at, choice.part(kChoicePicked), choice.index);
  out_.make(at, tuple, Type::tuple, choice.parts, kChoiceSeen + choice.names.size());
  if (!is_open) load(at, count, Value::integer(1));
  out_.emit(at, {.op = Op::roll, .a = is_open ? choice.index : count, .b = count, .c = tuple});
}

void FunctionCompiler::ask_function(const Choice& choice, const std::string& name) {
  const Position at = choice.at;
  const Meaning* meaning = module_.meaning_of(name);
  const Register function = out_.take(), picked = out_.take();
  Node call{Syntax::call, at, "", {held(at, function), held(at, choice.given)}};
  for (std::size_t seen = 0; seen < choice.names.size(); ++seen) {
    call.children.push_back(
        {Syntax::keyword, at, choice.names[seen], {held(at, choice.part(kChoiceSeen + seen))}});
  }
  if (meaning == nullptr || !meaning->imported.empty()) {
    refuse_at(at, fmt::format("the file has no function {} to make this choice", in_quotes(name)));
  }
  if (meaning->is_variable()) {
    load_global({Syntax::name, at, name}, function, meaning->global);
    invoke_into(call, function, "", {}, picked);
  } else {
    const Value callee = constant_at({meaning->def, &module_}).value_or(Value{});
    if (!callee.is(Type::function))
      refuse_at(at, in_quotes(name) + " is a class, and a strategy is a function");
    check_strategy(at, definitions_.of_value(callee), choice.names);
    call_definition(call, definitions_.of_value(callee), {}, picked);
  }
  call_library(at, library_function("_choices.place_of"),
               {picked, choice.part(kChoiceOptions), loaded(at, input_.constants.string(name))},
               choice.index);
}

// The usual mistake gets advice, before the call itself is refused.
void FunctionCompiler::check_strategy(Position at, const Definition& function,
                                      const std::vector<std::string_view>& names) const {
  const std::vector<Formal>& formals = function.formals;
  if (!formals.empty() && formals.back().kind > Formal::Kind::rest) return;
  for (const std::string_view name : names) {
    if (std::ranges::count(formals, name, &Formal::name) > 0) continue;
    refuse_at(at,
              fmt::format("a strategy is given the options and all that is seen, but {}() takes no "
                          "{}; end its parameters with **others",
                          function.name, in_quotes(name)));
  }
}

}  // namespace dicesim::script
