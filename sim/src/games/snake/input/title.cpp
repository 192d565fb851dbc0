#include "games/snake/input/title.hpp"

#include <algorithm>
#include <vector>

#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::snake::input {
namespace {

constexpr std::size_t kMostTitleWords = 10;
constexpr std::size_t kLongestTitleLine = 1000;
constexpr std::size_t kLastTitleLine = 100;

std::vector<std::string_view> digit_runs(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  std::vector<std::string_view> runs;
  for (std::size_t at = text.find_first_of(kDigits); at != std::string_view::npos;
       at = text.find_first_of(kDigits, at + runs.back().size())) {
    runs.push_back(text.substr(at, text.find_first_not_of(kDigits, at) - at));
  }
  return runs;
}

// "12x10" for a text with `12 by 10` in it, or nothing.
std::string sides_in(std::string_view text) {
  const std::vector<std::string_view> runs = digit_runs(text);
  for (std::size_t at = 1; at < runs.size(); ++at) {
    if (among(trim({runs[at - 1].end(), runs[at].begin()}), "x X × by BY"))
      return std::string(runs[at - 1]).append("x").append(runs[at]);
  }
  return "";
}

std::string_view without_decoration(std::string_view text) {
  if (text.starts_with("'''")) text = text.substr(3, text.find("'''", 3) - 3);
  text.remove_prefix(std::min(text.find_first_not_of(" \t#/*=-_~|,;\"<>!"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t#/*=-_~|,;\"<>:") + 1);
}

// A sentence, a notice, or a line for a tool.
bool is_remark(std::string_view text, const std::vector<std::string>& words) {
  return words.size() > kMostTitleWords || text.ends_with('.') ||
         text.find_first_of("=<>{}[]/@;\t|") != std::string_view::npos ||
         (text.find(',') != std::string_view::npos && text.find(", ") == std::string_view::npos) ||
         among(words[0],
               "todo fixme note notes copyright spdx license licence author generated created "
               "exported saved date version coding encoding vim eslint pylint import package use "
               "using include define pragma ifndef php each this these do see constants settings");
}

std::string title_in(std::string_view line) {
  const std::string_view text = without_decoration(line);
  if (const std::size_t mark = text.find_first_of(":=,;\t"); mark != std::string_view::npos) {
    const std::string key = lower_case(trim(text.substr(0, mark)));
    if (key == "title" || (key == "name" && (text[mark] == ':' || text[mark] == '=')))
      return printable(without_decoration(text.substr(mark + 1)));
    if (rule_named(key)) return "";
  }
  const std::string plain = keyboard_text(text);
  const std::vector<std::string> words = words_of(plain);
  const bool heads_a_list = naming_of(plain) == Naming::plain && !sounds_like_title(plain) &&
                            (kind_named(plain) != Kind::unknown || words.size() == 1);
  if (words.empty() || heads_a_list || is_legend(plain) || !may_be_title(plain) ||
      is_remark(plain, words))
    return "";
  return printable(text);
}

// The part of `line` whose keyboard_text() is `plain`, or else `plain` itself.
std::string_view as_written(std::string_view plain, std::string_view line) {
  if (line.size() > kLongestTitleLine || line.find(plain) != std::string_view::npos) return plain;
  std::string converted;
  std::vector<std::size_t> origins;  // in `line`, of each byte of `converted`
  for (std::size_t at = 0; at < line.size(); at += utf8_length(line.substr(at))) {
    converted += keyboard_text(line.substr(at, utf8_length(line.substr(at))));
    origins.resize(converted.size(), at);
  }
  origins.push_back(line.size());
  const std::size_t found = converted.find(plain);
  if (found == std::string::npos) return plain;
  return line.substr(origins[found], origins[found + plain.size()] - origins[found]);
}

}  // namespace

bool is_title_key(std::string_view key) {
  if (key.empty() || is_digit(key[0])) return false;
  return among(join(words_of(key), "_"), "title name board_title board_name");
}

bool sounds_like_title(std::string_view text) {
  const auto is_year = [](std::string_view run) {
    return run.size() == 4 && among(run.substr(0, 2), "19 20");
  };
  return std::ranges::any_of(digit_runs(text), is_year) || !sides_in(text).empty() ||
         has_word(text,
                  "board game title edition version v level squares saved created exported date");
}

bool may_be_title(std::string_view text) {
  const std::size_t numbers = digit_runs(text).size();
  if (numbers == 0) return true;
  // Digits with no word but "snake" or its like can only be a jump, however broken.
  const std::vector<std::string> words = words_of(text);
  if (words.empty() || (words.size() == 1 && naming_of(text) == Naming::plain)) return false;
  return sounds_like_title(text) ||
         (numbers == 1 && text.find_first_of("<>") == std::string_view::npos);
}

void offer_title(BoardFile& board, std::size_t line) {
  const std::string_view text = line > kLastTitleLine ? "" : line_of(board.text, line);
  if (text.size() > kLongestTitleLine) return;
  if (const std::string sides = sides_in(text); !sides.empty() && sides != "10x10")
    board.size_hint_line = line;
  if (board.title.empty()) board.title = title_in(text);
}

void offer_opening_comment(BoardFile& board) {
  constexpr std::size_t kLinesSearched = 5;
  for (std::size_t number = 1; number <= kLinesSearched; ++number) {
    const std::string_view line = line_of(board.text, number);
    if (line.empty() || line.starts_with("#!") || line.starts_with("# -*-") || line == "---")
      continue;
    for (const std::string_view mark : {"#", "//", "/**", "/*", R"(""")", "'''", "<!--"}) {
      if (!line.starts_with(mark)) continue;
      const bool opens_block = line == mark && mark != "#" && mark != "//";
      offer_title(board, opens_block ? number + 1 : number);
      break;
    }
    return;
  }
}

void set_title(BoardFile& board, std::size_t line, std::string_view value) {
  board.title = printable(trim(as_written(value, line_of(board.text, line))));
  board.lines["title"] = line;
}

}  // namespace dicesim::snake::input
