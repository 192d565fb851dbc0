#include "dicesim/dice/solver.hpp"

#include <algorithm>

namespace dicesim::dice {
namespace {

Moments of_sum(Moments a, Moments b) { return {a.mean + b.mean, a.variance + b.variance}; }

// Of a random number of independent copies.
Moments of_copies(Moments count, Moments one) {
  return {count.mean * one.mean, count.mean * one.variance + count.variance * one.mean * one.mean};
}

Moments of_exploding_die(const Pool& pool) {
  const ExplodingDie die = exploding_die(pool);
  const auto of = [&](const Pieces& pieces) { return conditional_moments(scored(pieces, pool)); };
  const double explodes = total_chance(die.first_explodes);
  const double stops = total_chance(die.first_stops);
  const Moments further{explodes / stops, explodes / (stops * stops)};
  const Moments stopped = of(die.first_stops);
  const Moments exploded = of_sum(of_sum(of(die.first_explodes), of(die.later_stops)),
                                  of_copies(further, of(die.later_explodes)));
  const double apart = exploded.mean - stopped.mean;
  return {
      stops * stopped.mean + explodes * exploded.mean,
      stops * stopped.variance + explodes * exploded.variance + stops * explodes * apart * apart};
}

// Whether a node's moments follow from those of its operands.
bool has_formula(const Node& node) {
  if (node.op == Op::dice) {
    return !node.pool.selection.any() &&
           (!node.pool.counts || node.pool.explode != Explode::compounds);
  }
  return node.op <= Op::multiply && node.op != Op::abs;
}

Moments by_formula(const Node& node, Moments a, Moments b) {
  const Pool& pool = node.pool;
  switch (node.op) {
    case Op::dice:
      return of_copies(b, pool.explode == Explode::never
                              ? conditional_moments(scored(settled_die(pool), pool))
                              : of_exploding_die(pool));
    case Op::negate: return {0 - b.mean, b.variance};
    case Op::add: return of_sum(a, b);
    case Op::subtract: return of_sum(a, {-b.mean, b.variance});
    case Op::multiply:
      return {a.mean * b.mean + 0.0, a.variance * b.variance + a.variance * b.mean * b.mean +
                                         b.variance * a.mean * a.mean};
    default: return {static_cast<double>(node.constant), 0};
  }
}

// Distributions are worked out only for the parts that have no formula.
std::optional<Moments> moments_by_parts(const Formula& formula, Allowance allowance) {
  std::vector<std::size_t> parts;
  for (std::size_t after = formula.nodes.size(); after > 0;) {
    const Node& node = formula.nodes[parts.emplace_back(after - 1)];
    after = has_formula(node) ? after - 1 : node.first;
  }
  std::vector<Moments> moments(formula.nodes.size());
  std::ranges::reverse(parts);
  for (const std::size_t part : parts) {
    const Node& node = formula.nodes[part];
    if (has_formula(node)) {
      moments[part] =
          by_formula(node, is_binary(node.op) ? moments[formula.left(part)] : Moments{},
                     node.op == Op::constant ? Moments{} : moments[Expression::right(part)]);
    } else if (const auto distribution = distribution_of(formula, part, kShallowCut, allowance)) {
      moments[part] = moments_of(distribution->pmf);
    } else {
      return std::nullopt;
    }
  }
  return moments.back();
}

std::optional<Distribution> whole_distribution(const Formula& formula, Budget budget) {
  const bool explodes = std::ranges::any_of(
      formula.nodes, [](const Node& node) { return node.pool.explode != Explode::never; });
  if (explodes && budget == Budget::full) {
    Allowance a_little(Budget::quick);
    if (auto deep = distribution_of(formula, formula.root(), kDeepCut, a_little)) return deep;
  }
  Allowance allowance(budget);
  return distribution_of(formula, formula.root(), kShallowCut, allowance);
}

// Chances that a cut could have changed go to the tail.
void add_distribution(const Distribution& distribution, Exact& exact) {
  const double smallest = std::max(kSmallestChance, 1e12 * distribution.lost);
  exact.tail = distribution.lost < kSmallestChance ? 0 : distribution.lost;
  for (const Chance& chance : distribution.pmf) {
    if (chance.probability >= smallest) {
      exact.pmf.push_back(chance);
    } else {
      exact.tail += chance.probability;
    }
  }
}

}  // namespace

Exact solve(const Formula& formula, Budget budget) {
  Exact exact;
  const std::optional<Distribution> distribution = whole_distribution(formula, budget);
  const bool all_formulas = std::ranges::all_of(formula.nodes, has_formula);
  std::optional<Moments> moments;
  if (distribution && !all_formulas) {
    moments = moments_of(distribution->pmf);
  } else if (has_formula(formula.nodes.back())) {
    moments = moments_by_parts(formula, Allowance(budget));
  }
  if (moments) {
    exact.mean = moments->mean;
    exact.variance = moments->variance;
  }

  Range range = formula.ranges.back();
  if (distribution) {
    range = tightened(range, *distribution);
    add_distribution(*distribution, exact);
  } else {
    exact.why_missing = "there are too many outcomes, or too many ways to reach them";
  }
  if (range.tight && range.low != -kUnbounded) exact.min = static_cast<Outcome>(range.low);
  if (range.tight && range.high != kUnbounded) exact.max = static_cast<Outcome>(range.high);
  return exact;
}

}  // namespace dicesim::dice
