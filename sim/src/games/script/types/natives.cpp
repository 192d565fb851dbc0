// The types of the built-in functions. For most, the list of them says enough. Those that move
// values in or out of containers are spelled out, and any other that does is taken to mix all that
// it is given.

#include "games/script/types/inference.hpp"

namespace dicesim::script::types {

void Inference::add_pairs(Site site, const ValueType& dict, const ValueType& pairs) {
  const ValueType pair = families_.items_of(only(pairs, ~type_set(Type::dict)), site);
  const ValueType other = only(pairs, type_set(Type::dict));
  const ValueType loose = families_.items_of(only(pair, ~type_set(Type::tuple)), site);
  for (const std::int32_t place : {0, 1}) {
    ValueType part =
        families_.either(loose, families_.item_at(only(pair, type_set(Type::tuple)), place));
    part = families_.either(part, place == 0 ? families_[other].keys : families_[other].items);
    families_.join(place == 0 ? families_[dict].keys : families_[dict].items, part);
  }
}

// The operands, all that they hold and the result become one type, which holds itself.
ValueType Inference::mixed(Site site, const Native& function,
                           std::initializer_list<ValueType> operands) {
  ValueType all = families_.made_at(site, function.gives | kFlatTypes | type_set(Type::list));
  for (const ValueType& operand : operands) all = families_.either(all, operand);
  Family& family = families_[all];
  all.types |= family.types;
  families_.join(family.items, all);
  families_.join(family.keys, all);
  for (auto& field : family.fields) families_.join(field.second, all);
  return only(families_.either(all, family.items), function.gives);
}

ValueType Inference::native_result(Site site, Builtin builtin, const ValueType& b,
                                   const ValueType& c, const ValueType& last) {
  const Native& function = native(builtin);
  const ValueType none = of_type(Type::none);
  const auto items = [&](const ValueType& container) {
    return families_.items_of(container, site);
  };
  const auto or_none = [&](const ValueType& value) {
    return value.may_be(type_set(Type::unbound)) ? families_.either(bound_part(value), none)
                                                 : value;
  };
  const auto store = [&](const ValueType& value) {
    families_.join(families_[b].items, value);
    return none;
  };
  const auto like = [&](const ValueType& number) {
    const TypeSet whole =
        number.may_be(kWholeTypes | type_set(Type::instance)) ? type_set(Type::integer) : 0;
    return ValueType{whole | (number.types & type_set(Type::real, Type::fraction))};
  };
  switch (builtin) {
    case Builtin::abs:
    case Builtin::negate:
    case Builtin::plus: return like(b);
    case Builtin::round:
      return families_.either(of_type(Type::integer),
                              c.is_within(type_set(Type::unbound)) ? ValueType{} : like(b));
    case Builtin::divmod:
      return container_of(site, function.gives,
                          families_.either(like(families_.either(b, c)), of_type(Type::integer)));
    case Builtin::range_part:
    case Builtin::check_dice: return {type_set(Type::integer) | (b.types & kWholeTypes)};
    case Builtin::sum:
    case Builtin::prod: {
      const ValueType terms =
          families_.either(families_.either(items(b), bound_part(c)), of_type(Type::integer));
      const ValueType joined = only(terms, type_set(Type::list, Type::tuple, Type::text));
      const ValueType result = families_.either(
          like(terms), families_.either(joined, container_of(site, joined.types, items(joined))));
      return families_.either(result, only(c, kWholeTypes));
    }
    case Builtin::max:
    case Builtin::min: return families_.either(items(b), bound_part(c));
    case Builtin::found_or: return families_.either(bound_part(b), bound_part(c));
    case Builtin::list:
    case Builtin::tuple:
    case Builtin::set:
    case Builtin::frozenset:
    case Builtin::sorted:
    case Builtin::unordered: return container_of(site, function.gives, items(b));
    case Builtin::copy:
    case Builtin::shallow_copy: return copied(site, b);
    case Builtin::deep_copy: return families_.either(b, families_.made_at(site, b.types));
    case Builtin::append:
    case Builtin::add: return store(c);
    case Builtin::insert: return store(last);
    case Builtin::extend: return store(items(c));
    case Builtin::clear:
    case Builtin::discard:
    case Builtin::remove:
    case Builtin::reverse:
    case Builtin::sort:
    case Builtin::sort_by:
    case Builtin::difference_update: return none;
    case Builtin::pop: return families_.either(families_[b].items, bound_part(last));
    case Builtin::setdefault: set_item(site, b, c, or_none(last)); [[fallthrough]];
    case Builtin::get: return families_.either(families_[b].items, or_none(last));
    case Builtin::keys: return {type_set(Type::keys), b.family};
    case Builtin::values: return {type_set(Type::values), b.family};
    case Builtin::items: return {type_set(Type::items), b.family};
    case Builtin::popitem: return items({type_set(Type::items), b.family});
    default: return rarer_result(site, builtin, b, c, last);
  }
}

ValueType Inference::copied(Site site, const ValueType& original) {
  const TypeSet containers = type_set(Type::list, Type::dict, Type::set);
  const ValueType copy =
      container_of(site, original.types & containers, families_[only(original, containers)].items);
  families_.join(families_[copy].keys, families_[only(original, containers)].keys);
  const ValueType other = only(original, ~containers);
  return families_.either(copy, families_.either(other, families_.made_at(site, other.types, 1)));
}

ValueType Inference::rarer_result(Site site, Builtin builtin, const ValueType& b,
                                  const ValueType& c, const ValueType& last) {
  const Native& function = native(builtin);
  const ValueType none = of_type(Type::none);
  const auto items = [&](const ValueType& container) {
    return families_.items_of(container, site);
  };
  switch (builtin) {
    case Builtin::dict: {
      const ValueType dict = families_.made_at(site, function.gives);
      add_pairs(site, dict, b);
      add_pairs(site, dict, c);
      return dict;
    }
    case Builtin::dict_from_keys: {
      const ValueType dict = families_.made_at(site, function.gives);
      set_item(site, dict, items(b), families_.either(bound_part(c), none));
      return dict;
    }
    case Builtin::running_weights:
      return container_of(site, function.gives,
                          {(items(b).types & kNumberTypes) | type_set(Type::integer, Type::real)});
    case Builtin::add_keywords: add_pairs(site, b, c); return none;
    case Builtin::update:
      if (b.may_be(kSetTypes)) families_.join(families_[b].items, items(items(c)));
      if (b.may_be(type_set(Type::dict))) {
        add_pairs(site, b, items(c));
        add_pairs(site, b, last);
      }
      return none;
    case Builtin::union_:
    case Builtin::intersection:
    case Builtin::difference:
      return container_of(site, b.types & kSetTypes, families_.either(items(b), items(items(c))));
    case Builtin::slots: {
      const ValueType dict = families_.made_at(site, function.gives);
      const ValueType held = families_.either(families_.any_field(b, Field::Of::instance),
                                              families_.any_field(b, Field::Of::tuple));
      set_item(site, dict, of_type(Type::text), bound_part(held));
      return dict;
    }
    case Builtin::blank: {
      const ValueType instance = families_.made_at(site, type_set(Type::instance, Type::tuple));
      for (const std::size_t number : families_[b].classes) {
        const Class& kind = program_.classes->all[number];
        families_.add(families_[instance].classes, number);
        for (std::size_t slot = 0; slot < kind.slots.size(); ++slot) {
          families_.join(families_[instance].fields[field_of(&kind, slot)], of_type(Type::unbound));
        }
      }
      return instance;
    }
    case Builtin::set_slot:
      for (auto& field : families_[b].fields) families_.join(field.second, last);
      return none;

    case Builtin::remember: families_.join(remembered_, last); return none;
    case Builtin::recall: return families_.either(remembered_, of_type(Type::unbound));
    default: break;
  }
  if (function.changes || function.holds != Holds::nothing)
    return mixed(site, function, {b, c, last});
  return container_of(site, function.gives, {kNumberTypes | type_set(Type::text)});
}

}  // namespace dicesim::script::types
