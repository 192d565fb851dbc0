#include "games/script/vm/attributes.hpp"

#include <fmt/format.h>

#include <array>

#include "util/text.hpp"

namespace dicesim::script {
namespace {

using AttributeKind = Attribute::Kind;

// Past this depth, as in a list that holds itself, the library is left to find out.
constexpr int kDeepestSearch = 50;

bool needs_method(Heap& heap, Value value, std::size_t jobs, int depth) {
  if (!value.is_object() || value.is(Type::text) || value.is(Type::function) ||
      value.is(Type::generator) || value.is(Type::class_)) {
    return false;
  }
  if (const Class* kind = class_of(value)) {
    if ((kind->jobs(Class::Way::method) & jobs) != 0) return true;
    const bool is_by_fields = (kind->jobs(Class::Way::fields) & jobs) != 0 ||
                              value.is(Type::tuple) || (kind->is_enum && jobs == Class::kText);
    if (!is_by_fields) return false;
  }
  if (depth == kDeepestSearch) return true;
  heap.spend(value.items().size());
  return std::ranges::any_of(value.items(),
                             [&](Value item) { return needs_method(heap, item, jobs, depth + 1); });
}

const Class* owner_of_attributes(Value value) {
  return value.is_object() ? value.object->of_class : nullptr;
}

// Of a member of an Enum that has them already.
bool is_name_or_value(Value object, std::size_t attribute) {
  const std::uint16_t slot = (*class_of(object))[attribute].slot;
  return is_enum_member(object) && slot < 2 && !object.items()[slot].is(Type::unbound);
}

// Unbound if it has no such attribute.
Value part_of_ratio(Value number, std::string_view name) {
  const bool is_top = name == "numerator";
  if (!is_part_of_ratio(name)) return {};
  if (number.is(Type::fraction)) return number.items()[is_top ? 0 : 1];
  return number.is_number() ? Value::integer(is_top ? number.number : 1) : Value{};
}

std::string owner_in_words(Value value) {
  const Class* owner = owner_of_attributes(value);
  if (owner == nullptr) return std::string(type_in_words(value));
  return (value.is(Type::class_) ? "the class " : "this ") + printable(owner->name);
}

}  // namespace

std::string Attributes::name_of(std::size_t attribute) const {
  return in_quotes(classes_.attributes[attribute]);
}

Attributes::Found Attributes::find(Value object, std::size_t attribute) const {
  const Class* owner = owner_of_attributes(object);
  if (owner == nullptr) return {part_of_ratio(object, classes_.attributes[attribute])};
  const Attribute& found = (*owner)[attribute];
  const bool is_class = object.is(Type::class_);
  if (!is_class && found.slot != Attribute::kNoSlot) {
    const Value held = object.items()[found.slot];
    if (!held.is(Type::unbound)) return {held};
  }
  switch (found.kind) {
    case AttributeKind::variable:
      // Python binds one that was written in Python, and no other.
      if (!is_class && globals_[found.global].is(Type::function)) {
        leave_subset(
            fmt::format("the class attribute {} holds a function; write it as a method, "
                        "or read it through the class",
                        name_of(attribute)));
      }
      return {globals_[found.global]};
    case AttributeKind::constant: return {found.value};
    case AttributeKind::method: return {found.value, is_class ? Value{} : object};
    case AttributeKind::class_method: return {found.value, owner->object};
    case AttributeKind::property:
      leave_subset(
          fmt::format("the property {} can be read only from an instance", name_of(attribute)));
    default: return {};
  }
}

Attributes::Found Attributes::require(Value object, std::size_t attribute) const {
  const Found found = find(object, attribute);
  if (!found.value.is(Type::unbound)) return found;
  // Python's own types have attributes that scripts lack.
  const Class* owner = owner_of_attributes(object);
  const bool may_be_python = classes_.attributes[attribute].starts_with('_') ||
                             (owner == nullptr && !object.is(Type::none));
  fault(fmt::format("{} has no attribute {}{}", owner_in_words(object), name_of(attribute),
                    may_be_python ? " in scripts" : ""),
        may_be_python);
}

Value Attributes::get(Value object, std::size_t attribute) const {
  const auto [value, self] = require(object, attribute);
  if (self.is(Type::unbound)) return value;
  return heap_.make(Type::function, std::array{value.items()[0], self});
}

void Attributes::set(Value object, std::size_t attribute, Value value, bool even_if_frozen) const {
  const Class* owner = class_of(object);
  if (owner == nullptr || (*owner)[attribute].slot == Attribute::kNoSlot ||
      owner->type == Type::tuple || (owner->is_frozen && !even_if_frozen) ||
      is_name_or_value(object, attribute)) {
    fault(fmt::format("the attribute {} of {} can't be set", name_of(attribute),
                      owner_in_words(object)),
          object.is(Type::function) || object.is(Type::tuple));
  }
  changeable(object).items[(*owner)[attribute].slot] = value;
}

std::size_t Attributes::global_of(const Class& owner, std::size_t attribute) const {
  const Attribute& found = owner[attribute];
  const bool is_inherited = owner.base != nullptr &&
                            (*owner.base)[attribute].kind == AttributeKind::variable &&
                            (*owner.base)[attribute].global == found.global;
  if (found.kind != AttributeKind::variable || is_inherited || owner.is_enum) {
    leave_subset(fmt::format("{} must first be given a value in the body of the class {}",
                             name_of(attribute), printable(owner.name)));
  }
  return found.global;
}

bool Attributes::passes(Test test, Value value, std::size_t n) const {
  const Class* kind = class_of(value);
  switch (test) {
    case Test::type: return (n >> static_cast<unsigned>(value.type) & 1U) != 0;

    case Test::needs_method: return needs_method(heap_, value, n, 0);
    case Test::instance_of: return kind != nullptr && kind->is_a(classes_.all[n]);
    default: break;
  }
  const Class* owner = owner_of_attributes(value);
  if (owner == nullptr) return false;
  const Attribute& found = (*owner)[n];
  if (found.kind != AttributeKind::none) {
    // A class has its instances' special methods and properties only as functions.
    const std::string& name = classes_.attributes[n];
    return kind != nullptr || found.kind != AttributeKind::method ||
           (!name.ends_with("__") && name.find('.') == std::string::npos);
  }
  return kind != nullptr && found.slot != Attribute::kNoSlot &&
         !value.items()[found.slot].is(Type::unbound);
}

Value construct(Heap& heap, const Class& kind, std::span<const Value> slots) {
  const Value made = heap.make(kind.type, slots);
  made.object->of_class = &kind;
  heap.grow(*made.object, kind.slots.size() - slots.size());
  made.items().resize(kind.slots.size());
  return made;
}

}  // namespace dicesim::script
