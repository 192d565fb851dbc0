#include <algorithm>

#include "destination.hpp"
#include "dicesim/catalog.hpp"
#include "experiments.hpp"
#include "games/card/advice.hpp"
#include "games/card/names.hpp"
#include "games/card/schema.hpp"
#include "games/card_table.hpp"
#include "options/common.hpp"
#include "report/formats.hpp"
#include "runner.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

std::unique_ptr<card::OptimalStrategy> solve_optimal(const Arguments& arguments,
                                                     card::Rules rules) {
  std::unique_ptr<card::OptimalStrategy> strategy;
  with_threads(arguments, [&](const RunContext& context) {
    strategy = std::make_unique<card::OptimalStrategy>(rules, context);
  });
  return strategy;
}

int play_card(const Arguments& arguments) {
  const RuleSet stored = parse_one_rule_set(arguments, "card");
  const card::Rules rules = card::from_rule_set(stored);
  const Replay replay = parse_replay(arguments);
  std::shared_ptr<const card::Strategy> strategy;
  with_threads(arguments, [&](const RunContext& context) {
    if (arguments.has("strategy"))
      strategy = card::make_strategy(stored["strategy"].text(), rules, context);
    if (strategy) card::make_game(rules, strategy);  // refuses a strategy that doesn't fit
  });
  show_seed(replay);
  if (strategy) {
    watch_strategy(rules, *strategy, replay, arguments.has("quiet"));
  } else {
    play_at_table(rules, replay, arguments.has("quiet"),
                  [&] { return solve_optimal(arguments, rules); });
  }
  return 0;
}

card::Sheet parse_sheet(const Arguments& arguments, card::Rules rules) {
  card::Sheet sheet(rules);
  const std::optional<std::string> filled = arguments.get("filled");
  for (const std::string_view entry :
       filled ? split(*filled, ',') : std::vector<std::string_view>()) {
    const std::vector<std::string_view> sides = split(entry, '=');
    if (sides.size() != 2)
      refuse("--filled must be boxes and scores, such as ones=3,sixes=24; {} is not",
             in_quotes(entry));
    sheet.write_in(card::parse_box(sides[0], rules),
                   static_cast<int>(parse_whole("a score in --filled", sides[1], 0, 50)));
  }
  return sheet;
}

card::Faces parse_dice(const Arguments& arguments) {
  const std::vector<int> dice =
      parse_digits(arguments.get("dice").value_or(""), "each of --dice", 6);
  card::Faces faces{};
  if (dice.size() != faces.size())
    refuse("advise needs five dice, as in --dice 1,3,3,4,6, but was given {}", dice.size());
  std::ranges::copy(dice, faces.begin());
  return faces;
}

int run_advise(const Arguments& arguments) {
  const RuleSet stored = parse_one_rule_set(arguments, "card");
  const card::Sheet sheet = parse_sheet(arguments, card::from_rule_set(stored));
  const card::Faces faces = parse_dice(arguments);
  const std::uint64_t rolls_left =
      parse_whole("--rolls-left", arguments.get("rolls-left").value_or("2"), 0, 2);
  const Format format = parse_format(arguments, result_formats(false));
  Destination output(arguments.get("output"));
  const card::Advice advice = card::advise(*solve_optimal(arguments, sheet.rules()), sheet, faces,
                                           static_cast<int>(rolls_left));
  output.write(format == Format::json
                   ? card::advice_json(advice).dump() + "\n"
                   : write_report(card::advice_report(advice), format, {output.takes_colour()}));
  output.commit();
  return 0;
}

// Here the strategy is the player's own, unless `strategy_help` says otherwise.
OptionGroup card_options(const std::string& strategy_help) {
  OptionGroup group = rule_options(*game_type("card"), Verb::analyze);
  const auto strategy = std::ranges::find(group.options, "strategy", &Option::name);
  strategy->help = strategy_help;
  if (strategy_help.empty()) group.options.erase(strategy);
  return group;
}

}  // namespace

std::vector<Command> card_commands() {
  const OptionGroup position{
      "Position",
      {{"dice", "A,B,C,D,E", "the faces of the five dice"},
       {"rolls-left", "R", "rerolls left: 2 (default), 1 or 0"},
       {"filled", "BOX=SCORE,...", "the boxes that are already filled, such as ones=3,sixes=24"}}};
  return {{"card play",
           "",
           "Play the Yahtzee score card with hints, or watch a strategy play",
           {card_options("watch a strategy play in your place: optimal or simple"),
            replay_options(),
            {"Output", {{"quiet", "", "print only the total"}}},
            machine_options()},
           {"", "--variant yahtzee", "--strategy optimal --seed 42 --replay 8"},
           play_card},
          {"card advise",
           "",
           "Rank the choices in a position by expected final total",
           {position,
            card_options(""),
            {"Output", {format_option(result_formats(false)), output_option()}},
            machine_options()},
           {"--dice 1,3,3,4,6 --rolls-left 2 --filled ones=3,sixes=24",
            "--variant yahtzee --dice 2,3,4,5,5 --rolls-left 0"},
           run_advise}};
}

}  // namespace dicesim::cli
