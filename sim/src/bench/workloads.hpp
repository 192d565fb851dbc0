// The fixed workloads that `dicesim bench` and bench/ share.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dicesim/core/game.hpp"
#include "dicesim/run/experiment.hpp"
#include "dicesim/snake/rules.hpp"
#include "run/threads/executor.hpp"

namespace dicesim::bench {

inline constexpr std::uint64_t kSeed = 42;

using Games = std::vector<std::shared_ptr<const Game>>;

/// Plays this many games of each row, and returns how many that was in all.
using Play = std::function<std::uint64_t(Executor&, std::uint64_t games)>;

/// The std::mt19937 loop that a workload is compared with.
struct PlainLoop {
  std::function<void(std::uint64_t games)> play{};  ///< Games in all. Empty if there is no loop.
  std::uint64_t share =
      1;  ///< It takes about as long as a kernel with this many times fewer games.
};

struct Workload {
  std::string name;
  std::string summary;
  std::function<Games()> make_games;  ///< One for each row.
  std::uint64_t games = 0;  ///< For each row: some hundredths of a second on a vector kernel.
  PlainLoop plain{};
  std::optional<Experiment> sweep{};  ///< If it has several rows.
  std::string variant_of{};           ///< The workload that it differs from by one rule, if any.

  [[nodiscard]] std::uint64_t rows() const;
  /// Makes the games, which isn't to be timed. A sweep's rows are then played together.
  [[nodiscard]] Play prepare() const;
};

/// The first is the main one, the snake game at size 100, and the second is its sweep.
const std::vector<Workload>& workloads();
std::vector<std::string> workload_names();
/// Null if there is none of that name.
const Workload* find_workload(std::string_view name);

/// The mean number of Philox blocks that a game of the main workload reads.
double blocks_per_game();

/// A checksum of the results of release 1.0.0's workloads. It is the same on every machine and
/// kernel.
std::string signature(const std::string& kernel);

/// Snakes and ladders of a fixed pattern, with a jump on about every tenth square.
std::string patterned_board_csv(std::int64_t size);

/// Chutes and Ladders with family rules; and with captures, for more than one player.
snake::Rules family_chutes(std::int64_t players);

}  // namespace dicesim::bench
