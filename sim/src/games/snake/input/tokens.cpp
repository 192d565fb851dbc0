#include "games/snake/input/tokens.hpp"

#include <algorithm>

#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

constexpr std::pair<std::string_view, std::string_view> kBlockComments[] = {
    {"/*", "*/"}, {"<!--", "-->"}, {R"(""")", R"(""")"}, {"'''", "'''"}};

constexpr std::pair<std::string_view, char> kLongSigns[] = {
    {"-->", 'R'}, {"==>", 'R'}, {"->", 'R'}, {"=>", 'R'}, {"~>", 'R'}, {"<--", 'L'},
    {"<-", 'L'},  {"+=", 'U'},  {"-=", 'U'}, {"*=", 'U'}, {"|=", 'U'}, {"<<", 'U'},
    {"==", 'C'},  {"!=", 'C'},  {"<=", 'C'}, {">=", 'C'}, {":=", '='}, {"::", '.'}};

bool is_in_token(char c) { return is_in_word(c) || is_digit(c) || c == '_'; }

// The length of the string that starts at `at` and ends on that line, or 0. An apostrophe is none.
std::size_t string_length(std::string_view text, std::size_t at) {
  const char quote = text[at];
  if (quote != '"' &&
      (quote != '\'' || (at > 0 && is_in_token(text[at - 1]) && text[at - 1] != 'f')))
    return 0;
  for (std::size_t end = at + 1; end < text.size() && text[end] != '\n'; ++end) {
    if (text[end] == quote) return end + 1 - at;
    if (text[end] == '\\') ++end;
  }
  return 0;
}

bool starts_line_comment(std::string_view text, std::size_t at, Dialect dialect, bool is_python) {
  const std::string_view rest = text.substr(at);
  if (!rest.starts_with('#') && !rest.starts_with("//")) return false;
  const std::size_t last = at == 0 ? kNowhere : text.find_last_not_of(" \t", at - 1);
  const char before = last == kNowhere ? '\n' : text[last];
  if (rest[0] == '/') return (at == 0 || text[at - 1] != ':') && (!is_python || before == '\n');
  // A spreadsheet's errors must not make their rows vanish.
  if (among(rest.substr(0, 4), "#DIV #N/A #NAM #NUL #NUM #REF #VAL") &&
      rest.substr(0, 8).find_first_of("/!?") != kNowhere)
    return false;
  return dialect == Dialect::code || !is_in_word(before) || rest.size() < 2 ||
         !is_in_token(rest[1]);
}

// The length of the block comment that starts `text`: 0 if none does, and kNowhere if it never
// ends.
std::size_t block_comment_length(std::string_view text) {
  for (const auto& [open, close] : kBlockComments) {
    if (!text.starts_with(open)) continue;
    // In CSV, a cell whose text starts with a quote has three, and then two.
    const std::size_t quote = open[0] == '"' ? text.find('"', open.size()) : kNowhere;
    const std::string_view next = text.substr(std::min(quote, text.size()));
    if (next.starts_with(R"("")") && !next.starts_with(close)) return 0;
    const std::size_t end = text.find(close, open.size());
    return end == kNowhere ? end : end + close.size();
  }
  return 0;
}

std::size_t number_length(std::string_view text) {
  std::size_t end = 1;
  const auto digit_follows = [&] { return end + 1 < text.size() && is_digit(text[end + 1]); };
  while (end < text.size() &&
         (is_in_token(text[end]) || (text[end] == '.' && digit_follows()) ||
          ((text[end] == '+' || text[end] == '-') && text[end - 1] == 'e' && digit_follows())))
    ++end;
  return end;
}

// The token that starts at `at`, with any quotes still on it.
Token token_at(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  const bool is_signed = (rest[0] == '-' || rest[0] == '+') && rest.size() > 1 &&
                         is_digit(rest[1]) && (at == 0 || !is_in_token(text[at - 1]));
  if (is_digit(rest[0]) || is_signed) {
    const std::string_view number = rest.substr(0, number_length(rest));
    return {.kind = is_number(number) ? 'n' : 'x', .text = number};
  }
  if (is_in_token(rest[0]))
    return {.kind = 'w', .text = {rest.begin(), std::ranges::find_if_not(rest, is_in_token)}};
  if (const std::size_t length = string_length(text, at))
    return {.kind = 's', .text = rest.substr(0, length)};
  for (const auto& [sign, kind] : kLongSigns) {
    if (rest[0] == sign[0] && rest.starts_with(sign))
      return {.kind = kind, .text = rest.substr(0, sign.size())};
  }
  return {.kind = rest[0], .text = rest.substr(0, 1)};
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

std::string_view line_of(std::string_view text, std::size_t number) {
  std::string_view line;
  for (; number > 0; --number) line = take_line(text);
  return trim(line);
}

void Uncommented::refuse_if_unclosed() const {
  if (unclosed_at > 0) refuse_at(unclosed_at, "a comment is never closed");
}

Uncommented without_comments(std::string_view text, Dialect dialect) {
  Uncommented left{std::string(text), {}};
  // There, // divides.
  const bool is_python = dialect == Dialect::code && text.find(";\n") == kNowhere &&
                         (text.find("def ") != kNowhere || text.find("# ") != kNowhere);
  for (std::size_t at = 0, line = 1; at < text.size();) {
    if (text[at] == '\n') ++line;
    if (std::string_view("#/<\"'").find(text[at]) == kNowhere) {
      at += text.substr(at).starts_with("\\\"") ? 2U : 1U;
      continue;
    }
    std::size_t length = block_comment_length(text.substr(at));
    if (length == kNowhere) {
      left.unclosed_at = line;
      break;
    }
    if (starts_line_comment(text, at, dialect, is_python)) {
      length = std::min(text.find('\n', at), text.size()) - at;
      left.comments.push_back({line, text.substr(at, length)});
    }
    for (char& c : std::span(left.text).subspan(at, length)) {
      if (c == '\n') ++line;
      if (c != '\n') c = ' ';
    }
    at += length > 0 ? length : std::max<std::size_t>(string_length(text, at), 1);
  }
  return left;
}

std::vector<Token> tokenize(Line text) {
  constexpr std::string_view kOpening = "([{";
  constexpr std::string_view kClosing = ")]}";
  std::vector<Token> open(1);  // the brackets that aren't closed yet, after the whole text
  std::size_t line_start = 0;
  std::size_t indent = kNowhere;
  for (std::size_t at = 0; at < text.text.size();) {
    if (is_space(text.text[at])) {
      if (text.text[at++] != '\n') continue;
      ++text.number;
      line_start = at;
      indent = kNowhere;
      continue;
    }
    Token token = token_at(text.text, at);
    token.starts_line = indent == kNowhere;
    if (token.starts_line) indent = at - line_start;
    token.indent = indent;
    token.line = text.number;
    at += token.text.size();
    if (token.is("s")) token.text = token.text.substr(1, token.text.size() - 2);
    if (token.is(kOpening)) {
      check_depth(token.line, open.size());
      open.push_back(std::move(token));
      continue;
    }
    if (token.is(kClosing)) {
      if (open.back().kind != kOpening[kClosing.find(token.kind)])
        refuse_at(token.line, "the bracket " + in_quotes(token.text) + " was never opened");
      token = std::move(open.back());
      open.pop_back();
    }
    open.back().inner.push_back(std::move(token));
  }
  if (open.size() > 1)
    refuse_at(open.back().line, "the bracket " + in_quotes(open.back().text) + " is never closed");
  return std::move(open[0].inner);
}

std::string shape_of(Tokens tokens) {
  std::string shape(tokens.size(), ' ');
  std::ranges::transform(tokens, shape.begin(), &Token::kind);
  return shape;
}

std::string skeleton_of(std::string_view line) {
  const std::string text = replace_all(lower_case(line), " to ", ">");
  std::string skeleton;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool is_shaft = (c == '-' || c == '=' || c == '~') &&
                          (text[at + 1] == '>' || text[at + 1] == '-' || skeleton.ends_with('<'));
    if (is_shaft || is_space(c) || c == '"' || c == '\'' || c == '`') continue;
    const bool joins_words = c == '_' || (c == '-' && skeleton.ends_with('a'));
    const char mark = is_digit(c) ? '0' : is_in_word(c) || joins_words ? 'a' : c;
    const bool goes_on =
        mark == '0' ? at > 0 && is_digit(text[at - 1]) : mark == 'a' && skeleton.ends_with('a');
    if (!goes_on) skeleton += mark;
  }
  return skeleton;
}

}  // namespace dicesim::snake::input
