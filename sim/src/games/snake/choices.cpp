#include "games/snake/choices.hpp"

#include <algorithm>

#include "core/schema.hpp"
#include "games/snake/board.hpp"
#include "games/snake/schema.hpp"

namespace dicesim::snake {
namespace {

RuleSet with_max_as(RuleSet values, std::int64_t number) {
  for (const Rule& rule : declared_rules()) {
    if (rule.kind == Rule::Kind::integer && values[rule.name] == "max")
      values.set(rule.name, number);
  }
  return values;
}

}  // namespace

const std::vector<std::string>& board_rule_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const Rule& rule : declared_rules()) {
      const bool sets_rules = rule.role == Rule::Role::rule || rule.role == Rule::Role::shorthand;
      if (sets_rules && rule.name != "jumps") all.push_back(rule.name);
    }
    return all;
  }();
  return names;
}

RuleValue parse_rule(std::string_view name, std::string_view text) {
  return parse_value(*find_rule(declared_rules(), name), text);
}

Rules apply_choices(const RuleSet& of_board, const RuleSet& options) {
  RuleSet choices = of_board;
  // Sides and weights describe one die, so an option for either replaces both of the board's.
  if (options.has("sides") || options.has("weights")) {
    choices.erase("sides");
    choices.erase("weights");
  }
  choices.update(options);
  if (choices["weights"].is_list() && !choices.has("sides")) {
    choices.set("sides", choices["weights"].list().size());
  }
  const Rules preset = choices["preset"] == "plain" ? plain_rules() : Rules{};
  const Rules with_the_die = from_rule_set(with_max_as(choices, 1), preset);
  return from_rule_set(with_highest_throw(choices, with_the_die), preset);
}

std::vector<Jump> overlaid(std::vector<Jump> of_board, std::vector<Jump> given) {
  std::ranges::sort(given, {}, &Jump::from);
  std::erase_if(of_board, [&](Jump jump) {
    return std::ranges::binary_search(given, jump.from, {}, &Jump::from);
  });
  of_board.insert(of_board.end(), given.begin(), given.end());
  return of_board;
}

RuleSet with_highest_throw(RuleSet values, const Rules& rules) {
  return with_max_as(std::move(values), highest_throw(rules));
}

}  // namespace dicesim::snake
