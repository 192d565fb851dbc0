// The stopping rule. It looks only at fixed numbers of games, so timing can't change a result.
#pragma once

#include <cstdint>

#include "dicesim/result/document.hpp"

namespace dicesim {

/// A game with no bound on its variance never gets an interval. So unless the user has set a cap,
/// a row that still has none after this many games gives up.
inline constexpr std::uint64_t kMostGamesWithoutInterval = 1'000'000'000;

/// The first look at or after this many games: 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6 or 8 times a power
/// of ten, from 10,000.
std::uint64_t look_at_or_after(std::uint64_t games);

/// How many games bring the 95% interval within the margin.
double games_needed(Margin margin, double mean, double variance);

/// About how many games the margin needs, by the exact figures and the sample, whichever asks more.
/// `summary` may be null.
double games_needed(Margin margin, const Exact& exact, const Summary* summary);

/// What a margin is held against. Computed labels have no fixed numbers, so for them it is the
/// share of the commonest, whose interval is the widest.
Summary summary_for_margin(const Tally& tally);

/// Whether so many games were set aside that the rest can't yet be held against a margin.
bool has_too_few_kept(const Tally& tally);
/// The games to play, for so many to be kept at the tally's rate.
double games_to_keep(double kept, const Tally& tally);

/// Whether it is known that every game has the same outcome.
bool is_constant(const Exact& exact);

/// Refuses a margin that the exact figures show to be out of reach.
void check_reachable(const Request& request, const Exact& exact);

}  // namespace dicesim
