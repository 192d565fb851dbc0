// The mean and variance of sums and products of independent parts, which need no distribution. A
// random number of dice follows the laws of total expectation and total variance.

#include "games/dice/moments.hpp"

#include <algorithm>

#include "games/dice/distribution.hpp"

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

Moments in_closed_form(const Node& node, Moments a, Moments b) {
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

}  // namespace

bool has_closed_form(const Node& node) {
  if (node.op == Op::dice) {
    return !node.pool.selection.any() &&
           (!node.pool.counts || node.pool.explode != Explode::compounds);
  }
  return node.op <= Op::multiply && node.op != Op::abs;
}

std::optional<Moments> moments_by_parts(const Expression& expression, std::size_t node,
                                        WorkBudget& budget) {
  std::vector<std::size_t> parts;
  for (std::size_t after = node + 1; after > expression.nodes[node].first;) {
    const Node& part = expression.nodes[parts.emplace_back(after - 1)];
    after = has_closed_form(part) ? after - 1 : part.first;
  }
  std::vector<Moments> moments(node + 1);
  std::ranges::reverse(parts);
  for (const std::size_t part : parts) {
    const Node& at = expression.nodes[part];
    if (has_closed_form(at)) {
      moments[part] =
          in_closed_form(at, is_binary(at.op) ? moments[expression.left(part)] : Moments{},
                         at.op == Op::constant ? Moments{} : moments[Expression::right(part)]);
    } else if (const auto distribution = distribution_of(expression, part, kShallowCut, budget)) {
      moments[part] = moments_of(distribution->pmf);
    } else {
      return std::nullopt;
    }
  }
  return moments.back();
}

}  // namespace dicesim::dice
