// When the mean ± 1.96 standard errors can be believed. It can't if much of the variance lies in
// outcomes that the games have seldom or never met: a jackpot, or a pot that keeps on doubling.
#pragma once

#include <cstdint>
#include <span>

#include "dicesim/stats/summary.hpp"

namespace dicesim {

/// With fewer games than this, a tail can't be judged.
inline constexpr std::uint64_t kFewestGamesForTail = 1000;

/// Whether the sample's variance is too far below the true one for ordinary luck to explain.
bool understates_variance(const Summary& summary, double true_variance);

/// Whether the tail is too heavy, or too thinly sampled, for the sample's variance to be trusted.
bool has_heavy_tail(std::span<const Bin> histogram, const Summary& summary);

}  // namespace dicesim
