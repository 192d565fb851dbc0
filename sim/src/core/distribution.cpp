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
  double doubt = unplaced;
  if (high > through) (high == kHighest && low <= through + 1 ? sum : doubt) += above;
  if (doubt > kDoubtfulShare * sum || (sum > 0 && sum < kSmallestChance)) return std::nullopt;
  return std::min(sum, 1.0);
}

void Distribution::store_in(Exact& exact) const {
  exact.pmf = pmf;
  std::erase_if(exact.pmf, [](const Chance& entry) { return entry.probability < kSmallestChance; });
  exact.tail = above + unplaced;
}

}  // namespace dicesim
