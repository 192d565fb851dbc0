// Making objects, and reaching into them.

#include <map>

#include "games/script/jit/runtime.hpp"
#include "games/script/jit/translator.hpp"
#include "games/script/types/escapes.hpp"
#include "games/script/vm/containers.hpp"

namespace dicesim::script::jit {
namespace {

// The interpreter hashes a key that is an instance, and for an Enum's member that reads its name.
constexpr std::int64_t kFuelOfInstanceKey = 400;
// It may compare a pair with each key of a small table.
constexpr std::int64_t kFuelOfPairKey = 12 * (kMostKeysWithoutTable + 1);
constexpr std::size_t kMostItemsInFrame = 6;

}  // namespace

bool Translator::fits_in_frame(const std::vector<Operand>& items) const {
  return functions_.has_room_in_frames() && items.size() <= kMostItemsInFrame;
}

Operand Translator::made(Type type, const std::vector<Operand>& items) {
  const types::FamilyId family = result_type().family;
  const bool never_grows =
      (type_set(type) & type_set(Type::tuple, Type::range, Type::slice, Type::function)) != 0 ||
      (type == Type::list && typed_.family(family).length);
  if (never_grows && fits_in_frame(items) && !shared_register_ &&
      types::stays_in_frame(typed_, version_, at_))
    return out_.make_in_frame(type, family, items);
  return out_.make(type, family, items);
}

void Translator::make() {
  const Instruction& in = *in_;
  const auto n = static_cast<std::size_t>(in.n);
  std::vector<Operand> items = read_row(in.b, in.op == Op::make ? n : in.c);
  if (in.op == Op::make_function) {
    items.insert(items.begin(), GameWriter::whole(in.n));
    return give(made(Type::function, items));
  }
  if (in.op == Op::construct) {
    const Class& kind = program_.classes->all[n];
    items.resize(kind.slots.size(), read(kNoRegister));
    return give(out_.make(kind.type, result_type().family, items, &kind));
  }
  const auto type = static_cast<Type>(in.detail);
  type == Type::set || type == Type::dict ? make_table(type, items) : give(made(type, items));
}

void Translator::length(const Operand& container, const std::function<void(const Term&)>& use) {
  const TypeSet plain = kListsAndTuples | kTexts | kSetTypes;
  if_type(container, plain, [&](const Operand& x) { use(out_.count_items(x)); });
  if_type(container, kDicts,
          [&](const Operand& x) { use(out_.op("lshr", out_.count_items(x), 1)); });
  if_type(container, kRanges, [&](const Operand& x) { use(out_.item(x, 3, {kIntegers}).bits); });
  give_up_within(container.type.types, plain | kDicts | kRanges);
}

Term Translator::checked_index(const Operand& index, const Term& size) {
  const Term place = out_.variable(index.bits);
  const auto count_from_end = [&] {
    const Term from_start = out_.op("add", index.bits, size);
    out_.require(out_.compare("ult", from_start, size));
    out_.set(place, from_start);
  };
  out_.when(out_.compare("uge", index.bits, size), count_from_end, Odds::unlikely);
  return out_.get(kWord, place);
}

Term Translator::range_item(const Operand& range, const Term& index) {
  const auto part = [&](int at) { return out_.item(range, at, {kIntegers}).bits; };
  return out_.op("add", part(0), out_.op("mul", index, part(2)));
}

Operand Translator::letter(const Operand& text, const Term& index) {
  const Operand code = out_.item(text, index, {kIntegers});
  Operand made = out_.make(Type::text, 0, {code});
  const Term is_ascii = out_.compare("ult", out_.op("sub", code.bits, 1), 127);
  out_.set_fingerprint(made, out_.select(is_ascii, code.bits, kNoFingerprint));
  return made;
}

// As a square of a grid is.
bool Translator::is_pair_of_wholes(const Operand& value) const {
  return shared_length(value, value) == 2 && typed_.item_type(value.type).is_within(kWholeTypes);
}

Term Translator::find_key(const Operand& table, const Operand& key) {
  const bool is_dict = table.type.is_within(kDicts);
  const Operand stored{is_dict ? out_.family_of(table).keys : out_.family_of(table).items, {}, {}};
  const auto are_both = [&](TypeSet types) {
    return stored.type.is_within(types) && key.type.is_within(types);
  };
  out_.spend(kFuelOfKey);
  if (are_both(kWholeTypes))
    return out_.call(find_among_wholes, Memory::unchanged, table.bits, key.bits);
  if (is_pair_of_wholes(stored) && is_pair_of_wholes(key)) {
    out_.spend(kFuelOfPairKey);
    const auto part = [&](int at) { return out_.item(key, at, {kIntegers}).bits; };
    return out_.call(find_among_pairs, Memory::unchanged, table.bits, part(0), part(1));
  }
  const Term place = out_.variable(-1);
  const Label done = out_.new_label();
  if (are_both(kTexts)) {
    const Term fingerprint = out_.fingerprint(key);
    const auto by_fingerprint = [&] {
      out_.set(place, out_.call(find_among_texts, Memory::unchanged, table.bits, fingerprint));
      out_.jump(done);
    };
    out_.when(out_.compare("sge", fingerprint, 0), by_fingerprint, Odds::likely);
  } else if (are_both(kInstances) && is_compared_by_identity(key) &&
             is_compared_by_identity(stored)) {
    // A few are searched by their addresses. The runtime says if one can't be a key at all.
    const std::int64_t most = (is_dict ? 2 : 1) * std::int64_t{kMostKeysWithoutTable};
    out_.spend(kFuelOfInstanceKey);
    out_.when(out_.compare("ule", out_.count_items(table), most), [&] {
      out_.set(place, out_.call(find_among_wholes, Memory::unchanged, table.bits, key.bits));
      out_.when(out_.compare("sge", out_.get(kWord, place), 0), [&] { out_.jump(done); });
    });
  }
  out_.set(place, out_.call(Runtime::find, Memory::unchanged, GameWriter::game(), table.bits,
                            key.bits, key.tag));
  out_.place(done);
  return out_.get(kWord, place);
}

Term Translator::add_key(const Operand& table, const Operand& key) {
  out_.require_changeable(table);
  const Term place = out_.variable(find_key(table, key));
  const Term is_new = out_.compare("slt", out_.get(kWord, place), 0),
             size = out_.count_items(table);
  const bool is_dict = table.type.is_within(kDicts);
  const Label done = out_.new_label();
  // So few keys have no hash table to be noted in.
  const auto append = [&] {
    out_.set(place, out_.select(is_new, size, out_.get(kWord, place)));
    if (!is_dict) return out_.append_if(is_new, table, key);
    out_.when(is_new, [&] {
      out_.append_if(Term::truth(true), table, key);
      out_.append_if(Term::truth(true), table, GameWriter::of(Type::none, 0));
    });
  };
  out_.when(out_.compare("ult", size, (is_dict ? 2 : 1) * kMostKeysWithoutTable), [&] {
    append();
    out_.jump(done);
  });
  out_.when(is_new, [&] {
    out_.set(place, out_.call(Runtime::add_new_key, Memory::any, GameWriter::game(), table.bits,
                              key.bits, key.tag));
    out_.note({.allocates = true});
  });
  out_.place(done);
  return out_.get(kWord, place);
}

void Translator::get_item() {
  const Operand container = read(in_->b), index = read(in_->c);
  if_type(index, kWholeTypes, [&](const Operand& whole) {
    if_type(container, kListsAndTuples, [&](const Operand& sequence) {
      give(out_.item(sequence, checked_index(whole, out_.count_items(sequence)), result_type()));
    });
    if_type(container, kTexts, [&](const Operand& text) {
      give(letter(text, checked_index(whole, out_.count_items(text))));
    });
    if_type(container, kRanges, [&](const Operand& range) {
      const Term size = out_.item(range, 3, {kIntegers}).bits;
      give(GameWriter::whole(range_item(range, checked_index(whole, size))));
    });
  });
  if_type(index, type_set(Type::slice), [&](const Operand& slice) {
    for (const TypeSet types : {kLists, type_set(Type::tuple)})
      if_type(container, types, [&](const Operand& sequence) { get_slice(sequence, slice); });
  });
  if_type(container, kDicts, [&](const Operand& dict) {
    const Term place = find_key(dict, index);
    out_.require(out_.compare("sge", place, 0));
    give(out_.item(dict, out_.op("add", place, 1), result_type()));
  });
  if (!index.type.may_be(kObjectTypes)) out_.give_up();
}

void Translator::set_item() {
  const Operand container = read(in_->b), index = read(in_->c), value = read(in_->n);
  const auto replace = [&](const Operand& object, const Term& place) {
    out_.require_changeable(object);
    out_.replace_item(object, out_.item_address(out_.first_item(object), place), value);
    go_on();
  };
  out_.when(out_.both(out_.is(container, kLists), out_.is(index, kWholeTypes)), [&] {
    const Operand list = container.as(kLists);
    replace(list, checked_index(index, out_.count_items(list)));
  });
  if_type(container, kDicts,
          [&](const Operand& dict) { replace(dict, out_.op("add", add_key(dict, index), 1)); });
  if (!index.type.may_be(kObjectTypes)) out_.give_up();
}

void Translator::delete_item() {
  const Operand container = read(in_->b), index = read(in_->c);
  out_.when(out_.both(out_.is(container, kLists), out_.is(index, kWholeTypes)), [&] {
    const Operand list = container.as(kLists);
    remove_at(list, checked_index(index, out_.count_items(list)));
    go_on();
  });
}

void Translator::unpack() {
  const Instruction& in = *in_;
  if (in.c != kNoRegister) return;
  const Operand whole = read(in.b);
  if_type(whole, kListsAndTuples, [&](const Operand& sequence) {
    out_.require(out_.compare("eq", out_.count_items(sequence), in.n));
    for (std::int32_t at = 0; at < in.n; ++at) {
      const auto target = static_cast<Register>(in.a + at);
      write(target, out_.item(sequence, at, version_.type_at(at_ + 1, target)));
    }
    go_on();
  });
  give_up_within(whole.type.types, kListsAndTuples);
}

void Translator::get_attribute() {
  const Operand whole = read(in_->b);
  const auto name = static_cast<std::size_t>(in_->n);
  std::map<std::pair<Type, std::uint16_t>, ValueType> slots;
  std::map<std::pair<Type, std::int64_t>, Value> class_values;
  const auto class_value = [&](const Class& kind) {
    const Attribute& own = kind[name];
    if (own.kind == Attribute::Kind::constant) return own.value;
    const Value value =
        own.kind == Attribute::Kind::variable ? program_.globals[own.global] : Value{};
    return value.is(Type::function) ? Value{} : value;
  };
  bool needs_runtime = in_->flag || whole.type.may_be(kNumberTypes | type_set(Type::class_));
  for (const std::size_t number : out_.family_of(whole).classes) {
    const Class& kind = program_.classes->all[number];
    if (kind[name].slot != Attribute::kNoSlot) {
      const auto& fields = out_.family_of(whole).fields;
      const auto field = fields.find(types::field_of(&kind, kind[name].slot));
      slots[{kind.type, kind[name].slot}].types |= field != fields.end() ? field->second.types : 0;
    }
    if (const Value value = class_value(kind); !value.is(Type::unbound)) {
      class_values[{value.type, value.number}] = value;
    } else if (kind[name].kind != Attribute::Kind::none) {
      needs_runtime = true;
    }
  }
  for (const auto& entry : slots) {
    const Type type = entry.first.first;
    const std::uint16_t slot = entry.first.second;
    if_type(whole, type_set(type), [&](const Operand& object) {
      out_.when(is_of_class(object, [&](const Class& kind) { return kind[name].slot == slot; }),
                [&] {
                  const Operand held = out_.load_value(
                      out_.item_address(out_.first_item(object), slot), entry.second,
                      type == Type::instance ? in_turn(Memory::slots, slot) : Memory::fixed_items);
                  if_type(held, ~kUnbound, [&](const Operand& value) { give(value); });
                });
    });
  }
  if_type(whole, type_set(Type::instance, Type::tuple), [&](const Operand& object) {
    for (const auto& entry : class_values) {
      const auto has_it = [&](const Class& kind) {
        const Value value = class_value(kind);
        return std::pair(value.type, value.number) == entry.first;
      };
      out_.when(is_of_class(object, has_it), [&] { give(out_.constant(entry.second)); });
    }
  });
  if (!needs_runtime) out_.give_up();
}

void Translator::set_attribute() {
  const Operand whole = read(in_->b), value = read(in_->c);
  const auto name = static_cast<std::size_t>(in_->n);
  const auto slot_in = [&](const Class& kind) {
    return kind.is_enum || (kind.is_frozen && !in_->flag) ? Attribute::kNoSlot : kind[name].slot;
  };
  std::set<std::uint16_t> slots;
  for (const std::size_t number : out_.family_of(whole).classes)
    slots.insert(slot_in(program_.classes->all[number]));
  slots.erase(Attribute::kNoSlot);
  if_type(whole, kInstances, [&](const Operand& object) {
    out_.require_changeable(object);
    for (const std::uint16_t slot : slots) {
      out_.when(is_of_class(object, [&](const Class& kind) { return slot_in(kind) == slot; }), [&] {
        out_.store_value(value, out_.item_address(out_.first_item(object), slot),
                         in_turn(Memory::slots, slot));
        go_on();
      });
    }
  });
  out_.give_up();
}

}  // namespace dicesim::script::jit
