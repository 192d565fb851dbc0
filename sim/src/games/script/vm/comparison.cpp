#include <fmt/format.h>

#include <array>
#include <cmath>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/numbers.hpp"
#include "games/script/vm/operators.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// Values may nest to any depth, or hold themselves. This keeps a walk within the native stack.
constexpr int kMaxComparedDepth = 200;

void descend(Heap& heap, Value value, int depth) {
  if (depth > kMaxComparedDepth) pass_limit("these values are nested more than 200 deep");
  heap.spend(4 * value.items().size() + 4);
}

// The length, first item and step, as far as they tell one range from another.
std::array<std::int64_t, 3> essence_of_range(Value range) {
  const std::vector<Value>& parts = range.items();
  const std::int64_t length = parts[3].number;
  return {length, length > 0 ? parts[0].number : 0, length > 1 ? parts[2].number : 0};
}

bool is_subset(Heap& heap, Value a, Value b) {
  return std::ranges::all_of(
      a.items(), [&](Value item) { return find_key(heap, *b.object, item).has_value(); });
}

bool equal_within(Heap& heap, Value a, Value b, int depth);

std::size_t first_difference(Heap& heap, Value a, Value b, int depth) {
  descend(heap, a, depth);
  const std::size_t shared = std::min(a.items().size(), b.items().size());
  std::size_t at = 0;
  for (; at < shared; ++at) {
    const Value &x = a.items()[at], &y = b.items()[at];
    if (x.is_number() && y.is_number() ? x.number != y.number
                                       : !equal_within(heap, x, y, depth + 1))
      break;
  }
  return at;
}

bool equal_dicts(Heap& heap, Value a, Value b, int depth) {
  descend(heap, a, depth);
  for (std::size_t at = 0; at < a.items().size(); at += 2) {
    const auto found = find_key(heap, *b.object, a.items()[at]);
    if (!found || !equal_within(heap, a.items()[at + 1], b.items()[*found + 1], depth + 1)) {
      return false;
    }
  }
  return true;
}

bool is_nan_value(Value value) { return value.is(Type::real) && std::isnan(value.as_real()); }

[[noreturn]] void refuse_nan() {
  leave_subset(
      "nan can't be sorted, looked for or used as a key in scripts; test with math.isnan()");
}

// The keys of a dict compare as a set does.
Value as_compared(Heap& heap, Value value) {
  if (value.is(Type::keys)) return gathered(heap, Type::set, value, Order::any);
  if (value.is_view())
    leave_subset("a dict's values and items can't be compared; put each side in list()");
  return value;
}

// The compiler has the library call such a method wherever it can.
[[noreturn]] void refuse_method(const Class& kind, std::string_view method) {
  leave_subset(fmt::format("scripts can't call the {} of {} here", method, printable(kind.name)));
}

// Of two instances of one class, the first field in which they differ.
const std::uint16_t* first_other_field(Heap& heap, Value a, Value b, int depth) {
  descend(heap, a, depth);
  const std::vector<std::uint16_t>& fields = a.object->of_class->compared;
  const auto found = std::ranges::find_if(fields, [&](std::uint16_t slot) {
    if (a.items()[slot].is(Type::unbound) || b.items()[slot].is(Type::unbound)) {
      fault(fmt::format("the field {} has no value", in_quotes(a.object->of_class->slots[slot])));
    }
    return !equal_within(heap, a.items()[slot], b.items()[slot], depth + 1);
  });
  return found == fields.end() ? nullptr : &*found;
}

bool equal_instances(Heap& heap, Value a, Value b, int depth) {
  const Class *kind = class_of(a), *other = class_of(b);
  if (kind == other && a.object == b.object) return true;
  if (kind == other && (kind->equality == Class::Way::fields || kind->hash == Class::Way::fields)) {
    return first_other_field(heap, a, b, depth) == nullptr;
  }
  for (const Class* either : {kind, other}) {
    if (either != nullptr && either->equality == Class::Way::method)
      refuse_method(*either, "__eq__");
  }
  return false;
}

// Python doesn't say whether two equal numbers, strings or tuples are one object.
bool are_one(Heap& heap, Value a, Value b) {
  if (a.type != b.type) return false;
  constexpr TypeSet kUnchanging = type_set(Type::integer, Type::real, Type::text, Type::tuple,
                                           Type::range, Type::frozenset, Type::fraction);
  if (!a.is_in(kUnchanging)) return a.number == b.number;
  if (a.is(Type::tuple) && a.object->of_class != b.object->of_class) return false;
  if (a.is_object() && a.object == b.object && a.object->frozen) return true;
  if (!equal_within(heap, a, b, 0)) return false;
  leave_subset(
      "Python doesn't fix what `is` says of equal numbers, strings or tuples; write == or !=");
}

bool equal_sequences(Heap& heap, Value a, Value b, int depth) {
  return a.object == b.object || (a.items().size() == b.items().size() &&
                                  first_difference(heap, a, b, depth) == a.items().size());
}

bool equal_within(Heap& heap, Value a, Value b, int depth) {
  if (a.type == b.type && a.is_list_or_tuple()) return equal_sequences(heap, a, b, depth);
  a = plain_value(a);
  b = plain_value(b);
  if (a.is(Type::instance) || b.is(Type::instance)) return equal_instances(heap, a, b, depth);
  if (a.is(Type::function) && b.is(Type::function) && a.object != b.object &&
      a.items()[0].number == b.items()[0].number) {
    leave_subset("these functions can't be compared in scripts");
  }
  if (a.is_number() && b.is_number()) return a.number == b.number;
  if (a.is(Type::text) && b.is(Type::text)) return equal_texts(heap, *a.object, *b.object);
  if (a.is_numeric() && b.is_numeric()) {
    // Python would ask whether they are one object.
    if (is_nan_value(a) && is_nan_value(b)) refuse_nan();
    return order_of_numbers(a, b) == 0;
  }
  a = as_compared(heap, a);
  b = as_compared(heap, b);
  if (a.is_set() && b.is_set()) {
    descend(heap, a, depth);
    return a.items().size() == b.items().size() && is_subset(heap, a, b);
  }
  if (a.type != b.type) return false;
  if (a.number == b.number) return true;
  if (!a.is_container()) return false;
  if (a.is(Type::range)) return essence_of_range(a) == essence_of_range(b);
  return a.items().size() == b.items().size() && equal_dicts(heap, a, b, depth);
}

bool ordered_as_sets(Heap& heap, Operator op, Value a, Value b, bool sorting) {
  if (!a.is_set() || !b.is_set()) {
    fault(fmt::format("{} and {} can't be put in order", type_in_words(a), type_in_words(b)));
  }
  if (sorting) leave_subset("sets can't be put in this order");
  const bool upwards = op == Operator::less || op == Operator::less_equal;
  return has_order(op, a.items().size() <=> b.items().size()) &&
         (upwards ? is_subset(heap, a, b) : is_subset(heap, b, a));
}

// Sequences are ordered as their first items that differ.
bool ordered(Heap& heap, Operator op, Value a, Value b, bool sorting) {
  a = plain_value(a);
  b = plain_value(b);
  for (int depth = 0;
       a.type == b.type && (a.is_list_or_tuple() || a.is(Type::text) || a.is(Type::instance));
       ++depth) {
    if (const Class* kind = class_of(a); kind != nullptr && kind->order == Class::Way::method)
      refuse_method(*kind, "__lt__");
    if (a.is(Type::instance)) {
      if (class_of(a) != class_of(b) || class_of(a)->order != Class::Way::fields) break;
      const std::uint16_t* slot = first_other_field(heap, a, b, depth);
      if (slot == nullptr) return has_order(op, std::partial_ordering::equivalent);
      a = plain_value(a.items()[*slot]);
      b = plain_value(b.items()[*slot]);
      continue;
    }
    const std::size_t at = first_difference(heap, a, b, depth);
    if (at == a.items().size() || at == b.items().size()) {
      return has_order(op, a.items().size() <=> b.items().size());
    }
    a = plain_value(a.items()[at]);
    b = plain_value(b.items()[at]);
  }
  if (a.is_number() && b.is_number()) return has_order(op, a.number <=> b.number);
  if (a.is_numeric() && b.is_numeric()) {
    if (sorting && (is_nan_value(a) || is_nan_value(b))) refuse_nan();
    return has_order(op, order_of_numbers(a, b));
  }
  return ordered_as_sets(heap, op, as_compared(heap, a), as_compared(heap, b), sorting);
}

// Numbers that are equal have the same nearest float.
std::uint64_t hash_of_real(double real) {
  if (std::isnan(real)) refuse_nan();
  return hash_of_whole(exactly_whole(real).value_or(Value::real(real).number));
}

std::uint64_t hash_within(Heap& heap, Value value, int depth);

std::uint64_t hash_of_instance(Heap& heap, Value value, int depth) {
  const Class& kind = *class_of(value);
  if (kind.hash == Class::Way::none) {
    fault(fmt::format("a {} can't be a key, or be in a set, since it has == but no __hash__",
                      printable(kind.name)));
  }
  if (kind.hash == Class::Way::method) {
    leave_subset(
        fmt::format("a {} can't be a key in scripts, unless its __eq__ just compares attributes "
                    "that only __init__ sets; use a tuple of those",
                    printable(kind.name)));
  }
  descend(heap, value, depth);
  std::uint64_t hash = kind.is_enum ? hash_within(heap, name_of_member(value), depth) : 0;
  if (kind.hash == Class::Way::fields) {
    for (const std::uint16_t slot : kind.compared)
      hash = mixed(hash, hash_within(heap, value.items()[slot], depth + 1));
  }
  return hash;
}

std::uint64_t hash_within(Heap& heap, Value value, int depth) {
  value = plain_value(value);
  if (const Class* kind = class_of(value);
      kind != nullptr && (value.is(Type::instance) || kind->equality == Class::Way::method)) {
    return hash_of_instance(heap, value, depth);
  }
  if (value.is(Type::fraction) && value.items()[1].number == 1) value = value.items()[0];
  if (value.is_number()) return hash_of_whole(value.number);
  if (value.is_numeric()) return hash_of_real(real_of(value, ""));
  std::uint64_t hash = first_hash_of(value.type);
  if (!value.is_object()) return mixed(hash, static_cast<std::uint64_t>(value.number));
  if (value.is(Type::range)) {
    for (const std::int64_t part : essence_of_range(value)) {
      hash = mixed(hash, static_cast<std::uint64_t>(part));
    }
  } else if (value.is_in(type_set(Type::tuple, Type::text, Type::frozenset))) {
    descend(heap, value, depth);
    for (const Value item : value.items()) {
      const std::uint64_t more =
          item.is_number() ? hash_of_whole(item.number) : hash_within(heap, item, depth + 1);
      hash = value.is_set() ? hash + more : mixed(hash, more);
    }
  } else if (value.type < Type::function) {
    fault(fmt::format("{} can't be a key, or be in a set; make it a {}", type_in_words(value),
                      value.is_set() ? "frozenset" : "tuple"));
  }
  // What is known only by its identity has just its type: an address would differ from run to run.
  return hash;
}

}  // namespace

bool equal(Heap& heap, Value a, Value b) { return equal_within(heap, a, b, 0); }

bool sorts_before(Heap& heap, Value a, Value b) {
  return ordered(heap, Operator::less, a, b, true);
}

bool compare(Heap& heap, Operator op, Value a, Value b) {
  if (op < Operator::in && a.is_numeric() && b.is_numeric())
    return has_order(op, order_of_numbers(a, b));
  switch (op) {
    case Operator::equal: return equal(heap, a, b);
    case Operator::not_equal: return !equal(heap, a, b);
    case Operator::in: return contains(heap, b, a);
    case Operator::not_in: return !contains(heap, b, a);
    case Operator::is: return are_one(heap, a, b);
    case Operator::is_not: return !are_one(heap, a, b);
    default: return ordered(heap, op, a, b, false);
  }
}

std::uint64_t hash_of(Heap& heap, Value value) { return hash_within(heap, value, 0); }

std::int64_t fingerprint_of(const Object& text) {
  constexpr std::size_t kLongestPacked = 9;
  constexpr std::int64_t kBitsOfAscii = 7;
  if (text.fingerprint != kNoFingerprint) return text.fingerprint;
  const auto is_ascii = [](Value code) {
    return code.number > 0 && code.number < 1 << kBitsOfAscii;
  };
  if (text.items.size() <= kLongestPacked && std::ranges::all_of(text.items, is_ascii)) {
    std::int64_t packed = 0;
    for (const Value code : text.items) packed = packed << kBitsOfAscii | code.number;
    return packed;
  }
  std::uint64_t hash = 0;
  for (const Value code : text.items) hash = mixed(hash, static_cast<std::uint64_t>(code.number));
  return static_cast<std::int64_t>(hash | std::uint64_t{1} << 63U);
}

bool is_true(Value value) {
  if (const Class* kind = class_of(value); kind != nullptr && kind->has_own_truth)
    refuse_method(*kind, "__bool__ or __len__");
  value = plain_value(value);
  if (value.is_container()) return length_of(value) > 0;
  if (value.is(Type::real)) return value.as_real() != 0;
  return (value.is(Type::fraction) ? value.items()[0] : value).number != 0;
}

}  // namespace dicesim::script
