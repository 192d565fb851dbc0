// The parts of a tally beside its histogram and its counters, for a file or for another process.
#pragma once

#include "dicesim/stats/tally.hpp"
#include "util/json.hpp"

namespace dicesim {

/// The members that it adds to a stored row. Most tallies have none.
Json tally_members(const Tally& tally);

/// Adds them to a tally from Tally::restore(). `extremes` are the true ones, if it is real.
void restore_members(const Json& stored, const Extremes& extremes, Tally& tally);

}  // namespace dicesim
