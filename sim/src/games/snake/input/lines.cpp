#include "games/snake/input/lines.hpp"

#include <algorithm>
#include <array>

#include "games/snake/input/table.hpp"
#include "games/snake/input/title.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

// A line, or several where a spreadsheet has saved line breaks inside a quoted cell.
std::string_view take_row(std::string_view& text) {
  const auto divides = [&](std::size_t at) {
    return at >= text.size() || std::string_view(",;\t\n").find(text[at]) != std::string_view::npos;
  };
  std::size_t end = std::min(text.find('\n'), text.size());
  for (std::size_t open = text.substr(0, end).find('"'); open < end;) {
    const std::size_t close = text.find('"', open + 1);
    if (close > end &&
        (close == std::string_view::npos || !divides(open - 1) || !divides(close + 1)))
      break;
    if (close > end) end = std::min(text.find('\n', close), text.size());
    open = text.substr(0, end).find('"', close + 1);
  }
  const std::string_view row = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), end + 1));
  return row;
}

// Takes `3 -> 16` or `3 goes up to 16` from the tokens, which start with a number.
std::pair<std::string_view, std::string_view> take_pair(Tokens& tokens) {
  std::size_t link = 1;
  while (link < tokens.size() && has_word(tokens[link].text, "goes leads climbs slides up down"))
    ++link;
  if (link + 1 >= tokens.size() || !is_number(tokens[link + 1].text)) refuse_form(tokens[0].line);
  const Token& sign = tokens[link];
  if (lower_case(sign.text) != "to" && (link != 1 || !sign.is("RL<>:="))) refuse_form(sign.line);
  std::pair ends(tokens[0].text, tokens[link + 1].text);
  if (sign.is("L<")) std::swap(ends.first, ends.second);
  tokens = tokens.subspan(link + 2);
  return ends;
}

}  // namespace

std::vector<TextLine> lines_of(const Uncommented& file) {
  std::vector<TextLine> lines;
  auto comment = file.comments.begin();
  std::string_view rest = file.text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view row = take_row(rest);
    while (comment != file.comments.end() && comment->number < number) ++comment;
    if (std::ranges::any_of(row, [](char c) { return is_in_word(c) || is_digit(c); })) {
      lines.push_back({{number, row}});
    } else if (comment != file.comments.end() && comment->number == number) {
      lines.push_back({*comment, true});
    }
    number += static_cast<std::size_t>(std::ranges::count(row, '\n'));
  }
  return lines;
}

bool writes_pair(std::string_view text) {
  if (text.find_first_of("<>:=([tT") == std::string_view::npos) return false;
  const std::string skeleton = skeleton_of(text);
  return std::ranges::any_of(
      std::array{"0>0", "0a>0", "0<0", "0:0", "0=0", "(0,0", "[0,0"},
      [&](const char* pair) { return skeleton.find(pair) != std::string::npos; });
}

std::string_view without_bullet(std::string_view text) {
  text = trim(text);
  const std::string_view first = text.substr(0, text.find(' '));
  return first.size() < text.size() && among(skeleton_of(first), "- * + 0. 0)")
             ? trim(text.substr(first.size()))
             : text;
}

void read_pairs(Tokens tokens, const std::string& lead, std::vector<Node>& into) {
  while (!tokens.empty()) {
    const std::size_t line = tokens[0].line;
    std::vector<std::pair<std::string_view, std::string_view>> pairs;
    std::string label = lead;
    while (!tokens.empty() && !tokens[0].is(",;|")) {
      if (is_number(tokens[0].text)) {
        pairs.push_back(take_pair(tokens));
        continue;
      }
      const std::string inner = shape_of(tokens[0].inner);
      const Token& token = inner == "w" ? tokens[0].inner[0] : tokens[0];  // as in `(ladder)`
      if (inner == "n,n") {
        pairs.emplace_back(token.inner[0].text, token.inner[2].text);
      } else if (token.is("([{")) {
        read_pairs(token.inner, label, into);
      } else if (!token.is("w.*`")) {
        refuse_form(line);
      } else if (!has_only_words(token.text, "a the from at and square")) {
        label.append(label.empty() ? "" : " ").append(token.text);
      }
      tokens = tokens.subspan(1);
    }
    check_legend({line, label});
    for (const auto& [from, to] : pairs)
      into.push_back(pair_node(line, std::string(from), std::string(to), label));
    if (!tokens.empty()) tokens = tokens.subspan(1);
  }
}

NamedValue::NamedValue(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("| \t"), text.size()));
  std::size_t mark = text.find_first_of(":=,;\t|");
  const std::size_t space = text.rfind(' ', text.find_first_of("0123456789"));
  if (mark == std::string_view::npos || (space < mark && has_digit(text.substr(0, mark))))
    mark = space;
  if (mark == std::string_view::npos) return;
  name = text.substr(0, mark);
  sign = text[mark];
  const std::string_view rest = trim(text.substr(mark + 1));
  if (is_title_key(name)) {
    const bool is_quoted =
        rest.size() > 1 && rest.find_first_of("\"'") == 0 && rest.front() == rest.back();
    value = is_quoted ? rest.substr(1, rest.size() - 2) : rest;
    return;
  }
  for (const char c : rest) {
    const bool divides = std::string_view("\"'[](),;| \t").find(c) != std::string_view::npos;
    if (!divides) value += c;
    if (divides && !value.empty() && value.back() != ',') value += ',';
  }
  if (value.ends_with(',')) value.pop_back();
}

}  // namespace dicesim::snake::input
