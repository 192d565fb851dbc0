#include "dicesim/core/game_type.hpp"

#include "core/schema.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {

GameType::GameType(Declaration declaration) : declaration_(std::move(declaration)) {
  for (const Rule& rule : rules()) {
    if (find_rule(rules(), rule.name) != &rule) refuse("the rule {} is declared twice", rule.name);
    if (rule.kind == Rule::Kind::list && !rule.parse)
      refuse("the list {} needs a parser", rule.name);
    check_value(rule, rule.default_value);
  }
}

std::vector<Counter> GameType::counters(const RuleSet& rules) const {
  try {
    return make_game(rules)->counters();
  } catch (const InputError&) {
    return {};  // rules that can't be played count nothing
  }
}

std::vector<std::string> GameType::describe(const RuleSet& shared) const {
  std::vector<std::string> sentences;
  for (const Rule& rule : rules()) {
    if (shared[rule.name].is_none()) continue;
    sentences.push_back(
        fmt::format("{} is {}.", capitalised(noun_of(rule)), shared[rule.name].as_typed()));
  }
  return sentences;
}

std::string GameType::unit(const RuleSet& /*shared*/) const { return declaration_.unit; }

}  // namespace dicesim
