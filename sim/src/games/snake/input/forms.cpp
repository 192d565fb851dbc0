// Tells a file's form from its content. JSON and TOML are whatever their parsers accept. Nearly any
// text is valid YAML, though with another meaning, so YAML and code are told by the look of a line.

#include "games/snake/input/forms.hpp"

#include <algorithm>

#include "games/snake/input/title.hpp"
#include "games/snake/input/tree.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::snake::input {
namespace {

constexpr std::size_t kSampledLines = 1000;

// Text that was copied from a page may still be in its Markdown fence.
std::string without_fences(std::string text) {
  for (std::size_t at = 0; (at = text.find("```", at)) != std::string::npos;) {
    const std::size_t length = std::min(text.find('\n', at), text.size()) - at;
    if ((at == 0 || is_space(text[at - 1])) && !has_digit({text.data() + at, length}))
      text.replace(at, length, length, ' ');
    at += length;
  }
  return text;
}

bool is_like_code(const std::string& shape, bool has_key, std::string_view line) {
  const bool is_row =
      shape.starts_with('0') || shape.find_first_of(",;|") < shape.find_first_of("=<([{");
  if (is_row) return false;
  if (has_key ? shape.ends_with("},") || shape.ends_with("],") : shape.ends_with('{')) return true;
  if (shape.starts_with("a(0,0)")) return line.find(" (") == std::string_view::npos;  // a call
  if (shape == "[" || shape.starts_with('{') || shape.starts_with("[[0") || shape.ends_with("=("))
    return true;
  return std::ranges::any_of(
      split("={ =[ =(( =a( =a{ <a( a.a( a{{ ]=0 [{ [(0", ' '), [&](std::string_view part) {
        return shape.find(part) != std::string::npos && !(has_key && part == "[{");
      });
}

// What the first lines of a file look like.
struct Looks {
  bool code = false;
  bool toml_table = false;
  bool yaml = false;
  bool surely_yaml = false;
  bool plain_pairs = false;

  explicit Looks(std::string_view text) {
    surely_yaml = trim(text).starts_with("---\n");
    for (std::size_t seen = 0; seen < kSampledLines && !text.empty();) {
      const std::string_view line = take_line(text);
      if (trim(line).empty()) continue;
      look_at(line);
      ++seen;
    }
  }

 private:
  void look_at(std::string_view line) {
    std::string_view body = trim(line);
    const bool is_item = body.starts_with("- ") || body == "-";
    if (is_item) body = trim(body.substr(1));
    const std::string shape = skeleton_of(body);
    const std::string_view key = body.substr(0, body.find_first_of(":="));
    const bool has_key = shape.starts_with("a:") && !shape.starts_with("a::");
    const std::string_view value = has_key ? trim(body.substr(key.size() + 1)) : body;
    const bool is_bracketed = value.find_first_of("[{&!") == 0 && !is_title_key(key);
    surely_yaml = surely_yaml || (has_key && among(value, "| > |- >- |+ >+") && !is_title_key(key));
    if (has_key) yaml = yaml || is_item || is_space(line[0]) || is_bracketed;
    if (is_item) yaml = yaml || shape == "0" || body.starts_with("- ") || is_bracketed;
    // The value of a title or of a rule may look like anything.
    if (has_key && naming_of(key) == Naming::unrelated) return;
    if (shape.starts_with('a') && (is_title_key(key) || rule_named(key))) return;
    const bool has_two_numbers = std::ranges::count(skeleton_of(value), '0') > 1;
    plain_pairs = plain_pairs || (has_two_numbers && shape != "0:0" &&
                                  value.find_first_of("[{") == std::string_view::npos);
    toml_table = toml_table || shape == "[a]" || shape == "[[a]]";
    code = code || (!is_item && is_like_code(shape, has_key, body));
  }
};

// A comment such as `# start: length` says how the pairs around it are written.
void check_comments(const Uncommented& text) {
  for (const Line comment : text.comments) {
    if (comment.text.find_first_of(",:>") != std::string_view::npos && is_legend(comment.text))
      check_legend(comment);
  }
}

Tree parse_any_form(const std::string& file, BoardFile& board) {
  if (std::optional<Tree> json = parse_json_tree(file)) return *std::move(json);
  const std::string typed = keyboard_text(file);
  const Uncommented text = without_comments(typed, Dialect::prose);
  const Looks looks(text.text);
  // The libraries get the file's own quotes and dashes, which may be inside their strings.
  const std::string spaced = replace_all(file, "\u00A0", " ");
  std::optional<Tree> tree = parse_toml_tree(spaced, looks.toml_table && looks.code);
  if (!tree && (looks.surely_yaml || (looks.yaml && !looks.plain_pairs && !looks.code)))
    tree = parse_yaml_tree(spaced);
  if (!tree && !looks.code) return parse_plain_text(text, board);
  check_comments(text);
  return tree ? *std::move(tree) : parse_code(without_comments(typed, Dialect::code));
}

std::size_t count_invalid(std::string_view text) {
  return (text.size() - replace_all(text, kReplacementCharacter, "").size()) /
         kReplacementCharacter.size();
}

// The lines that have invalid bytes outside their comments, each with how many.
std::map<std::size_t, std::size_t> invalid_in_content(const std::string& file,
                                                      const std::vector<InvalidBytes>& invalid) {
  std::map<std::size_t, std::size_t> counts;
  if (invalid.empty()) return counts;
  const std::string content = without_comments(file, Dialect::prose).text;
  for (const InvalidBytes& bytes : invalid) {
    if (content[bytes.offset] != ' ') ++counts[bytes.line];
  }
  return counts;
}

}  // namespace

void read_any_form(BoardFile& board, const std::vector<InvalidBytes>& invalid) {
  if (trim(board.text).empty())
    refuse("the file is empty; a board has a line such as 3,16 for each jump");
  const std::string file = without_fences(board.text);
  std::map<std::size_t, std::size_t> unexcused = invalid_in_content(file, invalid);
  try {
    offer_opening_comment(board);
    const Tree tree = parse_any_form(file, board);
    for (const std::size_t line : tree.heading_lines) unexcused.erase(line);
    find_board(tree, board);
  } catch (const InputError& error) {
    const std::optional<Place>& place = error.diagnostic().place;
    if (place && unexcused.contains(place->line)) refuse_invalid_bytes(*place);
    throw;
  }
  const auto title = board.lines.find("title");
  for (const auto& [line, count] : unexcused) {
    if (title == board.lines.end() || title->second != line || count > count_invalid(board.title))
      refuse_invalid_bytes(board.place(line));
  }
  if (!invalid.empty()) board.notes.push_back(invalid_bytes_note(board.place(invalid[0].line)));
}

}  // namespace dicesim::snake::input
