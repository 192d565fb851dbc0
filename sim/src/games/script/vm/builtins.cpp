#include "games/script/vm/builtins.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"
#include "games/script/vm/text.hpp"

namespace dicesim::script {
namespace {

// So few numbers are sorted quickest by insertion.
constexpr std::size_t kShortSort = 24;

bool given(Value value) { return !value.is(Type::unbound); }
Value given_or(Value value, Value otherwise) { return given(value) ? value : otherwise; }

void require_method(bool has, Value object, std::string_view name) {
  if (has) return;
  const bool is_python = object.is(Type::text) || (object.is(Type::set) && name == "pop");
  fault(fmt::format("{} has no method {}() in scripts", type_in_words(object), name), is_python);
}

Object& changed(Type type, Value object, std::string_view method) {
  require_method(object.is(type), object, method);
  return changeable(object);
}

bool is_mutable(Value value) {
  return value.is(Type::list) || value.is(Type::dict) || value.is(Type::set);
}

void sort_items(Heap& heap, std::vector<Value>& items, Value reverse) {
  const bool falling = given(reverse) && whole_number(reverse, "reverse=") != 0;
  heap.spend(4 * items.size() * std::bit_width(items.size()));
  if (items.size() > kShortSort || !std::ranges::all_of(items, &Value::is_number)) {
    std::ranges::stable_sort(items, [&](Value a, Value b) {
      return falling ? sorts_before(heap, b, a) : sorts_before(heap, a, b);
    });
    return;
  }
  const std::int64_t flip = falling ? -1 : 0;  // all bits, which reverses the order
  for (std::size_t next = 1; next < items.size(); ++next) {
    for (std::size_t at = next; at > 0 && (items[at].number ^ flip) < (items[at - 1].number ^ flip);
         --at) {
      std::swap(items[at], items[at - 1]);
    }
  }
}

Value gathered(Heap& heap, Type type, Value container, Order order) {
  if (container.is_list_or_tuple() && type != Type::set) return heap.make(type, container.items());
  Object& all = heap.make(type);
  if (!given(container)) return Value::of(all);
  for_each_item(heap, container, order, [&](Value item) {
    if (type == Type::set) {
      add_key(heap, all, item);
    } else {
      heap.append(all, item);
    }
  });
  return Value::of(all);
}

Value found_or(Value best, Value otherwise) {
  if (!given(best) && !given(otherwise)) {
    fault("there are no items to take the greatest or least of; add default=0, or test first");
  }
  return given_or(best, otherwise);
}

Value extreme_of(Heap& heap, bool greatest, Value container, Value otherwise) {
  Value best;
  for_each_item(heap, container, Order::any,
                [&](Value item) { best = better_of(heap, greatest, best, item); });
  return found_or(best, otherwise);
}

Value sum_of(Heap& heap, Value container, Value start) {
  Value total = given_or(start, Value::integer(0));
  for_each_item(heap, container, total.is_number() ? Order::any : Order::forward,
                [&](Value item) { total = operate(heap, Operator::add, total, item); });
  return total;
}

bool has_item_that_is(Heap& heap, Value container, bool truth) {
  Value item;
  for (std::int64_t cursor = open_cursor(heap, container, Order::any);
       next_item(heap, container, Order::any, cursor, item);) {
    if (is_true(item) == truth) return true;
  }
  return false;
}

std::int64_t range_part(Value value, bool is_step) {
  if (whole_number(value, "an argument of range()") == 0 && is_step) {
    fault("a range's step can't be 0");
  }
  return value.number;
}

Value range_of(Heap& heap, Value a, Value b, Value c) {
  if (!given(b)) return make_range(heap, 0, range_part(a, false), 1);
  const std::int64_t start = range_part(a, false);
  const std::int64_t stop = range_part(b, false);
  return make_range(heap, start, stop, given(c) ? range_part(c, true) : 1);
}

Value count_of(Heap& heap, Value sequence, Value wanted) {
  require_method(sequence.is_list_or_tuple() || sequence.is(Type::range), sequence, "count");
  std::int64_t count = 0;
  for_each_item(heap, sequence, Order::forward, [&](Value item) {
    const bool numbers = item.is_number() && wanted.is_number();
    count += (numbers ? item.number == wanted.number : equal(heap, item, wanted)) ? 1 : 0;
  });
  return Value::integer(count);
}

std::int64_t clamped_index(Value sequence, Value index) {
  const std::int64_t length = length_of(sequence);
  const std::int64_t at = whole_number(index, "an index");
  return std::clamp<std::int64_t>(at < 0 ? at + length : at, 0, length);
}

Value index_of(Heap& heap, Value sequence, Value wanted, Value start) {
  require_method(sequence.is_list_or_tuple() || (sequence.is(Type::range) && !given(start)),
                 sequence, "index");
  Value item;
  for (std::int64_t cursor = given(start) ? clamped_index(sequence, start) : 0;
       next_item(heap, sequence, Order::forward, cursor, item);) {
    if (equal(heap, item, wanted)) return Value::integer(cursor - 1);
  }
  fault(fmt::format("{} is not in {}", brief_text(wanted), brief_text(sequence)));
}

void insert_item(Heap& heap, Value list, Value index, Value item) {
  Object& object = changed(Type::list, list, "insert");
  const std::int64_t at = clamped_index(list, index);
  heap.grow(object, 1);
  heap.spend(object.items.size() - static_cast<std::size_t>(at));
  object.items.insert(object.items.begin() + at, item);
}

Value pop_item(Heap& heap, Value container, Value index, Value otherwise) {
  if (container.is(Type::dict) && given(index)) {
    if (given(otherwise) && !contains(heap, container, index)) return otherwise;
  } else {
    require_method(container.is(Type::list), container, "pop");
    if (given(otherwise)) fault("a list's pop() takes at most one argument");
    if (container.items().empty()) fault("there is nothing to pop from an empty list");
    index = given_or(index, Value::integer(-1));
  }
  const Value item = get_item(heap, container, index);
  delete_item(heap, container, index);
  return item;
}

void discard_item(Heap& heap, Value set, Value item, bool must_be_there) {
  Object& object = changed(Type::set, set, must_be_there ? "remove" : "discard");
  if (contains(heap, set, item)) {
    erase_key_at(heap, object, *find_key(heap, object, item));
  } else if (must_be_there) {
    fault(fmt::format("{} is not in the set; discard() doesn't mind that", brief_text(item)));
  }
}

// The methods that change their object and give None.
void change(Heap& heap, Builtin method, Value a, Value b, Value c) {
  switch (method) {
    case Builtin::add: add_key(heap, changed(Type::set, a, "add"), b); break;
    case Builtin::append: heap.append(changed(Type::list, a, "append"), b); break;
    case Builtin::discard: discard_item(heap, a, b, false); break;
    case Builtin::extend: extend(heap, changed(Type::list, a, "extend"), b); break;
    case Builtin::insert: insert_item(heap, a, b, c); break;
    case Builtin::sort: sort_items(heap, changed(Type::list, a, "sort").items, b); break;
    case Builtin::reverse:
      std::ranges::reverse(changed(Type::list, a, "reverse").items);
      heap.spend(a.items().size());
      break;
    case Builtin::remove:
      if (a.is(Type::list)) {
        delete_item(heap, a, index_of(heap, a, b, {}));
      } else {
        discard_item(heap, a, b, true);
      }
      break;
    default:
      require_method(is_mutable(a), a, "clear");
      changeable(a).items.clear();
      heap.note_lost_key(*a.object);
      index_keys(heap, *a.object);
  }
}

Value view_of(Heap& heap, Type view, Value dict, std::string_view method) {
  require_method(dict.is(Type::dict), dict, method);
  return heap.make(view, {&dict, 1});
}

Value looked_up(Heap& heap, Value dict, Value key, Value otherwise) {
  require_method(dict.is(Type::dict), dict, "get");
  const auto found = find_key(heap, *dict.object, key);
  return found ? dict.items()[*found + 1] : given_or(otherwise, Value::none());
}

Value checked_dice(Value count, Value sides) {
  if (whole_number(count, "the number of dice") < 0) {
    fault(fmt::format("{} dice can't be rolled", count.number));
  }
  if (whole_number(sides, "a die's sides") < 1) {
    fault(fmt::format("a die can't have {} sides", sides.number));
  }
  return Value::integer(count.number);
}

Value counted_options(Heap& heap, Value options) {
  if (options.is(Type::text)) heap.require_printing();
  if (length_of(options) == 0) fault(brief_text(options) + " has nothing to choose from");
  return Value::integer(length_of(options));
}

std::string joined_text(Heap& heap, Value separator, Value pieces) {
  require_method(separator.is(Type::text), separator, "join");
  std::string text;
  std::size_t count = 0;
  for_each_item(heap, pieces, Order::forward, [&](Value piece) {
    if (!piece.is(Type::text)) fault("join() takes only strings; write str(x) for x in ...");
    if (text.size() > 4 * kMaxItems) pass_limit("this text has more than 1,000,000 characters");
    text += (count++ > 0 ? plain_text(separator) : "") + plain_text(piece);
  });
  return text;
}

Value text_value(Heap& heap, const std::string& text) {
  return heap.make(Type::text, characters_of(text));
}

Value negated(Heap& heap, Value value) {
  return operate(heap, Operator::subtract, Value::integer(0),
                 Value::integer(whole_number(value, "what follows a minus sign")));
}

}  // namespace

Value better_of(Heap& heap, bool greatest, Value best, Value next) {
  if (!given(best)) return next;
  if (best.is_number() && next.is_number()) {
    return (greatest ? next.number > best.number : next.number < best.number) ? next : best;
  }
  return compare(heap, greatest ? Operator::greater : Operator::less, next, best) ? next : best;
}

Value call_builtin(Heap& heap, Builtin builtin, Value a, Value b, Value c) {
  switch (builtin) {
    case Builtin::abs:
      return whole_number(a, "abs()'s argument") < 0 ? negated(heap, a) : Value::integer(a.number);
    case Builtin::all: return Value::boolean(!has_item_that_is(heap, a, false));
    case Builtin::any: return Value::boolean(has_item_that_is(heap, a, true));
    case Builtin::bool_: return Value::boolean(is_true(a));
    case Builtin::divmod:
      return heap.make(Type::tuple, std::array{operate(heap, Operator::floor_divide, a, b),
                                               operate(heap, Operator::modulo, a, b)});
    case Builtin::int_:
      if (a.is(Type::text)) leave_subset("int() can't read a string in scripts");
      return Value::integer(given(a) ? whole_number(a, "int()'s argument") : 0);
    case Builtin::len: return Value::integer(length_of(a));
    case Builtin::list: return gathered(heap, Type::list, a, Order::forward);
    case Builtin::max: return extreme_of(heap, true, a, b);
    case Builtin::min: return extreme_of(heap, false, a, b);
    case Builtin::range: return range_of(heap, a, b, c);
    case Builtin::set: return gathered(heap, Type::set, a, Order::any);
    case Builtin::sorted:
      a = gathered(heap, Type::list, a, Order::any);
      sort_items(heap, a.items(), b);
      return a;
    case Builtin::sum: return sum_of(heap, a, b);
    case Builtin::tuple: return gathered(heap, Type::tuple, a, Order::forward);
    case Builtin::copy: require_method(is_mutable(a), a, "copy"); return copy_of(heap, a);
    case Builtin::count: return count_of(heap, a, b);
    case Builtin::get: return looked_up(heap, a, b, c);
    case Builtin::index: return index_of(heap, a, b, c);
    case Builtin::items: return view_of(heap, Type::items, a, "items");
    case Builtin::keys: return view_of(heap, Type::keys, a, "keys");
    case Builtin::values: return view_of(heap, Type::values, a, "values");
    case Builtin::pop: return pop_item(heap, a, b, c);
    case Builtin::negate: return negated(heap, a);
    case Builtin::plus: return Value::integer(whole_number(a, "what follows a plus sign"));
    case Builtin::invert: return Value::integer(~whole_number(a, "what follows ~"));
    case Builtin::found_or: return found_or(a, b);
    case Builtin::range_part: return Value::integer(range_part(a, given(b)));
    case Builtin::check_dice: return checked_dice(a, b);
    case Builtin::count_options: return counted_options(heap, a);
    case Builtin::closed_range:
      return range_of(heap, a, operate(heap, Operator::add, b, Value::integer(1)), {});
    case Builtin::str: return text_value(heap, given(a) ? plain_text(a) : "");
    case Builtin::repr: return text_value(heap, literal_text(a));
    case Builtin::format: return text_value(heap, formatted_text(a, plain_text(b)));
    case Builtin::check_format:
      if (!given(c) || !a.is_number()) check_format(a, plain_text(b));
      return Value::none();
    case Builtin::join: return text_value(heap, joined_text(heap, a, b));
    default: change(heap, builtin, a, b, c); return Value::none();
  }
}

}  // namespace dicesim::script
