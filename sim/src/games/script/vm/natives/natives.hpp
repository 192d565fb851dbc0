// Declares the body of each native function. It takes the heap, and a Value for each operand.
#pragma once

#include <algorithm>
#include <tuple>

#include "games/script/vm/builtins.hpp"

namespace dicesim::script {

/// Reads a list of parameters, as builtin_list.hpp writes them.
constexpr Operands operands_in(std::string_view parameters, bool has_self) {
  Operands all;
  if (has_self)
    all = {.names = {"self"}, .count = 1, .required = 1, .first_named = 1, .unnamed = 1};
  for (bool after_star = false; !parameters.empty();) {
    const std::string_view one = parameters.substr(0, parameters.find(','));
    parameters.remove_prefix(std::min(one.size() + 2, parameters.size()));
    after_star = after_star || one.starts_with('*');
    if (one == "/") all.first_named = all.count;
    if (one == "/" || one == "*") continue;
    const std::uint8_t at = all.count++;
    const auto bit_if = [&](std::string_view note) {
      return static_cast<std::uint8_t>(one.find(note) != std::string_view::npos ? 1U << at : 0U);
    };
    all.names.at(at) = one.substr(0, one.find_first_of(":="));
    all.iterates |= bit_if(" iter");
    all.inspects |= bit_if(" look");
    if (one.starts_with('*')) (one.starts_with("**") ? all.named : all.rest) = at;
    if (!after_star) all.unnamed = all.count;
    if (!after_star && !one.ends_with('=')) all.required = all.count;
  }
  return all;
}

template <std::size_t Count>
using NativeBody = std::remove_pointer_t<std::tuple_element_t<
    Count - 1, std::tuple<Value (*)(Heap&, Value), Value (*)(Heap&, Value, Value),
                          Value (*)(Heap&, Value, Value, Value)>>>;

namespace natives {

#define DICESIM_FUNCTION(id, name, parameters, ...) \
  NativeBody<operands_in(parameters, false).count> id;
#define DICESIM_METHOD(id, name, receivers, parameters, ...) \
  NativeBody<operands_in(parameters, true).count> id;
DICESIM_SCRIPT_BUILTINS(DICESIM_FUNCTION, DICESIM_METHOD, DICESIM_METHOD)
#undef DICESIM_FUNCTION
#undef DICESIM_METHOD

inline bool given(Value value) { return !value.is(Type::unbound); }
/// For a parameter whose default is None.
inline bool given_and_not_none(Value value) { return given(value) && !value.is(Type::none); }
inline Value given_or(Value value, Value otherwise) { return given(value) ? value : otherwise; }
/// The items of `*rest`.
inline std::span<const Value> rest_of(Value rest) {
  return given(rest) ? std::span<const Value>(rest.items()) : std::span<const Value>();
}

/// What count() and index() do for a string.
Value count_in_text(Heap& heap, Value text, Value part, Value bounds);
Value index_in_text(Heap& heap, Value text, Value part, Value bounds);

}  // namespace natives
}  // namespace dicesim::script
