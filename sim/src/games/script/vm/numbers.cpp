#include "games/script/vm/numbers.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/exact.hpp"
#include "games/script/vm/rounded.hpp"
#include "stats/wide.hpp"

namespace dicesim::script {
namespace {

// The remainder has the sign of the divisor, and the quotient is the whole number that goes with
// it.
std::pair<double, double> real_divmod(double a, double b) {
  double rest = std::fmod(a, b);
  double quotient = (a - rest) / b;
  if (rest == 0) {
    rest = std::copysign(0.0, b);
  } else if ((b < 0) != (rest < 0)) {
    rest += b;
    quotient -= 1;
  }
  if (quotient == 0) return {std::copysign(0.0, a / b), rest};
  const double below = std::floor(quotient);
  return {quotient - below > 0.5 ? below + 1 : below, rest};
}

double real_power(double base, double exponent) {
  const double power = rounded_power(base, exponent);
  if (std::isfinite(power) || !std::isfinite(base) || !std::isfinite(exponent)) return power;
  if (base == 0) fault("0 can't be raised to a negative power");
  if (std::isnan(power)) leave_subset("this power is a complex number, and scripts have none");
  fault("this power is too large for a float");
}

Value fraction_power(Heap& heap, Value base, Value exponent) {
  const mpq_class times = exact_value(exponent);
  if (times.get_den() != 1) {
    return Value::real(real_power(real_of(base, "a base"), real_of(exponent, "a power")));
  }
  const std::int64_t count = times.get_num().get_si();
  if (base.is_number() && count >= 0) {
    return operate(heap, Operator::power, base, Value::integer(count));
  }
  const mpq_class factor = exact_value(base);
  if (count < 0 && factor == 0) fault("division by zero");
  const Value size = Value::integer(whole_of(abs(times.get_num())));
  const auto raised = [&](const mpz_class& part) {
    return mpq_class(operate(heap, Operator::power, Value::integer(part.get_si()), size).number);
  };
  const mpq_class top = raised(factor.get_num()), bottom = raised(factor.get_den());
  return make_fraction(heap, count < 0 ? mpq_class(bottom / top) : mpq_class(top / bottom));
}

// The items of a running sum are its total and what rounding has lost from it. Once a Fraction has
// made CPython stop compensating, there is only the total.
Value running_sum(Heap& heap, std::initializer_list<Value> parts) {
  return heap.make(Type::running_sum, {parts.begin(), parts.size()});
}

}  // namespace

double real_of(Value value, std::string_view what) {
  value = plain_value(value);
  if (value.is(Type::real)) return value.as_real();
  if (value.is_number()) return static_cast<double>(value.number);
  if (!value.is(Type::fraction)) {
    fault(fmt::format("{} must be a number, not {}", what, type_in_words(value)));
  }
  return true_quotient(value.items()[0].number, value.items()[1].number);
}

double true_quotient(std::int64_t a, std::int64_t b) {
  if (a == 0 || (is_also_real(a) && is_also_real(b))) {
    return static_cast<double>(a) / static_cast<double>(b);
  }
  // The quotient gets more bits than a float has, of which the last says whether any were left.
  const Wide top = a < 0 ? -Wide{a} : a, bottom = b < 0 ? -Wide{b} : b;
  const int shift = 62 + std::countl_zero(static_cast<std::uint64_t>(top));
  const Wide quotient = (top << shift) / bottom | ((top << shift) % bottom != 0 ? 1 : 0);
  return std::ldexp(static_cast<double>((a < 0) != (b < 0) ? -quotient : quotient), -shift);
}

std::optional<std::int64_t> exactly_whole(double real) {
  const bool is_whole = real >= -0x1p63 && real < 0x1p63 && std::trunc(real) == real;
  return is_whole ? std::optional(static_cast<std::int64_t>(real)) : std::nullopt;
}

std::int64_t whole_of(double real) {
  if (!std::isfinite(real)) fault("inf and nan can't be made whole numbers");
  const auto whole = exactly_whole(real);
  if (!whole) pass_64_bits();
  return *whole;
}

std::partial_ordering order_of_numbers(Value a, Value b) {
  if (a.is_number() && b.is_number()) return a.number <=> b.number;
  const auto is_float = [](Value x) {
    return x.is(Type::real) || (x.is_number() && is_also_real(x.number));
  };
  const double left = real_of(a, ""), right = real_of(b, "");
  // Rounding keeps the order, though it may make two numbers equal.
  if (left != right || (is_float(a) && is_float(b))) return left <=> right;
  return cmp(exact_value(a), exact_value(b)) <=> 0;
}

double operate_on_reals(Operator op, double a, double b) {
  switch (op) {
    case Operator::add: return a + b;
    case Operator::subtract: return a - b;
    case Operator::multiply: return a * b;
    case Operator::power: return real_power(a, b);
    default: break;
  }
  if (b == 0) fault("division by zero");
  if (op == Operator::divide) return a / b;
  const auto [quotient, rest] = real_divmod(a, b);
  return op == Operator::modulo ? rest : quotient;
}

Value operate_on_fractions(Heap& heap, Operator op, Value a, Value b) {
  if (op == Operator::power) return fraction_power(heap, a, b);
  const mpq_class left = exact_value(a), right = exact_value(b);
  switch (op) {
    case Operator::add: return make_fraction(heap, left + right);
    case Operator::subtract: return make_fraction(heap, left - right);
    case Operator::multiply: return make_fraction(heap, left * right);
    default: break;
  }
  if (right == 0) fault("division by zero");
  if (op == Operator::divide) return make_fraction(heap, left / right);
  const mpz_class quotient = floor_of(left / right);
  return op == Operator::modulo ? make_fraction(heap, left - quotient * right)
                                : Value::integer(whole_of(quotient));
}

// Floats are added as in Neumaier's form of Kahan's sum (1974), and whole numbers plainly.
Value added_to_sum(Heap& heap, Value total, Value item) {
  if (total.is(Type::text)) fault("sum() can't add strings; write ''.join(pieces)");
  const bool is_running = total.is(Type::running_sum);
  const bool compensates = is_running ? total.items().size() == 2 : total.is(Type::real);
  if (!compensates || !(item.is(Type::real) || item.is_number())) {
    const Value sum = operate(heap, Operator::add, finished_sum(total), item);
    return sum.is(Type::real) ? running_sum(heap, {sum}) : sum;
  }
  const double before = (is_running ? total.items()[0] : total).as_real();
  const double more = real_of(item, ""), after = before + more;
  double lost = is_running ? total.items()[1].as_real() : 0;
  if (item.is(Type::real)) {
    lost += std::abs(before) >= std::abs(more) ? (before - after) + more : (more - after) + before;
  }
  if (lost == 0) return Value::real(after);
  if (!is_running) return running_sum(heap, {Value::real(after), Value::real(lost)});
  total.items() = {Value::real(after), Value::real(lost)};
  return total;
}

Value finished_sum(Value total) {
  if (!total.is(Type::running_sum)) return total;
  const std::vector<Value>& parts = total.items();
  if (parts.size() == 1 || !std::isfinite(parts[1].as_real())) return parts[0];
  return Value::real(parts[0].as_real() + parts[1].as_real());
}

}  // namespace dicesim::script
