#include "chain/workers.hpp"

#include <algorithm>

#include "core/reference_worker.hpp"
#include "simd/batches.hpp"

namespace dicesim::chain {
namespace {

// Plays the rows of several results in one pass, on the kernel if there is one.
class ResultsWorker final : public GroupWorker {
 public:
  ResultsWorker(std::unique_ptr<Kernel> kernel, Replay reference, std::vector<std::size_t> members,
                std::size_t results, StopToken stop)
      : stop_(std::move(stop)),
        kernel_(std::move(kernel)),
        reference_(std::move(reference)),
        members_(std::move(members)),
        outcomes_(results) {}

  void play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) override {
    const std::size_t batch = kernel_ ? Kernel::kBatch : 1;
    simd::for_each_batch(
        games.first, games.count, batch, [&](std::uint64_t first, std::size_t count) {
          stop_.throw_if_stopped();
          kernel_ ? kernel_->play(seed, 0, {first, count}) : reference_(seed, first, 0, outcomes_);
          for (std::size_t row = 0; row < members_.size(); ++row) {
            const std::int64_t* found =
                kernel_ ? kernel_->results(members_[row]).data() : &outcomes_[members_[row]];
            for (std::size_t at = 0; at < count; ++at) tallies[row]->add(found[at], first + at);
          }
        });
  }

 private:
  StopToken stop_;
  std::unique_ptr<Kernel> kernel_;
  Replay reference_;
  std::vector<std::size_t> members_;
  std::vector<std::int64_t> outcomes_;
};

}  // namespace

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

std::unique_ptr<GroupWorker> make_group_worker(const std::shared_ptr<const Table>& table,
                                               std::size_t results, const KernelSettings& settings,
                                               std::vector<std::size_t> outcomes) {
  return std::make_unique<ResultsWorker>(make_kernel(table, settings), settings.replay,
                                         std::move(outcomes), results, settings.stop);
}

}  // namespace dicesim::chain
