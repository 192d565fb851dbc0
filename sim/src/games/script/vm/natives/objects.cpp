// What the library needs in order to see into instances, and to copy values.

#include <fmt/format.h>

#include <unordered_map>

#include "games/script/vm/attributes.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"

namespace dicesim::script::natives {
namespace {

// Whether a copy of it is another object, as it is for a tuple only if that holds such a thing.
bool is_copied(Value value) {
  if (value.is(Type::generator) || value.is_view()) {
    fault(fmt::format("{} can't be copied", type_in_words(value)), true);
  }
  return value.is_in(type_set(Type::list, Type::dict, Type::set, Type::instance)) &&
         !is_enum_member(value);
}

void refuse_markers(Value value) {
  if (value.is(Type::instance) && value.object->frozen &&
      std::ranges::any_of(value.items(), is_scratch_marker)) {
    leave_subset(
        "a top-level object whose attributes the game sets can't be copied, compared or shown as a "
        "whole; make it inside the function");
  }
}

Value duplicate(Heap& heap, Value value) {
  refuse_markers(value);
  const Value copy = copy_of(heap, value);
  copy.object->of_class = value.object->of_class;
  return copy;
}

const Class& class_for_attributes(Value instance) {
  if (class_of(instance) == nullptr) {
    leave_subset(
        fmt::format("the attributes of {} can't be listed in scripts", type_in_words(instance)));
  }
  refuse_markers(instance);
  return *class_of(instance);
}

}  // namespace

Value same(Heap& /*heap*/, Value a, Value b) {
  return Value::boolean(a.is_object() && b.is_object() && a.object == b.object);
}

Value is_frozen(Heap& /*heap*/, Value value) { return Value::boolean(value.object->frozen); }

Value is_subclass(Heap& /*heap*/, Value kind, Value base) {
  return Value::boolean(kind.is(Type::class_) && base.is(Type::class_) &&
                        kind.object->of_class->is_a(*base.object->of_class));
}

Value blank(Heap& heap, Value kind) { return construct(heap, *kind.object->of_class, {}); }

Value slots(Heap& heap, Value instance) {
  const Class& kind = class_for_attributes(instance);
  const Value all = Value::of(heap.make(Type::dict));
  for (std::size_t at = 0; at < kind.slots.size(); ++at) {
    if (given(instance.items()[at]))
      set_item(heap, all, make_text(heap, kind.slots[at]), instance.items()[at]);
  }
  return all;
}

Value set_slot(Heap& heap, Value instance, Value name, Value value) {
  const Class& kind = class_for_attributes(instance);
  const auto slot = std::ranges::find(kind.slots, plain_text(name));
  heap.spend(kind.slots.size());
  if (slot == kind.slots.end() || !name.is(Type::text) || kind.is_frozen ||
      kind.type == Type::tuple || kind.hash == Class::Way::fields) {
    leave_subset(fmt::format("setattr() can't set {} of a {} in scripts", brief_text(name),
                             printable(kind.name)));
  }
  changeable(instance).items[static_cast<std::size_t>(slot - kind.slots.begin())] = value;
  return Value::none();
}

// Only the top level does this. A global holds each member too, and so keeps it from the collector.
Value add_member(Heap& /*heap*/, Value kind, Value member) {
  kind.items().push_back(member);
  return Value::none();
}

Value add_keywords(Heap& heap, Value named, Value more) {
  if (!more.is(Type::dict)) fault("what follows ** must be a dict");
  for (std::size_t at = 0; at < more.items().size(); at += 2) {
    if (contains(heap, named, more.items()[at])) {
      fault(fmt::format("the argument {} is given twice", brief_text(more.items()[at])));
    }
    set_item(heap, named, more.items()[at], more.items()[at + 1]);
  }
  return Value::none();
}

Value shallow_copy(Heap& heap, Value value) {
  return is_copied(value) ? duplicate(heap, value) : value;
}

// It works from a list, since values may nest to any depth.
Value deep_copy(Heap& heap, Value value) {
  std::unordered_map<const Object*, Value> copies;
  std::vector<Object*> made;
  const auto copy = [&](Value original) {
    const auto is_instance = [](Value item) { return item.is(Type::instance); };
    if (original.is(Type::function) && std::ranges::any_of(original.items(), is_instance)) {
      leave_subset("a method or a closure that is kept in a value can't be copied in scripts");
    }
    if (!is_copied(original) && !original.is(Type::tuple) && !original.is(Type::frozenset))
      return original;
    const auto [entry, is_new] = copies.try_emplace(original.object);
    if (is_new) made.push_back((entry->second = duplicate(heap, original)).object);
    return entry->second;
  };
  const Value whole = copy(value);
  std::size_t done = 0;
  while (done < made.size()) {  // it grows meanwhile
    for (Value& item : made[done++]->items) item = copy(item);
  }
  return whole;  // a copy has the hash of its original, so the tables hold
}

Value unordered(Heap& heap, Value container) {
  return gathered(heap, Type::list, container, Order::any);
}

}  // namespace dicesim::script::natives
