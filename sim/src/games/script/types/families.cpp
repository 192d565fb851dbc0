#include "games/script/types/families.hpp"

#include <utility>

#include "games/script/vm/operators.hpp"

namespace dicesim::script::types {
namespace {

/// The items of a longer tuple have no types of their own.
constexpr std::size_t kMostFieldsOfTuple = 16;

}  // namespace

Field field_of(const Class* kind, std::size_t place) {
  if (kind == nullptr || kind->type == Type::tuple) return {Field::Of::tuple, 0, place};
  return {Field::Of::instance, kind->number, place};
}

FamilyId Families::root_of(FamilyId id) {
  while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
  return id;
}

FamilyId Families::add_family(TypeSet types) {
  families_.push_back({types});
  has_changed_ = true;
  return parents_.emplace_back(static_cast<FamilyId>(parents_.size()));
}

Family& Families::operator[](const ValueType& type) {
  if (type.family == 0) families_[0] = {};
  return families_[root_of(type.family)];
}

ValueType Families::made_at(Site site, TypeSet types, std::size_t part) {
  if ((types & ~kFlatTypes) == 0) return {types};
  const auto [entry, is_new] = by_site_.try_emplace({site, part});
  if (is_new) {
    entry->second = add_family(0);
    families_.back().sites.insert(site);
  }
  const ValueType made{types, entry->second};
  (*this)[made].types |= types & ~kFlatTypes;
  return made;
}

// The top level may have made one string twice, and then only the first that is met counts.
bool Families::intern(const Object& text) {
  return text.items.size() <= kLongestInterned &&
         interned_.try_emplace(fingerprint_of(text), &text).first->second == &text;
}

ValueType Families::shallow_type_of(Value value, std::vector<const Object*>& open) {
  if (value.is(Type::text)) return {.types = kTexts, .is_interned = intern(*value.object)};
  if (value.is_in(kFlatTypes) ||
      (value.is(Type::tuple) && value.items().empty() && class_of(value) == nullptr)) {
    return {type_set(value.type), 0, value.is(Type::tuple) ? std::optional(0) : std::nullopt};
  }
  const Object* object = value.is_view() ? value.items()[0].object : value.object;
  const auto [entry, is_new] = by_object_.try_emplace(object);
  if (is_new) {
    entry->second = add_family(type_set(object->type));
    families_.back().frozen_lengths = {object->items.size()};
    open.push_back(object);
  }
  ValueType type{type_set(value.type), entry->second};
  if (value.is(Type::tuple)) type.constant = static_cast<std::int32_t>(value.items().size());
  return type;
}

ValueType Families::type_of(Value value) {
  std::vector<const Object*> open;
  const ValueType type = shallow_type_of(value, open);
  while (!open.empty()) {
    const Object& object = *open.back();
    open.pop_back();
    Family& family = families_[by_object_[&object]];
    if (object.of_class != nullptr) family.classes.insert(object.of_class->number);
    const bool is_function = object.type == Type::function;
    const auto definition = is_function ? static_cast<std::size_t>(object.items[0].number) : 0;
    if (is_function) family.functions.emplace(definition, object.items.size() - 1);
    const bool has_fields =
        object.type == Type::instance ||
        (object.type == Type::tuple &&
         (object.of_class != nullptr || object.items.size() <= kMostFieldsOfTuple));
    for (std::size_t at = is_function ? 1 : 0; at < object.items.size(); ++at) {
      ValueType& place = is_function  ? family.fields[{Field::Of::function, definition, at - 1}]
                         : has_fields ? family.fields[field_of(object.of_class, at)]
                         : object.type == Type::dict && at % 2 == 0 ? family.keys
                                                                    : family.items;
      join(place, shallow_type_of(object.items[at], open));
    }
  }
  return type;
}

bool Families::widen(ValueType& into, const ValueType& more) {
  if (more.types == 0) return false;
  const ValueType before = into;
  if (into.types == 0) {
    into = more;
    return true;
  }
  const TypeSet present = (into.types | more.types) & ~kAbsentTypes;
  if (present == type_set(Type::tuple)) {
    if (!into.may_be(present)) into.constant = more.constant;
    if (more.may_be(present) && into.constant != more.constant) into.constant.reset();
  } else if (into.constant != more.constant || into.types != more.types) {
    into.constant.reset();
  }
  into.is_interned = are_interned(into, more);
  into.types |= more.types;
  if (into.family == 0) into.family = more.family;
  if (more.family != 0 && root_of(into.family) != root_of(more.family))
    to_merge_.emplace_back(into.family, more.family);
  return into != before;
}

bool Families::join(ValueType& into, const ValueType& more) {
  const bool grew = widen(into, more);
  const bool is_forgotten = &into == &families_[0].items || &into == &families_[0].keys;
  has_changed_ = has_changed_ || (grew && !is_forgotten);
  return grew;
}

void Families::merge() {
  while (!to_merge_.empty()) {
    const FamilyId one = root_of(to_merge_.back().first), other = root_of(to_merge_.back().second);
    to_merge_.pop_back();
    if (one == other) continue;
    has_changed_ = true;
    Family& kept = families_[std::min(one, other)];
    Family gone = std::exchange(families_[std::max(one, other)], {});
    parents_[std::max(one, other)] = std::min(one, other);
    kept.types |= gone.types;
    kept.frozen_lengths.merge(gone.frozen_lengths);
    kept.sites.merge(gone.sites);
    kept.classes.merge(gone.classes);
    kept.functions.merge(gone.functions);
    kept.generators.merge(gone.generators);
    widen(kept.items, gone.items);
    widen(kept.keys, gone.keys);
    for (const auto& [field, type] : gone.fields) widen(kept.fields[field], type);
  }
}

ValueType Families::any_field(const ValueType& object, Field::Of of) {
  ValueType any;
  for (const auto& [field, type] : (*this)[object].fields) {
    if (field.of == of) widen(any, type);
  }
  return any;
}

ValueType Families::item_at(const ValueType& container, std::optional<std::int32_t> index) {
  const Family& family = (*this)[container];
  ValueType item;
  if (container.may_be(type_set(Type::list, Type::tuple, Type::dict, Type::class_)))
    item = family.items;
  if (container.may_be(type_set(Type::text))) widen(item, of_type(Type::text));
  if (container.may_be(type_set(Type::range))) widen(item, of_type(Type::integer));
  if (!container.may_be(type_set(Type::tuple))) return item;
  if (!index || *index < 0) return either(item, any_field(container, Field::Of::tuple));
  const auto field = family.fields.find(field_of(nullptr, static_cast<std::size_t>(*index)));
  return field != family.fields.end() ? either(item, field->second) : item;
}

ValueType Families::items_of(const ValueType& container, Site site) {
  ValueType item = item_at(only(container, ~type_set(Type::dict)), std::nullopt);
  const Family& family = (*this)[container];
  if (container.may_be(kSetTypes | type_set(Type::values))) widen(item, family.items);
  if (container.may_be(type_set(Type::dict, Type::keys))) widen(item, family.keys);
  if (container.may_be(type_set(Type::items)) && container.family != 0) {
    const ValueType pair = made_at(site, type_set(Type::tuple), kPartForPairs);
    join((*this)[pair].fields[field_of(nullptr, 0)], family.keys);
    join((*this)[pair].fields[field_of(nullptr, 1)], family.items);
    widen(item, pair);
  }
  return item;
}

std::vector<Family> Families::finish() {
  families_[0] = {};
  for (Family& family : families_) {
    finish(family.items);
    finish(family.keys);
    for (auto& field : family.fields) finish(field.second);
  }
  return {std::make_move_iterator(families_.begin()), std::make_move_iterator(families_.end())};
}

}  // namespace dicesim::script::types
