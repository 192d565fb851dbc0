// The general route to vectors, for rules that the tuned kernel declines, or plays more slowly.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "chain/kernel.hpp"
#include "games/snake/board.hpp"

namespace dicesim::snake {

/// Makes the workers of one game, which share a table of its positions. It must outlive them.
class TableWorkers {
 public:
  /// The board must outlive it.
  TableWorkers(const Board& board, std::uint64_t max_turns)
      : board_(board), max_turns_(max_turns) {}

  /// Null if the target has no vectors, or the positions are too many.
  [[nodiscard]] std::unique_ptr<Worker> make(std::int64_t target) const;

 private:
  [[nodiscard]] std::shared_ptr<const chain::Table> table() const;

  const Board& board_;
  std::uint64_t max_turns_;
  // The table is made for the first worker, since solving has no use for it.
  mutable std::mutex mutex_;
  mutable std::optional<std::shared_ptr<const chain::Table>> table_;
};

}  // namespace dicesim::snake
