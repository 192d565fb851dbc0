#include "dicesim/core/game_type.hpp"

#include "core/schema.hpp"
#include "core/shell_spelling.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim {

GameType::GameType(Declaration declaration) : declaration_(std::move(declaration)) {
  for (const Rule& rule : rules()) {
    if (find_rule(rules(), rule.name) != &rule) refuse("the rule {} is declared twice", rule.name);
    if (rule.kind == Rule::Kind::list && !rule.parse)
      refuse("the list {} needs a parser", rule.name);
    check_value(rule, rule.default_value);
  }
}

std::unique_ptr<Game> GameType::make_game_in(const RunContext& /*context*/, const Setup& /*setup*/,
                                             const RuleSet& rules) const {
  return make_game(rules);
}

RuleResolver GameType::prepare(Choices& choices, const RunContext& /*context*/) const {
  return [lists = choices.lists](const Combination& combination) {
    RuleSet rules = lists;
    rules.update(combination.rules);
    return rules;
  };
}

std::vector<Counter> GameType::counters(const RuleSet& rules) const {
  try {
    return make_game(rules)->counters();
  } catch (const InputError&) {
    return {};  // rules that can't be played count nothing
  }
}

RuleSet GameType::identity(RuleSet rules, const Setup& /*setup*/,
                           const RunContext& /*context*/) const {
  return rules;
}

RuleSet GameType::implied_rules(const Combination& combination, const RuleSet& /*row*/,
                                const std::vector<std::string>& /*varying*/) const {
  return combination.rules;
}

RuleSet GameType::options_for(RuleSet shared, const std::vector<Axis>& /*axes*/,
                              const Setup& /*setup*/) const {
  return shared;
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

Subject GameType::subject(const RuleSet& shared, const Setup& /*setup*/) const {
  constexpr std::size_t kLongestValue = 48;
  Subject played;
  for (const auto& [name, value] : shared) {
    const Rule* rule = find_rule(rules(), name);
    if (rule != nullptr && name != declaration_.operand && value != rule->default_value &&
        applies(*rule, rules(), shared) && character_count(value.as_typed()) <= kLongestValue) {
      played.rules.push_back(option_name(name) + " " + value.as_typed());
    }
  }
  return played;
}

std::optional<bool> GameType::is_yes_or_no(const RuleSet& /*rules*/) const { return false; }

}  // namespace dicesim
