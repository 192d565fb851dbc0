#include "games/snake/schema.hpp"

#include "core/rule_fields.hpp"
#include "games/snake/board.hpp"
#include "games/snake/input/weights.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {

// RuleFields finds these two by the namespace of Jump.
static RuleValue to_value(Jump jump, const Rule& /*rule*/) {
  return RuleValue::list_of({jump.from, jump.to});
}

static void from_value(const RuleValue& value, const Rule& /*rule*/, Jump& jump) {
  if (!value.is_list() || value.list().size() != 2) refuse("\"jumps\" must be a list of pairs");
  jump = {value.list()[0].integer(), value.list()[1].integer()};
}

namespace {

RuleValue parse_loaded_die(std::string_view text, const Message& what) {
  const std::vector<std::uint64_t> weights = parse_weights(text, what);
  return RuleValue::list_of({weights.begin(), weights.end()});
}

RuleValue parse_jump_list(std::string_view text, const Message& what) {
  RuleValue::List jumps;
  const Message square = worded("a square in {}", what);
  for (const std::string_view pair : split(text, ',')) {
    const std::vector<std::string_view> ends = split(pair, ':');
    if (ends.size() != 2) {
      refuse("{} must be from:to pairs, such as 1:38,16:6; {} is not", what, in_quotes(pair));
    }
    jumps.push_back(RuleValue::list_of({parse_integer(square, ends[0], 0, kMaxSize),
                                        parse_integer(square, ends[1], 0, kMaxSize)}));
  }
  return RuleValue::list_of(std::move(jumps));
}

RuleValue parse_square_list(std::string_view text, const Message& what) {
  if (lower_case(trim(text)) == "none") return {};
  RuleValue::List squares;
  const Message square = worded("a square in {}", what);
  for (const std::string_view item : split(text, ',')) {
    squares.emplace_back(parse_integer(square, item, 0, kMaxSize));
  }
  return RuleValue::list_of(std::move(squares));
}

constexpr std::int64_t kHighestThrow = kMaxDice * kMaxSides;

// Older files were played without these.
void declare_family_rules(RuleFields<Rules>& all) {
  using Kind = Rule::Kind;
  const RuleValue none;
  all.add(&Rules::enter_on, {.name = "enter_on",
                             .low = 1,
                             .high = kHighestThrow,
                             .words = {"none", "max"},
                             .help = "players wait on the start until they throw V",
                             .noun = "the throw that enters the game",
                             .placeholder = "V",
                             .if_absent = none});
  all.add(&Rules::three_in_a_row,
          {.name = "three_in_a_row",
           .kind = Kind::word,
           .words = {"none", "stop", "undo", "start"},
           .help = "a third extra-move throw in a row ends the turn, also undoes it, or sends the "
                   "player to the start",
           .noun = "the penalty for three in a row",
           .placeholder = "R",
           .if_absent = none});
  all.add(&Rules::miss_turn, {.name = "miss_turn",
                              .kind = Kind::list,
                              .help = "ending a move on these squares costs the next turn",
                              .placeholder = "A,B,...",
                              .if_absent = none,
                              .parse = parse_square_list});
  all.add(&Rules::roll_again, {.name = "roll_again",
                               .kind = Kind::list,
                               .help = "ending a move on these squares earns another",
                               .placeholder = "A,B,...",
                               .if_absent = none,
                               .parse = parse_square_list});
  all.add(&Rules::capture,
          {.name = "capture",
           .kind = Kind::word,
           .words = {"none", "start", "swap"},
           .help = "ending a move on other players sends them to the start, or to where it began",
           .noun = "the rule for captures",
           .if_absent = none});
}

// This is the order of the rules in JSON and CSV, so a new one goes after the family rules.
RuleFields<Rules> declare_rules() {
  using Kind = Rule::Kind;
  using Role = Rule::Role;
  RuleFields<Rules> all;
  all.add(
      &Rules::size,
      {.name = "size", .low = 2, .high = kMaxSize, .noun = "the last square", .placeholder = "N"});
  all.add(&Rules::start,
          {.name = "start", .high = kMaxSize - 1, .noun = "the first square", .placeholder = "Q"});
  all.add(&Rules::sides, {.name = "sides",
                          .low = 1,
                          .high = kMaxSides,
                          .help = "the sides of a fair die",
                          .noun = "the number of sides"});
  all.add(&Rules::weights, {.name = "weights",
                            .kind = Kind::list,
                            .help = "a loaded die, with a weight for each side, such as 2 or 1/3",
                            .placeholder = "A,B,...",
                            .parse = parse_loaded_die});
  all.add(&Rules::dice, {.name = "dice",
                         .low = 1,
                         .high = kMaxDice,
                         .help = "dice in a throw, which is their sum",
                         .noun = "the number of dice"});
  all.add(&Rules::add_throw_on, {.name = "add_throw_on",
                                 .low = 1,
                                 .high = kHighestThrow,
                                 .words = {"none", "max"},
                                 .help = "after V, throw again and add",
                                 .noun = "the throw that adds another",
                                 .placeholder = "V"});
  all.add(&Rules::extra_move_on, {.name = "extra_move_on",
                                  .low = 1,
                                  .high = kHighestThrow,
                                  .words = {"none", "max"},
                                  .help = "after V, move again in the same turn",
                                  .noun = "the throw that earns another move",
                                  .placeholder = "V"});
  all.add(&Rules::trap_every, {.name = "trap_every",
                               .low = 1,
                               .high = kMaxSize,
                               .words = {"none"},
                               .help = "squares divisible by K are traps",
                               .noun = "the distance between traps",
                               .placeholder = "K"});
  all.add(&Rules::setback, {.name = "setback",
                            .high = kMaxSize,
                            .help = "how far a trap sends a player back",
                            .noun = "a trap's setback",
                            .placeholder = "B"});
  all.add(&Rules::overshoot, {.name = "overshoot",
                              .kind = Kind::word,
                              .words = {"stay", "bounce", "win"},
                              .help = "on passing the last square",
                              .noun = "the rule for passing the last square"});
  all.add(&Rules::players,
          {.name = "players", .low = 1, .high = kMaxPlayers, .noun = "the number of players"});
  all.add(&Rules::board, {.name = "board",
                          .kind = Kind::text,
                          .help = "a file, - for standard input, or chutes-and-ladders",
                          .noun = "the board",
                          .placeholder = "FILE",
                          .role = Role::label});
  all.add(&Rules::jumps,
          {.name = "jumps",
           .kind = Kind::list,
           .help = "snakes and ladders; each replaces the board's from A, so A:A cancels it",
           .placeholder = "A:B,...",
           .parse = parse_jump_list});
  declare_family_rules(all);
  all.add(
      {.name = "preset",
       .kind = Kind::word,
       .default_value = "classroom",
       .words = {"classroom", "plain"},
       .help = "the rules to begin from; a board implies plain (start 0, no added throw, no traps)",
       .noun = "the preset",
       .role = Role::shorthand});
  all.add({.name = "max_turns",
           .default_value = kDefaultMaxTurns,
           .low = 1,
           .help = "a longer game stops the run with an error",
           .placeholder = "T",
           .role = Role::limit});
  return all;
}

const RuleFields<Rules>& rule_fields() {
  static const RuleFields<Rules> fields = declare_rules();
  return fields;
}

}  // namespace

const std::vector<Rule>& declared_rules() { return rule_fields().rules(); }

RuleSet to_rule_set(const Rules& rules) { return rule_fields().to_rule_set(rules); }

Rules from_rule_set(const RuleSet& values, Rules base) {
  return rule_fields().from_rule_set(values, std::move(base));
}

void check_ranges(const Rules& rules) { rule_fields().check(rules); }

std::vector<Counter> counters_for(std::int64_t players) {
  if (players < 2 || players > kMaxPlayers) return {};
  Counter wins{"win_counts", "win_rates", "win_rate", {}, true};
  for (std::int64_t seat = 1; seat <= players; ++seat) wins.labels.push_back(std::to_string(seat));
  return {wins};
}

}  // namespace dicesim::snake
