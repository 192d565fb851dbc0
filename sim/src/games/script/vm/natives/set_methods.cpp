// The methods that only sets and frozen sets have. Unlike the operators, they take any iterable.

#include "games/script/vm/containers.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script::natives {
namespace {

Value as_set(Heap& heap, Value iterable) {
  return iterable.is_set() ? iterable : set(heap, iterable);
}

// Of 1 and True, CPython keeps the one in an iterable that isn't a set.
Value items_also_in(Heap& heap, Value self, Value iterable) {
  Object& common = heap.make(self.type);
  for_each_item(heap, iterable, Order::any, [&](Value item) {
    if (find_key(heap, *self.object, item)) add_key(heap, common, item);
  });
  return Value::of(common);
}

Value combined_with_each(Heap& heap, Operator op, Value self, std::span<const Value> others) {
  if (others.empty()) return copy_of(heap, self);
  for (const Value other : others) {
    self = op == Operator::bit_and && !other.is_set()
               ? items_also_in(heap, self, other)
               : operate(heap, op, self, as_set(heap, other));
  }
  return self;
}

Value replaced_by(Value self, Value result) {
  changeable(self) = std::move(*result.object);
  return Value::none();
}

}  // namespace

Value add(Heap& heap, Value self, Value item) {
  add_key(heap, changeable(self), item);
  return Value::none();
}

Value discard(Heap& heap, Value self, Value item) {
  Object& table = changeable(self);
  if (const auto found = find_member(heap, table, item)) erase_key_at(heap, table, *found);
  return Value::none();
}

Value difference(Heap& heap, Value self, Value others) {
  return combined_with_each(heap, Operator::subtract, self, rest_of(others));
}

Value intersection(Heap& heap, Value self, Value others) {
  return combined_with_each(heap, Operator::bit_and, self, rest_of(others));
}

Value symmetric_difference(Heap& heap, Value self, Value other) {
  return combined_with_each(heap, Operator::bit_xor, self, {&other, 1});
}

Value union_(Heap& heap, Value self, Value others) {
  return combined_with_each(heap, Operator::bit_or, self, rest_of(others));
}

Value difference_update(Heap& heap, Value self, Value others) {
  return replaced_by(self, difference(heap, self, others));
}

Value intersection_update(Heap& heap, Value self, Value others) {
  return replaced_by(self, intersection(heap, self, others));
}

Value symmetric_difference_update(Heap& heap, Value self, Value other) {
  return replaced_by(self, symmetric_difference(heap, self, other));
}

Value isdisjoint(Heap& heap, Value self, Value other) {
  return Value::boolean(items_also_in(heap, self, other).items().empty());
}

Value issubset(Heap& heap, Value self, Value other) {
  return Value::boolean(compare(heap, Operator::less_equal, self, as_set(heap, other)));
}

Value issuperset(Heap& heap, Value self, Value other) {
  return Value::boolean(compare(heap, Operator::greater_equal, self, as_set(heap, other)));
}

}  // namespace dicesim::script::natives
