// The types of operators, and of the instructions that make objects or reach into them.

#include <algorithm>

#include "games/script/types/construction.hpp"
#include "games/script/types/inference.hpp"
#include "games/script/vm/attributes.hpp"

namespace dicesim::script::types {
namespace {

// A member of an IntEnum or a StrEnum is its value.
TypeSet as_values(TypeSet types) {
  return (types & type_set(Type::instance)) != 0 ? types | kIntegers | type_set(Type::text) : types;
}

TypeSet arithmetic_types(Operator op, TypeSet a, TypeSet b, bool is_right_a_count) {
  if ((a & type_set(Type::running_sum)) != 0) a |= kReals;
  a &= kNumberTypes;
  b &= kNumberTypes;
  if (a == 0 || b == 0) return 0;
  const TypeSet inexact = (a | b) & ~kWholeTypes;
  const TypeSet whole = (a & kWholeTypes) != 0 && (b & kWholeTypes) != 0 ? kIntegers : 0;
  const TypeSet of_fractions = (inexact & type_set(Type::fraction)) != 0 ? kIntegers | kReals : 0;
  switch (op) {
    case Operator::divide: return inexact | (whole != 0 ? kReals : 0);
    case Operator::power: return inexact | whole | of_fractions | (is_right_a_count ? 0 : kReals);
    case Operator::floor_divide: return inexact | whole | (of_fractions & kIntegers);
    case Operator::add_to_sum:
      return inexact | whole | ((inexact & kReals) != 0 ? type_set(Type::running_sum) : 0);
    case Operator::bit_and:
    case Operator::bit_or:
    case Operator::bit_xor: return whole | (a & b & type_set(Type::boolean));
    default: return inexact | whole;
  }
}

}  // namespace

ValueType Inference::container_of(Site site, TypeSet types, const ValueType& items,
                                  std::size_t part) {
  const ValueType container = families_.made_at(site, types, part);
  families_.join(families_[container].items, items);
  return container;
}

bool Inference::is_set_at_once(Site site, std::size_t slot) {
  const Function& function = *versions_[site.version].function;
  const auto [entry, is_new] = set_at_once_.try_emplace(&function.code[site.at]);
  if (is_new) entry->second = slots_set_at_once(program_, function, site.at);
  return entry->second[slot];
}

ValueType Inference::made(Site site, const Instruction& in, const Row& r) {
  const auto n = static_cast<std::size_t>(in.n);
  const Class* kind = in.op == Op::construct ? &program_.classes->all[n] : nullptr;
  const Type type = kind != nullptr     ? kind->type
                    : in.op == Op::make ? static_cast<Type>(in.detail)
                                        : Type::function;
  ValueType object = families_.made_at(site, type_set(type));
  if (object.family == 0) return object;
  Family& family = families_[object];
  const std::size_t given = in.op == Op::make ? n : in.c;
  if (type == Type::tuple)
    object.constant = static_cast<std::int32_t>(kind != nullptr ? kind->slots.size() : n);
  if (kind != nullptr) families_.add(family.classes, n);
  if (type == Type::function) families_.add(family.functions, {n, given});
  for (std::size_t at = 0; at < (kind != nullptr ? kind->slots.size() : given); ++at) {
    ValueType& place = type == Type::function ? family.fields[{Field::Of::function, n, at}]
                       : kind != nullptr || type == Type::tuple ? family.fields[field_of(kind, at)]
                       : type == Type::dict && at % 2 == 0      ? family.keys
                                                                : family.items;
    if (at < given) {
      families_.join(place, r[in.b + at]);
    } else if (!is_set_at_once(site, at)) {
      families_.join(place, of_type(Type::unbound));
    }
  }
  return object;
}

void Inference::unpack(Site site, const Instruction& in, Row& r) {
  const ValueType whole = r[in.b];
  const bool is_starred = in.c != kNoRegister;
  const ValueType any =
      families_.items_of(is_starred ? whole : only(whole, ~type_set(Type::tuple)), site);
  for (std::int32_t at = 0; at < in.n; ++at) {
    ValueType& target = r[in.a + static_cast<std::size_t>(at)];
    target = at == in.c ? container_of(site, type_set(Type::list), any) : any;
    if (!is_starred)
      target = families_.either(target, families_.item_at(only(whole, type_set(Type::tuple)), at));
  }
}

ValueType Inference::item(Site site, const ValueType& container, const ValueType& index) {
  ValueType found;
  if (!index.is_within(type_set(Type::slice))) found = families_.item_at(container, index.constant);
  if (!index.may_be(type_set(Type::slice))) return found;
  const ValueType sliced = only(container, kListsAndTuples | type_set(Type::text, Type::range));
  return families_.either(
      found,
      container_of(site, sliced.types, families_.items_of(only(sliced, kListsAndTuples), site)));
}

void Inference::set_item(Site site, const ValueType& container, const ValueType& index,
                         const ValueType& value) {
  Family& family = families_[container];
  if (container.may_be(type_set(Type::dict))) families_.join(family.keys, index);
  if (!index.is_within(type_set(Type::slice))) families_.join(family.items, value);
  if (index.may_be(type_set(Type::slice)))
    families_.join(family.items, families_.items_of(value, site));
}

ValueType Inference::operated(Site site, const Instruction& in, const ValueType& a,
                              const ValueType& b) {
  const auto op = static_cast<Operator>(in.detail);
  if (op >= Operator::equal) return of_type(Type::boolean);
  if (op == Operator::end_sum) {
    // Its short cut makes a whole number of True.
    const TypeSet more = (a.may_be(type_set(Type::running_sum)) ? kReals : 0) |
                         (a.may_be(kWholeTypes) ? kIntegers : 0);
    return {(a.types & ~type_set(Type::running_sum)) | more, a.family};
  }
  const TypeSet left = as_values(a.types), right = as_values(b.types);
  const TypeSet texts = (op == Operator::multiply ? left | right : left) & type_set(Type::text);
  const bool makes_text = op == Operator::add || op == Operator::add_to_sum ||
                          op == Operator::multiply || op == Operator::modulo;
  ValueType result{arithmetic_types(op, left, right, b.constant >= 0) | (makes_text ? texts : 0)};

  const TypeSet both = a.types | b.types;
  TypeSet containers = (op == Operator::multiply ? both : a.types) & kListsAndTuples;
  containers |= a.types & (kSetTypes | type_set(Type::dict));
  if ((both & kViewTypes) != 0) containers |= type_set(Type::set);
  if (containers == 0) return result;
  ValueType whole = families_.made_at(site, containers);
  if (in.flag)
    whole = families_.either(whole, only(a, type_set(Type::list, Type::set, Type::dict)));
  for (const ValueType& part : {a, b}) {
    if (whole.may_be(type_set(Type::dict))) add_pairs(site, whole, part);
    if (whole.may_be(~type_set(Type::dict)))
      families_.join(families_[whole].items, families_.items_of(part, site));
  }
  return families_.either(result, whole);
}

ValueType Inference::attribute(Site site, const ValueType& object, std::size_t name, bool binds) {
  ValueType found;
  const auto add = [&](const ValueType& more) {
    found = families_.either(found, bound_part(more));
  };

  if (object.may_be(type_set(Type::integer, Type::boolean, Type::fraction)) &&
      is_part_of_ratio(program_.classes->attributes[name]))
    add(of_type(Type::integer));
  const ValueType instance = only(object, type_set(Type::instance, Type::tuple));
  for (const std::size_t number : families_[object].classes) {
    const Class& kind = program_.classes->all[number];
    const Attribute& own = kind[name];
    if (own.slot != Attribute::kNoSlot && instance.types != 0)
      add(families_[object].fields[field_of(&kind, own.slot)]);
    if (own.kind == Attribute::Kind::variable) add(families_.type_of(program_.globals[own.global]));
    const bool is_method = own.kind == Attribute::Kind::method;
    const bool is_bound =
        own.kind == Attribute::Kind::class_method || (is_method && instance.types != 0);
    if (own.kind == Attribute::Kind::constant || (is_bound && !binds) ||
        (is_method && object.may_be(type_set(Type::class_)))) {
      add(families_.type_of(own.value));
    }
    if (!is_bound || !binds) continue;
    const auto definition = static_cast<std::size_t>(own.value.items()[0].number);
    const ValueType method = families_.made_at(site, type_set(Type::function), kPartForMethod);
    families_.add(families_[method].functions, {definition, 1});
    const ValueType self = is_method ? instance : families_.type_of(kind.object);
    families_.join(families_[method].fields[{Field::Of::function, definition, 0}], self);
    add(method);
  }
  return found;
}

void Inference::set_attribute(const ValueType& object, std::size_t name, const ValueType& value) {
  Family& family = families_[object];
  for (const std::size_t number : family.classes) {
    const Class& kind = program_.classes->all[number];
    if (kind[name].slot != Attribute::kNoSlot)
      families_.join(family.fields[field_of(&kind, kind[name].slot)], value);
  }
}

}  // namespace dicesim::script::types
