#pragma once

#include <string>
#include <string_view>

#include "dicesim/snake/rules.hpp"

namespace dicesim::snake {

/// A board file with the title and every rule, which reads back to the same. It is JSON or CSV if
/// `path` ends so, and otherwise plain text.
std::string board_text(const Rules& rules, const std::string& title, std::string_view path);

}  // namespace dicesim::snake
