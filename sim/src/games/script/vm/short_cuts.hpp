// The steps that the interpreter's operations take on whole numbers and lists. All must be inlined,
// since a call would push the loop's state out of the processor's registers.
#pragma once

#include <type_traits>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"

#define DICESIM_INLINE [[gnu::always_inline]] inline

namespace dicesim::script {

// A value is written and read a field at a time: one wide load after two stores would stall.
DICESIM_INLINE void put(Value& to, Type type, std::int64_t number) {
  to.number = number;
  to.type = type;
}
DICESIM_INLINE void put(Value& to, const Value& from) { put(to, from.type, from.number); }

template <class T>
DICESIM_INLINE T* bytes_after(T* start, std::ptrdiff_t bytes) {
  using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
  return reinterpret_cast<T*>(reinterpret_cast<Byte*>(start) + bytes);
}

DICESIM_INLINE bool likely(bool condition) { return __builtin_expect(condition ? 1 : 0, 1) != 0; }

DICESIM_INLINE bool are_numbers(const Value& a, const Value& b) {
  return (static_cast<unsigned>(a.type) | static_cast<unsigned>(b.type)) <=
         static_cast<unsigned>(Type::boolean);
}

// These say whether they could give a result.
DICESIM_INLINE bool try_add(std::int64_t a, std::int64_t b, std::int64_t& result) {
  return !__builtin_add_overflow(a, b, &result);
}
DICESIM_INLINE bool try_subtract(std::int64_t a, std::int64_t b, std::int64_t& result) {
  return !__builtin_sub_overflow(a, b, &result);
}
DICESIM_INLINE bool try_multiply(std::int64_t a, std::int64_t b, std::int64_t& result) {
  return !__builtin_mul_overflow(a, b, &result);
}
DICESIM_INLINE bool try_modulo(std::int64_t a, std::int64_t b, std::int64_t& result) {
  if (b <= 0) return false;
  // Division is quicker in 32 bits.
  result =
      (a | b) >> 32U == 0 ? static_cast<std::uint32_t>(a) % static_cast<std::uint32_t>(b) : a % b;
  result += result < 0 ? b : 0;
  return true;
}
DICESIM_INLINE bool try_divide(std::int64_t a, std::int64_t b, std::int64_t& result) {
  result = floor_quotient(a, b);
  return true;
}

// The slot that an instance or a named tuple has for the attribute, or null.
DICESIM_INLINE Value* slot_of(const Value& object, std::int32_t attribute) {
  const Class* kind = class_of(object);
  if (kind == nullptr || attribute >= std::ssize(kind->attributes)) return nullptr;
  const std::uint16_t slot = kind->attributes[static_cast<std::size_t>(attribute)].slot;
  return slot != Attribute::kNoSlot ? &object.items()[slot] : nullptr;
}

// The item of a list or a tuple, or null if the index isn't a good one.
DICESIM_INLINE Value* item_of(const Value& sequence, const Value& index) {
  if (!sequence.is_list_or_tuple() || !index.is_number()) return nullptr;
  std::vector<Value>& items = sequence.items();
  const auto at = static_cast<std::size_t>(index.number) + (index.number < 0 ? items.size() : 0);
  return at < items.size() ? &items[at] : nullptr;
}

}  // namespace dicesim::script
