// The snake game on vectors. docs/internals/kernels.md explains how it works.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "dicesim/core/game.hpp"
#include "games/snake/board.hpp"

namespace dicesim::snake {

class TableWorkers;

/// What the kernel needs to know of a game. The board must outlive the workers.
struct KernelRules {
  const Board* board = nullptr;
  std::uint64_t max_turns = kDefaultMaxTurns;
  double dice_per_seat = 0;              ///< An estimate, which picks the width of the turn counts.
  const TableWorkers* tables = nullptr;  ///< If the game has any.
};

/// Whether the kernel accepts these rules, and has lanes for their throws.
bool kernel_covers(const Board& board);

/// Equal for boards that the kernel can play together; empty for one that it doesn't cover.
std::string dice_key(const Board& board);

/// A worker for a Highway target; null if there is no vector code for it, or for these rules.
std::unique_ptr<Worker> make_vector_worker(const KernelRules& rules, std::int64_t target);

/// The same for a group whose boards have one dice_key().
std::unique_ptr<GroupWorker> make_vector_group_worker(std::span<const KernelRules> group,
                                                      std::int64_t target);

}  // namespace dicesim::snake
