// Cuts a file into Python's tokens. It knows every lexical form, in the subset or not, since the
// code that a game skips may be anything. An f-string comes in pieces, as in PEP 701.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "games/script/syntax/source.hpp"
#include "util/text.hpp"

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
  std::string_view text{};  ///< A name's is in NFKC, as Python compares names.
  std::string_view written = text;
  std::shared_ptr<const std::string> normalised{};  ///< Holds `text`, if that isn't as written.
};

/// Whether this byte may be in a name. Beyond ASCII, the tokenizer looks closer.
inline bool is_in_name(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// The last token is `end`. Comments and blank lines leave none.
std::vector<Token> tokenize(const Source& source);

}  // namespace dicesim::script
