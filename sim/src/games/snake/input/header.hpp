// What the words above a table say about its columns.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/snake/input/cells.hpp"
#include "games/snake/input/draft.hpp"

namespace dicesim::snake {

struct Header {
  static constexpr std::size_t kAbsent = std::string::npos;

  Line line;
  std::vector<std::string> names;
  std::size_t first = kAbsent;  ///< The column of the end on the left.
  std::size_t second = kAbsent;
  std::size_t kind_column = kAbsent;
  Role role = Role::from;  ///< That of the first.
  Kind kind = Kind::unknown;

  [[nodiscard]] bool names_both_ends() const { return second != kAbsent; }
  /// Whether it has a name over each of the row's two numbers.
  [[nodiscard]] bool lines_up(const Cells& row, char separator) const;
};

/// The header on this line, if it names at least one end of a jump.
std::optional<Header> header_in(Line line, char separator);

/// Checks a header that doesn't name both ends, against a row with two numbers. Refuses names that
/// mean something else, and notes those that are unknown.
void check_partial_header(const Header& header, const Cells& row, char separator,
                          BoardDraft& draft);

}  // namespace dicesim::snake
