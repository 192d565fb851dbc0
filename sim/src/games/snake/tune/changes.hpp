// The changes that can be made to a board's jumps.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dicesim/snake/tuning.hpp"

namespace dicesim::snake {

/// Changes that are made together, in the order of their jumps.
using Plan = std::vector<Change>;

std::int64_t distance_of(const Plan& plan);
Plan with_change(Plan plan, const Change& change);

struct PlanHash {
  std::size_t operator()(const Plan& plan) const;
};

/// What the plan makes of a jump of the board; nothing if it removes it.
std::optional<Jump> changed_jump(Jump jump, const Plan& plan);

class Changes {
 public:
  /// The rules must be normalised.
  explicit Changes(const Rules& rules);

  /// Without the jumps that do nothing at all.
  [[nodiscard]] std::vector<Jump> jumps_after(const Plan& plan) const;

  /// Whether each end moves at most once and stays on the board, snakes stay snakes and ladders
  /// ladders, and no end that moves puts two starts together or leads one jump onto another's
  /// start.
  [[nodiscard]] bool allows(const Plan& plan) const;

  /// How many changes there are, counting those that another jump is in the way of.
  [[nodiscard]] std::uint64_t count() const;
  /// All of those, if there are at most `most`. Otherwise about that many: the removals, and moves
  /// by distances that grow geometrically.
  [[nodiscard]] std::vector<Change> sample(std::uint64_t most) const;

  /// The allowed plans that move both ends of one jump: all, or about `most` that are evenly
  /// spread.
  [[nodiscard]] std::vector<Plan> relocations(std::uint64_t most) const;

  /// The allowed plans that differ from this one by shifting an end 1, 2, 4, ... squares, in that
  /// order.
  [[nodiscard]] std::vector<Plan> neighbours(const Plan& plan) const;

 private:
  /// How many jumps have that end on the square, once the plan is made.
  [[nodiscard]] std::int64_t ends_on(std::int64_t square, std::int64_t Jump::* end,
                                     const Plan& plan) const;

  std::int64_t size_;
  std::int64_t start_;
  std::vector<Jump> by_from_;
  std::vector<Jump> by_to_;
};

}  // namespace dicesim::snake
