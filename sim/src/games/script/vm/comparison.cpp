#include <fmt/format.h>

#include <array>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"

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
  while (at < shared && equal_within(heap, a.items()[at], b.items()[at], depth + 1)) ++at;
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

bool equal_within(Heap& heap, Value a, Value b, int depth) {
  if (a.is_number() && b.is_number()) return a.number == b.number;
  if (a.is_view() || b.is_view()) {
    leave_subset("a view of a dict can't be compared; to compare keys, put each side in set()");
  }
  if (a.type != b.type) return false;
  if (!a.is_object() || a.object == b.object) return true;
  if (a.is(Type::range)) return essence_of_range(a) == essence_of_range(b);
  if (a.is(Type::text) && a.object->frozen && b.object->frozen) return false;
  if (a.items().size() != b.items().size()) return false;
  if (a.is(Type::set)) return is_subset(heap, a, b);
  if (a.is(Type::dict)) return equal_dicts(heap, a, b, depth);
  return first_difference(heap, a, b, depth) == a.items().size();
}

bool ordered_numbers(Operator op, std::int64_t a, std::int64_t b) {
  switch (op) {
    case Operator::less: return a < b;
    case Operator::less_equal: return a <= b;
    case Operator::greater: return a > b;
    default: return a >= b;
  }
}

// Sequences are ordered as their first items that differ.
bool ordered(Heap& heap, Operator op, Value a, Value b, bool sorting) {
  for (int depth = 0; a.type == b.type && (a.is_list_or_tuple() || a.is(Type::text)); ++depth) {
    const std::size_t at = first_difference(heap, a, b, depth);
    if (at == a.items().size() || at == b.items().size()) {
      return ordered_numbers(op, std::ssize(a.items()), std::ssize(b.items()));
    }
    a = a.items()[at];
    b = b.items()[at];
  }
  if (a.is_number() && b.is_number()) return ordered_numbers(op, a.number, b.number);
  if (a.is_view() || b.is_view() || (sorting && a.is(Type::set) && b.is(Type::set))) {
    leave_subset("sets and views of dicts can't be put in this order");
  }
  if (!a.is(Type::set) || !b.is(Type::set)) {
    fault(fmt::format("{} and {} can't be put in order", type_in_words(a), type_in_words(b)));
  }
  const bool upwards = op == Operator::less || op == Operator::less_equal;
  return ordered_numbers(op, std::ssize(a.items()), std::ssize(b.items())) &&
         (upwards ? is_subset(heap, a, b) : is_subset(heap, b, a));
}

// One round of SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) + 0x9E3779B97F4A7C15U;
  hash = (hash ^ hash >> 30U) * 0xBF58476D1CE4E5B9U;
  hash = (hash ^ hash >> 27U) * 0x94D049BB133111EBU;
  return hash ^ hash >> 31U;
}

std::uint64_t hash_within(Heap& heap, Value value, int depth) {
  if (value.is_number()) return mixed(0, static_cast<std::uint64_t>(value.number));
  std::uint64_t hash = mixed(~std::uint64_t{0}, static_cast<std::uint64_t>(value.type));
  if (value.is(Type::range)) {
    for (const std::int64_t part : essence_of_range(value)) {
      hash = mixed(hash, static_cast<std::uint64_t>(part));
    }
  } else if (value.is(Type::tuple) || value.is(Type::text)) {
    descend(heap, value, depth);
    for (const Value item : value.items()) hash = mixed(hash, hash_within(heap, item, depth + 1));
  } else if (!value.is(Type::none)) {
    fault(fmt::format("{} can't be a key, or be in a set; make it a tuple", type_in_words(value)));
  }
  return hash;
}

}  // namespace

bool equal(Heap& heap, Value a, Value b) { return equal_within(heap, a, b, 0); }

bool sorts_before(Heap& heap, Value a, Value b) {
  return ordered(heap, Operator::less, a, b, true);
}

bool compare(Heap& heap, Operator op, Value a, Value b) {
  switch (op) {
    case Operator::equal: return equal(heap, a, b);
    case Operator::not_equal: return !equal(heap, a, b);
    case Operator::in: return contains(heap, b, a);
    case Operator::not_in: return !contains(heap, b, a);
    // One side is None, True or False.
    case Operator::is: return a.type == b.type && a.number == b.number;
    case Operator::is_not: return a.type != b.type || a.number != b.number;
    default: return ordered(heap, op, a, b, false);
  }
}

std::uint64_t hash_of(Heap& heap, Value value) { return hash_within(heap, value, 0); }

bool is_true(Value value) { return value.is_object() ? length_of(value) > 0 : value.number != 0; }

}  // namespace dicesim::script
