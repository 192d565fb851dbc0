#include <algorithm>
#include <utility>

#include "console.hpp"
#include "dicesim/catalog.hpp"
#include "experiments.hpp"
#include "games/script/arguments.hpp"
#include "games/script/bundled/bundled.hpp"
#include "games/script/choices/players.hpp"
#include "games/script/loading.hpp"
#include "games/script/transcript.hpp"
#include "option_values.hpp"
#include "options/common.hpp"
#include "runner.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

const std::string& only_operand(const Arguments& arguments, std::string_view verb) {
  if (arguments.operands.size() != 1) {
    refuse("script {0} needs one file or bundled game, as in: dicesim script {0} risk", verb);
  }
  return arguments.operands[0];
}

RuleSet parse_script_arguments(const Arguments& arguments) {
  RuleSet values;
  for (const std::string& text : arguments.all("var")) {
    const Axis variable = parse_variable(text);
    const std::string what = "--var " + printable(variable.name);
    if (values.has(variable.name)) refuse("{} is given twice", what);
    values.set(variable.name, script::parse_one_argument(what, variable.values[0].text()));
  }
  return values;
}

// A game that has a defect can be played too, since that is how one sees it.
int play_function(const Arguments& arguments) {
  const std::string& name = only_operand(arguments, "play");
  script::ShownGame game = option_values::parse_shown_game(given_in(arguments));
  parse_machine_options(arguments);
  const RuleSet variables = parse_script_arguments(arguments);
  const auto compiled = script::compiled_with_players(
      name, script::read_script(name), script::parse_selection(given_in(arguments), variables),
      RunContext({}, std::string(kAutoKernel), note));
  script::Invocation invocation(compiled, script::arguments_from(variables));
  if (!game.faces) show_seed({game.seed, game.game});
  std::size_t unused = 0;
  const auto play = [&](const RunContext& context) {
    game.context = context;
    unused = script::write_transcript(invocation, game, [](std::string_view text) { print(text); });
  };
  compiled->silent().choices.are_open ? with_threads(arguments, play) : play({});
  if (unused > 0) note(remark("the game ended with {} left over", counted(unused, "roll")));
  return 0;
}

int list_scripts(const Arguments& /*arguments*/) {
  std::size_t width = 0;
  for (const auto& game : script::bundled_games()) width = std::max(width, game.name.size());
  for (const auto& game : script::bundled_games()) {
    const script::CompiledScript compiled(game.name, game.source);
    print(fmt::format("{:<{}}  {}\n", game.name, width, compiled.title()));
  }
  return 0;
}

int show_script(const Arguments& arguments) {
  const std::string& name = only_operand(arguments, "show");
  const script::Source source(name, script::read_script(name));
  print(script::printable_lines(source.text()));
  return 0;
}

}  // namespace

std::vector<Command> script_commands() {
  OptionGroup rules = rule_options(*game_type("script"), Verb::analyze);
  rules.options.push_back(
      {"var", "NAME=VALUE",
       "an argument of the function: a number, true, false, none, a word, or a list in brackets",
       '\0', true});
  OptionGroup dice = replay_options();
  dice.options.push_back({"rolls", "A,B,...", "play these dice, not random ones"});
  return {{"script play",
           "FILE",
           "Play one game of a Python script, and show each roll with its line",
           {rules, dice, {"Output", {{"quiet", "", "print only the result"}}}, machine_options()},
           {"craps --seed 42 --replay 7", "attack --rolls 20,3,8"},
           play_function},
          script_strategy_command(rules),
          {"script list", "", "List the bundled games", {}, {""}, list_scripts},
          {"script show",
           "NAME",
           "Print a bundled game, as a starting point for your own",
           {},
           {"risk"},
           show_script}};
}

}  // namespace dicesim::cli
