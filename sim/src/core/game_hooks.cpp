#include "core/game_hooks.hpp"

#include <algorithm>

#include "core/schema.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {

const std::vector<std::string>& verb_names() {
  static const std::vector<std::string> names{"analyze", "sweep", "solve", "explain"};
  return names;
}

const GameHooks::Manner& GameHooks::manner() const {
  std::call_once(made_manner_, [&] { manner_ = make_manner(); });
  return manner_;
}

GameHooks::Resolver GameHooks::prepare(Choices& choices, const Notify& /*note*/) const {
  return [lists = choices.lists](const Combination& combination) {
    RuleSet rules = lists;
    rules.update(combination.rules);
    return rules;
  };
}

RuleValue GameHooks::parse_variable(const Message& what, std::string_view text) const {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  return parse_integer(what, text, -kLargest, kLargest);
}

std::unique_ptr<Game> GameHooks::make_game_on(const RuleSet& /*rules*/,
                                              std::string_view /*kernel*/) const {
  return nullptr;
}

RuleSet GameHooks::implied_rules(const Combination& combination, const RuleSet& /*row*/,
                                 const std::vector<std::string>& /*varying*/) const {
  return combination.rules;
}

RuleSet GameHooks::options_for(RuleSet shared, const std::vector<Axis>& /*axes*/,
                               const RuleSet& /*settings*/) const {
  return shared;
}

std::string GameHooks::classic_line(const RuleSet& /*rules*/, const Summary* /*summary*/,
                                    const std::string& /*error*/) const {
  refuse("this game has no classic format");
}

std::shared_ptr<const Details> GameHooks::explain(const RuleSet& /*rules*/) const {
  refuse("this game has no explain");
}

std::shared_ptr<const Details> GameHooks::read_details(
    const nlohmann::ordered_json& /*row*/) const {
  refuse("this game has no explain");
}

const GameHooks& hooks_of(const GameType& type) {
  static const GameHooks defaults;
  const auto* own = dynamic_cast<const GameHooks*>(&type);
  return own == nullptr ? defaults : *own;
}

std::shared_ptr<const GameType> find_game_type(const GameTypes& types, std::string_view name) {
  std::vector<std::string> names;
  for (const std::shared_ptr<const GameType>& type : types) {
    if (type && type->name() == name) return type;
    if (type) names.push_back(type->name());
  }
  refuse("there is no game named {} here, only {}", in_quotes(name), listed(names, "and"));
}

std::unique_ptr<Game> make_game_for(const GameType& type, RuleSet rules, const RuleSet& settings,
                                    std::string_view kernel) {
  rules.update(settings);
  std::unique_ptr<Game> game = hooks_of(type).make_game_on(rules, kernel);
  if (!game) game = type.make_game(rules);
  if (!game) refuse("the type of {} made no game", in_quotes(type.name()));
  return game;
}

}  // namespace dicesim
