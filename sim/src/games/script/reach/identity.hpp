// What stored results know a script by. Its labels and its checksum are stored, and so must never
// change: docs/internals/scripts.md defines them.
#pragma once

#include <functional>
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

/// The same for a game that isn't a def of the file: from the words that name it, and every token.
std::string checksum_of(std::string_view game, std::span<const Token> tokens);

/// The like for what decides the games: the needed code's tree, without its prints, docstrings and
/// the messages of its asserts, and the text of each top-level value. It is never stored.
/// A print that rolls or changes anything is among `acting_prints`, and stays.
std::string identity_of(const Source& source, Node file, std::string_view function,
                        std::span<const std::string> also_needed,
                        const std::set<Position>& acting_prints,
                        const std::function<std::string(std::string_view name)>& text_of_value);

}  // namespace dicesim::script
