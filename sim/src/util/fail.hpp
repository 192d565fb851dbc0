// Wording errors and notes. These take fmt's format strings, and keep each argument that is a slot
// (a Setting, a Call, a Place, another Message or a Diagnostic) as one. fmt itself can't format a
// slot, so none can be turned into one front end's words by mistake.
#pragma once

#include <fmt/format.h>

#include <type_traits>
#include <utility>
#include <vector>

#include "dicesim/core/error.hpp"

namespace dicesim {
namespace wording {

/// The slots that fmt has come to, for each of which it has written the `mark`.
struct Draft {
  char mark = 0;
  std::vector<Message> slots;
};

struct Slot {
  Draft* draft;
  Message message;
};

template <class T, class... Slots>
concept OneOf = (std::is_same_v<std::remove_cvref_t<T>, Slots> || ...);
template <class T>
concept IsSlot = OneOf<T, Setting, Call, Place, Message, Diagnostic>;

template <class... Args>
using Format = fmt::format_string<std::conditional_t<IsSlot<Args>, Slot, Args>...>;

template <class T>
std::conditional_t<IsSlot<T>, Slot, const T&> argument(Draft& draft, const T& value) {
  if constexpr (OneOf<T, Diagnostic>) {
    return Slot{&draft, value.message()};
  } else if constexpr (IsSlot<T>) {
    return Slot{&draft, value};
  } else {
    return value;  // NOLINT(bugprone-return-const-ref-from-parameter): it outlives the message
  }
}

Message finish(Draft& draft, fmt::string_view format, fmt::format_args arguments);

template <class... Args>
Message finish_with(Draft& draft, fmt::string_view format, const Args&... arguments) {
  return finish(draft, format, fmt::make_format_args(arguments...));
}

template <class... Args>
Message message(fmt::string_view format, const Args&... arguments) {
  Draft draft;
  return finish_with(draft, format, argument(draft, arguments)...);
}

}  // namespace wording

template <class... Args>
Message worded(wording::Format<Args...> format, Args&&... arguments) {
  return wording::message(format, arguments...);
}

/// A note, for a Notify.
template <class... Args>
Diagnostic remark(wording::Format<Args...> format, Args&&... arguments) {
  return {.text = wording::message(format, arguments...)};
}

/// Throws an InputError.
template <class... Args>
[[noreturn]] void refuse(wording::Format<Args...> format, Args&&... arguments) {
  throw InputError(wording::message(format, arguments...));
}

/// Throws a RunError.
template <class... Args>
[[noreturn]] void fail(wording::Format<Args...> format, Args&&... arguments) {
  throw RunError(wording::message(format, arguments...));
}

/// The same two, with what to do about it.
[[noreturn]] void refuse_and_advise(Message text, Message advice);
[[noreturn]] void fail_and_advise(Message text, Message advice);

/// The slots for a rule or an option, and for a variable.
inline Setting option(std::string name) { return {std::move(name)}; }
inline Setting option(std::string name, RuleValue value) {
  return {std::move(name), {std::move(value)}};
}
/// A seed may be too large for a rule's number, so its value is its digits.
inline Setting seed_option(std::uint64_t seed) { return option("seed", std::to_string(seed)); }
inline Setting variable(std::string name, std::vector<RuleValue> values = {}) {
  return {std::move(name), std::move(values), true};
}

}  // namespace dicesim

template <>
struct fmt::formatter<dicesim::wording::Slot> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(const dicesim::wording::Slot& slot, format_context& context) {
    slot.draft->slots.push_back(slot.message);
    return fmt::format_to(context.out(), "{}", slot.draft->mark);
  }
};
