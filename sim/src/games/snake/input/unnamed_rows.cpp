#include "games/snake/input/unnamed_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/snake/choices.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

// As in `starts = c(3,5,12,14)`, in `3,16 5,7`, or in a table on its side such as `from,3,5`.
bool belongs_to_another_form(const std::string& cell) {
  if (is_number(cell)) return false;
  const auto count_of = [&](std::string_view signs) {
    return std::ranges::count_if(cell,
                                 [&](char c) { return signs.find(c) != std::string_view::npos; });
  };
  return count_of("=<") > 0 || count_of("([{") != count_of(")]}") || is_end(role_named(cell)) ||
         (std::ranges::any_of(cell, is_digit) && words_of(cell).empty() && !cell.starts_with('#'));
}

}  // namespace

void UnnamedRows::check(Line line, const Cells& cells) {
  if (first_row_.number == 0) first_row_ = line;
  if (std::ranges::any_of(cells.texts, belongs_to_another_form)) refuse_form(line);
  if (cells.numbers.size() > 2) {
    throw LineError(
        line, "the row ",
        fmt::format(" has {} numbers; name the two that are meant in a header, as from and to",
                    cells.numbers.size()));
  }
  const std::string before = cells.joined(0, cells.numbers[0]);
  const std::string after = cells.joined(cells.numbers[1] + 1, cells.texts.size());
  const bool commented_out = one_of(lower_case(before), {"%", ";", ";;", "--", "!", "'", "rem"});
  const std::optional<std::string> rule = before.empty() ? std::nullopt : rule_named(before);
  if (commented_out || (rule && !is_later_rule(*rule)) || denies_from_to(before) ||
      denies_from_to(after))
    refuse_form(line);
  check_link(line, cells.joined(cells.numbers[0] + 1, cells.numbers[1]));
}

// What stands between the numbers. A word that is unknown may mean "to", if every row has it.
void UnnamedRows::check_link(Line line, const std::string& link) {
  if (one_of(link, {"", "-", "--", "|", ",", ";", "/", "..", "..."}) ||
      naming_of(link) == Naming::plain) {
    if (!unknown_link_.empty()) refuse_form(first_row_);
    return;
  }
  const std::string word = link == "↓" ? "↑" : link;
  if ((is_symbol(word) && word != "↑") || role_named(word) != Role::none) refuse_form(line);
  if (separator_ != ' ') return;  // a column of names
  if (line.number == first_row_.number) {
    unknown_link_ = word;
    draft_.note(line.number, in_quotes(link) + " is unknown, and is read as 'to'");
  }
  if (word != unknown_link_) refuse_form(line);
}

}  // namespace dicesim::snake
