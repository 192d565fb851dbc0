// New containers that are filled from others, as vm/containers.cpp and vm/arithmetic.cpp fill them.
// A long one is left to the interpreter, which knows the limit on items.

#include <bit>

#include "games/script/jit/translator.hpp"
#include "games/script/vm/containers.hpp"

namespace dicesim::script::jit {
namespace {

constexpr std::int64_t kLongestFilled = 10'000;
constexpr std::size_t kMostKeysCompared = 8;

}  // namespace

Translator::Items Translator::items_of(const Operand& container) {
  if (container.type.is_within(kRanges)) {
    return {{kIntegers},
            out_.item(container, 3, {kIntegers}).bits,
            std::nullopt,
            [=, this](const Term& at) { return GameWriter::whole(range_item(container, at)); }};
  }
  if (container.type.may_be(kDicts | kViewTypes)) {
    const Operand dict = dict_behind(container);
    const bool are_values = container.type.is_within(type_set(Type::values));
    const ValueType type = are_values ? out_.family_of(dict).items : out_.family_of(dict).keys;
    return {
        type, out_.op("lshr", out_.count_items(dict), 1), std::nullopt, [=, this](const Term& at) {
          return out_.item(dict, out_.op("add", out_.op("shl", at, 1), are_values ? 1 : 0), type);
        }};
  }
  const ValueType type = typed_.item_type(container.type);
  return {type, out_.count_items(container), typed_.known_length(container.type),
          [=, this, first = out_.first_item(container)](const Term& at) {
            return out_.load_value(out_.item_address(first, at), type,
                                   out_.memory_of_items(container));
          }};
}

void Translator::if_short(const Term& size, const Body& body) {
  out_.when(out_.compare("ule", size, kLongestFilled), body, Odds::likely);
}

// The items mustn't be the list's own, which growing may move.
void Translator::append_items(const Operand& list, const Items& items) {
  const Term first = out_.grow(list, items.size);
  for_each_item(items, [&](const Operand& item, const Term& at) {
    out_.store_value(item, out_.item_address(first, at), out_.memory_of_items(list));
  });
}

Operand Translator::gathered(Type type, const Items& items) {
  Operand all = out_.make(type, result_type().family, {});
  if (type != Type::set) {
    append_items(all, items);
    return all;
  }
  for_each_item(items, [&](const Operand& item, const Term&) { add_key(all, item); });
  return all;
}

void Translator::get_slice(const Operand& sequence, const Operand& slice) {
  const auto part = [&](int at) { return out_.item(slice, at, {kAnyType}); };
  const Operand start = part(0), stop = part(1), stride = part(2);
  const auto given_or = [&](const Operand& given, const Term& number, const Term& otherwise) {
    return out_.select(out_.is(given, kNones), otherwise, number);
  };
  const Term step = given_or(stride, stride.bits, 1), goes_back = out_.compare("eq", step, -1);
  Term is_plain = out_.either(goes_back, out_.compare("eq", step, 1));
  for (const Operand& given : {start, stop, stride})
    is_plain = out_.both(is_plain, out_.is(given, kWholeTypes | kNones));
  out_.when(is_plain, [&] {
    const Items items = items_of(sequence);
    const Term low = out_.cast("sext", goes_back, kWord), high = out_.op("add", items.size, low);
    const auto bound = [&](const Operand& given, const Term& forwards, const Term& backwards) {
      return given_or(given, clamped_index(given.bits, items.size, low, high),
                      out_.select(goes_back, backwards, forwards));
    };
    const Term first = bound(start, low, high);
    const Term distance = out_.op("mul", out_.op("sub", bound(stop, high, low), first), step);
    const auto item = [&](const Term& at) {
      return items.at(out_.op("add", first, out_.op("mul", at, step)));
    };
    give(gathered(
        static_cast<Type>(std::countr_zero(sequence.type.types)),
        {items.type, out_.intrinsic(kWord, "smax.i64", {distance, 0}), std::nullopt, item}));
  });
}

Term Translator::clamped_index(const Term& index, const Term& size, const Term& low,
                               const Term& high) {
  const Term from_start = out_.op("add", index, out_.op("and", out_.op("ashr", index, 63), size));
  return out_.intrinsic(kWord, "smin.i64",
                        {out_.intrinsic(kWord, "smax.i64", {from_start, low}), high});
}

void Translator::repeat(const Operand& list, const Term& times) {
  const Items once = items_of(list);
  const Term size = out_.op("mul", once.size, times);
  if_short(out_.intrinsic(kWord, "umax.i64", {times, size}), [&] {
    const Operand all = out_.make(Type::list, result_type().family, {});
    if (once.known_size == 1) {
      append_items(all, {once.type, times, std::nullopt, [&](const Term&) { return once.at(0); }});
    } else {
      out_.spend(times);
      out_.note({.work = kLongWork});
      out_.count(0, times, 1, [&](const Term&) { append_items(all, once); });
    }
    give(all);
  });
}

// A display whose keys all differ is its table as it stands.
void Translator::make_table(Type type, const std::vector<Operand>& items) {
  const std::size_t stride = type == Type::dict ? 2 : 1;
  static_assert(kMostKeysCompared <= kMostKeysWithoutTable);
  if (items.size() > stride * kMostKeysCompared) return;
  Term any_repeats = Term::truth(false);
  for (std::size_t at = 0; at < items.size(); at += stride) {
    if (!items[at].type.is_within(kWholeTypes | kTexts)) return;
    out_.spend(kFuelOfKey);
    for (std::size_t other = 0; other < at; other += stride)
      any_repeats = out_.either(any_repeats, equality(items[at], items[other]));
  }
  out_.when(out_.negated(any_repeats), [&] { give(made(type, items)); });
}

}  // namespace dicesim::script::jit
