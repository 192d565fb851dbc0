// Given the square where they meet, the opening and the ending are independent, so their turns add
// by convolution. It is done directly: a Fourier transform would lose the small chances.

#include "games/snake/opening/sum_of_turns.hpp"

#include <algorithm>
#include <limits>

#include "games/snake/solver.hpp"
#include "stats/moments.hpp"
#include "util/assert.hpp"

namespace dicesim::snake {
namespace {

/// This many terms are added for each load and store of a sum.
constexpr std::size_t kTermsAtOnce = 8;

// `sums` has room for both lists, and for kTermsAtOnce more.
void add_convolution(std::span<const double> longer, std::span<const double> shorter,
                     double* sums) {
  std::vector<double> padded(longer.size() + 2 * kTermsAtOnce);
  for (std::size_t at = 0; at < longer.size(); ++at) padded[kTermsAtOnce + at] = longer[at];
  for (std::size_t shift = 0; shift < shorter.size(); shift += kTermsAtOnce) {
    std::array<double, kTermsAtOnce> weights{};
    std::copy_n(&shorter[shift], std::min(kTermsAtOnce, shorter.size() - shift), weights.begin());
    for (std::size_t at = 0; at < longer.size() + kTermsAtOnce; ++at) {
      double sum = sums[shift + at];
      for (std::size_t i = 0; i < kTermsAtOnce; ++i)
        sum += weights[i] * padded[at + kTermsAtOnce - i];
      sums[shift + at] = sum;
    }
  }
}

}  // namespace

TurnsTaken sum_of_turns(const Arrivals& openings, std::span<const TurnsTaken> endings) {
  DICESIM_EXPECT(openings.size() == endings.size());
  TurnsTaken total{.first = std::numeric_limits<std::int64_t>::max()};
  for (const TurnsTaken& opening : openings) {
    if (!opening.chances.empty()) total.first = std::min(total.first, opening.first);
  }
  for (std::size_t entry = 0; entry < openings.size(); ++entry) {
    const TurnsTaken& opening = openings[entry];
    const TurnsTaken& ending = endings[entry];
    if (!opening.fewest) continue;
    DICESIM_ASSERT(ending.fewest && ending.first == 0);
    const std::int64_t fewest = *opening.fewest + *ending.fewest;
    total.fewest = std::min(total.fewest.value_or(fewest), fewest);
    if (opening.most) total.most = std::max(total.most.value_or(0), *opening.most + *ending.most);
    if (opening.chances.empty()) continue;
    const auto offset = static_cast<std::size_t>(opening.first - total.first);
    const std::size_t end = offset + opening.chances.size() + ending.chances.size() + kTermsAtOnce;
    if (total.chances.size() < end) total.chances.resize(end);
    add_convolution(opening.chances, ending.chances, &total.chances[offset]);
  }
  for (double& chance : total.chances) {
    // One that would be subnormal is dropped.
    const bool is_held = chance >= std::numeric_limits<double>::min() * ForwardPass::kScale;
    chance = is_held ? chance / ForwardPass::kScale : 0;
  }
  return total;
}

Exact figures_of(const TurnsTaken& turns, std::size_t players) {
  Race race = race_of(turns.first, turns.chances, players);
  const Moments moments = moments_of(race.rounds.pmf);
  Exact exact;
  exact.mean = moments.mean;
  exact.variance = moments.variance;
  exact.min = turns.fewest;
  exact.max = turns.most;
  if (players > 1) exact.counter_means["win_rates"] = std::move(race.win_rates);
  Distribution& rounds = race.rounds;
  while (rounds.above + rounds.pmf.back().probability <= chain::kDistributionTail) {
    rounds.above += rounds.pmf.back().probability;
    rounds.pmf.pop_back();
  }
  rounds.store_in(exact);
  exact.pmf.shrink_to_fit();  // thousands of rows are open at once
  return exact;
}

}  // namespace dicesim::snake
