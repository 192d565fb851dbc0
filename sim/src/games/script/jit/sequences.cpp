// The built-in functions and methods of lists and tuples, as vm/natives/ defines them.

#include "games/script/jit/runtime.hpp"
#include "games/script/jit/translator.hpp"

namespace dicesim::script::jit {
namespace {

// The most that the interpreter counts for an item that it looks at, sorts or shuffles.
constexpr std::int64_t kFuelOfItem = 6, kFuelOfSortedItem = 96, kFuelOfShuffledItem = 200;
constexpr std::int64_t kLongestShuffledInLine = 10'000;

constexpr std::size_t kLongestSortedInLine = 6, kShortestCheckedForOrder = 4;
constexpr std::size_t kMostItemsScanned = 8;

bool can_sort(const ValueType& items, const Operand& reverse) {
  return items.types == kIntegers && (is_left_out(reverse) || reverse.type.is_within(kWholeTypes));
}

}  // namespace

void Translator::for_each_item(const Items& items,
                               const std::function<void(const Operand&, const Term&)>& body) {
  out_.note({.work = items.known_size.value_or(kLongWork)});
  out_.spend(out_.op("mul", items.size, kFuelOfItem));
  out_.count(0, items.size, 1, [&](const Term& at) { body(items.at(at), at); });
}

Term Translator::total_of(const Items& items, const std::function<Term(const Operand&)>& term) {
  const Term total = out_.variable(0);
  for_each_item(items, [&](const Operand& item, const Term&) {
    const Term more = term(item);
    out_.set(total, checked("add", out_.get(kWord, total), more));
  });
  return out_.get(kWord, total);
}

// A few items are all looked at, which is quicker than guessing where the search will end.
Term Translator::index_of(const Operand& sequence, const Operand& wanted) {
  const Items items = items_of(sequence);
  const Term found = out_.variable(-1),
             is_long = out_.compare("ugt", items.size, kMostItemsScanned);
  const Label done = out_.new_label();
  for_each_item(items, [&](const Operand& item, const Term& at) {
    const Term is_it = equality(item, wanted), place = out_.select(is_it, at, -1);
    out_.set(found, out_.intrinsic(kWord, "umin.i64", {out_.get(kWord, found), place}));
    out_.when(out_.both(is_long, is_it), [&] { out_.jump(done); });
  });
  out_.place(done);
  return out_.get(kWord, found);
}

void Translator::insert(const Operand& list, const Operand& index, const Operand& item) {
  out_.require_changeable(list);
  const Term size = out_.count_items(list), at = clamped_index(index.bits, size, 0, size);
  const Term after = out_.op("sub", size, at);
  out_.grow(list, 1);
  const Term place = out_.item_address(out_.first_item(list), at);
  out_.note({.work = kLongWork});
  out_.spend(after);
  out_.move_bytes(out_.item_address(place, 1), place, out_.op("mul", after, sizeof(Value)),
                  out_.memory_of_items(list));
  out_.store_value(item, place, out_.memory_of_items(list));
  give(GameWriter::of(Type::none, 0));
}

void Translator::remove_at(const Operand& list, const Term& index) {
  out_.require_changeable(list);
  const Term last = out_.op("sub", out_.count_items(list), 1), after = out_.op("sub", last, index);
  out_.note({.work = kLongWork});
  out_.spend(after);
  out_.close_gap(list, index, after);
  out_.shrink(list, last);
}

// Insertion, without a branch. A list that a game keeps sorting is often in order already.
void Translator::sort_in_line(const Operand& list, std::size_t length, const Operand& reverse) {
  const Term falls = out_.compare("ne", reverse.bits, 0);
  const auto address = [&](std::size_t rank) {
    return out_.item_address(out_.first_item(list), out_.select(falls, length - 1 - rank, rank));
  };
  std::vector<Term> row;
  Term is_out_of_order = Term::truth(length < kShortestCheckedForOrder);
  for (std::size_t at = 0; at < length; ++at) {
    row.push_back(out_.load(kWord, address(at), out_.memory_of_items(list)));
    if (at > 0)
      is_out_of_order = out_.either(is_out_of_order, out_.compare("sgt", row[at - 1], row[at]));
  }
  const auto put_in_order = [&] {
    for (std::size_t next = 1; next < length; ++next) {
      for (std::size_t at = 0; at < next; ++at) {
        const Term lesser = out_.intrinsic(kWord, "smin.i64", {row[at], row[next]});
        row[next] = out_.intrinsic(kWord, "smax.i64", {row[at], row[next]});
        row[at] = lesser;
      }
    }
    for (std::size_t at = 0; at < length; ++at)
      out_.store(row[at], address(at), out_.memory_of_items(list));
  };
  out_.when(is_out_of_order, put_in_order, Odds::unpredictable);
}

void Translator::sort(const Operand& list, const Operand& reverse) {
  const Term size = out_.count_items(list);
  out_.spend(out_.op("mul", size, kFuelOfSortedItem));
  const std::size_t fixed = out_.family_of(list).length.value_or(kLongestSortedInLine + 1);
  if (fixed <= kLongestSortedInLine) return sort_in_line(list, fixed, reverse);
  out_.note({.work = kLongWork});
  out_.call(sort_whole_numbers, out_.memory_of_items(list), out_.first_item(list), size,
            reverse.bits);
}

// The library's dice and swaps, without the copies that it makes for the solver's sake. Those, and
// its two calls, count towards the interpreter's limits.
void Translator::shuffle(const Operand& list) {
  const Term size = out_.count_items(list);
  const Term is_shallow = out_.compare("ult", {kWord, "%depth"}, kMaxCallDepth - 2);
  out_.when(out_.both(is_shallow, out_.compare("ule", size, kLongestShuffledInLine)), [&] {
    out_.require_changeable(list);
    out_.note({.work = kLongWork});
    out_.spend(out_.op("mul", out_.op("add", size, 1), kFuelOfShuffledItem));
    const Term first = out_.first_item(list);
    const Memory memory = out_.memory_of_items(list);
    const ValueType type = typed_.item_type(list.type);
    out_.count(0, size, 1, [&](const Term& done) {
      const Term left = out_.op("sub", size, done);
      const Term drawn = out_.item_address(first, out_.op("sub", out_.roll(left, std::nullopt), 1));
      const Term last = out_.item_address(first, out_.op("sub", left, 1));
      const Operand one = out_.load_value(drawn, type, memory),
                    other = out_.load_value(last, type, memory);
      out_.replace_item(list, drawn, other);
      out_.replace_item(list, last, one);
    });
    give(GameWriter::of(Type::none, 0));
  });
}

void Translator::list_builtin(Builtin id, const Operand& list, const Operand& c) {
  const Operand none = GameWriter::of(Type::none, 0);
  switch (id) {
    case Builtin::append:
      out_.require_changeable(list);
      out_.append_if(stretch_ ? stretch_->predicate : Term::truth(true), list, c);
      return give(none);
    case Builtin::extend:
      return if_type(c, kListsAndTuples, [&](const Operand& more) {
        out_.require_changeable(list);
        out_.append_all(list, more);
        give(none);
      });
    case Builtin::clear:
      out_.require_changeable(list);
      out_.shrink(list, 0);
      return give(none);
    case Builtin::reverse:
      out_.require_changeable(list);
      out_.note({.work = kLongWork});
      out_.spend(out_.count_items(list));
      out_.call(reverse_items, out_.memory_of_items(list), out_.first_item(list),
                out_.count_items(list));
      return give(none);
    case Builtin::copy: return give(gathered(Type::list, items_of(list)));
    case Builtin::pop: {
      if (!is_left_out(c) && !c.type.is_within(kWholeTypes)) return;
      const Term size = out_.count_items(list);
      if (is_left_out(c)) out_.require(out_.compare("ne", size, 0));
      const Term index = is_left_out(c) ? out_.op("sub", size, 1) : checked_index(c, size);
      const Operand item = out_.item(list, index, result_type());
      out_.require_changeable(list);
      is_left_out(c) ? out_.shrink(list, index) : remove_at(list, index);
      return give(item);
    }
    case Builtin::remove: {
      if (!can_test_equality({typed_.item_type(list.type), {}, {}}, c)) return;
      const Term index = index_of(list, c);
      out_.require(out_.compare("sge", index, 0));
      remove_at(list, index);
      return give(none);
    }
    case Builtin::sort:
      if (!can_sort(typed_.item_type(list.type), c)) return;
      out_.require_changeable(list);
      sort(list, c);
      return give(none);
    default: break;
  }
}

// All the items are of one type, and there is at least one.
void Translator::extreme(bool greatest, const Items& items) {
  const Term best = out_.variable(items.at(0).bits);
  const auto best_so_far = [&] { return GameWriter::typed(items.type, out_.get(kWord, best), {}); };
  for_each_item(items, [&](const Operand& item, const Term&) {
    const Operand other = best_so_far();
    const Term takes = order_of(greatest ? Operator::greater : Operator::less, item, other);
    out_.set(best, out_.select(takes, item.bits, other.bits));
  });
  give(best_so_far());
}

void Translator::search_builtin(Builtin id, const Operand& sequence, const Operand& wanted) {
  if (!can_test_equality({typed_.item_type(sequence.type), {}, {}}, wanted)) return;
  if (id == Builtin::count) {
    return give(GameWriter::whole(total_of(items_of(sequence), [&](const Operand& item) {
      return out_.boolean(equality(item, wanted)).bits;
    })));
  }
  const Term index = index_of(sequence, wanted);
  out_.require(out_.compare("sge", index, 0));
  give(GameWriter::whole(index));
}

// For the built-ins that go through any container.
void Translator::items_builtin(Builtin id, const Operand& container, const Operand& c) {
  const Items items = items_of(container);
  const bool are_whole = items.type.is_within(kWholeTypes);
  switch (id) {
    case Builtin::list:
    case Builtin::tuple:
      if (container.type.may_be(kSetTypes)) return;  // they have no order
      return give(gathered(id == Builtin::list ? Type::list : Type::tuple, items));
    case Builtin::set:
      if (are_whole || items.type.is_within(kTexts)) give(gathered(Type::set, items));
      return;
    case Builtin::sorted: {
      if (!can_sort(items.type, c)) return;
      const Operand list = gathered(Type::list, items);
      sort(list, c);
      return give(list);
    }
    case Builtin::sum:
      if (!are_whole || !is_left_out(c)) return;
      return give(
          GameWriter::whole(total_of(items, [](const Operand& item) { return item.bits; })));
    case Builtin::any:
    case Builtin::all: {
      if (!are_whole) return;
      const Term true_ones = total_of(items, [&](const Operand& item) {
        return out_.boolean(out_.compare("ne", item.bits, 0)).bits;
      });
      return give(out_.boolean(id == Builtin::any ? out_.compare("ne", true_ones, 0)
                                                  : out_.compare("eq", true_ones, items.size)));
    }
    default:
      if (items.type.types != kIntegers &&
          (items.type.types != kReals || container.type.may_be(kSetTypes)))
        return;
      out_.when(out_.compare("ne", items.size, 0), [&] { extreme(id == Builtin::max, items); });
      if_type(c, ~kUnbound, [&](const Operand& otherwise) { give(otherwise); });
      out_.give_up();
  }
}

}  // namespace dicesim::script::jit
