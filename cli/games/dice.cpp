#include <algorithm>
#include <utility>

#include "console.hpp"
#include "core/limits.hpp"
#include "games/dice/patterns.hpp"
#include "games/dice/roller.hpp"
#include "options/common.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

dice::Formula read_formula(std::string_view text) {
  dice::Formula formula = dice::make_formula(text);
  for (const std::string& found : formula.notes) note({.text = found});
  return formula;
}

std::vector<dice::Formula> read_formulas(const std::vector<std::string>& operands) {
  dice::check_each_stands_alone(operands);
  std::vector<dice::Formula> formulas;
  for (const std::string& operand : operands) formulas.push_back(read_formula(operand));
  return formulas;
}

class Roller {
 public:
  explicit Roller(const Arguments& arguments)
      : next_(parse_replay(arguments)),
        times_(parse_games(arguments, 1)),
        kernel_(parse_kernel(arguments)),
        shows_(arguments.has("show")) {
    parse_threads(arguments);
  }

  void check(const dice::Formula& formula, std::uint64_t earlier_formulas = 0) const {
    if (shows_) dice::check_can_show(formula);
    check_game_range(next_.game + std::min(earlier_formulas, kMaxGameIndex / times_) * times_,
                     times_);
  }

  void roll(const dice::Formula& formula) {
    if (!std::exchange(seed_shown_, true)) show_seed(next_);
    std::string text;
    try {
      for (std::uint64_t time = 0; time < times_; ++time) {
        const std::uint64_t game = next_.game++;
        text += shows_ ? dice::show_roll(formula, next_.seed, game)
                       : std::to_string(dice::roll_once(formula, next_.seed, game, kernel_));
        text += '\n';
        if (text.size() > 4096 || formula.rolls > 1e6) print(std::exchange(text, ""));
      }
    } catch (const RunError&) {
      print(text);
      throw;
    }
    print(text);
  }

 private:
  Replay next_;
  std::uint64_t times_;
  std::string kernel_;
  bool shows_;
  bool seed_shown_ = false;
};

int roll_from_input(Roller& roller) {
  if (input_is_terminal())
    print_to_stderr("Type dice such as 2d6+3, one roll a line. Ctrl-D or quit ends.\n");
  int status = 0;
  for (int number = 1; const std::optional<std::string> line = read_line("dice> "); ++number) {
    const std::string text = lower_case(dice::plain_notation(*line));
    if (text.empty()) continue;
    if (text == "quit" || text == "exit") break;
    try {
      const dice::Formula formula = read_formula(*line);
      roller.check(formula);
      roller.roll(formula);
    } catch (const InputError& error) {
      report_error(worded("line {}, {}", number, error.diagnostic()));
      status = kBadInput;
    }
  }
  return status;
}

int run_roll(const Arguments& arguments) {
  Roller roller(arguments);
  if (arguments.operands.empty()) return roll_from_input(roller);
  const std::vector<dice::Formula> formulas = read_formulas(arguments.operands);
  for (std::size_t i = 0; i < formulas.size(); ++i) roller.check(formulas[i], i);
  for (const dice::Formula& formula : formulas) roller.roll(formula);
  return 0;
}

}  // namespace

std::vector<Command> dice_commands() {
  const OptionGroup rolls{
      "Rolls",
      {{"games", "N", "roll each expression N times; default 1", 'n'},
       {"show", "",
        "show each die too: (2) dropped, (1r) rerolled, 6! exploded, 9* a success, 1f a failure"}}};
  return {{"dice roll",
           "[EXPRESSION...]",
           "Roll dice notation, from arguments or standard input",
           {rolls, replay_options(), machine_options()},
           {"4d12", "4d6kh3 -n 6 --show", "'2d20kh1 + 5' --seed 42"},
           run_roll}};
}

}  // namespace dicesim::cli
