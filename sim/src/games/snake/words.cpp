#include "games/snake/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/snake/rule_book.hpp"
#include "games/snake/schema.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

// The rule's value in the place of `{}`, or other words if it varies.
std::string phrase(const RuleSet& shared, std::string_view rule, std::string_view with_value,
                   std::string_view if_it_varies) {
  if (!shared.has(rule)) return std::string(if_it_varies);
  return shared[rule].is_none() ? "" : replace_all(with_value, "{}", shared[rule].as_typed());
}

std::string race_sentences(const RuleSet& shared) {
  std::string text = fmt::format("{} from {} to {}.",
                                 shared["players"] == 1
                                     ? "One player goes"
                                     : phrase(shared, "players", "{} players race", "Players race"),
                                 phrase(shared, "start", "square {}", "the first square"),
                                 phrase(shared, "size", "square {}", "the last square"));
  if (shared["overshoot"] == "stay") text += " A move past the last square is not made.";
  if (shared["overshoot"] == "bounce") text += " A move past the last square bounces back.";
  if (shared["overshoot"] == "win") text += " A move past the last square wins.";
  if (shared["players"] != 1) text += " In a round, each player has a turn.";
  return text;
}

std::string throw_sentences(const RuleSet& shared) {
  const RuleValue& weights = shared["weights"];
  return fmt::format(
      "A throw is {}{}{}.{}{}",
      shared["dice"] == 1 ? "one die"
                          : phrase(shared, "dice", "the sum of {} dice", "the sum of the dice"),
      phrase(shared, "sides", " with {} sides", ""),
      weights.is_none() ? "" : ", loaded " + replace_all(weights.as_typed(), ",", " : "),
      phrase(shared, "add_throw_on", " After a {}, throw again and add.", ""),
      phrase(shared, "extra_move_on", " After a {}, move again.", ""));
}

void add_own_sentences(const RuleSet& shared, std::vector<std::string>& sentences) {
  for (const Rule& rule : declared_rules()) {
    const Words sentence = rule_book().wording(rule.name).sentence;
    const RuleValue& value = shared[rule.name];
    if (sentence && !value.is_none() && value != rule.default_value) {
      sentences.push_back(sentence(value, shared));
    }
  }
}

void add_jump_sentences(const RuleSet& shared, std::vector<std::string>& sentences) {
  const std::vector<Jump> jumps = from_rule_set({{"jumps", shared["jumps"]}}).jumps;
  for (const auto& [name, direction] : {std::pair("ladder", std::strong_ordering::greater),
                                        std::pair("snake", std::strong_ordering::less),
                                        std::pair("safe square", std::strong_ordering::equal)}) {
    std::vector<std::string> of_kind;
    for (const Jump jump : jumps) {
      if ((jump.to <=> jump.from) == direction)
        of_kind.push_back(fmt::format("{}:{}", jump.from, jump.to));
    }
    if (of_kind.empty()) continue;
    sentences.push_back(counted(of_kind.size(), name) + (of_kind.size() > kMostJumpsListed
                                                             ? "."
                                                             : ": " + join(of_kind, ", ") + "."));
  }
}

// A few jumps are spelled out, so that the command works without the file.
bool needs_board_file(const RuleSet& shared) {
  if (shared["board"].is_none() || shared["board"] == "-" || !shared["jumps"].is_list())
    return false;
  const RuleSet built_in = to_rule_set(chutes_and_ladders());
  return shared["jumps"].list().size() > kMostJumpsListed ||
         (shared["board"] == built_in["board"] && shared["jumps"] == built_in["jumps"]);
}

// Adds the options that make `rules` out of `defaults`.
RuleSet with_changes(RuleSet options, const RuleSet& rules, const RuleSet& defaults) {
  for (const auto& [name, value] : rules) {
    const bool is_default = defaults.has(name) && defaults[name] == value;
    if (!is_default && name != "board" && !(name == "weights" && value.is_none()))
      options.set(name, value);
  }
  return options;
}

}  // namespace

std::vector<std::string> rules_in_words(const RuleSet& shared) {
  std::vector<std::string> sentences{race_sentences(shared), throw_sentences(shared)};
  if (const std::string trap = phrase(shared, "trap_every", "A square divisible by {}", "A trap");
      !trap.empty()) {
    sentences.push_back(
        trap + phrase(shared, "setback", " sends a player back {}.", " sends a player back."));
  }
  add_own_sentences(shared, sentences);
  if (!shared["board"].is_none())
    sentences.push_back(phrase(shared, "board", "The board is {}.", ""));
  add_jump_sentences(shared, sentences);
  return sentences;
}

RuleSet shortest_options(RuleSet shared, const std::vector<Axis>& axes, const Setup& setup) {
  const auto is_axis = [&](std::string_view name) {
    return std::ranges::count(axes, name, &Axis::name) > 0;
  };
  RuleSet plain = to_rule_set(plain_rules());
  if (is_axis("board") || needs_board_file(shared)) {
    RuleSet options;
    if (!is_axis("board")) options.set("board", shared["board"]);
    options.update(setup.added);
    shared.erase("jumps");
    // A file, or another preset, may set any rule; only the built-in board's defaults can go
    // unsaid.
    const bool is_plain = shared["board"] == chutes_and_ladders().board && !is_axis("preset");
    return with_changes(options, shared, is_plain ? plain : RuleSet());
  }
  RuleSet classroom = to_rule_set({});
  classroom.erase("size");
  plain.erase("size");
  const RuleSet from_plain = with_changes({{"preset", "plain"}}, shared, plain);
  RuleSet from_classroom = with_changes({}, shared, classroom);
  if (is_axis("preset")) {
    from_classroom.update(with_changes({}, shared, plain));
    return from_classroom;
  }
  return std::ranges::distance(from_plain) < std::ranges::distance(from_classroom) ? from_plain
                                                                                   : from_classroom;
}

}  // namespace dicesim::snake
