// The rules `strategy` and `opponent`: who makes a script's choices.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "dicesim/core/game_type.hpp"
#include "games/script/compiled_script.hpp"

namespace dicesim::script {

std::vector<Rule> player_rules();

/// Turns `optimal,random` into two values, and refuses a list where the verb takes none.
void split_players(Choices& choices);

/// The selection with its players as they are stored: a game with choices has a strategy, and one
/// that may have two sides has an opponent. Refuses a player that the game has no use for.
/// `script` may have been compiled for any players.
Selection with_players(Selection selection, const CompiledScript& script);

/// For one game, outside an experiment. It refuses likewise.
std::shared_ptr<const CompiledScript> compiled_with_players(std::string_view name,
                                                            std::string_view text,
                                                            const Selection& asked,
                                                            const RunContext& context);

/// Each strategy of an experiment with each opponent. A function is part of a game's code, so each
/// pair may have a checksum of its own.
class LineUps {
 public:
  /// Refuses as with_players() does, and a function that can't make the game's choices.
  LineUps(const CompiledScript& script, const std::vector<Axis>& axes);

  [[nodiscard]] std::vector<std::string> codes() const;
  /// The rules strategy, opponent and code, as they are stored for these chosen ones.
  [[nodiscard]] const RuleSet& rules_for(const RuleSet& chosen) const;

 private:
  std::map<std::pair<std::string, std::string>, RuleSet> rules_;
};

/// "The player chooses at random." It is empty if the rules name no player.
std::string players_in_words(const RuleSet& rules);

}  // namespace dicesim::script
