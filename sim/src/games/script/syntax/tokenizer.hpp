// Cuts a file into Python's tokens. It knows every lexical form, in the subset or not, since the
// code that a game skips may be anything. An f-string comes in pieces, as in PEP 701.
#pragma once

#include <string_view>
#include <vector>

#include "games/script/syntax/source.hpp"

namespace dicesim::script {

enum class TokenKind : std::uint8_t {
  name,  ///< Keywords too.
  number,
  symbol,
  string_start,  ///< The prefix and the opening quotes.
  string_text,   ///< As it is written, with its escapes.
  string_end,
  newline,
  indent,
  dedent,
  end,
};

struct Token {
  TokenKind kind = TokenKind::end;
  Position at = 0;
  std::string_view text{};
};

/// The last token is `end`. Comments and blank lines leave none.
std::vector<Token> tokenize(const Source& source);

}  // namespace dicesim::script
