#include "games/snake/input/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/tokenizer.hpp>

#include "games/snake/input/title.hpp"
#include "util/assert.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

// Between spaces, a line with more words than this is prose.
constexpr std::size_t kMostHeaderWords = 6;
// Other languages are read as written, which would be backwards if these came first.
constexpr std::string_view kForeignDestinations =
    "nach bis ziel ende vers fin arrive hasta destino para naar till til do";
constexpr std::string_view kRowAdvice =
    "a row must hold the square where a jump starts and the one where it ends, under from and to";

std::string_view tidied(std::string_view cell) {
  cell = trim(cell.substr(0, cell.find_last_not_of(",; \t") + 1));
  if (cell.size() > 2 && cell.front() == '\'' && cell.back() == '\'')
    cell = cell.substr(1, cell.size() - 2);
  // The decimal comma of `16,0`. With three zeros it may divide thousands.
  const std::string_view whole = cell.substr(0, cell.find(','));
  return among(cell.substr(whole.size()), ",0 ,00") ? whole : cell;
}

}  // namespace

Row::Row(Line whole, char between_cells) : line(whole), separator(between_cells) {
  using Separator = boost::escaped_list_separator<char>;
  const Separator splitter("", std::string(1, separator), "\"");
  for (const std::string& written : boost::tokenizer<Separator, const char*>(
           line.text.data(), line.text.data() + line.text.size(), splitter)) {
    const std::string_view cell = tidied(written);
    if (cell.empty() && separator == ' ') continue;
    if (is_number(cell)) numbers.push_back(cells.size());
    if (!cell.empty()) ++filled;
    cells.emplace_back(cell);
  }
}

Row Row::of(Line whole) {
  for (const char between_cells : {'\t', ';', '|', ','}) {
    if (whole.text.find(between_cells) == std::string_view::npos) continue;
    if (Row row(whole, between_cells); row.filled >= 2) return row;
  }
  const std::size_t first = std::min(whole.text.find_first_not_of(" \t;|,"), whole.text.size());
  Row row({whole.number, whole.text.substr(first)}, ' ');
  row.line = whole;
  return row;
}

std::optional<Header> Header::named(const Row& words) {
  Columns columns(words.cells);
  if (columns.ends.size() < 2 || (words.separator == ' ' && words.filled > kMostHeaderWords))
    return std::nullopt;
  if (has_digit(columns.names[columns.ends[0]])) refuse_form(words.line.number);  // `head: 12`
  columns.check_ends(words.line.number);
  // Between spaces, "start row" and "end length" fall into two cells each.
  if (words.separator == ' ' && columns.roles[columns.ends[0] + 1] == Role::not_square)
    check_legend(words.line);
  return Header(std::move(columns), words);
}

std::optional<Header> Header::guessed(const Row& words, const Row& below, BoardFile& board) {
  const std::size_t line = words.line.number;
  const bool lines_up = below.numbers.size() == 2 && below.separator == words.separator &&
                        below.numbers[1] < words.cells.size() &&
                        (words.separator != ' ' || words.filled == below.filled);
  if (!lines_up) return std::nullopt;
  const std::string& one = words.cells[below.numbers[0]];
  const std::string& other = words.cells[below.numbers[1]];
  const bool has_digits = has_digit(one) || has_digit(other);
  if (one.empty() || other.empty() || (has_digits && sounds_like_title(words.line.text)))
    return std::nullopt;
  // In UTF-8 the last three start Latin-1's signs, U+2000 to U+2FFF, and the emoji.
  if (has_digits || words_of(one).empty() || one.find_first_of("#\xC2\xE2\xF0") == 0)
    refuse_form(line);
  if (kind_named(one) != Kind::unknown && kind_named(other) != Kind::unknown &&
      kind_named(one) != kind_named(other))
    refuse_at(line, "there is a column for each kind", kRowAdvice);
  const Columns pair({one, other});
  for (std::size_t at = 0; at < 2; ++at) {
    if (pair.roles[at] == Role::not_square)
      refuse_at(line, "the column " + in_quotes(pair.names[at]) + " is not a square", kRowAdvice);
  }
  if (pair.ends.empty() && has_word(one, kForeignDestinations))
    refuse_at(line, in_quotes(one) + " may be where a jump ends", "name the columns from and to");
  // One end may have a name that is known, and the other is then its opposite.
  const bool is_backwards =
      !pair.ends.empty() && is_first_end(pair.roles[pair.ends[0]]) == (pair.ends[0] == 1);
  if (pair.ends.empty() || std::ranges::count(pair.roles, Role::square) == 0) {
    board.note(line, fmt::format("the header is unknown, so jumps are read as going from {} to {}",
                                 in_quotes(is_backwards ? other : one),
                                 in_quotes(is_backwards ? one : other)));
  }
  Columns all(words.cells);
  if (all.ends.size() > pair.ends.size())
    refuse_at(line, "the header doesn't line up with the numbers below it", kRowAdvice);
  all.names[below.numbers[0]] = is_backwards ? "to" : "from";
  all.names[below.numbers[1]] = is_backwards ? "from" : "to";
  return Header(Columns(std::move(all.names)), words);
}

std::optional<Node> Header::jump_in(Line line) const {
  DICESIM_EXPECT(columns_.ends.size() == 2);
  const std::size_t width = columns_.names.size();
  Row row(line, separator_);
  // pandas gives the column of row numbers no name, so its header starts with spaces.
  if (separator_ == ' ' && is_indented_ && is_digit(line.text[0]) && row.cells.size() == width + 1)
    row = Row({line.number, line.text.substr(line.text.find(' '))}, ' ');
  const auto holds_number = [&](std::size_t at) { return std::ranges::count(row.numbers, at) > 0; };
  if (!std::ranges::all_of(columns_.ends, holds_number) || row.numbers.back() >= width)
    return std::nullopt;
  if (separator_ == ' ' &&
      (row.cells.size() != width || line.text.find('<') != std::string_view::npos))
    return std::nullopt;
  row.cells.resize(width);
  return jump(line.number, std::move(row.cells[columns_.ends[0]]),
              std::move(row.cells[columns_.ends[1]]),
              columns_.kind ? std::move(row.cells[*columns_.kind]) : "");
}

Node Header::jump(std::size_t line, std::string one, std::string other, std::string label) const {
  const Role role = columns_.roles[columns_.ends[0]];
  if (role == Role::to) std::swap(one, other);
  if (role == Role::to || role == Role::from)
    return pair_node(line, std::move(one), std::move(other), std::move(label));
  return {
      .form = Node::Form::list,
      .line = line,
      .text = std::move(label),
      .items = {{.line = line, .key = columns_.names[columns_.ends[0]], .text = std::move(one)},
                {.line = line, .key = columns_.names[columns_.ends[1]], .text = std::move(other)}}};
}

bool Header::is_remark(Line line) const {
  const Row row(line, separator_);
  const auto is_blank = [&](std::size_t at) {
    return at < row.cells.size() && row.cells[at].empty();
  };
  return std::ranges::all_of(columns_.ends, is_blank) && is_blank(columns_.kind.value_or(0));
}

bool Header::is_backwards() const { return !is_first_end(columns_.roles[columns_.ends[0]]); }

Node pair_node(std::size_t line, std::string from, std::string to, std::string label) {
  Node pair{.line = line, .key = std::move(from), .text = std::move(to)};
  if (label.empty()) return pair;
  return {
      .form = Node::Form::list, .line = line, .text = std::move(label), .items = {std::move(pair)}};
}

std::string label_of(const Row& row) {
  DICESIM_EXPECT(!row.numbers.empty());
  const std::size_t line = row.line.number;
  std::string label;
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    const std::string& cell = row.cells[at];
    if (cell.empty() || is_number(cell) || among(cell, "- -- /")) continue;
    const bool is_between = at > row.numbers.front() && at < row.numbers.back();
    if (words_of(cell).empty() || cell.find_first_of("=<>([{") != std::string::npos ||
        is_end(role_named(cell)) || (is_between && naming_of(cell) != Naming::plain))
      refuse_form(line);
    label += (label.empty() ? "" : " ") + cell;
  }
  if (row.numbers.size() == 1)
    refuse_at(line, "the row has only one number", "a jump needs a from and a to");
  if (row.numbers.size() > 2) {
    refuse_at(line, fmt::format("the row has {} numbers", row.numbers.size()),
              "name the two that are meant in a header, as from and to");
  }
  check_legend({line, label});
  return label;
}

}  // namespace dicesim::snake::input
