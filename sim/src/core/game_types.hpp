// What follows from a GameType's declaration, for any game.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dicesim/core/game_type.hpp"

namespace dicesim {

/// In the order of Verb.
const std::vector<std::string>& verb_names();
inline const std::string& name_of(Verb verb) {
  return verb_names()[static_cast<std::size_t>(verb)];
}
inline bool simulates(Verb verb) { return verb == Verb::analyze || verb == Verb::sweep; }

/// The type of that name, or an InputError.
std::shared_ptr<const GameType> find_game_type(const GameTypes& types, std::string_view name);

/// The game of one row, under the experiment's limits.
std::unique_ptr<Game> make_game_for(const GameType& type, RuleSet rules, const Setup& setup,
                                    const RunContext& context);

/// Refuses a game that lacks the verb.
const GameType::DetailFunctions& detail_functions(const GameType& type, Verb verb);

/// If a row's outcomes stand for words, those words from outcome 0 on. It then has no mean.
std::vector<std::string> outcome_labels(const GameType& type, const RuleSet& rules);

/// What a picture calls one value of a rule: for a board's file, its title.
std::string value_name(const GameType& type, const RuleSet::Entry& rule, const Setup& setup);

/// The call of a verb with these settings, of which the game's operand becomes an operand.
Call call_of(const GameType& type, std::string verb, const std::vector<Setting>& settings);

}  // namespace dicesim
