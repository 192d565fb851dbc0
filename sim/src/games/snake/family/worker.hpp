// Games with family rules, on vectors.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "chain/kernel.hpp"
#include "games/snake/family/lane_rules.hpp"

namespace dicesim::snake {

/// Makes the workers of one game, which share its tables. It must outlive them.
class FamilyWorkers {
 public:
  /// The board must outlive it, and have throws that fit a lane.
  FamilyWorkers(const Board& board, std::uint64_t max_turns);

  /// Null if the target has no vectors.
  [[nodiscard]] std::unique_ptr<Worker> make(std::int64_t target) const;

 private:
  [[nodiscard]] std::shared_ptr<const chain::Table> table() const;

  LaneRules lanes_;
  std::uint64_t max_turns_;
  // The table is made for the first worker, since solving has no use for it.
  mutable std::mutex mutex_;
  mutable std::optional<std::shared_ptr<const chain::Table>> table_;
};

}  // namespace dicesim::snake
