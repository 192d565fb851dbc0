#include "games/script/vm/containers.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/numbers.hpp"
#include "games/script/vm/operators.hpp"
#include "games/script/vm/text.hpp"
#include "stats/wide.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// What a step of a loop costs when it isn't over a list or a tuple, in instructions.
constexpr std::uint64_t kStepWork = 4;

std::int64_t narrowed(Wide number) {
  if (number != static_cast<std::int64_t>(number)) pass_64_bits();
  return static_cast<std::int64_t>(number);
}

std::int64_t steps_between(Wide start, Wide stop, Wide step) {
  const Wide distance = step > 0 ? stop - start : start - stop;
  if (distance <= 0) return 0;
  return narrowed(step == 1 || step == -1 ? distance
                                          : (distance - 1) / (step > 0 ? step : -step) + 1);
}

Wide range_item(Value range, std::int64_t index) {
  return range.items()[0].number + Wide{index} * range.items()[2].number;
}

Value item_at(Heap& heap, Value container, std::int64_t index) {
  const auto at = static_cast<std::size_t>(index);
  if (container.is(Type::range)) return Value::integer(narrowed(range_item(container, index)));
  if (container.is(Type::text)) return heap.make(Type::text, {&container.items()[at], 1});
  const Object* dict = dict_of(container);
  if (dict == nullptr) return container.items()[at];
  if (container.is(Type::items)) return heap.make(Type::tuple, {&dict->items[2 * at], 2});
  return dict->items[2 * at + (container.is(Type::values) ? 1 : 0)];
}

std::int64_t checked_index(Value sequence, Value index) {
  const std::int64_t length = length_of(sequence);
  const std::int64_t wanted = whole_number(plain_value(index), "an index");
  if (wanted >= length || wanted < -length) {
    fault(fmt::format("index {} is out of range for {} of {}", wanted, type_in_words(sequence),
                      counted(static_cast<std::uint64_t>(length), "item")));
  }
  return wanted < 0 ? wanted + length : wanted;
}

std::size_t existing_key(Heap& heap, Value dict, Value key) {
  const auto found = find_key(heap, *dict.object, key);
  if (!found) fault(fmt::format("the dict has no key {}", brief_text(key)));
  return *found;
}

struct Slice {
  std::int64_t start = 0, stop = 0, step = 1, count = 0;
  [[nodiscard]] std::size_t place(std::int64_t index) const {
    return static_cast<std::size_t>(start + index * step);
  }
};

Slice resolve_slice(Value slice, std::int64_t length) {
  const std::vector<Value>& parts = slice.items();
  const std::int64_t step =
      parts[2].is(Type::none) ? 1 : whole_number(plain_value(parts[2]), "a step");
  if (step == 0) fault("a slice's step can't be 0");
  const std::int64_t low = step > 0 ? 0 : -1;
  const std::int64_t high = length + low;
  const auto bound = [&](Value given, std::int64_t otherwise) {
    if (given.is(Type::none)) return otherwise;
    const std::int64_t number = whole_number(plain_value(given), "a slice's end");
    return std::clamp(number < 0 ? number + length : number, low, high);
  };
  const std::int64_t start = bound(parts[0], step > 0 ? low : high);
  const std::int64_t stop = bound(parts[1], step > 0 ? high : low);
  return {start, stop, step, steps_between(start, stop, step)};
}

Value get_slice(Heap& heap, Value sequence, const Slice& slice) {
  if (sequence.is(Type::range)) {
    return make_range(heap, narrowed(range_item(sequence, slice.start)),
                      narrowed(range_item(sequence, slice.stop)),
                      narrowed(Wide{slice.step} * sequence.items()[2].number));
  }
  Object& part = heap.make(sequence.type);
  heap.grow(part, static_cast<std::size_t>(slice.count));
  const Value* items = sequence.items().data();
  if (slice.step == 1) {
    part.items.assign(items + slice.start, items + slice.start + slice.count);
    return Value::of(part);
  }
  part.items.resize(static_cast<std::size_t>(slice.count));
  std::int64_t index = 0;
  for (Value& item : part.items) item = items[slice.place(index++)];
  return Value::of(part);
}

void set_slice(Heap& heap, Object& list, const Slice& slice, Value container) {
  const bool is_ready = container.is_list_or_tuple() && container.object != &list;
  const Object& given =
      *(is_ready ? container : gathered(heap, Type::list, container, Order::forward)).object;
  if (slice.step == 1) {
    heap.spend(list.items.size());
    const auto first = list.items.begin() + slice.start;
    list.items.erase(first, first + slice.count);
    heap.grow(list, given.items.size());
    list.items.insert(list.items.begin() + slice.start, given.items.begin(), given.items.end());
    return;
  }
  if (std::ssize(given.items) != slice.count) {
    fault(fmt::format("this slice takes {}, not {}",
                      counted(static_cast<std::uint64_t>(slice.count), "item"),
                      given.items.size()));
  }
  std::int64_t index = 0;
  for (const Value item : given.items) list.items[slice.place(index++)] = item;
}

bool range_contains(Value range, Value item) {
  if (!item.is_numeric()) return false;
  if (item.is(Type::fraction) && item.items()[1].number != 1) return false;
  const auto number = item.is(Type::real) ? exactly_whole(item.as_real())
                                          : (item.is_number() ? item : item.items()[0]).number;
  if (!number) return false;
  const Wide distance = Wide{*number} - range.items()[0].number;
  const std::int64_t step = range.items()[2].number;
  return distance % step == 0 && distance / step >= 0 && distance / step < length_of(range);
}

}  // namespace

const Object* dict_of(Value container) {
  if (container.is_view()) return container.items()[0].object;
  return container.is(Type::dict) ? container.object : nullptr;
}

Value make_range(Heap& heap, std::int64_t start, std::int64_t stop, std::int64_t step) {
  if (step == 0) fault("a range's step can't be 0");
  return heap.make(Type::range,
                   std::array{Value::integer(start), Value::integer(stop), Value::integer(step),
                              Value::integer(steps_between(start, stop, step))});
}

Value copy_of(Heap& heap, Value container) {
  const Value copy = heap.make(container.type, container.items());
  copy.object->slots = container.object->slots;
  return copy;
}

std::int64_t length_of(Value container) {
  if (!container.is_container() && !is_enum(container))
    fault(fmt::format("{} has no items", type_in_words(container)));
  if (container.is(Type::range)) return container.items()[3].number;
  const Object* dict = dict_of(container);
  return dict != nullptr ? std::ssize(dict->items) / 2 : std::ssize(container.items());
}

bool contains(Heap& heap, Value container, Value item) {
  if (is_enum(container)) {
    return std::ranges::any_of(container.items(), [&](Value member) {
      return equal(heap, member, item) || equal(heap, member.items()[1], item);
    });
  }
  item = plain_value(item);
  if (container.is(Type::range)) return range_contains(container, item);
  if (container.is(Type::keys)) container = container.items()[0];
  if (container.is_set()) return find_member(heap, *container.object, item).has_value();
  if (container.is(Type::dict)) return find_key(heap, *container.object, item).has_value();
  if (container.is(Type::text)) {
    if (!item.is(Type::text)) fault(fmt::format("{} can't be in a string", type_in_words(item)));
    heap.spend(container.items().size() * (item.items().size() + 1));
    return item.items().empty() ||
           !std::ranges::search(container.items(), item.items(), {}, &Value::number, &Value::number)
                .empty();
  }
  bool found = false;
  for_each_item(heap, container, Order::forward,
                [&](Value other) { found = found || equal(heap, other, item); });
  return found;
}

Value get_item(Heap& heap, Value container, Value index) {
  if (container.is(Type::dict)) return container.items()[existing_key(heap, container, index) + 1];
  if (!container.is_in(type_set(Type::list, Type::tuple, Type::text, Type::range))) {
    fault(fmt::format("{} can't be indexed{}", type_in_words(container),
                      container.is_container() ? "; put it in sorted() first" : ""));
  }
  if (!index.is(Type::slice)) return item_at(heap, container, checked_index(container, index));
  return get_slice(heap, container, resolve_slice(index, length_of(container)));
}

void set_item(Heap& heap, Value container, Value index, Value item) {
  if (container.is(Type::dict)) {
    const std::size_t at = add_key(heap, changeable(container), index);
    container.items()[at + 1] = item;
  } else if (!container.is(Type::list)) {
    fault(fmt::format("{} has no items that can be set; use a list", type_in_words(container)));
  } else if (index.is(Type::slice)) {
    set_slice(heap, changeable(container), resolve_slice(index, length_of(container)), item);
  } else {
    changeable(container).items[static_cast<std::size_t>(checked_index(container, index))] = item;
  }
}

void delete_item(Heap& heap, Value container, Value index) {
  if (container.is(Type::dict)) {
    erase_key_at(heap, changeable(container), existing_key(heap, container, index));
    return;
  }
  if (!container.is(Type::list)) {
    fault(fmt::format("{} has no items that can be deleted", type_in_words(container)));
  }
  std::vector<Value>& items = changeable(container).items;
  if (!index.is(Type::slice)) {
    const std::int64_t at = checked_index(container, index);
    heap.spend(items.size() - static_cast<std::size_t>(at));
    items.erase(items.begin() + at);
    return;
  }
  heap.spend(items.size());
  const Slice slice = resolve_slice(index, length_of(container));
  for (std::int64_t at = 0; at < slice.count; ++at) items[slice.place(at)] = Value{};
  std::erase_if(items, [](Value item) { return item.is(Type::unbound); });
}

void extend(Heap& heap, Object& sequence, Value container) {
  if (container.is_object() && container.object == &sequence) container = copy_of(heap, container);
  if (container.is_list_or_tuple()) {
    heap.spend(container.items().size());
    return append_items(heap, sequence, container.items());
  }
  for_each_item(heap, container, Order::forward, [&](Value item) { heap.append(sequence, item); });
}

void refuse_set_order() {
  leave_subset("Python doesn't fix the order of a set's items; put the set in sorted() first");
}

Order order_for_arithmetic(Value container, Value start) {
  const auto is_exact = [](Value item) { return item.is_number() || item.is(Type::fraction); };
  const bool is_free =
      container.is_set() && is_exact(start) && std::ranges::all_of(container.items(), is_exact);
  return is_free ? Order::any : Order::forward;
}

Value gathered(Heap& heap, Type type, Value container, Order order) {
  const bool is_sequence = type == Type::list || type == Type::tuple;
  if (container.is_list_or_tuple() && is_sequence) return heap.make(type, container.items());
  Object& all = heap.make(type);
  if (container.is(Type::unbound)) return Value::of(all);
  if (is_sequence) {
    for_each_item(heap, container, order, [&](Value item) { heap.append(all, item); });
  } else {
    add_keys(heap, all, container);
  }
  return Value::of(all);
}

// Over a dict, the upper half of a cursor remembers its size.
std::int64_t open_cursor(Value container, Order order) {
  if (!container.is_container() && !is_enum(container)) {
    fault(fmt::format("{} has no items to go through{}", type_in_words(container),
                      container.is(Type::integer) ? "; to count, write range(n)" : ""));
  }
  if (container.is_set() && order != Order::any) refuse_set_order();
  const std::int64_t index = order == Order::backward ? length_of(container) : 0;
  return dict_of(container) == nullptr ? index : index + (length_of(container) << 32U);
}

bool next_item(Heap& heap, Value container, Order order, std::int64_t& cursor, Value& item) {
  heap.spend(kStepWork);
  std::int64_t index = cursor;
  if (dict_of(container) != nullptr) {
    if (cursor >> 32U != length_of(container)) {
      leave_subset("the dict's keys changed during this loop; loop over list(the_dict)");
    }
    index = items_passed(cursor);
  }
  if (order == Order::backward) --index;
  if (index < 0 || index >= length_of(container)) return false;
  cursor += order == Order::backward ? -1 : 1;
  item = item_at(heap, container, index);
  return true;
}

}  // namespace dicesim::script
