// The one tokenizer, for pasted code and for plain text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicesim::snake::input {

/// A line of a file, or a part of one. The first is 1.
struct Line {
  std::size_t number = 0;
  std::string_view text;
};

/// Takes the first line from `text`.
std::string_view take_line(std::string_view& text);
/// The text of a line without the space around it, or nothing if there is no such line.
std::string_view line_of(std::string_view text, std::size_t number);

/// In prose, `Ladder #3` has no comment.
enum class Dialect : std::uint8_t { prose, code };

struct Uncommented {
  std::string text;             ///< With spaces in place of the comments.
  std::vector<Line> comments;   ///< Those that run to the end of a line. They view the original.
  std::size_t unclosed_at = 0;  ///< The line of a comment that is never closed.

  void refuse_if_unclosed() const;
};

Uncommented without_comments(std::string_view text, Dialect dialect);

struct Token {
  /// `n`umber, `w`ord, `s`tring, `x` for digits that are no number, `R` and `L` for arrows, `U` for
  /// an update such as `+=`, `C` for a comparison, or else the sign or the opening bracket itself.
  char kind = ' ';
  bool starts_line = false;
  std::size_t indent = 0;  ///< Of its line.
  std::size_t line = 0;
  std::string_view text{};     ///< A string's has no quotes.
  std::vector<Token> inner{};  ///< What a bracket holds.

  [[nodiscard]] bool is(std::string_view kinds) const {
    return kinds.find(kind) != std::string_view::npos;
  }
};

using Tokens = std::span<const Token>;

/// Of text without comments. Refuses brackets that don't match.
std::vector<Token> tokenize(Line text);
/// The kind of each.
std::string shape_of(Tokens tokens);

/// A rougher shape, for lines that may be anything: a `0` for each number, an `a` for each run of
/// words, `>` or `<` for an arrow or "to", and no spaces or quotes.
std::string skeleton_of(std::string_view line);

}  // namespace dicesim::snake::input
