// What lists, tuples, strings, ranges, dicts and sets do. Where Python raises, these fault.
#pragma once

#include <cstdint>
#include <optional>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

inline constexpr TypeSet kViewsLikeSets = type_set(Type::keys, Type::items);

inline constexpr std::size_t kMostKeysWithoutTable = 12;
/// What a look-up costs, in instructions.
inline constexpr std::uint64_t kLookUpWork = 8;

/// Where a key lies among the items of a dict or a set.
std::optional<std::size_t> find_key(Heap& heap, const Object& table, Value key);
/// For native code, where all the keys are whole numbers, or pairs of them, or all are strings and
/// this one's fingerprint isn't negative. They give -1 if it isn't there.
std::int64_t find_among_wholes(const Object* table, std::int64_t number);
std::int64_t find_among_pairs(const Object* table, std::int64_t first, std::int64_t second);
std::int64_t find_among_texts(const Object* table, std::int64_t fingerprint);
/// As find_key(), for `in` and discard(), which take a set for the frozenset that equals it.
std::optional<std::size_t> find_member(Heap& heap, const Object& set, Value item);
/// As find_key(), after adding the key if it is new.
std::size_t add_key(Heap& heap, Object& table, Value key);
std::size_t add_new_key(Heap& heap, Object& table, Value key);
void add_keys(Heap& heap, Object& set, Value container);
/// From a dict, or from pairs.
void update_dict(Heap& heap, Object& dict, Value source);
void erase_key_at(Heap& heap, Object& table, std::size_t at);
/// Remakes the hash table, after the items were set directly.
void index_keys(Heap& heap, Object& table);

Value make_range(Heap& heap, std::int64_t start, std::int64_t stop, std::int64_t step);
Value copy_of(Heap& heap, Value container);
std::int64_t length_of(Value container);
bool contains(Heap& heap, Value container, Value item);
Value get_item(Heap& heap, Value container, Value index);
void set_item(Heap& heap, Value container, Value index, Value item);
void delete_item(Heap& heap, Value container, Value index);
/// Appends the items of any container that has an order.
void extend(Heap& heap, Object& sequence, Value container);

inline void append_items(Heap& heap, Object& sequence, std::span<const Value> items) {
  heap.grow(sequence, items.size());
  sequence.items.insert(sequence.items.end(), items.begin(), items.end());
}

enum class Order : std::uint8_t {
  forward,
  backward,
  any,  ///< The order can't matter, so a set will do.
};

[[noreturn]] void refuse_set_order();
/// The order that a sum or a product needs. Floats round, and lists are joined, in order.
Order order_for_arithmetic(Value container, Value start);
/// A list, a tuple, a set or a frozenset of the items. An unbound container has none.
Value gathered(Heap& heap, Type type, Value container, Order order);

/// A loop is a container and a cursor, which going forward over a sequence is the next index.
std::int64_t open_cursor(Value container, Order order);
/// Gives false at the end.
bool next_item(Heap& heap, Value container, Order order, std::int64_t& cursor, Value& item);
/// The dict behind a dict or a view, or null.
const Object* dict_of(Value container);
/// Takes the place of a cursor whose dict has lost a key, and makes its next step a fault. Python's
/// would depend on the gaps in its hash table, even if the key were put back.
inline constexpr std::int64_t kSpoiledCursor = -1;
/// How many items a forward cursor has passed.
inline std::int64_t items_passed(std::int64_t cursor) { return cursor & 0xFFFFFFFF; }

template <class Visit>
void for_each_item(Heap& heap, Value container, Order order, Visit visit) {
  if (container.is_list_or_tuple()) {
    heap.spend(container.items().size());
    for (const Value& item : container.items()) visit(item);
    return;
  }
  Value item;
  for (std::int64_t cursor = open_cursor(container, order);
       next_item(heap, container, order, cursor, item);) {
    visit(item);
  }
}

}  // namespace dicesim::script
