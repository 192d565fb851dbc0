#include "games/snake/schema.hpp"

#include "games/snake/board.hpp"
#include "games/snake/input/weights.hpp"
#include "games/snake/rule_book.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {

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
      refuse("{} must be from:to pairs, such as {}; {} is not", what, option("", "1:38,16:6"),
             in_quotes(pair));
    }
    jumps.push_back(RuleValue::list_of({parse_integer(square, ends[0], 0, kMaxSize),
                                        parse_integer(square, ends[1], 0, kMaxSize)}));
  }
  return RuleValue::list_of(std::move(jumps));
}

// A rule that the full description tells together with others.
Wording phrase_only(Words phrase) { return {std::move(phrase), {}}; }

// This is the order of the rules in JSON and CSV, so a new one goes after the family rules.
RuleBook declare_rules() {
  using Kind = Rule::Kind;
  using Role = Rule::Role;
  RuleBook all;
  all.add(
      &Rules::size,
      {.name = "size", .low = 2, .high = kMaxSize, .noun = "the last square", .placeholder = "N"});
  all.add(&Rules::start,
          {.name = "start", .high = kMaxSize - 1, .noun = "the first square", .placeholder = "Q"},
          phrase_only(with_value("a start on square {}")));
  all.add(&Rules::sides,
          {.name = "sides",
           .low = 1,
           .high = kMaxSides,
           .help = "the sides of a fair die",
           .noun = "the number of sides"},
          phrase_only(with_value("{}-sided dice")));
  all.add(&Rules::weights,
          {.name = "weights",
           .kind = Kind::list,
           .help = "a loaded die, with a weight for each side, such as 2 or 1/3",
           .placeholder = "A,B,...",
           .parse = parse_loaded_die},
          phrase_only(with_value("a die loaded {}")));
  all.add(&Rules::dice,
          {.name = "dice",
           .low = 1,
           .high = kMaxDice,
           .help = "dice in a throw, which is their sum",
           .noun = "the number of dice"},
          phrase_only(with_value("{} dice a throw")));
  all.add(&Rules::add_throw_on,
          {.name = "add_throw_on",
           .low = 1,
           .high = kHighestThrow,
           .words = {"none", "max"},
           .help = "after V, throw again and add",
           .noun = "the throw that adds another",
           .placeholder = "V"},
          phrase_only(with_value("an added throw after a {}", "no added throw")));
  all.add(&Rules::extra_move_on,
          {.name = "extra_move_on",
           .low = 1,
           .high = kHighestThrow,
           .words = {"none", "max"},
           .help = "after V, move again in the same turn",
           .noun = "the throw that earns another move",
           .placeholder = "V"},
          phrase_only(with_value("another move after a {}")));
  all.add(&Rules::trap_every,
          {.name = "trap_every",
           .low = 1,
           .high = kMaxSize,
           .words = {"none"},
           .help = "squares divisible by K are traps",
           .noun = "the distance between traps",
           .placeholder = "K"},
          phrase_only(with_value("a trap every {} squares", "no traps")));
  all.add(&Rules::setback,
          {.name = "setback",
           .high = kMaxSize,
           .help = "how far a trap sends a player back",
           .noun = "a trap's setback",
           .placeholder = "B"},
          phrase_only(with_value("a setback of {}")));
  all.add(&Rules::overshoot,
          {.name = "overshoot",
           .kind = Kind::word,
           .words = {"stay", "bounce", "win"},
           .help = "on passing the last square",
           .noun = "the rule for passing the last square"},
          phrase_only(by_word({{"bounce", "a bounce back from the last square"},
                               {"win", "no exact throw needed to finish"}})));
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

}  // namespace

const RuleBook& rule_book() {
  static const RuleBook book = declare_rules();
  return book;
}

const std::vector<Rule>& declared_rules() { return rule_book().fields().rules(); }

RuleSet to_rule_set(const Rules& rules) { return rule_book().fields().to_rule_set(rules); }

Rules from_rule_set(const RuleSet& values, Rules base) {
  return rule_book().fields().from_rule_set(values, std::move(base));
}

void check_ranges(const Rules& rules) { rule_book().fields().check(rules); }

std::vector<Counter> counters_for(std::int64_t players) {
  if (players < 2 || players > kMaxPlayers) return {};
  Counter wins{"win_counts", "win_rates", "win_rate", {}, true};
  for (std::int64_t seat = 1; seat <= players; ++seat) wins.labels.push_back(std::to_string(seat));
  return {wins};
}

}  // namespace dicesim::snake
