#include <fmt/format.h>

#include <array>
#include <limits>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script {
namespace {

constexpr std::array<std::string_view, 21> kSpellings = {
    "+",  "-",  "*", "//", "%", "**", "<<", ">>",     "&",  "|",     "^",
    "==", "!=", "<", ">=", ">", "<=", "in", "not in", "is", "is not"};

std::int64_t checked_product(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) pass_64_bits();
  return product;
}

std::int64_t checked_power(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0)
    leave_subset("a negative power is a float, and scripts have only whole numbers");
  std::int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 != 0) result = checked_product(result, base);
    if (exponent > 1) base = checked_product(base, base);
  }
  return result;
}

std::int64_t shifted(Operator op, std::int64_t a, std::int64_t count) {
  if (count < 0) fault("a shift can't be negative");
  if (op == Operator::shift_right) return a >> std::min<std::int64_t>(count, 63);
  if (a == 0) return 0;
  if (count > 63 || (a << count) >> count != a) pass_64_bits();
  return a << count;
}

std::int64_t operate_on_numbers(Operator op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  switch (op) {
    case Operator::add:
      if (__builtin_add_overflow(a, b, &result)) pass_64_bits();
      return result;
    case Operator::subtract:
      if (__builtin_sub_overflow(a, b, &result)) pass_64_bits();
      return result;
    case Operator::multiply: return checked_product(a, b);
    case Operator::floor_divide:
      if (b == 0) fault("division by zero");
      return b == -1 ? checked_product(a, b) : floor_quotient(a, b);
    case Operator::modulo:
      if (b == 0) fault("division by zero");
      return b == -1 ? 0 : floor_remainder(a, b);
    case Operator::power: return checked_power(a, b);
    case Operator::bit_and: return a & b;
    case Operator::bit_or: return a | b;
    case Operator::bit_xor: return a ^ b;
    default: return shifted(op, a, b);
  }
}

bool is_flat_sequence(Value value) { return value.is_list_or_tuple() || value.is(Type::text); }

Value repeated(Heap& heap, Value sequence, std::int64_t times) {
  if (sequence.is(Type::text)) heap.require_printing();
  const std::vector<Value>& items = sequence.items();
  const auto copies = static_cast<std::size_t>(
      std::clamp<std::int64_t>(items.empty() ? 0 : times, 0, kMaxItems + 1));
  Object& result = heap.make(sequence.type);
  heap.grow(result, copies * items.size());
  for (std::size_t copy = 0; copy < copies; ++copy) {
    result.items.insert(result.items.end(), items.begin(), items.end());
  }
  return Value::of(result);
}

Value joined(Heap& heap, Value a, Value b) {
  if (a.is(Type::text)) heap.require_printing();
  const Value result = heap.make(a.type, a.items());
  heap.grow(*result.object, b.items().size());
  result.items().insert(result.items().end(), b.items().begin(), b.items().end());
  return result;
}

Value combined_sets(Heap& heap, Operator op, Value a, Value b) {
  // Of 1 and True, CPython's & keeps the one in the smaller set, or else the one on the right.
  if (op == Operator::bit_and && b.items().size() <= a.items().size()) std::swap(a, b);
  Object& result = heap.make(Type::set);
  for (const Value item : a.items()) {
    const bool in_both = find_key(heap, *b.object, item).has_value();
    if (op == Operator::bit_or || in_both == (op == Operator::bit_and)) {
      add_key(heap, result, item);
    }
  }
  if (op == Operator::bit_or || op == Operator::bit_xor) {
    for (const Value item : b.items()) {
      if (!find_key(heap, *a.object, item)) add_key(heap, result, item);
    }
  }
  return Value::of(result);
}

Value merged_dicts(Heap& heap, Value a, Value b) {
  const Value result = copy_of(heap, a);
  for (std::size_t at = 0; at < b.items().size(); at += 2) {
    set_item(heap, result, b.items()[at], b.items()[at + 1]);
  }
  return result;
}

Value operate_on_objects(Heap& heap, Operator op, Value a, Value b) {
  const bool alike = a.type == b.type;
  if (op == Operator::add && alike && is_flat_sequence(a)) return joined(heap, a, b);
  if (op == Operator::multiply) {
    if (is_flat_sequence(a) && b.is_number()) return repeated(heap, a, b.number);
    if (is_flat_sequence(b) && a.is_number()) return repeated(heap, b, a.number);
  }
  if (alike && a.is(Type::set) && (op == Operator::subtract || op >= Operator::bit_and)) {
    return combined_sets(heap, op, a, b);
  }
  if (alike && a.is(Type::dict) && op == Operator::bit_or) return merged_dicts(heap, a, b);
  const bool is_python = (a.is(Type::text) && op == Operator::modulo) || a.is_view() ||
                         b.is_view() || (a.is(Type::dict) && op == Operator::bit_or);
  fault(fmt::format("{} can't be used on {} and {}{}", spelling_of(op), type_in_words(a),
                    type_in_words(b), a.is(Type::text) ? "; to print them, write an f-string" : ""),
        is_python);
}

}  // namespace

std::string_view spelling_of(Operator op) { return kSpellings[static_cast<std::size_t>(op)]; }

std::optional<Operator> operator_spelled(std::string_view spelling) {
  const auto* found = std::ranges::find(kSpellings, spelling);
  if (found == kSpellings.end()) return std::nullopt;
  return static_cast<Operator>(found - kSpellings.begin());
}

Value operate(Heap& heap, Operator op, Value a, Value b, bool in_place) {
  if (op >= Operator::equal) return Value::boolean(compare(heap, op, a, b));
  if (a.is_number() && b.is_number()) {
    const bool logical = op >= Operator::bit_and && a.is(Type::boolean) && b.is(Type::boolean);
    return Value::of(logical ? Type::boolean : Type::integer,
                     operate_on_numbers(op, a.number, b.number));
  }
  if (in_place && a.is(Type::list) && op == Operator::add) {
    extend(heap, changeable(a), b);
    return a;
  }
  const Value result = operate_on_objects(heap, op, a, b);
  if (!in_place || !(a.is(Type::list) || a.is(Type::set) || a.is(Type::dict))) return result;
  changeable(a) = std::move(*result.object);
  return a;
}

}  // namespace dicesim::script
