#include "core/game_types.hpp"

#include <algorithm>

#include "core/schema.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {

const std::vector<std::string>& verb_names() {
  static const std::vector<std::string> names{"analyze", "sweep", "solve", "explain"};
  return names;
}

std::shared_ptr<const GameType> find_game_type(const GameTypes& types, std::string_view name) {
  std::vector<std::string> names;
  for (const std::shared_ptr<const GameType>& type : types) {
    if (type && type->name() == name) return type;
    if (type) names.push_back(type->name());
  }
  refuse("there is no game named {} here, only {}", in_quotes(name), listed(names, "and"));
}

std::unique_ptr<Game> make_game_for(const GameType& type, RuleSet rules, const Setup& setup,
                                    const RunContext& context) {
  rules.update(setup.limits);
  std::unique_ptr<Game> game = type.make_game_in(context, setup, rules);
  if (!game) refuse("the type of {} made no game", in_quotes(type.name()));
  return game;
}

const GameType::DetailFunctions& detail_functions(const GameType& type, Verb verb) {
  const auto& verbs = type.declaration().verbs;
  const auto found = std::ranges::find(verbs, verb, &GameType::VerbDeclaration::verb);
  if (found == verbs.end() || !found->details) refuse("this game has no {}", name_of(verb));
  return *found->details;
}

std::vector<std::string> outcome_labels(const GameType& type, const RuleSet& rules) {
  std::vector<std::string> labels;
  if (const RuleValue& words = rules[type.declaration().labels_rule]; words.is_list()) {
    for (const RuleValue& word : words.list()) labels.push_back(word.as_typed());
  }
  return labels;
}

std::string value_name(const GameType& type, const RuleSet::Entry& rule, const Setup& setup) {
  const Rule* declared = find_rule(type.rules(), rule.name);
  const bool names_a_file = declared != nullptr && declared->role == Rule::Role::label;
  const std::string name = names_a_file ? type.subject({rule}, setup).name : "";
  return name.empty() ? rule.value.as_typed() : name;
}

Call call_of(const GameType& type, std::string verb, const std::vector<Setting>& settings) {
  Call call{type.name(), std::move(verb)};
  for (const Setting& setting : settings) {
    if (setting.is_variable || setting.name != type.declaration().operand) {
      call.settings.push_back(setting);
      continue;
    }
    for (const RuleValue& value : setting.values) call.operands.push_back(value.as_typed());
  }
  return call;
}

}  // namespace dicesim
