#pragma once

#include "games/dice/expression.hpp"

namespace dicesim::dice {

/// For `<` or `>` before `target`.
std::string strictness_note(char sign, std::string_view target);

/// Adds the notes that depend on how an expression's parts fit together, and drops repeats.
void finish_notes(Expression& expression);

}  // namespace dicesim::dice
