#pragma once

#include "chain/exploration.hpp"
#include "games/script/results.hpp"

namespace dicesim::script {

/// The exact figures of one member of a coded shape, from an exploration of its process.
Exact solve_coded(chain::Exploration& exploration, const ResultReader& reader, std::size_t member,
                  const RunContext& context);

/// The chance of each pair of two members, with the true values of floats. None if it isn't known.
std::vector<PairChance> solve_pairs(chain::Exploration& exploration, const ResultReader& reader,
                                    MemberPair members, const RunContext& context);

}  // namespace dicesim::script
