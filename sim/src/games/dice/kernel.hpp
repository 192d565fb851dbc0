#pragma once

#include <memory>
#include <span>

#include "dicesim/core/game.hpp"
#include "games/dice/formula.hpp"

namespace dicesim::dice {

/// The kernel evaluates each node for this many games at a time.
inline constexpr std::size_t kGamesPerBatch = 3840;

/// A worker on the vector kernel for a Highway target; null if there is none for this formula.
std::unique_ptr<Worker> make_vector_worker(const Formula& formula, std::int64_t target);

/// The same for several formulas, which must outlive it. A term that they share is rolled once.
std::unique_ptr<GroupWorker> make_vector_group_worker(std::span<const Formula* const> formulas,
                                                      std::int64_t target);

}  // namespace dicesim::dice
