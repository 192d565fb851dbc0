#include "games/snake/input/rule_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr std::size_t kLinesSearchedForNames = 1000;

struct RuleLine {
  std::string rule;
  std::string value;
};

bool has_two_numbers(std::string_view text) {
  int numbers = 0;
  char previous = ' ';
  for (const char c : text) {
    if (is_digit(c) && !is_digit(previous) && previous != '.') ++numbers;
    previous = c;
  }
  return numbers == 2;
}

// Where the words that open a line end: at a sign, or else at the space before a number.
std::size_t end_of_name(std::string_view text) {
  const std::size_t sign = text.find_first_of(":=,;\t");
  const std::size_t digit = text.find_first_of("0123456789");
  return sign == std::string_view::npos && digit != std::string_view::npos ? text.rfind(' ', digit)
                                                                           : sign;
}

// A line such as `size: 36`, `SIZE = 36` or `size,36`, which may stand among a table's rows.
std::optional<RuleLine> rule_line(std::string_view line) {
  const std::string_view text = trim(line.substr(0, line.find('#')));
  const bool is_quoted = text.starts_with('"');
  if (text.size() < 2 || !is_letter(text[is_quoted ? 1 : 0])) return std::nullopt;
  const std::size_t mark = end_of_name(text);
  const std::optional<std::string> rule = rule_named(text.substr(0, mark));
  if (mark == std::string_view::npos || !rule) return std::nullopt;
  if (text[mark] == ' ' && !is_later_rule(*rule)) return std::nullopt;
  std::string value(text.substr(mark + 1));
  std::erase_if(
      value, [](char c) { return std::string_view("\"'[]()").find(c) != std::string_view::npos; });
  value.erase(value.find_last_not_of(",;\t ") + 1);
  const bool assigned = text[mark] == ':' || text[mark] == '=';
  // In quotes, `"size": 36` is part of an outline, and `"Dice",3,16` is a jump with a name.
  const bool may_be_jump = !is_later_rule(*rule) && has_two_numbers(text);
  if (is_quoted && (assigned || may_be_jump)) return std::nullopt;
  if (!assigned && is_end(role_named(*rule)) && !is_number(trim(value))) return std::nullopt;
  if (!assigned && is_later_rule(*rule)) std::ranges::replace(value, text[mark], ',');
  return RuleLine{*rule, value};
}

// A row such as `Oak,3,16`, whose name isn't a kind of jump.
bool has_own_name(Line line) {
  const std::string_view text = trim(line.text);
  const std::size_t mark = end_of_name(text);
  return !text.starts_with('#') && has_two_numbers(text) && mark != std::string_view::npos &&
         text[mark] != ':' && text[mark] != '=' && !words_of(text.substr(0, mark)).empty() &&
         kind_named(text.substr(0, mark)) == Kind::unknown;
}

}  // namespace

bool is_rule_line(std::string_view line) { return rule_line(line).has_value(); }

std::vector<Line> take_rule_lines(const std::vector<Line>& lines, BoardDraft& draft) {
  const bool jumps_have_names =
      std::ranges::any_of(std::span(lines).first(std::min(lines.size(), kLinesSearchedForNames)),
                          [](Line line) { return has_own_name(line) && !rule_line(line.text); });
  std::vector<Line> rows;
  for (const Line line : lines) {
    const std::optional<RuleLine> rule = rule_line(line.text);
    if (!rule) {
      rows.push_back(line);
    } else if (is_later_rule(rule->rule) && jumps_have_names && has_own_name(line)) {
      draft.note(line.number, fmt::format("this is read as a jump with a name, like the other "
                                          "rows; to set the rule, write `{}:` before its value",
                                          rule->rule));
      rows.push_back(line);
    } else {
      draft.add_rule(line.number, rule->rule, rule->value);
    }
  }
  return rows;
}

}  // namespace dicesim::snake
