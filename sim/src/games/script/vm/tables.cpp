// Dicts and sets keep their keys in the order added. A few keys are searched one by one, and more
// have an open-addressed hash table of their places, as in CPython's compact dict.

#include <bit>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script {
namespace {

constexpr std::uint32_t kEmptySlot = ~std::uint32_t{0};

std::size_t stride_of(const Object& table) { return table.type == Type::dict ? 2 : 1; }

std::uint64_t hash_of_key(Heap& heap, Value key) {
  if (key.is_number()) return hash_of_whole(key.number);
  const Value plain = plain_value(key);
  if (!plain.is(Type::text)) return hash_of(heap, key);
  heap.spend(plain.items().size());
  return hash_of_whole(fingerprint_of(*plain.object));
}

// Gives -1 for a key that isn't there. A few are all looked at, without a branch.
template <class Hash, class Matches>
std::int64_t find_plain_key(const Object& table, Hash hash, Matches matches) {
  const Value* items = table.items.data();
  if (table.slots.empty()) {
    std::int64_t found = -1;
    const auto stride = static_cast<std::int64_t>(stride_of(table));
    for (std::int64_t at = 0; at < std::ssize(table.items); at += stride)
      found += (at + 1) & -static_cast<std::int64_t>(matches(items[at]));
    return found;
  }
  const std::size_t mask = table.slots.size() - 1;
  for (std::size_t slot = hash() & mask;; slot = (slot + 1) & mask) {
    const std::uint32_t place = table.slots[slot];
    if (place == kEmptySlot) return -1;
    if (matches(items[place])) return place;
  }
}

// For keys that are equal just when `word_of` is.
template <class Word>
std::int64_t find_word(const Object& table, std::int64_t word, Word word_of) {
  return find_plain_key(
      table, [&] { return hash_of_whole(word); },
      [&](const Value& key) { return word_of(key) == word; });
}

void note_key(Object& table, std::size_t at, std::uint64_t hash) {
  const std::size_t mask = table.slots.size() - 1;
  std::size_t slot = hash & mask;
  while (table.slots[slot] != kEmptySlot) slot = (slot + 1) & mask;
  table.slots[slot] = static_cast<std::uint32_t>(at);
}

}  // namespace

std::optional<std::size_t> find_key(Heap& heap, const Object& table, Value key) {
  heap.spend(kLookUpWork);
  const auto matches = [&](std::size_t at) {
    const Value other = table.items[at];
    if (key.is_number() && other.is_number()) return other.number == key.number;
    return key.is(Type::text) && other.is(Type::text)
               ? equal_texts(heap, *other.object, *key.object)
               : equal(heap, other, key);
  };
  if (table.slots.empty()) {
    if (!key.is_number() && !key.is(Type::text)) hash_of(heap, key);  // it may be no key at all
    for (std::size_t at = 0; at < table.items.size(); at += stride_of(table)) {
      if (matches(at)) return at;
    }
    return std::nullopt;
  }
  const std::size_t mask = table.slots.size() - 1;
  for (std::size_t slot = hash_of_key(heap, key) & mask; table.slots[slot] != kEmptySlot;
       slot = (slot + 1) & mask) {
    if (matches(table.slots[slot])) return table.slots[slot];
    heap.spend(1);
  }
  return std::nullopt;
}

std::int64_t find_among_wholes(const Object* table, std::int64_t number) {
  return find_word(*table, number, [](const Value& key) { return key.number; });
}

std::int64_t find_among_texts(const Object* table, std::int64_t fingerprint) {
  return find_word(*table, fingerprint, [](const Value& key) {
    Object& text = *key.object;
    if (text.fingerprint == kNoFingerprint && !text.frozen) text.fingerprint = fingerprint_of(text);
    return text.fingerprint;
  });
}

std::int64_t find_among_pairs(const Object* table, std::int64_t first, std::int64_t second) {
  const auto hash = [&] {
    return mixed(mixed(first_hash_of(Type::tuple), hash_of_whole(first)), hash_of_whole(second));
  };
  return find_plain_key(*table, hash, [&](const Value& key) {
    return ((key.items()[0].number ^ first) | (key.items()[1].number ^ second)) == 0;
  });
}

std::optional<std::size_t> find_member(Heap& heap, const Object& set, Value item) {
  return find_key(heap, set,
                  item.is(Type::set) ? gathered(heap, Type::frozenset, item, Order::any) : item);
}

std::size_t add_key(Heap& heap, Object& table, Value key) {
  const std::optional<std::size_t> found = find_key(heap, table, key);
  return found ? *found : add_new_key(heap, table, key);
}

std::size_t add_new_key(Heap& heap, Object& table, Value key) {
  const std::size_t at = table.items.size();
  heap.append(table, key);
  if (table.type == Type::dict) heap.append(table, Value::none());
  const std::size_t keys = table.items.size() / stride_of(table);
  if (keys > kMostKeysWithoutTable && 2 * keys > table.slots.size()) {
    index_keys(heap, table);
  } else if (!table.slots.empty()) {
    note_key(table, at, hash_of_key(heap, key));
  }
  return at;
}

void add_keys(Heap& heap, Object& set, Value container) {
  for_each_item(heap, container, Order::any, [&](Value item) { add_key(heap, set, item); });
}

void update_dict(Heap& heap, Object& dict, Value source) {
  if (source.is(Type::dict)) {
    for (std::size_t at = 0; at < source.items().size(); at += 2) {
      set_item(heap, Value::of(dict), source.items()[at], source.items()[at + 1]);
    }
    return;
  }
  for_each_item(heap, source, Order::forward, [&](Value pair) {
    if (!pair.is_list_or_tuple()) pair = gathered(heap, Type::tuple, pair, Order::forward);
    if (pair.items().size() != 2) fault("a dict is made of pairs, each a key and a value");
    set_item(heap, Value::of(dict), pair.items()[0], pair.items()[1]);
  });
}

void erase_key_at(Heap& heap, Object& table, std::size_t at) {
  const auto first = table.items.begin() + static_cast<std::ptrdiff_t>(at);
  table.items.erase(first, first + static_cast<std::ptrdiff_t>(stride_of(table)));
  heap.note_lost_key(table);
  index_keys(heap, table);
}

void index_keys(Heap& heap, Object& table) {
  const std::size_t keys = table.items.size() / stride_of(table);
  heap.spend(kLookUpWork * keys);
  table.slots.assign(keys > kMostKeysWithoutTable ? std::bit_ceil(3 * keys) : 0, kEmptySlot);
  if (table.slots.empty()) return;
  for (std::size_t at = 0; at < table.items.size(); at += stride_of(table)) {
    note_key(table, at, hash_of_key(heap, table.items[at]));
  }
}

}  // namespace dicesim::script
