// The built-in functions that make containers, or go through them.

#include "games/script/vm/containers.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/numbers.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script {

Value better_of(Heap& heap, bool greatest, Value best, Value next) {
  if (!natives::given(best)) return next;
  if (best.is_number() && next.is_number()) {
    return (greatest ? next.number > best.number : next.number < best.number) ? next : best;
  }
  return compare(heap, greatest ? Operator::greater : Operator::less, next, best) ? next : best;
}

namespace natives {
namespace {

Value extreme_of(Heap& heap, bool greatest, Value container, Value otherwise) {
  Value best;
  for_each_item(heap, container, Order::any, [&](Value item) {
    // Where the items have no full order, the answer would depend on the set's.
    if (container.is_set() && given(best) && item.is_object()) sorts_before(heap, item, best);
    best = better_of(heap, greatest, best, item);
  });
  return found_or(heap, best, otherwise);
}

bool has_item_that_is(Heap& heap, Value container, bool truth) {
  Value item;
  for (std::int64_t cursor = open_cursor(container, Order::any);
       next_item(heap, container, Order::any, cursor, item);) {
    if (is_true(item) == truth) return true;
  }
  return false;
}

}  // namespace

Value all(Heap& heap, Value iterable) {
  return Value::boolean(!has_item_that_is(heap, iterable, false));
}

Value any(Heap& heap, Value iterable) {
  return Value::boolean(has_item_that_is(heap, iterable, true));
}

Value bool_(Heap& /*heap*/, Value x) { return Value::boolean(is_true(x)); }

Value dict(Heap& heap, Value pairs, Value named) {
  Object& table = heap.make(Type::dict);
  if (given(pairs)) update_dict(heap, table, pairs);
  if (given(named)) update_dict(heap, table, named);
  return Value::of(table);
}

Value dict_from_keys(Heap& heap, Value iterable, Value value) {
  const Value table = Value::of(heap.make(Type::dict));
  for_each_item(heap, iterable, Order::forward,
                [&](Value key) { set_item(heap, table, key, given_or(value, Value::none())); });
  return table;
}

Value frozenset(Heap& heap, Value iterable) {
  return gathered(heap, Type::frozenset, iterable, Order::any);
}

Value len(Heap& /*heap*/, Value container) { return Value::integer(length_of(container)); }

Value list(Heap& heap, Value iterable) {
  return gathered(heap, Type::list, iterable, Order::forward);
}

Value max(Heap& heap, Value iterable, Value otherwise) {
  return extreme_of(heap, true, iterable, otherwise);
}

Value min(Heap& heap, Value iterable, Value otherwise) {
  return extreme_of(heap, false, iterable, otherwise);
}

Value range(Heap& heap, Value start, Value stop, Value step) {
  const auto part = [&](Value value) { return range_part(heap, value, {}).number; };
  if (!given(stop)) return make_range(heap, 0, part(start), 1);
  const std::int64_t first = part(start), end = part(stop);
  return make_range(heap, first, end, given(step) ? part(step) : 1);
}

Value set(Heap& heap, Value iterable) { return gathered(heap, Type::set, iterable, Order::any); }

Value sorted(Heap& heap, Value iterable, Value falling) {
  const Value result = gathered(heap, Type::list, iterable, Order::any);
  sort(heap, result, falling);
  return result;
}

Value sum(Heap& heap, Value iterable, Value start) {
  Value total = given_or(start, Value::integer(0));
  // CPython compensates only if it starts from an int or a float.
  const Operator step = total.is(Type::boolean) ? Operator::add : Operator::add_to_sum;
  for_each_item(heap, iterable, order_for_arithmetic(iterable, total),
                [&](Value item) { total = operate(heap, step, total, item); });
  return finished_sum(total);
}

Value tuple(Heap& heap, Value iterable) {
  return gathered(heap, Type::tuple, iterable, Order::forward);
}

Value found_or(Heap& /*heap*/, Value best, Value otherwise) {
  if (!given(best) && !given(otherwise)) {
    fault("there are no items to take the greatest or least of; add default=0, or test first");
  }
  return given_or(best, otherwise);
}

Value range_part(Heap& /*heap*/, Value part, Value is_step) {
  if (whole_number(part, "an argument of range()") == 0 && given(is_step)) {
    fault("a range's step can't be 0");
  }
  return Value::integer(part.number);
}

Value closed_range(Heap& heap, Value first, Value last) {
  return range(heap, first, operate(heap, Operator::add, last, Value::integer(1)), {});
}

}  // namespace natives
}  // namespace dicesim::script
