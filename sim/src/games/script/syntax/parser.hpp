// A recursive-descent parser for all of Python 3, after the grammar in its reference manual. It
// knows nothing of the subset, which only the code that a game reaches must keep to.
#pragma once

#include <span>

#include "games/script/syntax/tokenizer.hpp"
#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// The file as a block. Refuses text that isn't Python.
Node parse(const Source& source, std::span<const Token> tokens);

}  // namespace dicesim::script
