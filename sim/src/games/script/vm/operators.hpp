// Python's operators, on any values.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

enum class Operator : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  floor_divide,
  modulo,
  power,
  add_to_sum,  ///< A step of sum(), which for whole numbers is `add`.
  end_sum,     ///< Gives its total. The right side is 0, so for whole numbers it is `add` too.

  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  equal,
  not_equal,
  less,
  greater_equal,
  greater,
  less_equal,
  in,
  not_in,
  is,
  is_not,
};

std::string_view spelling_of(Operator op);
std::optional<Operator> operator_spelled(std::string_view spelling);

/// Rounds down. The divisor isn't 0, and the quotient fits.
inline std::int64_t floor_quotient(std::int64_t a, std::int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}
inline std::int64_t floor_remainder(std::int64_t a, std::int64_t b) {
  const std::int64_t rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/// For the operators from `equal` to `less_equal`.
inline bool has_order(Operator op, std::partial_ordering order) {
  switch (op) {
    case Operator::equal: return order == 0;
    case Operator::not_equal: return order != 0;
    case Operator::less: return order < 0;
    case Operator::less_equal: return order <= 0;
    case Operator::greater: return order > 0;
    default: return order >= 0;
  }
}

/// `a op b`, or with `in_place` what `a op= b` assigns.
Value operate(Heap& heap, Operator op, Value a, Value b, bool in_place = false);

/// For the operators from `equal` on.
bool compare(Heap& heap, Operator op, Value a, Value b);
/// As a container compares its items, which differs from == only for nan.
bool equal(Heap& heap, Value a, Value b);
/// So many are compared in the time of an instruction.
inline constexpr std::size_t kCharactersInAStep = 8;
inline bool equal_texts(Heap& heap, const Object& a, const Object& b) {
  if (&a == &b || a.items.size() != b.items.size()) return &a == &b;
  std::size_t alike = 0;
  while (alike < a.items.size() && a.items[alike].number == b.items[alike].number) ++alike;
  heap.spend(alike / kCharactersInAStep);
  return alike == a.items.size();
}
/// `a < b` for sorting, where a partial order is a fault.
bool sorts_before(Heap& heap, Value a, Value b);

/// Equal values have equal hashes, on any machine. A value that can change is a fault.
std::uint64_t hash_of(Heap& heap, Value value);

/// One round of SplitMix64 (Steele, Lea and Flood, 2014).
inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) + 0x9E3779B97F4A7C15U;
  hash = (hash ^ hash >> 30U) * 0xBF58476D1CE4E5B9U;
  hash = (hash ^ hash >> 27U) * 0x94D049BB133111EBU;
  return hash ^ hash >> 31U;
}
inline std::uint64_t hash_of_whole(std::int64_t number) {
  return mixed(0, static_cast<std::uint64_t>(number));
}
/// The hashes of an object's items are mixed into this.
inline std::uint64_t first_hash_of(Type type) {
  return mixed(~std::uint64_t{0}, static_cast<std::uint64_t>(type));
}
/// Equal strings have equal fingerprints. One that isn't negative is the string itself, of up to
/// nine ASCII characters, so no other has it.
std::int64_t fingerprint_of(const Object& text);

bool is_true(Value value);

}  // namespace dicesim::script
