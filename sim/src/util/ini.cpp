#include "util/ini.hpp"

#include <algorithm>
#include <filesystem>

#include "util/fail.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim {
namespace {

constexpr std::string_view kDisguisedHash = "\x01";

constexpr std::pair<std::string_view, std::string_view> kQuotes[] = {
    {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"”", "”"}, {"«", "»"}};

bool starts_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with(';') || text.starts_with("//");
}

// Takes the texts in quotes from the start of `rest`. A quote closes only at the end of a word, so
// 'Ann's game' is one text.
std::vector<std::string> take_quoted(std::string_view& rest) {
  std::vector<std::string> texts;
  for (bool found = true; found;) {
    found = false;
    rest = trim(rest);
    for (const auto& [open, close] : kQuotes) {
      if (found || !rest.starts_with(open)) continue;
      for (std::size_t end = rest.find(close, open.size()); !found && end != std::string_view::npos;
           end = rest.find(close, end + 1)) {
        const std::string_view after = rest.substr(end + close.size());
        found = after.empty() || is_space(after[0]) || starts_comment(after);
        if (!found) continue;
        texts.emplace_back(rest.substr(open.size(), end - open.size()));
        rest = after;
      }
    }
  }
  return texts;
}

// Outside quotes, a comment starts a line or follows a space: `run#2.csv` is a name.
std::string_view without_comment(std::string_view line) {
  if (starts_comment(line)) return {};
  std::size_t at = 1;
  for (; at < line.size() && !(is_space(line[at - 1]) && starts_comment(line.substr(at))); ++at) {
    if (line[at] != '=' || at != line.find('=')) continue;
    std::string_view rest = line.substr(at + 1);
    if (take_quoted(rest).empty()) continue;
    at = line.size() - rest.size();
    if (starts_comment(rest)) break;
  }
  return trim(line.substr(0, at));
}

}  // namespace

std::vector<IniLine> ini_lines(std::string_view file) {
  const std::string text = replace_all(replace_all(file, "\u00A0", " "), "\uFEFF", "");
  std::vector<IniLine> lines;
  IniLine line;
  for (const std::string_view whole : split(text, '\n')) {
    ++line.number;
    const std::string said = printable(replace_all(without_comment(trim(whole)), "\t", " "));
    if (said.starts_with('[') && said.ends_with(']')) {
      line.section = ini_key(std::string_view(said).substr(1, said.size() - 2));
    } else if (!said.empty()) {
      const bool is_bare = said.find_first_of("=: ") == std::string::npos;
      line.text = replace_all(said, "#", kDisguisedHash) + (is_bare ? " = true" : "");
      lines.push_back(line);
    }
  }
  return lines;
}

std::string ini_key(std::string_view key) {
  std::string name = lower_case(trim(keyboard_text(replace_all(key, kDisguisedHash, "#"))));
  name.erase(0, name.find_first_not_of('-'));
  return replace_all(replace_all(name, "_", "-"), " ", "-");
}

std::vector<std::string> ini_values(std::string_view value) {
  const std::string plain = replace_all(trim(value), kDisguisedHash, "#");
  std::string_view rest = plain;
  std::vector<std::string> quoted = take_quoted(rest);
  if (quoted.empty() && plain.starts_with('"') && std::ranges::count(plain, '"') == 1)
    refuse("the quote that opens {} is never closed", in_quotes(plain));
  return !quoted.empty() && rest.empty() ? quoted : std::vector{plain};
}

bool ini_flag(std::string_view key, std::string_view value) {
  return choose_name(key, value, {"true", "false", "yes", "no", "on", "off", "1", "0"}) % 2 == 0;
}

std::string ini_path(const std::string& file, const std::string& value) {
  if (value == "-") return value;
  const std::filesystem::path folder = std::filesystem::path(file).parent_path();
  std::error_code ignored;
  const bool is_literal = std::filesystem::exists(folder / value, ignored);
  const std::string path = is_literal ? value : replace_all(value, "\\", "/");
  return folder == "." ? path : (folder / path).string();
}

}  // namespace dicesim
