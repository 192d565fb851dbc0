// The fixed workloads that `dicesim bench` and bench/ share.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "dicesim/core/game.hpp"

namespace dicesim::measure {

inline constexpr std::uint64_t kSeed = 42;

using Games = std::vector<std::shared_ptr<const Game>>;

struct Workload {
  std::string name;
  std::function<Games()> make_games;
  std::uint64_t games = 0;  ///< For each rule set: some hundredths of a second on a vector kernel.
  /// The plain loop that it is compared with. It plays about as long, and returns how many games.
  std::function<std::uint64_t()> plain_loop;
};

/// The first is the main one: the snake game at size 100.
const std::vector<Workload>& workloads();

/// The mean number of Philox blocks that a game of the main workload reads.
double blocks_per_game();

/// A checksum of the results of every workload. It is the same on every machine and kernel.
std::string signature(const std::string& kernel);

/// Snakes and ladders of a fixed pattern, with a jump on about every tenth square.
std::string patterned_board_csv(std::int64_t size);

}  // namespace dicesim::measure
