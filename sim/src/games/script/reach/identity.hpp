// What stored results know a script by. Both are decided from the text alone, and must never
// change: docs/internals/scripts.md defines them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/script/reach/reach.hpp"
#include "games/script/syntax/tokenizer.hpp"

namespace dicesim::script {

/// Every distinct string literal in the needed code, in the file's order, but for docstrings, the
/// arguments of print, the messages of assert and the keys of a returned dict.
std::vector<std::string> labels_of(const Reach& reach);

/// Sixteen hexadecimal digits, from the needed imports and tokens.
std::string checksum_of(const Reach& reach, std::span<const Token> tokens);

}  // namespace dicesim::script
