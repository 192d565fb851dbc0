#include "games/script/vm/value.hpp"

#include <fmt/format.h>

namespace dicesim::script {

void fault(std::string message, bool is_beyond_subset) {
  throw Fault(std::move(message), false, 0, is_beyond_subset);
}

void leave_subset(std::string message) { fault(std::move(message), true); }

void pass_limit(std::string message) { throw Fault(std::move(message), true); }

void pass_64_bits() { throw Fault("a number has passed 64 bits", true, 0, true); }

std::string_view type_in_words(Value value) {
  switch (value.type) {
    case Type::integer: return "a number";
    case Type::boolean: return value.number != 0 ? "True" : "False";
    case Type::none: return "None";
    case Type::unbound: return "nothing";
    case Type::real: return "a float";
    case Type::fraction: return "a Fraction";
    case Type::list: return "a list";
    case Type::tuple: return "a tuple";
    case Type::text: return "a string";
    case Type::range: return "a range";
    case Type::dict: return "a dict";
    case Type::set: return "a set";
    case Type::frozenset: return "a frozenset";
    case Type::slice: return "a slice";
    case Type::function: return "a function";
    case Type::generator: return "an iterator";
    case Type::class_: return "a class";
    default: return value.is_view() ? "a view of a dict" : "an object";
  }
}

std::int64_t whole_number(Value value, std::string_view what) {
  if (!value.is_number()) {
    fault(fmt::format("{} must be a whole number, not {}", what, type_in_words(value)));
  }
  return value.number;
}

}  // namespace dicesim::script
