#include "games/snake/input/line_error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr std::size_t kLongestQuotedLine = 400;

// Unlike other control characters, a tab is harmless, and is how many tables are written.
std::string quoted_with_tabs(std::string_view line) {
  std::vector<std::string> pieces;
  for (const std::string_view piece : split(line, '\t')) pieces.push_back(printable(piece));
  return fmt::format("'{}'", fmt::join(pieces, "\t"));
}

}  // namespace

LineError::LineError(Line line, const std::string& before, std::string_view after)
    : InputError(before), line_(line.number), part_(trim(line.text)), after_(after) {}

LineError::LineError(int line, const std::string& cause)
    : LineError({line, ""}, cause + ". The line is ", "") {}

std::string LineError::message(std::string_view file) const {
  const std::string_view line = line_of(file, line_);
  const std::string quotation = line.size() <= kLongestQuotedLine
                                    ? quoted_with_tabs(line)
                                    : in_quotes(part_.empty() ? line : part_);
  return fmt::format("line {}: {}{}{}", line_, what(), quotation, after_);
}

void refuse_form(Line line) {
  throw LineError(line, "can't read ",
                  " as a snake or a ladder. A board is one of:\n"
                  "  a table  from,to\n"
                  "           3,16\n"
                  "  pairs    3 -> 16   or   3: 16\n"
                  R"(  JSON     {"size": 36, "ladders": [[3, 16]], "snakes": [[12, 2]]})");
}

void check_legend(Line line) {
  if (!denies_from_to(line.text)) return;
  throw LineError(line, "",
                  " says that the numbers are not a from and a to. Write each jump as the square "
                  "where a player lands, then the one where they end up");
}

std::string_view line_of(std::string_view file, int number) {
  for (; number > 1; --number) file.remove_prefix(std::min(file.find('\n'), file.size() - 1) + 1);
  return trim(file.substr(0, file.find('\n')));
}

}  // namespace dicesim::snake
