// Text that isn't a table, cut into tokens and nested by its brackets.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicesim::snake {

/// A token, or a bracket with all that it holds.
struct Term {
  /// `n` number, `w` word, `s` string, `>` and `<` arrows, `+` an operator such as `+=`, `#` a
  /// Markdown heading, `(` `[` `{` a bracket, `: = , ; . - *` themselves, and `?` anything else.
  char shape = '?';
  std::string_view text;  ///< With its quotes or brackets.
  int line = 0;
  int column = 0;
  bool starts_line = false;
  int numbers = 0;  ///< How many it is or holds.
  std::vector<Term> inner;

  [[nodiscard]] bool is(std::string_view shapes) const {
    return shapes.find(shape) != std::string_view::npos;
  }
  [[nodiscard]] std::string_view unquoted() const {
    return shape == 's' ? text.substr(1, text.size() - 2) : text;
  }
};

using Terms = std::span<const Term>;

/// Leaves out `#` comments and type parameters. Refuses brackets that don't match.
std::vector<Term> read_terms(std::string_view text);

/// The terms' shapes, a character each.
std::string shape_of(Terms terms);
/// The text from the first term to the last.
std::string_view text_of(Terms terms);
int count_numbers(Terms terms);

}  // namespace dicesim::snake
