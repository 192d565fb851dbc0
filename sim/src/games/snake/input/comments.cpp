#include "games/snake/input/comments.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace dicesim::snake {
namespace {

// Looking no further along a line than this keeps the work linear on a file of one long line.
constexpr std::size_t kLongestLiteral = 2000;

struct BlockComment {
  std::string_view opening;
  std::string_view closing;
};

constexpr BlockComment kBlockComments[] = {{"/*", "*/"},   {"<!--", "-->"}, {R"(""")", R"(""")"},
                                           {"'''", "'''"}, {"--[[", "]]"},  {"=begin", "\n=end"}};

std::string_view rest_of_line(std::string_view text, std::size_t at) {
  text = text.substr(at, kLongestLiteral);
  return text.substr(0, text.find('\n'));
}

// `"""Oak"" tree",3,16` is a row of CSV, and not the start of a docstring.
bool opens_comment(std::string_view text, std::size_t at, const BlockComment& comment) {
  if (!text.substr(at).starts_with(comment.opening)) return false;
  if (comment.opening == "=begin") return at == 0 || text[at - 1] == '\n';
  if (comment.opening != comment.closing) return true;
  const std::string_view rest = rest_of_line(text, at + comment.opening.size());
  const std::size_t quote = rest.find(std::string(2, text[at]));
  return quote == std::string_view::npos || rest.substr(quote).starts_with(comment.closing);
}

// `//` is also part of an address, and Python's division. That matters in `(width // 2)`.
bool slashes_open_comment(std::string_view text, std::size_t at) {
  if (!text.substr(at).starts_with("//") || (at > 0 && text[at - 1] == ':')) return false;
  const std::size_t previous =
      at == 0 ? std::string_view::npos : text.find_last_not_of(" \t", at - 1);
  if (previous == std::string_view::npos ||
      std::string_view("\n,;{}[(").find(text[previous]) != std::string_view::npos)
    return true;
  int depth = 0;
  for (const char c : rest_of_line(text, at)) {
    if (c == '(' || c == '[' || c == '{') ++depth;
    if ((c == ')' || c == ']' || c == '}') && --depth < 0) return false;
  }
  return true;
}

class CommentRemover {
 public:
  CommentRemover(std::string& text, BoardDraft& draft) : text_(text), draft_(draft) {}

  void run() {
    for (std::size_t at = 0; (at = text_.find_first_of("\"'#/<-=", at)) < text_.size();)
      at = pass(at);
  }

 private:
  // Returns where to go on from.
  std::size_t pass(std::size_t at) {
    for (const BlockComment& comment : kBlockComments) {
      if (opens_comment(text_, at, comment)) return blank(at, comment);
    }
    if (slashes_open_comment(text_, at)) text_.replace(at, 2, "# ");
    if (text_[at] != '#') return at + std::max<std::size_t>(quoted_length(text_, at), 1);
    const std::string_view comment = trim(rest_of_line(text_, at));
    if (comment.starts_with("#if 0") || comment.starts_with("#ifdef ") || comment == "#else") {
      throw LineError(line_at(at),
                      "can't tell which lines the preprocessor keeps; leave only the board's");
    }
    return text_.find('\n', at);
  }

  std::size_t blank(std::size_t at, const BlockComment& comment) {
    const std::size_t closing = text_.find(comment.closing, at + comment.opening.size());
    if (closing == std::string::npos) throw LineError(line_at(at), "a comment is never closed");
    const std::size_t end = closing + comment.closing.size();
    const std::string_view inside = std::string_view(text_).substr(at, end - at);
    if (!noted_ && std::ranges::count_if(inside, is_digit) >= 2) {
      draft_.note(line_at(at), "the numbers in this comment are skipped");
      noted_ = true;
    }
    const char first = text_[at];
    for (std::size_t inner = at; inner < end; ++inner) {
      if (text_[inner] != '\n') text_[inner] = ' ';
    }
    // A docstring may be a value, which must not go missing from its statement.
    if (comment.opening == comment.closing) text_.replace(at, 2, 2, first);
    return end;
  }

  [[nodiscard]] int line_at(std::size_t at) const {
    return 1 + static_cast<int>(std::ranges::count(std::string_view(text_).substr(0, at), '\n'));
  }

  std::string& text_;
  BoardDraft& draft_;
  bool noted_ = false;
};

}  // namespace

std::string with_plain_comments(std::string text, BoardDraft& draft) {
  CommentRemover(text, draft).run();
  return text;
}

std::size_t quoted_length(std::string_view text, std::size_t at) {
  const char quote = text[at];
  if (quote != '"' && quote != '\'') return 0;
  if (quote == '\'' && at >= 2 && is_letter(text[at - 1]) && is_letter(text[at - 2])) return 0;
  const std::string_view rest = text.substr(at, kLongestLiteral);
  for (std::size_t next = 1; next < rest.size() && rest[next] != '\n'; ++next) {
    if (rest[next] == quote) return next + 1;
    if (rest[next] == '\\' && !rest.substr(next).starts_with("\\\n")) ++next;
  }
  return 0;
}

}  // namespace dicesim::snake
