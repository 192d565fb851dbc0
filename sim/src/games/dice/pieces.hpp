// The chances of one die, as a few runs of equally likely values, however many sides it has.
#pragma once

#include <vector>

#include "games/dice/pool.hpp"
#include "stats/moments.hpp"

namespace dicesim::dice {

struct Piece {
  Interval values;
  double each = 0;  ///< The chance of each value.
};

/// Pieces may overlap, and their chances need not add up to 1.
using Pieces = std::vector<Piece>;

/// A die that doesn't explode, after its rerolls and clamps.
Pieces settled_die(const Pool& pool);

/// The rolls of a die that explodes: the first, and each that an explosion brings.
struct ExplodingDie {
  Pieces first_stops, first_explodes, later_stops, later_explodes;
};
ExplodingDie exploding_die(const Pool& pool);

/// What the values add to the pool's total.
Pieces scored(const Pieces& pieces, const Pool& pool);

double total_chance(const Pieces& pieces);
Interval hull(const Pieces& pieces);
/// Given that the value is in one of the pieces.
Moments conditional_moments(const Pieces& pieces);

}  // namespace dicesim::dice
