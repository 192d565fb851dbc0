// Plans a LevelWalk: gives each node its cells, sorts the transitions by their targets, and writes
// the sums that level_walk.cpp runs, a component at a time from the start of the game.

#include <algorithm>
#include <numeric>
#include <utility>

#include "chain/level_walk.hpp"

namespace dicesim::chain {
namespace {

constexpr std::size_t kMostCells = 200'000'000;

/// The work of planning a transition; and for one level, of a sum in a block, of one by itself, and
/// of keeping the level's chance.
constexpr double kPlanningSteps = 10;
constexpr double kBlockSumSteps = 0.5;
constexpr double kLevelSumSteps = 1.5;
constexpr double kLevelSteps = 900;

MarkovChain without_amounts(const MarkovChain& chain, Amounts amounts) {
  MarkovChain kept;
  kept.first.reserve(chain.first.size());
  kept.transitions.reserve(2 * chain.first.size());
  for (Node node = 0; node < chain.nodes(); ++node) {
    double others = 0;
    for (const Transition& step : chain.from(node)) {
      if (is_node(step.to) && amounts[step.label] == 0) {
        kept.transitions.push_back(step);
      } else {
        others += step.probability;
      }
    }
    if (others > 0) kept.transitions.push_back({others, kEnd});
    kept.finish_node();
  }
  return kept;
}

// A loop that adds nothing multiplies the visits to its node by 1 / the chance of not taking it.
std::vector<double> loop_factors(const FundamentalMatrix& within_level) {
  std::vector<double> factors(within_level.chain().nodes(), 1);
  const Components& cycles = within_level.components();
  for (Node node = 0; node < factors.size(); ++node) {
    const std::span<const Transition> steps = within_level.chain().from(node);
    if (std::ranges::find(steps, node, &Transition::to) == steps.end()) continue;
    if (cycles.members(cycles.of(node)).size() > 1) continue;
    within_level.visit_component(cycles.of(node), std::span(&factors[node], 1));
  }
  return factors;
}

// Each node has two runs of inflows: from other components, and from its own.
constexpr std::size_t outer_run(Node node) { return 2 * std::size_t{node}; }
constexpr std::size_t inner_run(Node node) { return outer_run(node) + 1; }

}  // namespace

// The transitions, sorted by their targets.
struct LevelWalk::Inflows {
  struct Inflow {
    double weight = 0;
    std::uint32_t source = 0;
  };
  std::vector<Inflow> all;
  std::vector<std::uint32_t> first;  // of each run
};

LevelWalk::LevelWalk(const MarkovChain& chain, const Components& components, Amounts amounts,
                     Method method, WorkBudget& budget)
    : chain_(chain),
      amounts_(amounts),
      budget_(budget),
      within_level_(without_amounts(chain_, amounts)),
      within_level_matrix_(within_level_, method, budget),
      steps_per_level_(kLevelSteps) {
  budget.spend(kPlanningSteps * static_cast<double>(chain_.transitions.size()));
  lay_out_cells();
  plan(components, list_inflows(components));
  for (const Section& section : sections_) {
    steps_per_level_ += kBlockSumSteps * static_cast<double>(section.block_sums) +
                        kLevelSumSteps * static_cast<double>(section.level_sums);
  }
  steps_per_level_ += kBlockSumSteps * static_cast<double>(exits_.size()) +
                      static_cast<double>(outstanding_.size()) / kBlock;
}

void LevelWalk::lay_out_cells() {
  std::size_t cells = kFirstNodeCell;
  block_at_.reserve(chain_.nodes());
  for (Node node = 0; node < chain_.nodes(); ++node) {
    std::size_t earlier = 0;
    for (const Transition& step : chain_.from(node)) {
      if (is_node(step.to))
        earlier = std::max(earlier, static_cast<std::size_t>(amounts_[step.label]));
    }
    if (cells + earlier + outstanding_.size() > kMostCells) throw OverBudget();
    block_at_.push_back(static_cast<std::uint32_t>(cells + earlier));
    cells += earlier + kBlock;

    // Visits `back` levels before the block have yet to take the transitions that add that or more.
    const std::size_t oldest = outstanding_.size();
    outstanding_.resize(oldest + earlier);
    for (const Transition& step : chain_.from(node)) {
      const auto back = static_cast<std::size_t>(amounts_[step.label]);
      if (is_node(step.to) && back > 0) outstanding_[oldest + earlier - back] += step.probability;
    }
    for (std::size_t i = 1; i < earlier; ++i)
      outstanding_[oldest + i] += outstanding_[oldest + i - 1];
  }
  cells_.resize(cells);
}

LevelWalk::Inflows LevelWalk::list_inflows(const Components& components) const {
  using Inflow = Inflows::Inflow;
  const Components& cycles = within_level_matrix_.components();
  const auto for_each_inflow = [&](auto visit) {
    visit(outer_run(chain_.start), chain_.start, Inflow{1, kStartBlock});
    for (Node node = chain_.nodes(); node-- > 0;) {
      for (const Transition& step : chain_.from(node)) {
        if (!is_node(step.to)) continue;
        const auto amount = static_cast<std::uint32_t>(amounts_[step.label]);
        if (amount == 0 && cycles.of(step.to) == cycles.of(node)) continue;  // solved, not summed
        const bool inner = components.of(step.to) == components.of(node);
        visit(inner ? inner_run(step.to) : outer_run(step.to), step.to,
              Inflow{step.probability, block_at_[node] - amount});
      }
    }
  };
  std::vector<std::uint32_t> first(outer_run(chain_.nodes()) + 2);
  for_each_inflow([&](std::size_t run, Node /*to*/, Inflow /*inflow*/) { ++first[run + 2]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Inflow> all(first.back());
  const std::vector<double> factors = loop_factors(within_level_matrix_);
  for_each_inflow([&](std::size_t run, Node to, Inflow inflow) {
    all[first[run + 1]++] = {inflow.weight * factors[to], inflow.source};
  });
  return {std::move(all), std::move(first)};
}

void LevelWalk::plan(const Components& components, const Inflows& inflows) {
  sums_.reserve(inflows.all.size() / 2 + 2 * std::size_t{chain_.nodes()});
  sections_.emplace_back();
  for (std::uint32_t component = components.count(); component-- > 0;) {
    const std::size_t first_block_sum = sums_.size();
    for (const Node node : components.members(component)) {
      plan_sums(node, kZeroBlock, inflows, outer_run(node));
      for (const Transition& step : chain_.from(node)) {
        if (!is_node(step.to)) exits_.push_back({node, step});
      }
    }
    const std::size_t first_level_sum = sums_.size();
    plan_levels(components.members(component), inflows);
    sections_.back().block_sums += first_level_sum - first_block_sum;
    if (sums_.size() == first_level_sum) continue;
    if (CellSum& last = sums_.back(); sums_.size() == first_level_sum + 1 &&
                                      last.sources == std::array{last.target - 1, kZeroBlock}) {
      last.base = CellSum::kApplyLoop;
      ++sections_.back().block_sums;
      continue;
    }
    sections_.back().level_sums = sums_.size() - first_level_sum;
    replace_with_recurrence(components.members(component), sections_.back());
    sections_.emplace_back();
  }
}

// Only for a small component whose sums look back no more than one level.
void LevelWalk::replace_with_recurrence(std::span<const Node> members, Section& section) {
  if (members.size() > SmallRecurrence::kMostNodes) return;
  std::vector<std::uint32_t> blocks;
  for (const Node node : members) {
    for (const Transition& step : chain_.from(node)) {
      if (amounts_[step.label] > 1 && std::ranges::binary_search(members, step.to)) return;
    }
    blocks.push_back(block_at_[node]);
  }
  if (blocks.size() % 2 == 1) blocks.push_back(kSpareBlock);
  section.small.emplace(std::move(blocks), cells_,
                        [&] { sum_level(std::span(sums_).last(section.level_sums), 0); });
  steps_per_level_ += kLevelSumSteps * static_cast<double>(section.level_sums);
  sums_.resize(sums_.size() - section.level_sums);
  section.level_sums = 0;
}

// Within a level, a component's nodes go in the order of the transitions that add nothing.
void LevelWalk::plan_levels(std::span<const Node> members, const Inflows& inflows) {
  const Components& cycles = within_level_matrix_.components();
  const auto add = [&](Node node) {
    plan_sums(node, block_at_[node], inflows, inner_run(node));
    const std::span<const Node> cycle = cycles.members(cycles.of(node));
    if (cycle.size() == 1 || node != cycle.back()) return;
    sums_.push_back({.base = kSolveCycle, .target = cycles.of(node)});
    steps_per_level_ += within_level_matrix_.visit_steps(cycles.of(node));
  };
  if (members.size() == 1) return add(members[0]);
  std::vector<Node> order(members.begin(), members.end());
  std::ranges::sort(order, {}, [&](Node node) { return std::pair(~cycles.of(node), node); });
  std::ranges::for_each(order, add);
}

// Sets a node's cells to those at `base` plus a run of inflows.
void LevelWalk::plan_sums(Node node, std::uint32_t base, const Inflows& inflows, std::size_t run) {
  const std::uint32_t target = block_at_[node];
  const std::size_t end = inflows.first[run + 1];
  for (std::size_t at = inflows.first[run]; at < end || base != target; at += 2, base = target) {
    CellSum& sum = sums_.emplace_back();
    sum.sources = {kZeroBlock, kZeroBlock};
    sum.base = base;
    sum.target = target;
    for (std::size_t i = 0; i < 2 && at + i < end; ++i) {
      sum.weights[i] = inflows.all[at + i].weight;
      sum.sources[i] = inflows.all[at + i].source;
    }
  }
}

}  // namespace dicesim::chain
