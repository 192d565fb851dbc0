// The lines of plain text, and what one of them may hold.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/snake/input/tree.hpp"

namespace dicesim::snake::input {

struct TextLine : Line {
  bool is_comment = false;
};

/// Those that say something. A comment on a line of its own may be a heading or a header.
std::vector<TextLine> lines_of(const Uncommented& file);
std::string_view without_bullet(std::string_view text);

/// Whether it has something like `3 -> 16`, `3: 16`, `3 to 16` or `(3, 16)`.
bool writes_pair(std::string_view text);
/// Reads all such pairs, each labelled with `lead` and the words of its clause.
void read_pairs(Tokens tokens, const std::string& lead, std::vector<Node>& into);

/// `size: 36`, `SIZE = 36`, `size,36` or `size 36`. Any other line may have no name.
struct NamedValue {
  explicit NamedValue(std::string_view text);

  std::string_view name;
  char sign = ' ';
  std::string value;  ///< A list has commas, and no brackets.
};

}  // namespace dicesim::snake::input
