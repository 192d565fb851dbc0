// A board designer's questions, answered exactly.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dicesim/snake/rules.hpp"

namespace dicesim {
struct Row;
}

namespace dicesim::snake {

/// Landings and uses are the expected numbers in a game, by all the players.
struct Explanation {
  struct Square {
    double landings = 0;
    /// For one player alone. Absent for a square that no player stands on or passes through.
    std::optional<double> turns_to_go;
  };

  enum class Kind : std::uint8_t { ladder, snake, trap };

  struct JumpEffect {
    Kind kind = Kind::ladder;
    Jump jump;
    double uses = 0;
    /// The game's mean if it were removed. Absent if a game could then go on for ever.
    std::optional<double> mean_without;
  };

  std::vector<Square> squares;  ///< From square 0 to the last.
  std::vector<JumpEffect> jumps;
  bool has_means_without = true;  ///< False if there are too many jumps to solve for each.
};

/// Throws InputError for rules that can't be played, or a board that is too large to solve.
Explanation explain(const Rules& rules, const RunContext& context = {});

/// That of a row from Verb::explain; otherwise null.
const Explanation* explanation_of(const Row& row);

}  // namespace dicesim::snake
