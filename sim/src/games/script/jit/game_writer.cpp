#include "games/script/jit/game_writer.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstddef>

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

Operand Operand::as(TypeSet types) const {
  return GameWriter::typed(types::only(type, types), bits, [&] { return tag; });
}

Doings& Doings::operator|=(const Doings& more) {
  adds_items = adds_items || more.adds_items;
  allocates = allocates || more.allocates;
  collects = collects || more.collects;
  drops_keys = drops_keys || more.drops_keys;
  work = std::min(work + more.work, kLongWork);
  unpaid += more.unpaid;
  return *this;
}

GameWriter::GameWriter(const types::TypedProgram& typed)
    : typed_(typed),
      fuel_(variable({kWord, "%fuel"})),
      dice_(variable({kPointer, "%dice"})),
      exit_(new_label()) {}

Operand GameWriter::of(Type type, Term bits, types::FamilyId family) {
  return {{type_set(type), family}, std::move(bits), static_cast<unsigned>(type)};
}

Operand GameWriter::typed(const ValueType& type, Term bits, const std::function<Term()>& tag) {
  return {type, std::move(bits),
          std::popcount(type.types) > 1 ? tag() : std::countr_zero(type.types)};
}

Operand GameWriter::fetched(const ValueType& type, const Term& bits,
                            const std::function<Term()>& tag) {
  const TypeSet absent = type.types & kAbsentTypes, present = type.types & ~absent;
  if (!std::has_single_bit(absent) || !std::has_single_bit(present) || present < kLists)
    return typed(type, bits, tag);
  return {type, bits,
          select(compare("eq", bits, 0), std::countr_zero(absent), std::countr_zero(present))};
}

Term GameWriter::is(const Operand& value, TypeSet types) {
  const TypeSet in = value.type.types & types, out = value.type.types & ~types;
  if (in == 0 || out == 0) return Term::truth(in != 0);
  if (std::has_single_bit(in)) return compare("eq", value.tag, std::countr_zero(in));
  if (std::has_single_bit(out)) return compare("ne", value.tag, std::countr_zero(out));
  return compare("ne", op("and", op("lshr", in, value.tag), 1), 0);
}

Term GameWriter::real_of(const Operand& number) {
  return select(is(number, kReals), cast("bitcast", number.bits, kDouble),
                cast("sitofp", number.bits, kDouble));
}

Operand GameWriter::load_value(const Term& address, const ValueType& type, Memory memory) {
  return fetched(type, load(kWord, address, memory), [&] {
    return cast("zext", load("i32", offset(address, offsetof(Value, type)), memory), kWord);
  });
}

void GameWriter::store_value(const Operand& value, const Term& address, Memory memory) {
  store(value.bits, address, memory);
  // With its padding, or a load of the whole word in C++ would stall.
  store(value.tag, offset(address, offsetof(Value, type)), memory);
}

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

Term GameWriter::operand_address(std::size_t which) {
  return item_address(load(kPointer, in_state(offsetof(GameState, operands)), Memory::constant),
                      which);
}

void GameWriter::give_up() { jump(exit_); }

void GameWriter::require(const Term& condition) {
  if (condition.is_surely(true)) return;
  const Label fine = new_label();
  branch(condition, fine, exit_, Odds::likely);
  place(fine);
}

void GameWriter::speculate(const Term& predicate, const Label& next, const Body& body) {
  speculation_ = {predicate, std::exchange(exit_, new_label())};
  body();
  jump(next);
  place(std::exchange(exit_, speculation_->exit));
  branch(predicate, exit_, next);
  place(next);
  speculation_.reset();
}

void GameWriter::require_if_there(const Term& condition) {
  if (!speculation_) return require(condition);
  const Label doubtful = new_label(), fine = new_label();
  branch(condition, fine, doubtful, Odds::likely);
  place(doubtful);
  branch(speculation_->predicate, speculation_->exit, fine);
  place(fine);
}

void GameWriter::place_exit() {
  place(exit_);
  call(Runtime::give_up, Memory::dice, game());
  end_with("unreachable");
}

void GameWriter::spend(const Term& work) { set(fuel_, op("sub", get(kWord, fuel_), work)); }

void GameWriter::check_fuel() {
  const Term fuel = get(kWord, fuel_);
  when(
      compare("slt", fuel, 0),
      [&] { set(fuel_, call(Runtime::refuel, Memory::pool, game(), fuel, get(kPointer, dice_))); },
      Odds::unlikely);
}

void GameWriter::set_aside() {
  call(Runtime::set_aside, Memory::any, game(), get(kWord, fuel_), get(kPointer, dice_));
  end_with("unreachable");
}

Term GameWriter::push_roots(const std::vector<Operand>& values) {
  Term next{kPointer, "%roots"};
  for (const Operand& value : values) {
    if (!value.type.may_be(kObjectTypes)) continue;
    store(select(is(value, kObjectTypes), value.bits, 0), next, Memory::operands);
    next = offset(next, sizeof(void*));
  }
  return next;
}

void GameWriter::collect_if_due(const std::function<std::vector<Operand>()>& live) {
  note({.collects = true});
  const Term items = load(kWord, pool_member(offsetof(Heap::Pool, items)), Memory::pool);
  const Term due = load(kWord, pool_member(offsetof(Heap::Pool, collect_at)), Memory::pool);
  when(
      compare("ugt", items, due),
      [&] { call(Runtime::collect, Memory::any, game(), push_roots(live())); }, Odds::unlikely);
}

// Lemire's method, as face_of() has it.
Term GameWriter::roll_units(const Term& sides, const Term& threshold, unsigned bits) {
  const IrType unit_type = bits == 8 ? "i8" : bits == 16 ? "i16" : bits == 32 ? "i32" : kWord;
  const Label again = new_label(), accepted = new_label();
  place(again);
  const Term end = load(kPointer, in_state(offsetof(GameState, dice_end)), Memory::dice);
  const Term unread = get(kPointer, dice_);
  when(
      compare("uge", offset(unread, bits / 8 - 1), end),
      [&] { set(dice_, offset(call(Runtime::refill, Memory::dice, game(), unread), 0)); },
      Odds::unlikely);
  const Term at = get(kPointer, dice_);
  set(dice_, offset(at, bits / 8));
  const Term unit = load(unit_type, at, Memory::dice, 1);
  const Term product = bits == 64
                           ? op("mul nuw", cast("zext", unit, "i128"), cast("zext", sides, "i128"))
                           : op("mul nuw", cast("zext", unit, kWord), sides);
  const Term low = cast("trunc", product, unit_type), high = op("lshr", product, bits);
  branch(compare("uge", bits == 64 ? low : cast("zext", low, kWord), threshold), accepted, again,
         Odds::likely);
  place(accepted);
  return op("add nsw", bits == 64 ? cast("trunc", high, kWord) : high, 1);
}

Term GameWriter::roll(const Term& sides, std::optional<unsigned> bits) {
  if (bits) {
    const Term units = *bits == 64 ? op("sub", 0, sides) : Term(std::uint64_t{1} << *bits);
    return roll_units(sides, op("urem", units, sides), *bits);
  }
  const Term face = variable(0);
  const Label done = new_label();
  const auto from_a_byte = [&] {
    const Term table = reinterpret_cast<std::intptr_t>(byte_thresholds());
    const Term threshold = load("i8", offset(table, sides), Memory::constant);
    set(face, roll_units(sides, cast("zext", threshold, kWord), 8));
    jump(done);
  };
  when(compare("ule", sides, 256), from_a_byte, Odds::likely);
  const Term next_die = in_state(offsetof(GameState, next_die));
  store(get(kPointer, dice_), next_die, Memory::dice);
  set(face, call(Runtime::roll, Memory::dice, game(), sides));
  set(dice_, load(kPointer, next_die, Memory::dice));
  place(done);
  return get(kWord, face);
}

Operand GameWriter::call_function(const std::string& name, const Term& roots, const Term& depth,
                                  const std::vector<Operand>& arguments, const ValueType& result) {
  require(compare("ult", depth, deepest_call(typed_.program())));
  std::vector<Term> terms{game(),
                          {kPointer, "%literals"},
                          roots,
                          get(kWord, fuel_),
                          get(kPointer, dice_),
                          op("add nuw", depth, 1)};
  for (const Operand& argument : arguments)
    terms.insert(terms.end(), {argument.bits, argument.tag});
  const Term returned = compute(
      kReturned, fmt::format("call fastcc {} @{}({})", kReturned, name, joined_terms(terms)));
  set(fuel_, field(returned, 2, kWord));
  set(dice_, field(returned, 3, kPointer));
  return fetched(result, field(returned, 0, kWord), [&] { return field(returned, 1, kWord); });
}

void GameWriter::return_value(const Operand& value) {
  Term all{kReturned, "poison"};
  unsigned place = 0;
  for (const Term& part : {value.bits, value.tag, get(kWord, fuel_), get(kPointer, dice_)})
    all = compute(kReturned, fmt::format("insertvalue {}, {}", joined_terms({all, part}), place++));
  end_with("ret " + all.typed());
}

void GameWriter::finish_game(const Operand& result) {
  store_value(result, in_state(offsetof(GameState, result)), Memory::operands);
  store(get(kPointer, dice_), in_state(offsetof(GameState, next_die)), Memory::dice);
  end_with("ret " + get(kWord, fuel_).typed());
}

void GameWriter::note(const Doings& doings) {
  if (is_open()) doings_ |= doings;
}

}  // namespace dicesim::script::jit
