#pragma once

#include <string>

#include "games/snake/input/cells.hpp"
#include "games/snake/input/draft.hpp"

namespace dicesim::snake {

/// Checks the rows of a table in which no header picks two columns. Their two numbers are a jump
/// only if nothing else on the row suggests otherwise.
class UnnamedRows {
 public:
  UnnamedRows(char separator, BoardDraft& draft) : separator_(separator), draft_(draft) {}

  void check(Line line, const Cells& cells);

 private:
  void check_link(Line line, const std::string& link);

  char separator_;
  BoardDraft& draft_;
  Line first_row_;
  std::string unknown_link_;  // of the first row
};

}  // namespace dicesim::snake
