// How the vector kernel rolls each dice term.
#pragma once

#include "games/dice/formula.hpp"

namespace dicesim::dice {

struct TermPlan {
  enum class Shape : std::uint8_t {
    lanes16,  ///< A game to a lane.
    lanes32,
    one_by_one  ///< A game at a time: on vectors of blocks if it has many dice, otherwise scalar.
  };
  Shape shape = Shape::one_by_one;
  Pool pool;  ///< With the equivalent selection that needs the fewest slots.
  /// If not empty, keep and drop count the dice that have each of these values, and use no slots.
  Interval counted = kNothing;
  std::uint64_t safe_units = 0;  ///< A game that reads more could overflow its lane.
  Value most_dice = 0;           ///< So could a game with more dice.
  /// For a plain sum, 1 or 2 if so many words of a block nearly always hold all its dice; or 0.
  std::size_t first_words = 0;
};

/// From this many dice on, a roll of its own is worth vectors.
inline constexpr Value kLongRoll = 256;

TermPlan plan_term(const Formula& formula, std::size_t node);

/// Whether every one of the formula's dice terms would be rolled by scalar code.
bool is_all_scalar(const Formula& formula);

}  // namespace dicesim::dice
