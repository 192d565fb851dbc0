#include "chain/workers.hpp"

#include <algorithm>

#include "core/reference_worker.hpp"

namespace dicesim::chain {

CostHint cost_of(double dice, bool is_scalar_by_choice) {
  constexpr double kMostDiceInBatch = 2e7;  // some hundredths of a second
  const double games = std::clamp<double>(kMostDiceInBatch / dice, 1, Kernel::kBatch);
  return {dice, static_cast<std::uint64_t>(games), is_scalar_by_choice};
}

std::unique_ptr<Worker> make_worker(const std::shared_ptr<const Table>& table, std::size_t results,
                                    const KernelSettings& settings, Tallied tallied) {
  if (auto worker = make_table_worker(table, settings, tallied)) return worker;
  return make_reference_worker(
      RunContext(settings.stop),
      [replay = settings.replay, tallied, found = std::vector<std::int64_t>(results)](
          std::uint64_t seed, std::uint64_t game, Tally& tally) mutable {
        replay(seed, game, 0, found);
        tally.add(found[tallied.outcome], game);
        for (std::size_t counter = 0; counter < tallied.counters; ++counter) {
          tally.count(counter, found[tallied.first_counter + counter]);
        }
      });
}

}  // namespace dicesim::chain
