// The built-in functions and methods that the compiler doesn't spell out in simpler instructions.
#pragma once

#include <cstdint>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// Each takes up to three values, and one that is left out is unbound. A method's object is first.
enum class Builtin : std::uint8_t {
  // Functions, under Python's names.
  abs,
  all,
  any,
  bool_,
  divmod,
  int_,
  len,
  list,
  max,  ///< container, default
  min,
  range,
  set,
  sorted,  ///< container, reverse
  sum,
  tuple,
  // Methods.
  add,
  append,
  clear,
  copy,
  count,
  discard,
  extend,
  get,
  index,
  insert,
  items,
  keys,
  pop,
  remove,
  reverse,
  sort,  ///< list, reverse
  values,
  // Parts of larger jobs.
  negate,
  plus,
  invert,
  found_or,       ///< The greatest or least item so far, which may be unbound; a default.
  range_part,     ///< Checks an argument of range(); the second value is bound for the step.
  check_dice,     ///< count, sides
  count_options,  ///< The sides of the die that random.choice() rolls.
  closed_range,   ///< first, last
  // Text, for print.
  str,
  repr,
  format,
  check_format,  ///< value, format; the third is bound if the format suits any number
  join,
};

Value call_builtin(Heap& heap, Builtin builtin, Value a, Value b, Value c);

/// What max() or min() keeps of the best item so far, which may be unbound, and the next.
Value better_of(Heap& heap, bool greatest, Value best, Value next);

}  // namespace dicesim::script
