// Interval arithmetic. Each operator is monotonic in each operand on either side of 0, so its
// extremes lie where the operands are at their ends, or for a divisor at 1 or -1. No roll is used
// twice, so the operands are independent, and any pair of their ends can come up together.

#include "games/dice/range.hpp"

#include <vector>

#include "games/dice/pieces.hpp"

namespace dicesim::dice {
namespace {

// Dividing any 64-bit value by this gives what an endless divisor tends to.
constexpr Wide kHugeDivisor = Wide{1} << 80;

bool unbounded(Wide end) { return end == kUnbounded || end == -kUnbounded; }
Wide sign(Wide value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

// apply_wide(), in the limit where an operand is unbounded.
Wide at_corner(Op op, Wide a, Wide b) {
  if (op == Op::multiply && (unbounded(a) || unbounded(b))) return sign(a) * sign(b) * kUnbounded;
  if (op == Op::add && (unbounded(a) || unbounded(b))) return unbounded(a) ? a : b;
  if (is_division(op) && unbounded(a)) return sign(a) * sign(b) * kUnbounded;
  if (is_division(op) && unbounded(b)) return apply_wide(op, a, sign(b) * kHugeDivisor);
  return apply_wide(op, a, b);
}

Range over_corners(Op op, const Range& a, const std::vector<Wide>& b_ends, bool tight) {
  Range range{kUnbounded, -kUnbounded, tight, false};
  for (const Wide x : {a.low, a.high}) {
    for (const Wide y : b_ends) {
      range.low = std::min(range.low, at_corner(op, x, y));
      range.high = std::max(range.high, at_corner(op, x, y));
    }
  }
  return range;
}

Range negated(const Range& range) {
  return {-range.high, -range.low, range.tight, range.contiguous};
}

Range sum_range(const Range& a, const Range& b) {
  return {at_corner(Op::add, a.low, b.low), at_corner(Op::add, a.high, b.high), a.tight && b.tight,
          a.contiguous && b.contiguous};
}

Range quotient_range(Op op, const Range& a, const Range& b) {
  std::vector<Wide> divisors;
  for (const Wide divisor : {b.low, b.high, Wide{-1}, Wide{1}}) {
    if (divisor != 0 && b.holds(divisor)) divisors.push_back(divisor);
  }
  const bool both_unbounded =
      (unbounded(a.low) || unbounded(a.high)) && (unbounded(b.low) || unbounded(b.high));
  Range range = over_corners(op, a, divisors, a.tight && b.tight && !b.holds(0) && !both_unbounded);
  if (both_unbounded)
    range = {std::min<Wide>(range.low, 0), std::max<Wide>(range.high, 0), false, false};
  return range;
}

Range comparison_range(Op op, const Range& a, const Range& b) {
  // The sign of the difference decides it.
  const Range difference = sum_range(a, negated(b));
  std::vector<Wide> signs{-sign(difference.low), -sign(difference.high)};
  if (difference.holds(0)) signs.push_back(0);
  const bool needs_zero =
      (op == Op::equal || op == Op::unequal) && difference.low < 0 && difference.high > 0;
  Range range =
      over_corners(op, {}, signs, difference.tight && (difference.contiguous || !needs_zero));
  range.contiguous = range.tight;
  return range;
}

Range of_pieces(const Pieces& pieces) { return {hull(pieces).low, hull(pieces).high, true, false}; }

// A die with all of its explosions added up.
Range chain_range(const Pool& pool) {
  const ExplodingDie die = exploding_die(pool);
  Range range = of_pieces(die.first_stops);
  if (hull(die.later_explodes).low < 0) range.low = -kUnbounded;
  if (hull(die.first_explodes).high > 0) range.high = kUnbounded;
  if (pool.explode == Explode::penetrates)
    range.tight = pool.offset == 0 && hull(die.later_explodes).high > 0;
  return range;
}

}  // namespace

Range pool_range(const Pool& pool, const Range& count) {
  const auto kept = [&](Wide dice) -> Wide {
    if (!unbounded(dice)) return pool.selection.kept(static_cast<Value>(dice));
    return pool.selection.keep ? *pool.selection.keep : kUnbounded;
  };
  Range dice{kept(count.low), kept(count.high), count.tight, count.contiguous};
  Range each;
  if (pool.explode == Explode::never) {
    each = of_pieces(scored(settled_die(pool), pool));
  } else if (!pool.counts && !(pool.grows() && pool.selection.any())) {
    each = chain_range(pool);
  } else if (!pool.grows()) {
    each = {pool.failure.empty() ? 0 : -1, 1, false, false};
  } else {
    const Value penalty = pool.explode == Explode::penetrates ? 1 : 0;
    each = of_pieces(scored({{{pool.faces().low - penalty, pool.faces().high}, 1}}, pool));
    each.tight = false;
    if (count.high > 0) dice.high = kept(kUnbounded);
  }
  Range total = operator_range(Op::multiply, dice, each);
  total.contiguous = total.tight && count.low == count.high && pool.explode == Explode::never &&
                     pool.reroll != Reroll::always && !pool.counts;
  return total;
}

Range operator_range(Op op, const Range& a, const Range& b) {
  if (op == Op::negate) return negated(b);
  if (op == Op::abs) {
    if (!b.holds(0)) return b.low > 0 ? b : negated(b);
    return {0, std::max(-b.low, b.high), b.contiguous, b.contiguous};
  }
  if (op == Op::add) return sum_range(a, b);
  if (op == Op::subtract) return sum_range(a, negated(b));
  if (is_division(op)) return quotient_range(op, a, b);
  if (is_comparison(op)) return comparison_range(op, a, b);
  return over_corners(op, a, {b.low, b.high}, a.tight && b.tight);
}

}  // namespace dicesim::dice
