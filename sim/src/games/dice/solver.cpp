// Puts together what is known exactly of an expression. The distribution, the moments and the
// bounds each have their own method, so one that is too costly doesn't lose the others.

#include "games/dice/solver.hpp"

#include <algorithm>

#include "games/dice/distribution.hpp"
#include "games/dice/moments.hpp"
#include "games/dice/support.hpp"

namespace dicesim::dice {
namespace {

// A figure this many times the chance that was cut off is right to its last digits.
constexpr double kSafelyAboveCut = 1e12;
// For a far tail, where the deep cut costs too much.
constexpr double kMiddleCut = 1e-120;

std::optional<Distribution> whole_distribution(const Formula& formula, Budget effort) {
  const auto cut_at = [&](double cut, Budget within) {
    WorkBudget budget(within, formula.context);
    return distribution_of(formula, formula.root(), cut, budget);
  };
  const bool explodes = std::ranges::any_of(
      formula.nodes, [](const Node& node) { return node.pool.explode != Explode::never; });
  if (explodes && effort == Budget::full) {
    if (auto deep = cut_at(kDeepCut, Budget::quick)) return deep;
    return cut_at(kShallowCut, effort);
  }
  auto shallow = cut_at(kShallowCut, effort);
  // If nearly every roll has one value, as in (1d6!)>600, the answer may lie beyond the cut.
  if (shallow && explodes && moments_of(shallow->pmf).variance < kSafelyAboveCut * shallow->lost) {
    if (auto deep = cut_at(kDeepCut, effort)) return deep;
  }
  return shallow;
}

// Chances that a cut could have changed go to the tail.
void add_distribution(const Distribution& distribution, Exact& exact) {
  const double smallest = std::max(kSmallestChance, kSafelyAboveCut * distribution.lost);
  exact.tail = distribution.lost < kSmallestChance ? 0 : distribution.lost;
  for (const Chance& chance : distribution.pmf) {
    if (chance.probability >= smallest) {
      exact.pmf.push_back(chance);
    } else {
      exact.tail += chance.probability;
    }
  }
}

// A bound is given only if nothing can lie beyond it, and it can come up. A chance above 0 shows
// that a value can come up, but a missing one shows nothing.
void add_bounds(const Formula& formula, const Pmf& pmf, Exact& exact) {
  Range range = formula.ranges.back();
  const auto comes_up = [&](Wide end) {
    if (end < kLowest || end > kHighest) return false;
    return range.tight || (!pmf.empty() && (end == pmf.front().value || end == pmf.back().value));
  };
  if (!range.tight && !(comes_up(range.low) && comes_up(range.high))) {
    WorkBudget budget(Budget::quick, formula.context);
    range = narrowed(range, support_of(formula, formula.root(), budget));
  }
  if (comes_up(range.low)) exact.min = static_cast<Outcome>(range.low);
  if (comes_up(range.high)) exact.max = static_cast<Outcome>(range.high);
}

}  // namespace

std::optional<dicesim::Distribution> deepest_distribution(const Formula& formula, Budget effort) {
  for (const double cut : {kDeepCut, kMiddleCut}) {
    WorkBudget budget(effort, formula.context);
    if (auto found = distribution_of(formula, formula.root(), cut, budget)) {
      const double lost = found->lost < kSmallestChance / kSafelyAboveCut ? 0 : found->lost;
      return dicesim::Distribution{.pmf = std::move(found->pmf), .unplaced = lost};
    }
  }
  return std::nullopt;
}

Exact solve(const Formula& formula, Budget effort) {
  Exact exact;
  const std::optional<Distribution> distribution = whole_distribution(formula, effort);
  const bool all_closed_forms = std::ranges::all_of(formula.nodes, has_closed_form);
  std::optional<Moments> moments;
  if (distribution && !all_closed_forms) {
    moments = moments_of(distribution->pmf);
  } else if (has_closed_form(formula.nodes.back())) {
    WorkBudget budget(effort, formula.context);
    moments = moments_by_parts(formula, formula.root(), budget);
  }
  if (moments) {
    exact.mean = moments->mean;
    exact.variance = moments->variance;
  }

  if (distribution) {
    add_distribution(*distribution, exact);
  } else {
    exact.why_missing = "there are too many outcomes, or too many ways to reach them";
  }
  add_bounds(formula, distribution ? distribution->pmf : Pmf{}, exact);
  return exact;
}

}  // namespace dicesim::dice
