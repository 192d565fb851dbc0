#pragma once

#include <memory>
#include <vector>

#include "games/card/plan.hpp"

namespace dicesim::card {

/// Enough games of the upper card to outweigh the cost of tallying a batch.
inline constexpr std::size_t kUpperCardBatch = 3840;
/// The larger a batch of the full card, the more games share each plan that must be made.
inline constexpr std::size_t kFullCardBatch = 1 << 18;

/// A strategy, in the form that the kernel looks its decisions up in.
struct Policy {
  Rules rules;
  const PlannedStrategy* strategy = nullptr;
  /// The plan for each state. The full card has too many to keep: there it is empty, and a worker
  /// makes the plans that its batch needs.
  std::vector<Plan> plans;
  RunContext context;
};

/// A worker on the vector kernel for a Highway target; null if there is none.
std::unique_ptr<Worker> make_vector_worker(const Policy& policy, std::int64_t target);

}  // namespace dicesim::card
