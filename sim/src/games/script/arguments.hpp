// The arguments of a script: from the text that is typed, and to the values that a game gets.
#pragma once

#include <string_view>

#include "dicesim/script/script.hpp"
#include "games/script/vm/constants.hpp"

namespace dicesim::script {

/// `none`, `true`, `3`, `0.25`, `orc`, `[4,6,8]` or `(1,"a b")`. A refusal calls it `what`.
Argument parse_argument(const Message& what, std::string_view text);
/// The same, where a sweep's list is refused.
Argument parse_one_argument(const Message& what, std::string_view text);

/// All games share the value, so it is frozen. It refuses what no script can hold.
Value value_of(const Argument& argument, Constants& constants);

}  // namespace dicesim::script
