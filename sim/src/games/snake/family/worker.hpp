// Games that the tuned kernel declines, on vectors.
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
  /// The board must outlive it.
  FamilyWorkers(const Board& board, std::uint64_t max_turns);

  /// Null if the target has no vectors, or neither the family machine nor a table can play.
  [[nodiscard]] std::unique_ptr<Worker> make(std::int64_t target) const;

 private:
  [[nodiscard]] const LaneRules& lanes() const;
  [[nodiscard]] std::shared_ptr<const chain::Table> table() const;

  const Board& board_;
  std::uint64_t max_turns_;
  // The tables are made for the first worker, since solving has no use for them.
  mutable std::mutex mutex_;
  mutable std::optional<LaneRules> lanes_;
  mutable std::optional<std::shared_ptr<const chain::Table>> table_;
};

}  // namespace dicesim::snake
