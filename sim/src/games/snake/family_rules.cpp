// The family rules, each with its words. A new rule goes at the end, and is played in match.cpp.

#include "games/snake/board.hpp"
#include "games/snake/rule_book.hpp"
#include "games/snake/words.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

RuleValue parse_square_list(std::string_view text, const Message& what) {
  if (lower_case(trim(text)) == "none") return {};
  RuleValue::List squares;
  const Message square = worded("a square in {}", what);
  for (const std::string_view item : split(text, ',')) {
    squares.emplace_back(parse_integer(square, item, 0, kMaxSize));
  }
  return RuleValue::list_of(std::move(squares));
}

Wording squares_wording(const char* noun, const char* effect) {
  return {[noun](const RuleValue& squares, const RuleSet& /*shared*/) {
            return counted(squares.list().size(), noun);
          },
          [effect](const RuleValue& squares, const RuleSet& /*shared*/) {
            std::vector<std::string> numbers;
            for (const RuleValue& square : squares.list()) numbers.push_back(square.as_typed());
            return fmt::format("Ending a move on {} {}.",
                               numbers.size() > kMostJumpsListed
                                   ? "one of " + counted(numbers.size(), "square")
                                   : listed(numbers, "or"),
                               effect);
          }};
}

std::string three_in_a_row_sentence(const RuleValue& penalty, const RuleSet& shared) {
  const Words effect = by_word({{"stop", "ends the turn"},
                                {"undo", "undoes the turn"},
                                {"start", "sends the player to the start"}});
  return fmt::format(
      "A third {} in a row is not moved, and {}.",
      shared.has("extra_move_on") ? shared["extra_move_on"].as_typed() : "extra-move throw",
      effect(penalty, shared));
}

}  // namespace

void declare_family_rules(RuleBook& all) {
  using Kind = Rule::Kind;
  const RuleValue none;  // older files were played without these rules
  all.add(&Rules::enter_on,
          {.name = "enter_on",
           .low = 1,
           .high = kHighestThrow,
           .words = {"none", "max"},
           .help = "players wait on the start until they throw V",
           .noun = "the throw that enters the game",
           .placeholder = "V",
           .if_absent = none},
          {with_value("a {} to start"),
           with_value("A player waits on the start until they throw {}.")});
  all.add(&Rules::three_in_a_row,
          {.name = "three_in_a_row",
           .kind = Kind::word,
           .words = {"none", "stop", "undo", "start"},
           .help = "a third extra-move throw in a row ends the turn, also undoes it, or sends the "
                   "player to the start",
           .noun = "the penalty for three in a row",
           .placeholder = "R",
           .if_absent = none},
          {by_word({{"stop", "three in a row ending the turn"},
                    {"undo", "three in a row undoing the turn"},
                    {"start", "three in a row sending back to the start"}}),
           three_in_a_row_sentence});
  all.add(&Rules::miss_turn,
          {.name = "miss_turn",
           .kind = Kind::list,
           .help = "ending a move on these squares costs the next turn",
           .placeholder = "A,B,...",
           .if_absent = none,
           .parse = parse_square_list},
          squares_wording("miss-turn square", "costs the next turn"));
  all.add(&Rules::roll_again,
          {.name = "roll_again",
           .kind = Kind::list,
           .help = "ending a move on these squares earns another",
           .placeholder = "A,B,...",
           .if_absent = none,
           .parse = parse_square_list},
          squares_wording("roll-again square", "earns another move"));
  all.add(
      &Rules::capture,
      {.name = "capture",
       .kind = Kind::word,
       .words = {"none", "start", "swap"},
       .help = "ending a move on other players sends them to the start, or to where it began",
       .noun = "the rule for captures",
       .if_absent = none},
      {by_word({{"start", "captures to the start"}, {"swap", "captures that swap"}}),
       by_word({{"start", "Ending a move on another player sends them to the start."},
                {"swap", "Ending a move on another player sends them to where the move began."}})});
}

}  // namespace dicesim::snake
