// Runs the table's machine on a wavefront, puts each game's results together from its fields, and
// has the reference replay the games that the table couldn't finish.

#include "chain/kernel.hpp"

#include <algorithm>
#include <numeric>

#include "simd/config.hpp"
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "chain/kernel.cpp"
#include <hwy/foreach_target.h>

#include "chain/machine-inl.hpp"
#include "simd/count-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicesim::chain::HWY_NAMESPACE {
namespace {

#if DICESIM_VECTOR_TARGET

class TableKernel final : public Kernel {
 public:
  TableKernel(std::shared_ptr<const Table> table, KernelSettings settings)
      : table_(std::move(table)),
        wavefront_(*table_),
        decoder_(DieShape(table_->only_die.value_or(1))),
        replay_(std::move(settings.replay)),
        stop_(settings.stop),
        safe_blocks_(std::min(table_->safe_blocks, settings.max_rolls / kMostUnits)),
        results_(table_->start_amounts.size()),
        replayed_(results_.size()),
        offsets_(kBatch) {
    std::iota(offsets_.begin(), offsets_.end(), std::uint16_t{0});
  }

  [[nodiscard]] std::int64_t target() const override { return HWY_TARGET; }
  [[nodiscard]] std::span<const std::int64_t> results(std::size_t result) override {
    return results_[result];
  }
  void tally(std::size_t result, std::uint64_t first_game, Tally& tally) override {
    tally_batch(results(result), offsets_.data(), first_game, tally);
  }

  void play(std::uint64_t seed, std::uint32_t stream, GameRange games) override {
    const VectorPhilox philox(seed, stream);
    wavefront_.start(games.first, games.count, &sums_);
    simd::ProbeClock clock;
    while (!wavefront_.live().empty() && wavefront_.blocks() < safe_blocks_) {
      stop_.throw_if_stopped();
      if (clock.is_due_after(wavefront_.live().size())) probe(seed, stream, games.first);
      wavefront_.pass(philox, decoder_);
    }
    add_up_fields(games.count);
    for (const std::uint16_t offset : unfinished()) {
      stop_.throw_if_stopped();
      std::ranges::fill(replayed_, 0);
      replay_(seed, games.first + offset, stream, replayed_);
      for (std::size_t result = 0; result < results_.size(); ++result) {
        results_[result][offset] = replayed_[result];
      }
    }
  }

 private:
  void add_up_fields(std::size_t games) {
    for (std::size_t result = 0; result < results_.size(); ++result) {
      results_[result].assign(games, table_->start_amounts[result]);
    }
    const std::span<const std::uint16_t> offsets = wavefront_.finished();
    for (std::size_t number = 0; number < sums_.size(); ++number) {
      const Field& field = table_->fields[number];
      const std::uint32_t* const sums = sums_[number].data();
      // Unsigned, since the sum of only some of the fields might overflow.
      auto* const totals = reinterpret_cast<std::uint64_t*>(results_[field.result].data());
      const unsigned scale = field.scale;
      for (std::size_t i = 0; i < offsets.size(); ++i) {
        totals[offsets[i]] += static_cast<std::uint64_t>(static_cast<std::int32_t>(sums[i]))
                              << scale;
      }
    }
  }

  // The games that are still going or have left the table, in rising order.
  [[nodiscard]] std::vector<std::uint16_t> unfinished() const {
    std::vector<std::uint16_t> offsets(wavefront_.live().begin(), wavefront_.live().end());
    const std::span<const std::uint32_t> rows = wavefront_.results();
    std::uint32_t any_rows = Table::kEndRow;
    for (const std::uint32_t row : rows) any_rows |= row;
    for (std::size_t i = 0; any_rows != Table::kEndRow && i < rows.size(); ++i) {
      if (rows[i] != Table::kEndRow) offsets.push_back(wavefront_.finished()[i]);
    }
    std::sort(offsets.begin(), offsets.end());
    return offsets;
  }

  // Replays the first game that is still going, and any before it that left the table.
  void probe(std::uint64_t seed, std::uint32_t stream, std::uint64_t first_game) {
    for (const std::uint16_t offset : unfinished()) {
      if (offset > wavefront_.live().front()) return;
      replay_(seed, first_game + offset, stream, replayed_);
    }
  }

  std::shared_ptr<const Table> table_;
  Wavefront<TableMachine> wavefront_;
  Decoder decoder_;
  Replay replay_;
  StopToken stop_;
  std::uint64_t safe_blocks_;
  FinishedSums sums_;
  std::vector<std::vector<std::int64_t>> results_;
  std::vector<std::int64_t> replayed_;
  std::vector<std::uint16_t> offsets_;
};

class TableWorker final : public Worker {
 public:
  TableWorker(std::shared_ptr<const Table> table, KernelSettings settings, Tallied tallied)
      : kernel_(std::move(table), std::move(settings)), tallied_(tallied) {}

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(HWY_TARGET); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    simd::for_each_batch(
        games.first, games.count, Kernel::kBatch,
        [&](std::uint64_t first, std::size_t count) { play_batch(seed, {first, count}, tally); });
  }

 private:
  void play_batch(std::uint64_t seed, GameRange games, Tally& tally) {
    kernel_.play(seed, 0, games);
    kernel_.tally(tallied_.outcome, games.first, tally);
    for (std::size_t counter = 0; counter < tallied_.counters; ++counter) {
      const auto amounts = kernel_.results(tallied_.first_counter + counter);
      tally.count(counter, std::accumulate(amounts.begin(), amounts.end(), std::int64_t{0}));
    }
  }

  TableKernel kernel_;
  Tallied tallied_;
};

#endif

std::unique_ptr<Kernel> new_kernel([[maybe_unused]] const std::shared_ptr<const Table>& table,
                                   [[maybe_unused]] const KernelSettings& settings) {
#if DICESIM_VECTOR_TARGET
  return std::make_unique<TableKernel>(table, settings);
#else
  return nullptr;
#endif
}

std::unique_ptr<Worker> new_worker([[maybe_unused]] const std::shared_ptr<const Table>& table,
                                   [[maybe_unused]] const KernelSettings& settings,
                                   [[maybe_unused]] Tallied tallied) {
#if DICESIM_VECTOR_TARGET
  return std::make_unique<TableWorker>(table, settings, tallied);
#else
  return nullptr;
#endif
}

}  // namespace
}  // namespace dicesim::chain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::chain {

HWY_EXPORT(new_kernel);
HWY_EXPORT(new_worker);

std::unique_ptr<Kernel> make_kernel(const std::shared_ptr<const Table>& table,
                                    const KernelSettings& settings) {
  if (!table || settings.target == 0) return nullptr;
  return simd::for_target(HWY_DISPATCH_TABLE(new_kernel), settings.target)(table, settings);
}

std::unique_ptr<Worker> make_table_worker(const std::shared_ptr<const Table>& table,
                                          const KernelSettings& settings, Tallied tallied) {
  if (!table || settings.target == 0) return nullptr;
  return simd::for_target(HWY_DISPATCH_TABLE(new_worker), settings.target)(table, settings,
                                                                           tallied);
}

}  // namespace dicesim::chain
#endif
