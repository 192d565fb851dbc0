// The methods of lists, tuples and dicts, and those whose names other types share.

#include <fmt/format.h>

#include <array>
#include <bit>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/operators.hpp"
#include "games/script/vm/text.hpp"

namespace dicesim::script::natives {
namespace {

// So few numbers are sorted quickest by insertion.
constexpr std::size_t kShortSort = 24;

// Gives whether the sort is to be a falling one.
bool begin_sort(Heap& heap, std::size_t count, Value falling) {
  heap.spend(4 * count * std::bit_width(count));
  return given(falling) && whole_number(falling, "reverse=") != 0;
}

// Says whether the ranks are such. They may be the row itself.
bool sort_by_few_numbers(std::span<Value> row, std::span<const Value> ranks, bool falling) {
  if (row.size() > kShortSort || !std::ranges::all_of(ranks, &Value::is_number)) return false;
  std::array<std::int64_t, kShortSort> sorted{};
  for (std::size_t next = 0; next < row.size(); ++next) {
    const std::int64_t rank = falling ? ~ranks[next].number : ranks[next].number;
    const Value item = row[next];
    std::size_t at = next;
    for (; at > 0 && rank < sorted[at - 1]; --at) {
      sorted[at] = sorted[at - 1];
      row[at] = row[at - 1];
    }
    sorted[at] = rank;
    row[at] = item;
  }
  return true;
}

std::int64_t clamped_index(Value sequence, Value place) {
  const std::int64_t length = length_of(sequence);
  const std::int64_t at = whole_number(place, "an index");
  return std::clamp<std::int64_t>(at < 0 ? at + length : at, 0, length);
}

Value pop_from_set(Heap& heap, Value container) {
  if (container.items().empty()) fault("there is nothing to pop from an empty set");
  if (container.items().size() > 1) refuse_set_order();
  const Value item = container.items()[0];
  clear(heap, container);
  return item;
}

}  // namespace

Value append(Heap& heap, Value self, Value item) {
  heap.append(changeable(self), item);
  return Value::none();
}

Value clear(Heap& heap, Value self) {
  changeable(self).items.clear();
  heap.note_lost_key(*self.object);
  index_keys(heap, *self.object);
  return Value::none();
}

Value copy(Heap& heap, Value self) { return copy_of(heap, self); }

Value count(Heap& heap, Value self, Value wanted, Value bounds) {
  if (self.is(Type::text)) return count_in_text(heap, self, wanted, bounds);
  if (given(bounds)) fault("count() takes 1 argument here");
  std::int64_t found = 0;
  for_each_item(heap, self, Order::forward, [&](Value item) {
    const bool numbers = item.is_number() && wanted.is_number();
    found += (numbers ? item.number == wanted.number : equal(heap, item, wanted)) ? 1 : 0;
  });
  return Value::integer(found);
}

Value extend(Heap& heap, Value self, Value iterable) {
  script::extend(heap, changeable(self), iterable);
  return Value::none();
}

Value index(Heap& heap, Value self, Value wanted, Value bounds) {
  if (self.is(Type::text)) return index_in_text(heap, self, wanted, bounds);
  const std::span<const Value> ends = rest_of(bounds);
  if (ends.size() > (self.is(Type::range) ? 0 : 2)) fault("index() has too many arguments");
  const std::int64_t stop = ends.size() > 1 ? clamped_index(self, ends[1]) : length_of(self);
  Value item;
  for (std::int64_t cursor = ends.empty() ? 0 : clamped_index(self, ends[0]);
       cursor < stop && next_item(heap, self, Order::forward, cursor, item);) {
    if (equal(heap, item, wanted)) return Value::integer(cursor - 1);
  }
  fault(fmt::format("{} is not in {}", brief_text(wanted), brief_text(self)));
}

Value insert(Heap& heap, Value self, Value place, Value item) {
  Object& object = changeable(self);
  const std::int64_t at = clamped_index(self, place);
  heap.grow(object, 1);
  heap.spend(object.items.size() - static_cast<std::size_t>(at));
  object.items.insert(object.items.begin() + at, item);
  return Value::none();
}

Value pop(Heap& heap, Value self, Value key, Value otherwise) {
  if (self.is(Type::dict)) {
    if (!given(key)) fault("a dict's pop() needs a key");
    if (given(otherwise) && !contains(heap, self, key)) return otherwise;
  } else if (self.is(Type::set)) {
    if (given(key)) fault("a set's pop() takes no argument");
    return pop_from_set(heap, self);
  } else {
    if (given(otherwise)) fault("a list's pop() takes at most one argument");
    if (self.items().empty()) fault("there is nothing to pop from an empty list");
    key = Value::integer(given(key) ? whole_number(key, "an index") : -1);
  }
  const Value item = get_item(heap, self, key);
  delete_item(heap, self, key);
  return item;
}

Value remove(Heap& heap, Value self, Value item) {
  if (self.is(Type::list)) {
    delete_item(heap, self, index(heap, self, item, {}));
    return Value::none();
  }
  if (!contains(heap, self, item)) {
    fault(fmt::format("{} is not in the set; discard() doesn't mind that", brief_text(item)));
  }
  return discard(heap, self, item);
}

Value reverse(Heap& heap, Value self) {
  std::ranges::reverse(changeable(self).items);
  heap.spend(self.items().size());
  return Value::none();
}

Value sort(Heap& heap, Value self, Value reversed) {
  std::vector<Value>& row = changeable(self).items;
  const bool falling = begin_sort(heap, row.size(), reversed);
  if (sort_by_few_numbers(row, row, falling)) return Value::none();
  std::ranges::stable_sort(row, [&](Value a, Value b) {
    return falling ? sorts_before(heap, b, a) : sorts_before(heap, a, b);
  });
  return Value::none();
}

// For key=. `ranks` is a list with the key of each item.
Value sort_by(Heap& heap, Value self, Value ranks, Value reversed) {
  std::vector<Value>& row = changeable(self).items;
  if (length_of(ranks) != std::ssize(row)) fault("the list changed while it was sorted");
  const bool falling = begin_sort(heap, row.size(), reversed);
  if (sort_by_few_numbers(row, ranks.items(), falling)) return Value::none();
  std::vector<std::pair<Value, Value>> ranked;
  for (const Value item : row) ranked.emplace_back(ranks.items()[ranked.size()], item);
  std::ranges::stable_sort(ranked, [&](const auto& a, const auto& b) {
    return falling ? sorts_before(heap, b.first, a.first) : sorts_before(heap, a.first, b.first);
  });
  std::ranges::transform(ranked, row.begin(), [](const auto& pair) { return pair.second; });
  return Value::none();
}

Value get(Heap& heap, Value self, Value key, Value otherwise) {
  const auto found = find_key(heap, *self.object, key);
  return found ? self.items()[*found + 1] : given_or(otherwise, Value::none());
}

Value items(Heap& heap, Value self) { return heap.make(Type::items, {&self, 1}); }
Value keys(Heap& heap, Value self) { return heap.make(Type::keys, {&self, 1}); }
Value values(Heap& heap, Value self) { return heap.make(Type::values, {&self, 1}); }

Value popitem(Heap& heap, Value self) {
  Object& table = changeable(self);
  if (table.items.empty()) fault("there is nothing to pop from an empty dict");
  const Value pair = heap.make(Type::tuple, std::span(table.items).last(2));
  erase_key_at(heap, table, table.items.size() - 2);
  return pair;
}

Value setdefault(Heap& heap, Value self, Value key, Value otherwise) {
  if (!contains(heap, self, key)) set_item(heap, self, key, given_or(otherwise, Value::none()));
  return get_item(heap, self, key);
}

Value update(Heap& heap, Value self, Value others, Value named) {
  Object& table = changeable(self);
  if (self.is(Type::set)) {
    if (given(named)) fault("a set's update() takes no names");
    for (const Value other : rest_of(others)) add_keys(heap, table, other);
    return Value::none();
  }
  if (rest_of(others).size() > 1) fault("a dict's update() takes at most one argument");
  if (given(others)) update_dict(heap, table, others.items()[0]);
  if (given(named)) update_dict(heap, table, named);
  return Value::none();
}

}  // namespace dicesim::script::natives
