// How objects and their items lie in memory, and how they come from the heap's pool.

#include <bit>
#include <cstddef>

#include "games/script/jit/game_writer.hpp"
#include "games/script/jit/runtime.hpp"

namespace dicesim::script::jit {
namespace {

// A vector's three pointers, as has_plain_vectors() checks.
constexpr std::size_t kFirstItem = 0, kEndOfItems = 8, kEndOfRoom = 16;
constexpr std::int64_t kValueBytes = sizeof(Value);
static_assert(offsetof(Object, items) == 0 && offsetof(Value, type) == 8 && kValueBytes == 16);
static_assert(offsetof(Object, of_class) == offsetof(Object, type) + 8);
static_assert(std::endian::native == std::endian::little);
// An item is counted once as it is made, and by two of the interpreter's collections.
constexpr std::int64_t kWorkOfNewItem = 3;

constexpr TypeSet kTableTypes = kDicts | kSetTypes;
constexpr TypeSet kGrowingTypes = kLists | kTableTypes | type_set(Type::generator);

}  // namespace

const types::Family& GameWriter::family_of(const Operand& object) const {
  return typed_.family(object.type.family);
}

Memory GameWriter::memory_of_items(const Operand& object) const {
  if (object.type.is_within(kLists) && object.type.family != 0)
    return in_turn(Memory::listed_items, object.type.family);
  if (object.type.is_within(kTableTypes)) return Memory::table_items;
  return object.type.may_be(kGrowingTypes | kInstances) ? Memory::items : Memory::fixed_items;
}

Memory GameWriter::memory_of_bounds(const Operand& object) const {
  if (family_of(object).length) return Memory::fixed_bounds;
  if (object.type.is_within(kGrowingTypes) && object.type.family != 0)
    return in_turn(Memory::growing_bounds, object.type.family);
  return object.type.may_be(kGrowingTypes) ? Memory::bounds : Memory::fixed_bounds;
}

Term GameWriter::bound(const Operand& object, std::size_t which) {
  return load(kWord, offset(object.bits, which), memory_of_bounds(object));
}

Term GameWriter::first_item(const Operand& object) { return offset(bound(object, kFirstItem), 0); }

Term GameWriter::item_address(const Term& first, const Term& index) {
  return compute(kPointer, "getelementptr inbounds [2 x i64], " + joined_terms({first, index}));
}

Term GameWriter::count_items(const Operand& object) {
  if (const std::optional<std::size_t> length = typed_.known_length(object.type))
    return literal(static_cast<std::int64_t>(*length));
  const Term bytes = op("sub", bound(object, kEndOfItems), bound(object, kFirstItem));
  return op("and", op("lshr", bytes, std::countr_zero(sizeof(Value))), kSizeMask);
}

Operand GameWriter::item(const Operand& object, const Term& index, const ValueType& type) {
  return load_value(item_address(first_item(object), index), type, memory_of_items(object));
}

void GameWriter::replace_item(const Operand& object, const Term& address, const Operand& item) {
  const bool keeps_its_tag =
      object.type.is_within(kLists) && std::has_single_bit(family_of(object).items.types);
  if (keeps_its_tag) return store(item.bits, address, memory_of_items(object));
  store_value(item, address, memory_of_items(object));
}

Term GameWriter::class_of(const Operand& object) {
  return load(kWord, offset(object.bits, offsetof(Object, of_class)), Memory::flags);
}

Term GameWriter::is_frozen(const Operand& object) {
  return compare("ne", load("i8", offset(object.bits, offsetof(Object, frozen)), Memory::flags), 0);
}

Term GameWriter::fingerprint(const Operand& text) {
  return load(kWord, offset(text.bits, offsetof(Object, fingerprint)), Memory::fingerprints);
}

void GameWriter::set_fingerprint(const Operand& text, const Term& fingerprint) {
  store(fingerprint, offset(text.bits, offsetof(Object, fingerprint)), Memory::fingerprints);
}

void GameWriter::require_changeable(const Operand& object) {
  if (!family_of(object).frozen_lengths.empty()) require(negated(is_frozen(object)));
}

void GameWriter::require_all_keys(const Operand& dict) {
  require(compare("eq", load("i16", offset(dict.bits, offsetof(Object, mark)), Memory::flags), 0));
}

Term GameWriter::pool_member(std::size_t bytes) {
  return offset(load(kPointer, in_state(offsetof(GameState, pool)), Memory::constant), bytes);
}

void GameWriter::count_new_items(const Term& count) {
  const Term address = pool_member(offsetof(Heap::Pool, items));
  store(op("add", load(kWord, address, Memory::pool), count), address, Memory::pool);
  spend(op("mul", count, kWorkOfNewItem));
  note({.adds_items = true});
}

Operand GameWriter::make(Type type, types::FamilyId family, const std::vector<Operand>& items,
                         const Class* kind) {
  const Term bytes = std::ssize(items) * kValueBytes;
  const Term next_address = pool_member(offsetof(Heap::Pool, next));
  const Term place = variable(load(kWord, next_address, Memory::pool));
  const auto object = [&] {
    return of(type, load(kWord, offset(get(kWord, place), 0), Memory::pool), family);
  };
  const Label ready = new_label();
  const Term end = load(kWord, pool_member(offsetof(Heap::Pool, end)), Memory::pool);
  const auto take_if_roomy = [&] {
    if (items.empty()) return jump(ready);
    const Operand free = object();
    const Term room = op("sub", bound(free, kEndOfRoom), bound(free, kFirstItem));
    when(compare("uge", room, bytes), [&] { jump(ready); }, Odds::likely);
  };
  when(compare("ne", get(kWord, place), end), take_if_roomy, Odds::likely);
  set(place, call(Runtime::stock_pool, Memory::pool, game(), items.size()));
  this->place(ready);

  Operand made = object();
  store(op("add", get(kWord, place), sizeof(void*)), next_address, Memory::pool);
  count_new_items(items.size() + 1);
  note({.allocates = true});
  store(made.tag, offset(made.bits, offsetof(Object, type)), Memory::flags);  // and no mark
  store(kind != nullptr ? literal(kind) : 0, offset(made.bits, offsetof(Object, of_class)),
        Memory::flags);
  if (made.type.is_within(kTableTypes)) {
    const Term slots = offset(made.bits, offsetof(Object, slots));
    store(load(kWord, slots, Memory::flags), offset(slots, kEndOfItems), Memory::flags);
  }
  const Term first = bound(made, kFirstItem);
  store(op("add", first, bytes), offset(made.bits, kEndOfItems), memory_of_bounds(made));
  for (std::size_t at = 0; at < items.size(); ++at) {
    store_value(items[at], offset(first, at * sizeof(Value)),
                type == Type::instance ? in_turn(Memory::slots, at) : memory_of_items(made));
  }
  return made;
}

Operand GameWriter::make_in_frame(Type type, types::FamilyId family,
                                  const std::vector<Operand>& items) {
  const std::size_t bytes = items.size() * sizeof(Value);
  const Term object = room_in_frame(sizeof(Object)), first = room_in_frame(bytes);
  Operand made = of(type, cast("ptrtoint", object, kWord), family);
  const Term start = cast("ptrtoint", first, kWord), end = op("add", start, bytes);
  for (std::size_t at = 0; at < sizeof(Object); at += sizeof(void*)) {
    const Term word = at == kFirstItem               ? start
                      : at <= kEndOfRoom             ? end
                      : at == offsetof(Object, type) ? made.tag
                                                     : 0;
    store(word, offset(object, at), Memory::any);
  }
  for (std::size_t at = 0; at < items.size(); ++at)
    store_value(items[at], item_address(first, at), memory_of_items(made));
  spend((items.size() + 1) * kWorkOfNewItem);
  return made;
}

Term GameWriter::grow(const Operand& object, const Term& more) {
  const Term bytes = op("mul", more, kValueBytes);
  const Term wanted = op("add", bound(object, kEndOfItems), bytes);
  when(
      compare("ugt", wanted, bound(object, kEndOfRoom)),
      [&] { call(Runtime::reserve, memory_of_bounds(object), game(), object.bits, more); },
      Odds::unlikely);
  const Term end = bound(object, kEndOfItems);
  store(op("add", end, bytes), offset(object.bits, kEndOfItems), memory_of_bounds(object));
  count_new_items(more);
  return offset(end, 0);
}

// The item is stored either way, beyond the end if it isn't wanted.
void GameWriter::append_if(const Term& wanted, const Operand& list, const Operand& item) {
  const Term place = grow(list, 1);
  store_value(item, place, memory_of_items(list));
  if (wanted.is_surely(true)) return;
  store(op("add", cast("ptrtoint", place, kWord),
           op("mul", cast("zext", wanted, kWord), kValueBytes)),
        offset(list.bits, kEndOfItems), memory_of_bounds(list));
}

// A few are moved with whatever lies beyond them, so that no branch depends on how many they are.
void GameWriter::close_gap(const Operand& list, const Term& index, const Term& count) {
  constexpr std::int64_t kFew = 4;
  const Term gap = item_address(first_item(list), index);
  const auto move = [&](const Term& bytes) {
    move_bytes(gap, item_address(gap, 1), bytes, memory_of_items(list));
  };
  const Term room = op("sub", bound(list, kEndOfRoom), cast("ptrtoint", gap, kWord));
  const Label done = new_label();
  when(both(compare("ule", count, kFew), compare("ugt", room, kFew * kValueBytes)), [&] {
    move(kFew * kValueBytes);
    jump(done);
  });
  move(op("mul", count, kValueBytes));
  place(done);
}

void GameWriter::shrink(const Operand& object, const Term& count) {
  store(op("add", bound(object, kFirstItem), op("mul", count, kValueBytes)),
        offset(object.bits, kEndOfItems), memory_of_bounds(object));
}

void GameWriter::append_all(const Operand& object, const Operand& sequence) {
  const Term size = count_items(sequence);
  const Term to = grow(object, size);
  const Term from = first_item(sequence);  // it may be the object, whose items have just moved
  note({.work = kLongWork});
  spend(size);
  count(0, size, 1, [&](const Term& at) {
    store_value(load_value(item_address(from, at), typed_.item_type(sequence.type),
                           memory_of_items(sequence)),
                item_address(to, at), memory_of_items(object));
  });
}

}  // namespace dicesim::script::jit
