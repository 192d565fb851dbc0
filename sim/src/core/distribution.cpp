#include "dicesim/core/distribution.hpp"

#include <algorithm>

#include "stats/moments.hpp"

namespace dicesim {

std::optional<double> Distribution::chance(Outcome low, Outcome high) const {
  CompensatedSum listed;
  for (const Chance& entry : pmf) {
    if (low <= entry.value && entry.value <= high) listed.add(entry.probability);
  }
  double sum = listed.value();
  double doubt = unplaced + unlisted;
  if (high > through) (high == kHighest && low <= through + 1 ? sum : doubt) += above;
  if (doubt > kDoubtfulShare * sum || (sum > 0 && sum < kSmallestChance)) return std::nullopt;
  return std::min(sum, 1.0);
}

void Distribution::store_in(Exact& exact) const {
  constexpr double kRelativeAccuracy = 1e-9;
  // Quantiles take sums that are this close for equal.
  constexpr double kTooSmallToMoveAQuantile = 1e-14;
  exact.pmf.clear();
  double doubtful = 0;
  for (const Chance& entry : pmf) {
    if (entry.probability < kSmallestChance) continue;
    if (unplaced <= kRelativeAccuracy * entry.probability) {
      exact.pmf.push_back(entry);
    } else {
      doubtful += entry.probability;
    }
  }
  exact.tail = above + unplaced + unlisted + doubtful;
  if (doubtful < kTooSmallToMoveAQuantile || exact.pmf.empty()) return;
  Exact with_doubtful;
  with_doubtful.pmf = pmf;
  const OrderStatistics before = *order_statistics(with_doubtful), after = *order_statistics(exact);
  if (before.median != after.median || before.quantiles != after.quantiles) exact.pmf.clear();
}

}  // namespace dicesim
