#pragma once

#include <fmt/format.h>

#include <utility>

#include "dicesim/core/error.hpp"

namespace dicesim {

/// Throws an InputError with a formatted message.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

/// Throws a RunError with a formatted message.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw RunError(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace dicesim
