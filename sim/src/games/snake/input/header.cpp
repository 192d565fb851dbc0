#include "games/snake/input/header.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.hpp"

namespace dicesim::snake {
namespace {

// A line with more words than this, or a comment with more cells, is prose.
constexpr std::size_t kMostHeaderWords = 6;
constexpr std::size_t kMostCommentedCells = 3;

// Other languages are read as written, which would be backwards if these came first.
bool is_foreign_destination(std::string_view name) {
  return one_of(lower_case(name), {"nach", "bis", "ziel", "ende", "vers", "fin", "arrivée", "hasta",
                                   "destino", "para", "naar", "till", "til", "do"});
}

}  // namespace

std::optional<Header> header_in(Line line, char separator) {
  if (!std::ranges::any_of(line.text, is_letter)) return std::nullopt;
  // Some programs write the header as a comment, or name a column "#".
  const bool commented = trim(line.text).starts_with('#');
  const Cells cells = split_cells(commented ? trim(line.text).substr(1) : line.text, separator);
  if (!cells.numbers.empty()) return std::nullopt;
  Header header{.line = line, .names = cells.texts};
  const std::vector<Role> roles = roles_named(cells.texts);
  std::vector<std::size_t> ends;
  for (std::size_t column = 0; column < roles.size(); ++column) {
    if (is_end(roles[column])) ends.push_back(column);
    if (roles[column] == Role::kind) header.kind_column = column;
  }
  const bool may_be_prose = commented || separator == ' ';
  if (ends.empty() || cells.filled() < 2 || (may_be_prose && ends.size() < 2) ||
      (may_be_prose && cells.filled() > (commented ? kMostCommentedCells : kMostHeaderWords))) {
    return std::nullopt;
  }
  // Between spaces, "start row" and "end length" fall into two cells each.
  const bool has_measure = std::ranges::count(roles, Role::not_square) > 0;
  if (separator == ' ' && has_measure && ends[1] > ends[0] + 1 &&
      roles[ends[0] + 1] == Role::not_square)
    check_legend(line);
  header.first = ends[0];
  header.role = roles[ends[0]];
  header.kind = kind_named(cells.texts[ends[0]]);
  if (ends.size() == 1) return header;
  header.second = ends[1];
  if (ends.size() > 2 || roles[ends[1]] != other_end(header.role)) {
    throw LineError(line.number,
                    "the header must name one pair of columns: from and to, start and end, head "
                    "and tail, or bottom and top");
  }
  return header;
}

bool Header::lines_up(const Cells& row, char separator) const {
  return row.numbers[1] < names.size() && !names[row.numbers[0]].empty() &&
         !names[row.numbers[1]].empty() && (separator != ' ' || names.size() == row.texts.size());
}

void check_partial_header(const Header& header, const Cells& row, char separator,
                          BoardDraft& draft) {
  const int line = header.line.number;
  const bool end_is_elsewhere =
      header.first != Header::kAbsent && std::ranges::count(row.numbers, header.first) == 0;
  if (!header.lines_up(row, separator) || end_is_elsewhere) {
    throw LineError(
        line,
        "the header doesn't line up with the numbers below it; name their columns from and to");
  }
  const std::string& one = header.names[row.numbers[0]];
  const std::string& other = header.names[row.numbers[1]];
  if (is_symbol(one) && is_symbol(other)) refuse_form(header.line);
  constexpr std::string_view kAdvice =
      "a row must hold the square where a jump starts and the one where it ends, under from and to";
  const Kind one_kind = kind_named(one);
  const Kind other_kind = kind_named(other);
  if (one_kind != Kind::unknown && other_kind != Kind::unknown && one_kind != other_kind) {
    throw LineError(line, fmt::format("there is a column for each kind, but {}", kAdvice));
  }
  const std::vector<Role> roles = roles_named({one, other});
  if (const auto wrong = std::ranges::find(roles, Role::not_square); wrong != roles.end()) {
    throw LineError(line, fmt::format("the column {} is not a square; {}",
                                      in_quotes(wrong == roles.begin() ? one : other), kAdvice));
  }
  const bool names_an_end = std::ranges::any_of(roles, is_end);
  if (is_foreign_destination(one) && !names_an_end) {
    throw LineError(line, fmt::format("{} may be where a jump ends; name the columns from and to",
                                      in_quotes(one)));
  }
  if (names_an_end && std::ranges::count(roles, Role::square) > 0) return;
  const bool backwards =
      (is_end(roles[0]) && !is_first_end(roles[0])) || (is_end(roles[1]) && is_first_end(roles[1]));
  draft.note(line,
             fmt::format("the header is unknown, so jumps are read as going from {} to {}",
                         in_quotes(backwards ? other : one), in_quotes(backwards ? one : other)));
}

}  // namespace dicesim::snake
