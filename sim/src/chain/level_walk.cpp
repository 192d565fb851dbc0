// The expected visits to each node at each level of the running total obey a recurrence: a
// transition that adds a carries visits at level t to its target at level t + a. level_plan.cpp
// writes that as a list of weighted sums in the order of the components, and this file runs the
// list.
//
// A transition between components needs nothing from its target, so it is applied to a whole block
// of levels at once, on vectors (block_kernel.cpp). Only the transitions within a component go
// a level at a time. Cycles that add nothing stay within a level, and are solved there exactly.

#include "chain/level_walk.hpp"

namespace dicesim::chain {
namespace {

/// Cells hold probabilities times this power of two, so that those near 1e-300 keep all their
/// digits.
constexpr double kCellScale = 0x1p100;
/// A cell below this, a probability of 1e-320, is dropped before it becomes subnormal, and slow.
constexpr double kSmallestCell = 1e-290;

}  // namespace

void LevelWalk::advance() {
  budget_.spend(kBlock * steps_per_level_);
  cells_[kStartBlock] = levels_ == 0 ? kCellScale : 0;
  std::span<const CellSum> rest = sums_;
  for (const Section& section : sections_) {
    sum_block_(rest.first(section.block_sums), cells_.data());
    if (section.small) section.small->run(cells_.data(), kBlock);
    for (std::size_t level = 0; section.level_sums > 0 && level < kBlock; ++level) {
      sum_level(rest.subspan(section.block_sums, section.level_sums), level);
    }
    rest = rest.subspan(section.block_sums + section.level_sums);
  }
  collect_exits();
  carry_over();
  levels_ += kBlock;
}

void LevelWalk::sum_level(std::span<const CellSum> sums, std::size_t level) {
  double* const cells = &cells_[level];
  for (const CellSum& sum : sums) {
    if (sum.base == kSolveCycle) [[unlikely]] {
      solve_cycle(sum.target, level);
      continue;
    }
    cells[sum.target] = cells[sum.base] + (sum.weights[0] * cells[sum.sources[0]] +
                                           sum.weights[1] * cells[sum.sources[1]]);
  }
}

void LevelWalk::solve_cycle(std::uint32_t cycle, std::size_t level) {
  const std::span<const Node> members = within_level_matrix_.components().members(cycle);
  scratch_.resize(members.size());
  for (std::size_t i = 0; i < members.size(); ++i)
    scratch_[i] = cells_[block_at_[members[i]] + level];
  within_level_matrix_.visit_component(cycle, scratch_);
  for (std::size_t i = 0; i < members.size(); ++i)
    cells_[block_at_[members[i]] + level] = scratch_[i];
}

void LevelWalk::collect_exits() {
  for (const auto& [from, step] : exits_) {
    const double* const visits = &cells_[block_at_[from]];
    if (step.to == kLost) {
      for (std::size_t i = 0; i < kBlock; ++i) lost_ += visits[i] * step.probability / kCellScale;
      continue;
    }
    const std::size_t total = levels_ + static_cast<std::size_t>(amounts_[step.label]);
    if (endings_.size() < total + kBlock) endings_.resize(total + kBlock);
    for (std::size_t i = 0; i < kBlock; ++i) {
      endings_[total + i] += visits[i] * step.probability / kCellScale;
    }
  }
}

// Keeps each node's latest levels for the next block, and sums what they have yet to pass on.
void LevelWalk::carry_over() {
  double sum = 0;
  const double* share = outstanding_.data();
  std::size_t cell = kFirstNodeCell;
  for (const std::uint32_t block : block_at_) {
    for (; cell < block; ++cell) {
      const double visits = cells_[cell + kBlock];
      cells_[cell] = visits < kSmallestCell ? 0 : visits;
      sum += cells_[cell] * *share++;
    }
    cell += kBlock;
  }
  in_play_ = sum / kCellScale;
}

double LevelWalk::weighted_visits(Node node, std::span<const double> weights) const {
  double sum = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) sum += weights[i] * cells_[block_at_[node] + i];
  return sum / kCellScale;
}

}  // namespace dicesim::chain
