// @cache on a function at the top level. Python keeps its results from one game to the next, and so
// does each machine, as bytes outside its heap. They are no part of a state: such a function can't
// roll, and can change nothing, so it makes no difference but to the time whether one is known.

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script::natives {
namespace {

constexpr int kDeepestRemembered = 50;

struct Piece {
  std::int64_t number;  // or how many items follow, for an object that isn't frozen
  const Class* of_class;
  Type type;
  std::uint32_t is_fresh;
};

// Equal strings must make one key. In a result, a frozen one stays itself, as its type says.
enum class Part : std::uint8_t { key, result };

void pack_for_cache(Heap& heap, Value value, Part part, std::string& bytes, int depth = 0) {
  const bool is_fresh =
      value.is_object() && (!value.object->frozen || (part == Part::key && value.is(Type::text)));
  const Class* kind = is_fresh ? class_of(value) : nullptr;
  const bool is_frozen_record =
      kind != nullptr && kind->is_frozen && kind->hash == Class::Way::fields;
  const bool can_change =
      is_fresh && !is_frozen_record &&
      !value.is_in(type_set(Type::tuple, Type::text, Type::range, Type::frozenset, Type::fraction));
  if (can_change || depth == kDeepestRemembered) {
    leave_subset(
        fmt::format("Python's @cache would share {} among all games; let the function take and "
                    "return only numbers, strings and tuples",
                    type_in_words(value)));
  }
  heap.spend(4);
  const Piece piece{is_fresh ? std::ssize(value.items()) : value.number, kind, value.type,
                    is_fresh ? 1U : 0U};
  bytes.append(std::bit_cast<std::array<char, sizeof piece>>(piece).data(), sizeof piece);
  if (!is_fresh) return;
  for (const Value item : value.items()) pack_for_cache(heap, item, part, bytes, depth + 1);
}

Value unpack_from_cache(Heap& heap, const char*& next) {
  Piece piece{};
  std::memcpy(&piece, std::exchange(next, next + sizeof piece), sizeof piece);
  if (piece.is_fresh == 0) return Value::of(piece.type, piece.number);
  Object& object = heap.make(piece.type);
  object.of_class = piece.of_class;
  for (std::int64_t at = 0; at < piece.number; ++at)
    heap.append(object, unpack_from_cache(heap, next));
  if (piece.type == Type::frozenset) index_keys(heap, object);
  return Value::of(object);
}

std::string cache_key(Heap& heap, Value function, Value arguments) {
  std::string key;
  pack_for_cache(heap, function, Part::key, key);
  for (const Value argument : arguments.items()) pack_for_cache(heap, argument, Part::key, key);
  return key;
}

}  // namespace

Value recall(Heap& heap, Value function, Value arguments) {
  hash_of(heap, arguments);  // which is a fault for a list
  const auto found = heap.remembered().find(cache_key(heap, function, arguments));
  if (found == heap.remembered().end()) return {};
  const char* next = found->second.data();
  return unpack_from_cache(heap, next);
}

Value remember(Heap& heap, Value function, Value arguments, Value result) {
  std::string key = cache_key(heap, function, arguments), bytes;
  pack_for_cache(heap, result, Part::result, bytes);
  heap.remember(std::move(key), std::move(bytes));
  return Value::none();
}

}  // namespace dicesim::script::natives
