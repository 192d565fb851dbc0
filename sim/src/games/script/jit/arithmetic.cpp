// Operators on numbers, as vm/arithmetic.cpp and vm/numbers.cpp define them, and dice.

#include <fmt/format.h>

#include <bit>
#include <limits>

#include "games/script/jit/runtime.hpp"
#include "games/script/jit/translator.hpp"
#include "games/script/vm/numbers.hpp"
#include "random/layout.hpp"

namespace dicesim::script::jit {
namespace {

constexpr TypeSet kRunningSums = type_set(Type::running_sum);

// Modulo 2^64, by Newton's method. An odd number is its own inverse modulo 8.
std::uint64_t inverse_of(std::uint64_t odd) {
  std::uint64_t inverse = odd;
  while (odd * inverse != 1) inverse *= 2 - odd * inverse;
  return inverse;
}

}  // namespace

Operand Translator::right_operand() {
  return in_->c == kNoRegister ? out_.constant(Value::integer(in_->n)) : read(in_->c);
}

// "add", "sub" or "mul"
Term Translator::checked(std::string_view operation, const Term& a, const Term& b) {
  const Term both =
      out_.intrinsic("{ i64, i1 }", fmt::format("s{}.with.overflow.i64", operation), {a, b});
  out_.require_if_there(out_.negated(out_.field(both, 1, kBit)));
  return out_.field(both, 0, kWord);
}

// It gives up on a whole number that no float equals.
Term Translator::exact_real_of(const Operand& number) {
  if (number.type.may_be(kWholeTypes)) {
    const Term shifted = out_.op("add", number.bits, kSidesOfUnitReal);
    out_.require(
        out_.either(out_.is(number, kReals), out_.compare("ule", shifted, 2 * kSidesOfUnitReal)));
  }
  return out_.real_of(number);
}

Term Translator::is_finite(const Term& real) {
  return out_.compare("olt", out_.intrinsic(kDouble, "fabs.f64", {real}),
                      Term::real(std::numeric_limits<double>::infinity()));
}

void Translator::operate() {
  const auto op = static_cast<Operator>(in_->detail);
  const Operand a = read(in_->b), b = right_operand();
  if (op >= Operator::equal)
    return compare(op, a, b, [&](const Term& holds) { give(out_.boolean(holds)); });
  if (op == Operator::end_sum) return end_sum(a);
  const auto if_both = [&](TypeSet left, TypeSet right, const auto& body) {
    out_.when(out_.both(out_.is(a, left), out_.is(b, right)),
              [&] { body(a.as(left), b.as(right)); });
  };
  if_both(kWholeTypes, kWholeTypes,
          [&](const Operand& x, const Operand& y) { operate_on_wholes(op, x, y); });
  if (op == Operator::add_to_sum) {
    return if_both(kWholeOrReal | kRunningSums, kWholeOrReal,
                   [&](const Operand& x, const Operand& y) { add_to_real_sum(x, y); });
  }
  if_both(kWholeOrReal, kWholeOrReal,
          [&](const Operand& x, const Operand& y) { operate_on_reals(op, x, y); });
  if (op <= Operator::divide) give_up_within(a.type.types | b.type.types, kWholeOrReal);
  if (op != Operator::power) give_up_within(a.type.types | b.type.types, kWholeTypes);
  if (op == Operator::multiply && !in_->flag)
    if_both(kLists, kWholeTypes, [&](const Operand& x, const Operand& y) { repeat(x, y.bits); });
  if (op != Operator::add) return;
  if_both(kLists, in_->flag ? kListsAndTuples : kLists, [&](const Operand& x, const Operand& y) {
    if (in_->flag) out_.require_changeable(x);
    const Operand whole = in_->flag ? x : gathered(Type::list, items_of(x));
    out_.append_all(whole, y);
    give(whole);
  });
}

void Translator::operate_on_wholes(Operator op, const Operand& a, const Operand& b) {
  const auto give_whole = [&](const Term& number) { give(GameWriter::whole(number)); };
  switch (op) {
    case Operator::add:
    case Operator::add_to_sum: return give_whole(checked("add", a.bits, b.bits));
    case Operator::subtract: return give_whole(checked("sub", a.bits, b.bits));
    case Operator::multiply: return give_whole(checked("mul", a.bits, b.bits));
    case Operator::divide:
      out_.require(out_.compare("ne", b.bits, 0));
      return give(out_.real(out_.op("fdiv", exact_real_of(a), exact_real_of(b))));
    case Operator::floor_divide:
    case Operator::modulo: return give_whole(divide_wholes(op, a.bits, b.bits));
    case Operator::power:
      return out_.when(out_.compare("sge", b.bits, 0),
                       [&] { give_whole(power_of_wholes(a.bits, b.bits)); });
    case Operator::shift_left: {
      out_.require(out_.compare("ult", b.bits, 64));
      const Term shifted = out_.op("shl", a.bits, b.bits);
      out_.require(out_.compare("eq", out_.op("ashr", shifted, b.bits), a.bits));
      return give_whole(shifted);
    }
    case Operator::shift_right:
      out_.require(out_.compare("sge", b.bits, 0));
      return give_whole(out_.op("ashr", a.bits, out_.intrinsic(kWord, "smin.i64", {b.bits, 63})));
    default: break;
  }
  // The tag of a boolean is 1 and that of an integer is 0, so it is a boolean if both are.
  static_assert(static_cast<int>(Type::integer) == 0 && static_cast<int>(Type::boolean) == 1);
  const char* name = op == Operator::bit_and ? "and" : op == Operator::bit_or ? "or" : "xor";
  give({{kWholeTypes}, out_.op(name, a.bits, b.bits), out_.op("and", a.tag, b.tag)});
}

// By squaring, as checked_power() does. LLVM unrolls that for a constant exponent.
Term Translator::power_of_wholes(const Term& base, const Term& exponent) {
  const Term power = out_.variable(1), square = out_.variable(base), left = out_.variable(exponent);
  const Label again = out_.new_label();
  out_.spend(kPowerWork);
  out_.place(again);
  const Term bits = out_.get(kWord, left), factor = out_.get(kWord, square);
  const Term is_odd = out_.cast("trunc", bits, kBit);
  out_.set(power, checked("mul", out_.get(kWord, power), out_.select(is_odd, factor, 1)));
  out_.when(out_.compare("ugt", bits, 1), [&] {
    out_.set(square, checked("mul", factor, factor));
    out_.set(left, out_.op("lshr", bits, 1));
    out_.jump(again);
  });
  return out_.get(kWord, power);
}

Term Translator::divide_wholes(Operator op, const Term& a, const Term& b) {
  const bool is_modulo = op == Operator::modulo;
  if (in_->c == kNoRegister && in_->n > 0) {
    // Adding a large multiple of the divisor leaves no sign to attend to.
    const Term multiples = out_.op("udiv", std::numeric_limits<std::int64_t>::max(), b);
    const Term lift = out_.op("mul", multiples, b), lifted = out_.op("add", a, lift);
    checked("sub", a, out_.op("add", b, b));  // so `lifted` is at least b
    out_.set(dividend_, lifted);
    return is_modulo ? out_.op("urem", lifted, b)
                     : out_.op("sub", out_.op("udiv", lifted, b), multiples);
  }
  const Term result = out_.variable(0);
  const Label done = out_.new_label();
  // Most remainders by a variable only wrap a seat or a square round, and need no division.
  const auto wrap_once = [&] {
    out_.set(result, out_.intrinsic(kWord, "umin.i64", {a, out_.op("sub", a, b)}));
    out_.jump(done);
  };
  if (is_modulo)
    out_.when(out_.compare("ult", out_.op("lshr", a, 1), out_.intrinsic(kWord, "smax.i64", {b, 0})),
              wrap_once);
  // Rounding down, a / b is ~(~a / b).
  const auto by_positive = [&] {
    const Term sign = out_.op("ashr", a, 63);
    const Term quotient = out_.op("xor", out_.op("udiv", out_.op("xor", a, sign), b), sign);
    out_.set(result, is_modulo ? out_.op("sub", a, out_.op("mul", quotient, b)) : quotient);
    out_.jump(done);
  };
  out_.when(out_.compare("sgt", b, 0), by_positive, Odds::likely);
  out_.require(out_.compare("ugt", out_.op("add", b, 1), 1));  // neither 0 nor -1
  const Term rest = out_.op("srem", a, b);
  const Term rounds_down =
      out_.both(out_.compare("ne", rest, 0), out_.compare("slt", out_.op("xor", rest, b), 0));
  out_.set(result, is_modulo ? out_.op("add", rest, out_.select(rounds_down, b, 0))
                             : out_.op("sub", out_.op("sdiv", a, b),
                                       out_.cast("zext", rounds_down, kWord)));
  out_.place(done);
  return out_.get(kWord, result);
}

bool Translator::tests_remainder(std::size_t at) const {
  const Instruction& in = function_.code[at];
  if ((in.op != Op::jump_eq && in.op != Op::jump_ne) || at == 0 || stretches_.ways_in(at) != 1 ||
      !version_.reaches(at - 1))
    return false;
  const Instruction& division = function_.code[at - 1];
  const auto is_whole = [&](std::size_t before, Register which) {
    return version_.type_at(before, which).is_within(kWholeTypes);
  };
  return division.op == Op::modulo_number && (division.a == in.b) != (division.a == in.c) &&
         is_whole(at - 1, division.b) && is_whole(at, in.b) && is_whole(at, in.c);
}

// As in `(a + b) % 40 == square`. Whether a number divides another takes one multiplication, which
// is far less than finding the remainder (Granlund and Montgomery, 1994).
void Translator::jump_on_remainder() {
  const Instruction& division = function_.code[at_ - 1];
  const auto divisor = static_cast<std::uint64_t>(division.n);
  const int twos = std::countr_zero(divisor);
  const auto literal = [&](std::uint64_t bits) {
    return out_.literal(static_cast<std::int64_t>(bits));
  };
  const Term rest = read(division.a == in_->b ? in_->c : in_->b).bits;
  const Term product = out_.op("mul", out_.op("sub", out_.get(kWord, dividend_), rest),
                               literal(inverse_of(divisor >> twos)));
  const Term quotient = out_.intrinsic(
      kWord, "fshr.i64", {product, product, literal(static_cast<std::uint64_t>(twos))});
  const Term are_equal =
      out_.both(out_.compare("ult", rest, literal(divisor)),
                out_.compare("ule", quotient, literal(~std::uint64_t{0} / divisor)));
  const bool is_negative = static_cast<Operator>(in_->detail) == Operator::not_equal;
  jump_when(is_negative ? out_.negated(are_equal) : are_equal);
}

// One is a float, unless it is a power.
void Translator::operate_on_reals(Operator op, const Operand& a, const Operand& b) {
  if (!a.type.may_be(kReals) && !b.type.may_be(kReals)) return;
  const Term x = out_.real_of(a), y = out_.real_of(b);
  const auto give_real = [&](const Term& number) { give(out_.real(number)); };
  switch (op) {
    case Operator::add: return give_real(out_.op("fadd", x, y));
    case Operator::subtract: return give_real(out_.op("fsub", x, y));
    case Operator::multiply: return give_real(out_.op("fmul", x, y));
    case Operator::divide:
      out_.require(out_.compare("une", y, Term::real(0)));
      return give_real(out_.op("fdiv", x, y));
    case Operator::power: break;
    default: return;
  }
  // The two that rounded_power() leaves to the processor.
  out_.spend(kPowerWork);
  out_.when(out_.compare("oeq", y, Term::real(2)), [&] {
    const Term square = out_.op("fmul", x, x);
    out_.require(is_finite(square));
    give_real(square);
  });
  out_.when(
      out_.both(out_.compare("oeq", y, Term::real(0.5)), out_.compare("ogt", x, Term::real(0))),
      [&] { give_real(out_.intrinsic(kDouble, "sqrt.f64", {x})); });
}

// As added_to_sum(). One of the two isn't a whole number.
void Translator::add_to_real_sum(const Operand& total, const Operand& item) {
  for (const Function::Cursor& cursor : function_.cursors) {
    if (cursor.container + 2 == in_->a && version_.type_at(at_, cursor.container).may_be(kSetTypes))
      return;
  }
  const Term more = out_.real_of(item);
  if_type(total, kWholeTypes, [&](const Operand& whole) {
    give(out_.real(out_.op("fadd", out_.real_of(whole), more)));
  });
  const auto add = [&](const Term& before, const Term& lost_before) {
    const auto size = [&](const Term& x) { return out_.intrinsic(kDouble, "fabs.f64", {x}); };
    const Term after = out_.op("fadd", before, more);
    const Term is_larger = out_.compare("oge", size(before), size(more));
    const Term error = out_.op("fadd", out_.op("fsub", out_.select(is_larger, before, more), after),
                               out_.select(is_larger, more, before));
    const Term lost =
        out_.select(out_.is(item, kReals), out_.op("fadd", lost_before, error), lost_before);
    out_.when(out_.compare("oeq", lost, Term::real(0)), [&] { give(out_.real(after)); });
    return std::vector{out_.real(after), out_.real(lost)};
  };
  if_type(total, kReals, [&](const Operand& real) {
    give(out_.make(Type::running_sum, 0, add(out_.real_of(real), Term::real(0))));
  });
  if_type(total, kRunningSums, [&](const Operand& sum) {
    out_.require(out_.compare("eq", out_.count_items(sum), 2));
    const auto part = [&](int at) { return out_.real_of(out_.item(sum, at, {kReals})); };
    const std::vector<Operand> parts = add(part(0), part(1));
    for (std::size_t at = 0; at < parts.size(); ++at)
      out_.store(parts[at].bits, out_.item_address(out_.first_item(sum), at),
                 out_.memory_of_items(sum));
    give(sum);
  });
}

void Translator::end_sum(const Operand& total) {
  if_type(total, kWholeTypes, [&](const Operand& whole) { give(GameWriter::whole(whole.bits)); });
  if_type(total, kReals, [&](const Operand& real) { give(real); });
}

void Translator::better() {
  const Operand best = read(in_->b), next = read(in_->c);
  const Operator op = in_->detail != 0 ? Operator::greater : Operator::less;
  if_type(best, kUnbound, [&](const Operand&) { give(next); });
  for (const TypeSet types : {kWholeTypes, kWholeOrReal}) {
    if (types != kWholeTypes && !best.type.may_be(kReals) && !next.type.may_be(kReals)) break;
    out_.when(out_.both(out_.is(best, types), out_.is(next, types)), [&] {
      const Operand x = best.as(types), y = next.as(types);
      const Term takes = order_of(op, y, x);
      give({{x.type.types | y.type.types},
            out_.select(takes, y.bits, x.bits),
            out_.select(takes, y.tag, x.tag)});
    });
  }
  give_up_within(best.type.types | next.type.types, kWholeOrReal);
}

void Translator::roll() {
  const Instruction& in = *in_;
  if (in.b == kNoRegister) {
    return give(GameWriter::whole(
        out_.roll(out_.literal(in.n), unit_bits(static_cast<std::uint64_t>(in.n)))));
  }
  if (static_cast<Draw>(in.detail) == Draw::uniform)
    return give(GameWriter::whole(out_.roll(kSidesOfUnitReal, unit_bits(kSidesOfUnitReal))));
  if (is_choice(in)) {
    const Term option = out_.call(Runtime::pick, Memory::any, GameWriter::game(), read(in.c).bits);
    out_.when(out_.compare("ne", option, 0), [&] { give(GameWriter::whole(option)); });
  }
  const Operand sides = read(in.b);
  out_.require(out_.both(out_.is(sides, kWholeTypes), out_.compare("sgt", sides.bits, 0)));
  give(GameWriter::whole(out_.roll(sides.bits, std::nullopt)));
}

}  // namespace dicesim::script::jit
