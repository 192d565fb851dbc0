#pragma once

#include <memory>

#include "dicesim/snake/board.hpp"

namespace dicesim::snake {

struct KernelSettings {
  std::uint64_t max_turns = kDefaultMaxTurns;
  double dice_per_seat = 0;  ///< An estimate, which picks the width of the turn counts.
};

/// A worker on the vector kernel for a Highway target; null if there is none for these rules.
std::unique_ptr<Worker> make_vector_worker(const Board& board, const KernelSettings& settings,
                                           std::int64_t target);

}  // namespace dicesim::snake
