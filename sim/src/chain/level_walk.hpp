#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chain/block_kernel.hpp"
#include "chain/fundamental.hpp"
#include "chain/small_recurrence.hpp"

namespace dicesim::chain {

/// Follows all of a chain's games at once, through the levels 0, 1, 2, ... of their running total.
/// No amount may be negative. The chain, the amounts and the budget must outlive it.
class LevelWalk {
 public:
  /// Levels are done this many at a time.
  static constexpr std::size_t kBlock = kBlockLevels;

  LevelWalk(const MarkovChain& chain, const Components& components, Amounts amounts, Method method,
            WorkBudget& budget);
  LevelWalk(const LevelWalk&) = delete;
  LevelWalk& operator=(const LevelWalk&) = delete;

  /// Does the next block of levels, and pays for it.
  void advance();
  [[nodiscard]] double steps_per_level() const { return steps_per_level_; }

  /// How many levels are done.
  [[nodiscard]] std::size_t levels() const { return levels_; }
  /// The chance of each total, by games that ended from a level that is done.
  [[nodiscard]] std::span<const double> endings() const { return endings_; }
  /// The chance that a game reaches a node at a later level. It is a sum of what is on its way
  /// there.
  [[nodiscard]] double in_play() const { return in_play_; }
  /// The chance of having gone to kLost.
  [[nodiscard]] double lost() const { return lost_; }
  /// The expected visits to a node at each level of the latest block, weighted and summed.
  [[nodiscard]] double weighted_visits(Node node, std::span<const double> weights) const;

 private:
  static constexpr std::uint32_t kStartBlock = 0;
  static constexpr std::uint32_t kZeroBlock = kBlock;
  static constexpr std::uint32_t kSpareBlock = 2 * kBlock + 1;  // pads a SmallRecurrence
  static constexpr std::uint32_t kFirstNodeCell = kSpareBlock + kBlock;
  // The `base` of a sum that instead solves a cycle within a level. Its `target` is that component.
  static constexpr std::uint32_t kSolveCycle = 0xFFFFFFFF;

  struct Inflows;
  // So many sums for the whole block at once, and then one component a level at a time: by so many
  // sums, or by a small recurrence.
  struct Section {
    std::size_t block_sums = 0;
    std::size_t level_sums = 0;
    std::optional<SmallRecurrence> small{};
  };
  struct Exit {
    Node from;
    Transition step;
  };

  void lay_out_cells();
  [[nodiscard]] Inflows list_inflows(const Components& components) const;
  void plan(const Components& components, const Inflows& inflows);
  void plan_levels(std::span<const Node> members, const Inflows& inflows);
  void replace_with_recurrence(std::span<const Node> members, Section& section);
  void plan_sums(Node node, std::uint32_t base, const Inflows& inflows, std::size_t run);

  void sum_level(std::span<const CellSum> sums, std::size_t level);
  void solve_cycle(std::uint32_t cycle, std::size_t level);
  void collect_exits();
  void carry_over();

  const MarkovChain& chain_;
  Amounts amounts_;
  WorkBudget& budget_;
  MarkovChain within_level_;  // the transitions that add nothing; the others end it
  FundamentalMatrix within_level_matrix_;

  // A node's cells are its visits at the levels of the block, after those at as many earlier levels
  // as its largest amount. Before them all are a block for the games that start, and one of zeros.
  std::vector<double> cells_;
  std::vector<std::uint32_t> block_at_;
  std::vector<double>
      outstanding_;  // for each earlier level's cell, the share that is yet to arrive

  std::vector<CellSum> sums_;
  std::vector<Section> sections_;
  SumBlock sum_block_ = best_sum_block();
  std::vector<Exit> exits_;
  std::vector<double> scratch_;
  double steps_per_level_ = 0;

  std::size_t levels_ = 0;
  std::vector<double> endings_;
  double in_play_ = 1;
  double lost_ = 0;
};

}  // namespace dicesim::chain
