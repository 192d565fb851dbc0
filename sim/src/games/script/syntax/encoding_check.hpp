// Bytes whose meaning is in doubt: those that aren't valid, and all beyond ASCII if a coding line
// (PEP 263) tells Python to read them in another way than UTF-8.
#pragma once

#include <optional>
#include <span>

#include "games/script/syntax/tokenizer.hpp"
#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// Refuses a coding line under which even ASCII might mean something else.
void check_coding_line(const Source& source);

/// Refuses doubtful bytes, but for those in a comment or in the title's docstring, which may be
/// null. Those get a note.
std::optional<Diagnostic> check_doubtful_bytes(const Source& source, std::span<const Token> tokens,
                                               const Node* title);

}  // namespace dicesim::script
