// Plays a process from a table of its states, on vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "chain/process.hpp"
#include "dicesim/core/game.hpp"

namespace dicesim::chain {

/// A process's likeliest states, laid out for the kernel. It is immutable, so threads share it.
struct Table;

/// Explores the process within a fixed budget. Gives null if most games would leave the table.
std::shared_ptr<const Table> make_table(Process& process, const RunContext& context);

/// About how many dice a game takes, for a CostHint.
double dice_per_game(const Table& table);

/// Plays one game on the reference, and writes each of its results, or throws as the reference
/// does. The kernel calls it for a game that leaves the table, meets a fault or a limit, or could
/// pass 64 bits or `max_rolls`. Such games come in rising order, so the lowest one that fails is
/// reported.
using Replay = std::function<void(std::uint64_t seed, std::uint64_t game, std::uint32_t stream,
                                  std::span<std::int64_t> results)>;

struct KernelSettings {
  std::int64_t target = 0;  ///< From simd::target_of().
  /// A game that takes more dice than this is sure to be replayed.
  std::uint64_t max_rolls = ~std::uint64_t{0};
  Replay replay{};
  StopToken stop{};
};

/// Plays games on one thread, and gives every result of each. A game's dice all come from one
/// stream, read as one sequence of bytes: each die takes the next unit of its own width.
class Kernel {
 public:
  static constexpr std::size_t kBatch = 8192;

  virtual ~Kernel() = default;
  /// The games must come from simd::for_each_batch(), and be at most kBatch.
  virtual void play(std::uint64_t seed, std::uint32_t stream, GameRange games) = 0;
  /// One result of each of the games just played, in their order.
  [[nodiscard]] virtual std::span<const std::int64_t> results(std::size_t result) = 0;
  /// Adds that result of those games to a tally.
  virtual void tally(std::size_t result, std::uint64_t first_game, Tally& tally) = 0;
  /// The instruction set that it really uses.
  [[nodiscard]] virtual std::int64_t target() const = 0;
};

/// Null if the table is, or the target has no vectors.
std::unique_ptr<Kernel> make_kernel(const std::shared_ptr<const Table>& table,
                                    const KernelSettings& settings);

/// Which results a worker tallies.
struct Tallied {
  std::size_t outcome = 0;
  /// The results from `first_counter` on are added to the tally's counters 0, 1, ...
  std::size_t counters = 0;
  std::size_t first_counter = 1;
};

/// A worker that plays stream 0 on a kernel. Null if the table is, or the target has no vectors.
std::unique_ptr<Worker> make_table_worker(const std::shared_ptr<const Table>& table,
                                          const KernelSettings& settings, Tallied tallied = {});

}  // namespace dicesim::chain
