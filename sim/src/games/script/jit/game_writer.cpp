#include "games/script/jit/game_writer.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstddef>

#include "games/script/jit/runtime.hpp"

namespace dicesim::script::jit {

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
