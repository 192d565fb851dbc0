#pragma once

#include <string>
#include <vector>

#include "games/dice/expression.hpp"

namespace dicesim::dice {

/// How the expression was read: a sentence for each dice term, and one for any arithmetic.
std::vector<std::string> in_words(const Expression& expression);

}  // namespace dicesim::dice
