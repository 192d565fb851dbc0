#include "games/snake/input/forms.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>

#include "games/snake/input/comments.hpp"
#include "games/snake/input/outline.hpp"
#include "games/snake/input/rule_lines.hpp"
#include "games/snake/input/table_form.hpp"
#include "util/fail.hpp"
#include "util/json.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::snake {
namespace {

// A file's form is told from this many of its lines.
constexpr std::size_t kSampledLines = 1000;

// A line, or several where a spreadsheet has saved line breaks inside a quoted cell.
std::string_view first_row(std::string_view text) {
  constexpr std::string_view kCellEnds = ",;\t\n";
  std::string_view row = text.substr(0, text.find('\n'));
  if (trim(row).starts_with('#')) return row;
  for (bool open = std::ranges::count(row, '"') % 2 == 1; open;) {
    const std::size_t opening = row.rfind('"');
    const std::size_t closing = text.find('"', row.size());
    if (closing == std::string_view::npos ||
        (opening > 0 && kCellEnds.find(row[opening - 1]) == std::string_view::npos) ||
        (closing + 1 < text.size() &&
         kCellEnds.find(text[closing + 1]) == std::string_view::npos)) {
      break;
    }
    row = text.substr(0, text.find('\n', closing));
    open = std::ranges::count(row.substr(closing + 1), '"') % 2 == 1;
  }
  return row;
}

// Those that aren't blank.
std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const Line line{number, first_row(text)};
    number += static_cast<int>(std::ranges::count(line.text, '\n'));
    text.remove_prefix(std::min(text.size(), line.text.size() + 1));
    if (!trim(line.text).empty()) lines.push_back(line);
  }
  return lines;
}

// Text that was copied from a page may still be in its Markdown fence.
std::string without_fences(std::string text) {
  for (std::size_t at = 0; (at = text.find("```", at)) != std::string::npos;) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    const bool is_fence = (at == 0 || is_space(text[at - 1])) &&
                          std::ranges::none_of(text.substr(at, end - at), is_digit);
    if (is_fence) text.replace(at, end - at, end - at, ' ');
    at = end;
  }
  return text;
}

// The line with a `0` for each number, an `a` for each run of words, `(` for any opening bracket,
// and no spaces, quotes or comment.
std::string skeleton_of(std::string_view line) {
  std::string skeleton;
  for (const char c : replace_all(line.substr(0, line.find("# ")), " to ", ">")) {
    if (c == '#' && !skeleton.ends_with('a')) break;
    char mark = c == '[' || c == '{' ? '(' : c;
    if (is_digit(c)) mark = '0';
    if (is_letter(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80) mark = 'a';
    if (is_space(c) || c == '"' || c == '\'' || c == '-' || c == '~') continue;
    if (skeleton.empty() || skeleton.back() != mark) skeleton += mark;
  }
  return skeleton;
}

bool is_table(const std::vector<Line>& lines) {
  std::vector<Line> sample;
  std::size_t pair_lines = 0;
  bool has_structure = false;
  for (const Line line : std::span(lines).first(std::min(lines.size(), kSampledLines))) {
    if (is_rule_line(line.text)) continue;
    sample.push_back(line);
    const std::string skeleton = skeleton_of(line.text);
    const auto has = [&](std::string_view part) {
      return skeleton.find(part) != std::string::npos;
    };
    const bool is_cell =
        skeleton.starts_with('0') || skeleton.find_first_of(",;|") < skeleton.find_first_of("=<:(");
    if (!is_cell &&
        (has("=(") || has("a:(") || has("=a(") || has("a<a(") || skeleton.ends_with('(')))
      return false;
    if (has("0>0") || has("0=>0") || has("0<0") || has("0:0") || has("0=0") || has("(0,0"))
      ++pair_lines;
    has_structure = has_structure || skeleton.find_first_of(":=(<>") != std::string::npos;
  }
  const std::size_t rows = count_table_rows(sample);
  return rows > 0 ? rows >= pair_lines : !has_structure;
}

void read_table_and_rules(const std::vector<Line>& lines, BoardDraft& draft) {
  const std::vector<Line> rows = take_rule_lines(lines, draft);
  read_table(rows, draft);
  if (!draft.has_jumps() && !rows.empty()) refuse_form(rows.front());
  if (!draft.has_jumps() && !draft.has_rules()) refuse("the file is blank");
}

// A comment such as `# start: length` says how the pairs around it are written.
void check_comments(const std::vector<Line>& lines) {
  for (const Line line : lines) {
    const std::size_t hash = line.text.find('#');
    if (hash == std::string_view::npos) continue;
    const std::string_view comment = line.text.substr(hash);
    const auto names_end = [](const std::string& word) { return is_end(role_named(word)); };
    if (comment.find_first_of(",:>") != std::string_view::npos && is_legend(comment) &&
        std::ranges::any_of(words_of(comment), names_end)) {
      check_legend({line.number, comment});
    }
  }
}

// A comment that opens the file, after any lines for tools, may be its title.
void offer_opening_comment(std::string_view file, BoardDraft& draft) {
  constexpr int kLinesSearched = 5;
  for (int number = 1; number <= kLinesSearched; ++number) {
    const std::string_view line = line_of(file, number);
    if (line.empty() || line.starts_with("#!") || line.starts_with("# -*-") || line == "---")
      continue;
    for (const std::string_view mark : {"#", "//", "/**", "/*", R"(""")", "'''", "<!--"}) {
      if (!line.starts_with(mark)) continue;
      const bool opens_block = line == mark && mark != "#" && mark != "//";
      draft.offer_title(opens_block ? number + 1 : number);
      break;
    }
    return;
  }
}

BoardFile read_text(std::string_view file) {
  BoardDraft draft(file);
  offer_opening_comment(file, draft);
  std::string text = without_fences(keyboard_text(file));
  // A spreadsheet's errors start like comments, but must not make their rows vanish.
  for (const std::string_view error :
       {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (text.find(error) != std::string::npos) text = replace_all(text, error, error.substr(1));
  }
  text = with_plain_comments(std::move(text), draft);
  std::vector<Line> lines = lines_of(text);
  if (is_table(lines)) {
    read_table_and_rules(lines, draft);
  } else {
    check_comments(lines);
    read_outline(outline_of_text(text), draft);
  }
  return std::move(draft).finish();
}

// parse_json() starts its messages with "line N: ".
LineError json_line_error(std::string_view message) {
  int line = 1;
  std::from_chars(message.data() + message.find(' ') + 1, message.data() + message.size(), line);
  return {line, std::string(message.substr(message.find(": ") + 2))};
}

}  // namespace

BoardFile read_any_form(std::string_view file) {
  if (trim(file).empty())
    refuse("the file is empty; a board has a line such as 3,16 for each jump");
  const std::string unfenced = without_fences(std::string(file));
  const std::string_view content = trim(unfenced);
  if (content.find_first_of("{[/") != 0) return read_text(file);
  Outline outline;
  try {
    outline = outline_of_json(unfenced);
  } catch (const JsonSyntaxError& not_json) {
    // It may be a pasted dict, TOML or code.
    try {
      return read_text(file);
    } catch (const LineError&) {
      const bool cut_short = std::string_view(not_json.what()).ends_with("its end");
      if (!cut_short || content.find('"') == std::string_view::npos) throw;
      throw json_line_error(not_json.what());
    }
  } catch (const InputError& error) {
    throw json_line_error(error.what());
  }
  BoardDraft draft(file);
  offer_opening_comment(file, draft);
  read_outline(outline, draft);
  return std::move(draft).finish();
}

}  // namespace dicesim::snake
