// Errors in a board file. The readers work on a tidied copy of the text, so they give only a line's
// number, and the line is quoted later, from the file as it was written.
#pragma once

#include <string>
#include <string_view>

#include "dicesim/core/error.hpp"

namespace dicesim::snake {

/// A line of a file, numbered from 1.
struct Line {
  int number = 0;
  std::string_view text;
};

class LineError : public InputError {
 public:
  /// The quotation goes between `before` and `after`. If the line is too long to show, the text in
  /// `line`, which is the part at fault, is shown instead.
  LineError(Line line, const std::string& before, std::string_view after);
  LineError(int line, const std::string& cause);

  /// "line N: ...", with that line of the file.
  [[nodiscard]] std::string message(std::string_view file) const;

 private:
  int line_;
  std::string part_;
  std::string after_;
};

/// Refuses a line whose form isn't understood, and shows the forms that are.
[[noreturn]] void refuse_form(Line line);
/// Refuses a legend or a name which says that its pairs are not from and to.
void check_legend(Line line);

/// The text of a line, without the space around it.
std::string_view line_of(std::string_view file, int number);

}  // namespace dicesim::snake
