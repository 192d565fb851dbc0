#include "games/script/states/span.hpp"

#include <algorithm>
#include <cmath>

namespace dicesim::script {
namespace {

constexpr Wide kCountEnd = Span::kCount;
constexpr Wide kNoEnd = Span::kNoBound;
/// A count that grows by no more than this is still a count.
constexpr Wide kLargestCounted = Wide{1} << 32U;
/// A near end goes no further out than this, so that two far ends never cancel.
constexpr Wide kNearestFarEnd = Wide{1} << 64U;

Wide size_of_end(Wide end) { return end < 0 ? -end : end; }

// Of two upper ends.
Wide sum_of_ends(Wide a, Wide b) {
  const Wide greater = std::max(a, b), lesser = std::min(a, b);
  if (greater == kNoEnd || (greater >= kCountEnd && lesser <= kLargestCounted)) return greater;
  return a + b;
}

Wide product_of_ends(Wide a, Wide b) {
  const double product = static_cast<double>(a) * static_cast<double>(b);
  if (std::abs(product) < static_cast<double>(kNoEnd)) return a * b;
  return product < 0 ? -kNoEnd : kNoEnd;
}

Span negated_span(const Span& a) { return {-a.high, -a.low}; }
Span either_sign(Wide size) { return {-size, size}; }

Span sum_span(const Span& a, const Span& b) {
  return {-sum_of_ends(-a.low, -b.low), sum_of_ends(a.high, b.high)};
}

Span product_span(const Span& a, const Span& b) {
  const auto [low, high] =
      std::minmax({product_of_ends(a.low, b.low), product_of_ends(a.low, b.high),
                   product_of_ends(a.high, b.low), product_of_ends(a.high, b.high)});
  return {low, high};
}

Span quotient_span(const Span& a, const Span& b) {
  if (b.low < 1) return either_sign(a.size());
  const auto rounded_down = [](Wide end, Wide divisor) {
    if (size_of_end(end) >= kCountEnd) return end;
    return end / divisor - (end % divisor < 0 ? 1 : 0);
  };
  return {rounded_down(a.low, a.low < 0 ? b.low : b.high),
          rounded_down(a.high, a.high < 0 ? b.high : b.low)};
}

Wide power_of_end(Wide base, Wide exponent) {
  if (base <= 1) return exponent <= 0 ? 1 : base;
  Wide power = 1;
  for (; exponent > 0 && power < kNoEnd; --exponent) power = product_of_ends(power, base);
  return power;
}

Span power_span(const Span& a, const Span& b) {
  const Wide most = std::max<Wide>(1, power_of_end(a.size(), b.high));
  if (a.low < 0) return either_sign(most);
  return {a.low == 0 ? 0 : power_of_end(a.low, b.low), most};
}

Span bits_span(Operator op, const Span& a, const Span& b) {
  if (a.low < 0 || b.low < 0) return Span::anything();
  if (op == Operator::bit_and) return {0, std::min(a.high, b.high)};
  Wide mask = 0;
  while (mask < std::max(a.high, b.high)) mask = 2 * mask + 1;
  return {0, mask};
}

Span ends_of(Operator op, const Span& a, const Span& b) {
  switch (op) {
    case Operator::add_to_sum:
    case Operator::end_sum:
    case Operator::add: return sum_span(a, b);
    case Operator::subtract: return sum_span(a, negated_span(b));
    case Operator::multiply: return product_span(a, b);
    case Operator::divide: return Span::anything();
    case Operator::floor_divide: return quotient_span(a, b);
    case Operator::modulo:
      return b.low < 1 ? either_sign(b.size()) : Span{0, sum_of_ends(b.high, -1)};
    case Operator::power: return b.low < 0 ? Span::anything() : power_span(a, b);
    case Operator::shift_left: return product_span(a, power_span({2, 2}, b));
    case Operator::shift_right: return {std::min<Wide>(a.low, 0), std::max<Wide>(a.high, 0)};
    case Operator::bit_and:
    case Operator::bit_or:
    case Operator::bit_xor: return bits_span(op, a, b);
    default: return {0, 1};
  }
}

}  // namespace

Span Span::between(Wide low, Wide high) {
  return {low, high, std::max(size_of_end(low), size_of_end(high))};
}

Wide Span::size() const { return empty() ? 0 : std::max(-low, high); }

Span either(const Span& a, const Span& b) {
  Span both = a.empty() ? b : a;
  if (!b.empty()) {
    both.low = std::min(both.low, b.low);
    both.high = std::max(both.high, b.high);
  }
  both.leap = std::max(a.leap, b.leap);
  both.may_be_unbound = a.may_be_unbound || b.may_be_unbound;
  both.may_be_real = a.may_be_real || b.may_be_real;
  return both;
}

Span widened(const Span& before, Span grown) {
  const auto further = [](Wide end) {
    for (const Wide mark : {Wide{-1}, Wide{0}, Wide{1}, kCountEnd}) {
      if (end <= mark) return mark;
    }
    return kNoEnd;
  };
  if (before.empty()) return grown;
  if (grown.high > before.high) grown.high = further(grown.high);
  if (grown.low < before.low) grown.low = -further(-grown.low);
  return grown;
}

Span span_of(Operator op, const Span& a, const Span& b) {
  if (a.empty() || b.empty()) return {};
  Span result = (a.may_be_real || b.may_be_real) && op < Operator::equal ? Span::anything()
                                                                         : ends_of(op, a, b);
  const bool is_one_piece = a.size() < kCountEnd && b.size() < kCountEnd;
  result.leap = std::max({a.leap, b.leap, is_one_piece ? std::min(result.size(), kNoEnd) : 0});
  result.low = std::clamp(result.low, -kNoEnd, kNearestFarEnd);
  result.high = std::clamp(result.high, -kNearestFarEnd, kNoEnd);
  return result;
}

Span span_of_better(bool greatest, const Span& a, const Span& b) {
  if (a.may_be_real || b.may_be_real) return Span::anything();
  Span result = b;
  if (!a.empty() && !b.empty()) {
    const auto better = [&](Wide x, Wide y) { return greatest ? std::max(x, y) : std::min(x, y); };
    result = {better(a.low, b.low), better(a.high, b.high), std::max(a.leap, b.leap)};
  }
  return a.may_be_unbound ? either(result, b) : result;
}

Span span_where(Operator op, Span a, const Span& b) {
  if (a.empty() || b.empty() || a.may_be_real || b.may_be_real || op == Operator::not_equal)
    return a;
  if (op != Operator::greater && op != Operator::greater_equal && b.high < kCountEnd) {
    a.high = std::min(a.high, b.high - (op == Operator::less ? 1 : 0));
  }
  if (op != Operator::less && op != Operator::less_equal && b.low > -kCountEnd) {
    a.low = std::max(a.low, b.low + (op == Operator::greater ? 1 : 0));
  }
  return a.empty() ? Span{.may_be_unbound = a.may_be_unbound} : a;
}

Span span_of_builtin(Builtin builtin, const std::array<Span, 3>& operands, const Span& items,
                     Span& stored) {
  const auto& [b, c, last] = operands;
  const Span zero{0, 0};
  const Span negated = span_of(Operator::subtract, zero, b);
  switch (builtin) {
    case Builtin::abs: return span_of_better(true, zero, either(b, negated));
    case Builtin::negate: return negated;
    case Builtin::invert: return span_of(Operator::subtract, negated, {1, 1});
    case Builtin::plus:
    case Builtin::range_part:
    case Builtin::check_dice: return b;

    case Builtin::int_: return b.may_be_real ? b : b.may_be_unbound ? either(zero, b) : b;
    case Builtin::found_or: return either(b, c);
    case Builtin::all:
    case Builtin::any:
    case Builtin::bool_: return {0, 1};
    case Builtin::len:
    case Builtin::count:
    case Builtin::index:
    case Builtin::count_options: return kAnyCount;
    case Builtin::max:
    case Builtin::min: return either(items, c);
    case Builtin::get:
    case Builtin::pop: return either(items, last);
    case Builtin::sum: {
      const Span total = either(zero, span_of(Operator::multiply, items, kAnyCount));
      return span_of(Operator::add, total, c.may_be_unbound ? either(zero, c) : c);
    }
    case Builtin::divmod:
      stored = either(span_of(Operator::floor_divide, b, c), span_of(Operator::modulo, b, c));
      return {};
    case Builtin::range: stored = zero; [[fallthrough]];
    case Builtin::closed_range:
    case Builtin::add:
    case Builtin::append:
    case Builtin::insert: stored = either(either(stored, b), either(c, last)); return {};
    case Builtin::list:
    case Builtin::set:
    case Builtin::sorted:
    case Builtin::tuple:
    case Builtin::clear:
    case Builtin::copy:
    case Builtin::discard:
    case Builtin::extend:
    case Builtin::items:
    case Builtin::keys:
    case Builtin::remove:
    case Builtin::reverse:
    case Builtin::sort:
    case Builtin::values:
    case Builtin::str:
    case Builtin::repr:
    case Builtin::format:
    case Builtin::check_format:
    case Builtin::join: return {};
    default: break;
  }
  const Native& function = native(builtin);
  constexpr TypeSet kPlain =
      type_set(Type::integer, Type::boolean, Type::real, Type::fraction, Type::none, Type::text);
  if (function.changes || (function.gives & ~kPlain) != 0) stored = Span::anything();
  return Span::anything();
}

}  // namespace dicesim::script
