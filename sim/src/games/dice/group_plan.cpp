#include "games/dice/group_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "util/text.hpp"

namespace dicesim::dice {
namespace {

// The first dice term within a subexpression, or null.
const Node* first_term(const Formula& formula, std::size_t node) {
  const auto within = std::span(formula.nodes).first(node + 1).subspan(formula.nodes[node].first);
  const auto found = std::ranges::find(within, Op::dice, &Node::op);
  return found == within.end() ? nullptr : &*found;
}

// Streams are numbered from the left, so the first and the text settle every game's value.
std::string name_of_part(const Formula& formula, std::size_t node) {
  const Node* term = first_term(formula, node);
  return fmt::format("{} {}", term == nullptr ? 0 : term->pool.stream,
                     lower_case(formula.text_of(node)));
}

GroupPlan::Step step_at(const Formula& formula, std::size_t node) {
  const Range& range = formula.ranges[node];
  return {.op = formula.nodes[node].op,
          .may_overflow = range.low < kLowest || range.high > kHighest,
          .constant = formula.nodes[node].constant};
}

class GroupPlanner {
 public:
  void add(const Formula& formula, std::size_t index) {
    GroupPlan::Row row{index, {}};
    const std::size_t node = peel_constants(formula, row.steps);
    const auto [found, is_new] =
        parts_.try_emplace(name_of_part(formula, node), plan_.parts.size());
    if (is_new) plan_.parts.push_back(random_part(formula, node));
    plan_.parts[found->second].rows.push_back(std::move(row));
  }

  GroupPlan take() { return std::move(plan_); }

 private:
  // Goes down from the root to the random part, and returns its node.
  static std::size_t peel_constants(const Formula& formula, std::vector<GroupPlan::Step>& steps) {
    std::size_t node = formula.root();
    while (formula.nodes[node].op > Op::dice) {
      GroupPlan::Step step = step_at(formula, node);
      std::size_t random = Expression::right(node);
      if (is_binary(step.op)) {
        std::size_t fixed = formula.left(node);
        step.constant_is_left = first_term(formula, random) != nullptr;
        if (!step.constant_is_left) std::swap(random, fixed);
        if (first_term(formula, fixed) != nullptr) break;
        step.constant = static_cast<Value>(formula.ranges[fixed].low);  // its range is one value
      }
      steps.push_back(step);
      node = random;
    }
    std::ranges::reverse(steps);
    return node;
  }

  GroupPlan::RandomPart random_part(const Formula& formula, std::size_t root) {
    using Limits = std::numeric_limits<std::int16_t>;
    GroupPlan::RandomPart part;
    for (std::size_t node = formula.nodes[root].first; node <= root; ++node) {
      const Range& range = formula.ranges[node];
      if (range.low < Limits::min() || range.high > Limits::max()) part.fits_16_bits = false;
      GroupPlan::Step& step = part.steps.emplace_back(step_at(formula, node));
      if (step.op != Op::dice) continue;
      const auto [found, is_new] =
          terms_.try_emplace(name_of_part(formula, node), plan_.terms.size());
      if (is_new) plan_.terms.push_back({plan_term(formula, node)});
      step.term = found->second;
      plan_.terms[step.term].is_shared = !is_new;
    }
    return part;
  }

  GroupPlan plan_;
  std::map<std::string, std::size_t> terms_;
  std::map<std::string, std::size_t> parts_;
};

}  // namespace

GroupPlan plan_group(std::span<const Formula* const> formulas) {
  GroupPlanner planner;
  for (std::size_t index = 0; index < formulas.size(); ++index)
    planner.add(*formulas[index], index);
  return planner.take();
}

std::string costliest_term(const Formula& formula) {
  std::optional<std::size_t> costliest;
  double most_rolls = 0;
  for (std::size_t node = 0; node < formula.nodes.size(); ++node) {
    if (formula.nodes[node].op != Op::dice) continue;
    // Up to a block's worth of dice, every term costs about the same.
    constexpr double kRollsPerBlock = 16;
    const auto dice = static_cast<double>(formula.ranges[Expression::right(node)].high);
    const double rolls = std::max(kRollsPerBlock, dice * formula.nodes[node].pool.rolls_per_die());
    if (rolls <= most_rolls) continue;
    most_rolls = rolls;
    costliest = node;
  }
  return costliest ? name_of_part(formula, *costliest) : "";
}

}  // namespace dicesim::dice
