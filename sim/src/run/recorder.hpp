#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dicesim/core/game.hpp"

namespace dicesim {

/// Plays games on one thread, and keeps the result of each.
class Recorder {
 public:
  /// So few that their records stay in the cache.
  static constexpr std::uint64_t kBatch = 8192;

  /// The games outlive it. They are played as a group if they can be.
  Recorder(std::vector<const Game*> games, std::string_view kernel);

  [[nodiscard]] std::string kernel() const { return workers_.front()->kernel(); }
  /// A Tally::recorder() for each of its games.
  std::vector<Tally> play(std::uint64_t seed, GameRange range);

 private:
  [[nodiscard]] Tally play_alone(std::size_t which, std::uint64_t seed, GameRange range) const;

  std::vector<const Game*> games_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::unique_ptr<GroupWorker> group_;
};

}  // namespace dicesim
