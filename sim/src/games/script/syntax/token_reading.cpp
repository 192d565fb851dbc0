// The parser's steps over single tokens and strings.

#include <fmt/format.h>
#include <optional>

#include "games/script/syntax/expression_parser.hpp"
#include "games/script/syntax/literals.hpp"
#include "games/script/syntax/refusals.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

// Room for 100 blocks around 100 brackets, with a few operators in each.
constexpr std::uint32_t kMaxTreeHeight = 700;

bool is_keyword(std::string_view word) {
  return is_among(word, {"False",  "None",   "True",    "and",      "as",       "assert", "async",
                         "await",  "break",  "class",   "continue", "def",      "del",    "elif",
                         "else",   "except", "finally", "for",      "from",     "global", "if",
                         "import", "in",     "is",      "lambda",   "nonlocal", "not",    "or",
                         "pass",   "raise",  "return",  "try",      "while",    "with",   "yield"});
}

std::string token_in_words(const Token& token) {
  switch (token.kind) {
    case TokenKind::newline: return "the end of the line";
    case TokenKind::indent: return "an indented line";
    case TokenKind::dedent: return "the end of the block";
    case TokenKind::end: return "the end of the file";
    case TokenKind::string_start: return "a string";
    default: return in_quotes(token.text);
  }
}

}  // namespace

bool ExpressionParser::sees(std::string_view text, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == TokenKind::name || token.kind == TokenKind::symbol) &&
         token.written == text;
}

bool ExpressionParser::sees_name() const {
  return sees(TokenKind::name) && !is_keyword(peek().written);
}

bool ExpressionParser::sees_expression() const {
  return sees_name() || sees(TokenKind::number) || sees(TokenKind::string_start) ||
         is_among(peek().written, {"(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda",
                                   "await", "yield", "None", "True", "False"});
}

const Token& ExpressionParser::take() {
  const Token& token = peek();
  if (token.kind != TokenKind::end) ++next_;
  return token;
}

bool ExpressionParser::accept(std::string_view text) {
  if (!sees(text)) return false;
  take();
  return true;
}

void ExpressionParser::expect(std::string_view text) {
  if (!accept(text)) refuse_token(in_quotes(text));
}

const Token& ExpressionParser::expect_name() {
  if (!sees_name()) refuse_token("a name");
  return take();
}

void ExpressionParser::refuse_python_2(std::string_view advice) const {
  source_.refuse_at(peek().at, fmt::format("{}; {}", kIsPython2, advice));
}

void ExpressionParser::refuse_token(std::string_view expected) const {
  if (sees(">") && next_ > 0 && tokens_[next_ - 1].text == "<") refuse_python_2("write <> as !=");
  source_.refuse_at(peek().at,
                    fmt::format("expected {}, but found {}{}", expected, token_in_words(peek()),
                                sees("=") ? "; to compare, write ==" : ""));
}

void ExpressionParser::adopt(Node& parent, Node child) const {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > kMaxTreeHeight) {
    source_.refuse_at(parent.at, fmt::format("this is nested more than {} deep", kMaxNesting));
  }
  parent.children.push_back(std::move(child));
}

void ExpressionParser::check_target(const Node& target) const {
  if (target.is(Syntax::tuple) || target.is(Syntax::list) || target.is(Syntax::starred)) {
    if (std::ranges::count(target.children, Syntax::starred, &Node::kind) > 1) {
      source_.refuse_at(target.at, "only one of these can have a star");
    }
    for (const Node& part : target.children) check_target(part);
  } else if (!target.is(Syntax::name) && !target.is(Syntax::index) &&
             !target.is(Syntax::attribute)) {
    source_.refuse_at(target.at, "this can't be assigned to; write a name or an item");
  }
}

// Strings that follow each other are one.
Node ExpressionParser::strings() {
  Node whole = make(Syntax::string, peek());
  bool formatted = false;
  std::optional<bool> are_bytes;
  while (sees(TokenKind::string_start)) {
    const std::string_view opening = take().text;
    const std::string prefix = lower_case(opening.substr(0, opening.find_first_of("'\"")));
    formatted = formatted || prefix.find('f') != std::string::npos;
    const bool is_bytes = prefix.find('b') != std::string::npos;
    if (std::exchange(are_bytes, is_bytes) == !is_bytes)
      source_.refuse_at(whole.at, "bytes and a string can't be joined");
    if (prefix.find_first_of("bt") != std::string::npos) {
      whole.kind = Syntax::foreign;
      whole.word = "bytes";
    }
    read_string_pieces(whole, prefix);
    take();
  }
  if (whole.is(Syntax::foreign)) return whole;
  if (formatted) {
    whole.kind = Syntax::formatted;
  } else {
    for (const Node& piece : whole.children) whole.text += piece.text;
    whole.children.clear();
  }
  return whole;
}

void ExpressionParser::read_string_pieces(Node& whole, std::string_view prefix) {
  while (sees(TokenKind::string_text) || sees("{")) {
    if (sees("{")) {
      read_field(whole, prefix);
      continue;
    }
    Node piece = make(Syntax::string, take());
    auto text = string_value(piece.word, prefix);
    if (!text)
      source_.refuse_at(piece.at,
                        "Python can't read an escape in this string; write \\\\ for a backslash");
    if (prefix.find('b') != std::string_view::npos &&
        character_count(piece.word) != piece.word.size()) {
      source_.refuse_at(piece.at, "bytes can have only ASCII characters");
    }
    if (is_valid_utf8(*text)) {
      piece.text = std::move(*text);
    } else {
      whole.kind = Syntax::foreign;
      whole.word = "escape";
    }
    adopt(whole, std::move(piece));
  }
}

void ExpressionParser::read_field(Node& whole, std::string_view prefix) {
  const Token& opener = take();
  Node field = make(Syntax::field, opener, assigned_value());
  field.word = "";
  if (accept("=")) {
    Node echo = make(Syntax::string, opener);
    echo.text = source_.text().substr(opener.at + 1, peek().at - opener.at - 1);
    adopt(whole, std::move(echo));
    if (sees("}")) field.word = "r";
  }
  if (sees("!")) {
    const Position next = take().at + 1;
    if (peek().at != next || !is_among(peek().text, {"r", "s", "a"})) refuse_token("r, s or a");
    field.word = take().text;
  }
  Node format = make(Syntax::formatted, peek());
  if (accept(":")) read_string_pieces(format, prefix);
  adopt(field, std::move(format));
  expect("}");
  adopt(whole, std::move(field));
}

}  // namespace dicesim::script
