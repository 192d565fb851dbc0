#pragma once

#include <memory>

#include "dicesim/core/rules.hpp"
#include "games/script/prepared_script.hpp"

namespace dicesim::script {

struct GameSettings {
  std::size_t member = 0;  ///< Which of the results is the outcome.
  std::uint64_t max_rolls = kDefaultMaxRolls;

  /// The command that shows a game, but for its seed and index. It may be empty.
  std::optional<Call> replay{};
  RunContext context{};
  /// The result that the outcome is counted in pairs with.
  std::optional<std::size_t> partner{};
};

std::unique_ptr<Game> make_game(std::shared_ptr<const PreparedScript> script,
                                GameSettings settings);

/// function, arguments, result, labels and code, as a row stores them. Only a row whose outcomes
/// are labels has any labels.
RuleSet rules_of(const Invocation& invocation, const Member& member);

/// A value as `rules` holds it. A list stands for any default that can't be given as an argument.
RuleValue rule_value_of(Value value);

}  // namespace dicesim::script
