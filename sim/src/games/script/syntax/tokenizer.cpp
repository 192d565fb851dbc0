#include "games/script/syntax/tokenizer.hpp"

#include <fmt/format.h>

#include <utility>

#include "games/script/syntax/refusals.hpp"
#include "util/encoding.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

// Longer ones come first.
constexpr std::string_view kSymbols[] = {
    "**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "<=", ">=", "==",
    "!=",  "->",  ":=",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "@=",
    "+",   "-",   "*",   "/",   "%",   "&",  "|",  "^",  "~",  "<",  ">",  "(",
    ")",   "[",   "]",   "{",   "}",   ",",  ":",  ".",  ";",  "=",  "@"};
constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_blank(char c) { return is_space(c) && c != '\v'; }

// Python measures indentation with tabs of 8 and of 1, and both must tell the same story.
struct Indentation {
  std::size_t wide = 0;
  std::size_t narrow = 0;
};

struct Quoting {
  Position start = 0;
  std::string_view quotes;
  bool raw = false;
  bool formatted = false;
};

class Tokenizer {
 public:
  explicit Tokenizer(const Source& source) : source_(source), text_(source.text()) {}

  std::vector<Token> run() {
    while (start_line()) {
      for (skip_space(); !at_end() && peek() != '\n'; skip_space()) read_token();
      if (!brackets_.empty()) {
        source_.refuse_at(brackets_.back(), "this bracket is never closed");
      }
      emit(TokenKind::newline, 0);
    }
    at_ = tokens_.empty() ? 0 : tokens_.back().at;
    for (; indents_.size() > 1; indents_.pop_back()) emit(TokenKind::dedent, 0);
    emit(TokenKind::end, 0);
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  [[nodiscard]] bool sees(std::string_view text) const {
    return text_.substr(at_).starts_with(text);
  }
  void emit(TokenKind kind, std::size_t length) {
    tokens_.push_back({kind, at_, text_.substr(at_, length)});
    at_ += static_cast<Position>(length);
  }
  void emit_since(TokenKind kind, Position start) {
    tokens_.push_back({kind, start, text_.substr(start, at_ - start)});
  }

  void skip_comment() {
    while (!at_end() && peek() != '\n') ++at_;
  }

  void skip_space() {
    while (true) {
      if (peek() == '#') {
        skip_comment();
      } else if (sees("\\\n") && at_ + 2 < text_.size()) {
        at_ += 2;
      } else if (is_blank(peek()) && (peek() != '\n' || !brackets_.empty())) {
        ++at_;
      } else {
        return;
      }
    }
  }

  // Moves to the first token of the next line that has one.
  bool start_line() {
    Indentation found;
    while (!at_end()) {
      const char c = peek();
      if (c == '#') {
        skip_comment();
        continue;
      }
      if (!is_blank(c)) {
        indent_to(found);
        return true;
      }
      if (c == ' ' || c == '\t') {
        found = {c == ' ' ? found.wide + 1 : found.wide / 8 * 8 + 8, found.narrow + 1};
      } else {
        found = {};
      }
      ++at_;
    }
    return false;
  }

  void indent_to(Indentation found) {
    bool consistent = true;
    if (found.wide > indents_.back().wide) {
      if (indents_.size() > kMaxNesting) refuse_nesting();
      consistent = found.narrow > indents_.back().narrow;
      indents_.push_back(found);
      emit(TokenKind::indent, 0);
    }
    for (; found.wide < indents_.back().wide; indents_.pop_back()) emit(TokenKind::dedent, 0);
    if (found.wide != indents_.back().wide) {
      source_.refuse_at(at_, "this line's indentation matches no line above it");
    }
    if (!consistent || found.narrow != indents_.back().narrow) {
      source_.refuse_at(at_, "tabs and spaces are mixed in this indentation; use only one kind");
    }
  }

  [[noreturn]] void refuse_python_2(std::string_view advice) const {
    source_.refuse_at(at_, fmt::format("{}; {}", kIsPython2, advice));
  }

  [[noreturn]] void refuse_nesting() const {
    source_.refuse_at(at_, fmt::format("this is nested more than {} deep", kMaxNesting));
  }

  void read_token() {
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
      read_number();
    } else if (is_in_name(peek()) || peek() == '"' || peek() == '\'') {
      read_name_or_string();
    } else {
      read_symbol();
    }
  }

  void skip_digits() {
    while (is_digit(peek()) || peek() == '_') ++at_;
  }

  void read_number() {
    const Position start = at_;
    if (peek() == '0' && std::string_view("xXoObB").find(peek(1)) != std::string_view::npos) {
      const bool is_hex = peek(1) == 'x' || peek(1) == 'X';
      at_ += 2;
      while (is_digit(peek()) || peek() == '_' ||
             (is_hex && std::string_view("abcdefABCDEF").find(peek()) != std::string_view::npos))
        ++at_;
    } else {
      skip_digits();
      if (peek() == '.') ++at_;
      skip_digits();
      const bool has_sign = peek(1) == '+' || peek(1) == '-';
      if ((peek() == 'e' || peek() == 'E') && is_digit(peek(has_sign ? 2 : 1))) at_ += 2;
      skip_digits();
      if (peek() == 'j' || peek() == 'J') ++at_;
    }
    if (peek() == 'd' && is_digit(peek(1))) {
      source_.refuse_at(start, "dice notation isn't Python; write 2d6 as d(2, 6)");
    }
    if (peek() == 'L' && !is_in_name(peek(1))) refuse_python_2("drop the L");
    constexpr std::string_view kMayFollow[] = {"and", "else", "for", "if", "in", "is", "not", "or"};
    if (is_in_name(peek()) &&
        std::ranges::none_of(kMayFollow, [&](std::string_view word) { return sees(word); }))
      source_.refuse_at(at_, "a number can't run into a name");
    emit_since(TokenKind::number, start);
  }

  void check_name_character(bool is_first) const {
    std::string_view rest = text_.substr(at_);
    const char32_t code = *take_code_point(rest);
    if (is_first ? is_identifier_start(code) : is_identifier_part(code)) return;
    if (std::ranges::binary_search(source_.invalid_bytes(), at_))
      refuse_invalid_bytes(source_.place(at_));
    source_.refuse_at(at_, fmt::format("the character U+{:04X} can't be used here; type a plain "
                                       "quote, sign, space or letter in its place",
                                       static_cast<std::uint32_t>(code)));
  }

  void emit_name(Position start) {
    emit_since(TokenKind::name, start);
    Token& name = tokens_.back();
    if (std::ranges::all_of(name.text, is_ascii)) return;
    name.normalised = std::make_shared<const std::string>(nfkc(name.text));
    name.text = *name.normalised;
  }

  void read_name_or_string() {
    const Position start = at_;
    while (is_in_name(peek())) {
      if (!is_ascii(peek())) check_name_character(at_ == start);
      at_ += static_cast<Position>(utf8_length(text_.substr(at_)));
    }
    const std::string prefix = lower_case(text_.substr(start, at_ - start));
    if ((peek() != '"' && peek() != '\'') ||
        !is_among(prefix, {"", "r", "u", "b", "br", "rb", "f", "fr", "rf", "t", "tr", "rt"})) {
      emit_name(start);
      return;
    }
    const bool triple = peek(1) == peek() && peek(2) == peek();
    const Quoting quoting{start, text_.substr(at_, triple ? 3 : 1),
                          prefix.find('r') != std::string::npos,
                          prefix.find_first_of("ft") != std::string::npos};
    at_ += static_cast<Position>(quoting.quotes.size());
    emit_since(TokenKind::string_start, start);
    read_pieces(quoting, false);
    emit(TokenKind::string_end, quoting.quotes.size());
  }

  // Reads text and fields up to the closing quotes, or up to the brace that ends a format.
  void read_pieces(const Quoting& quoting, bool in_format) {
    while (true) {
      const Position start = at_;
      while (step_over_text(quoting, in_format)) {
      }
      if (at_ > start) emit_since(TokenKind::string_text, start);
      if (peek() == '{') {
        read_field(quoting);
      } else if ((peek() == '}') == in_format) {
        return;
      } else {
        source_.refuse_at(at_, "the braces of this f-string don't match; write }} for a brace");
      }
    }
  }

  bool step_over_text(const Quoting& quoting, bool in_format) {
    if (at_end() || (peek() == '\n' && quoting.quotes.size() == 1)) {
      source_.refuse_at(quoting.start, "this string is never closed");
    }
    if (sees(quoting.quotes)) return false;
    if (quoting.formatted && (peek() == '{' || peek() == '}')) {
      if (in_format || peek(1) != peek()) return false;
      ++at_;
    } else if (quoting.formatted && !quoting.raw && sees("\\N{")) {
      while (peek(1) != '\0' && peek() != '}') ++at_;
    } else if (peek() == '\\' && peek(1) != '{' && peek(1) != '}' && peek(1) != '\0') {
      ++at_;
    }
    ++at_;
    return true;
  }

  void read_field(const Quoting& quoting) {
    read_symbol();
    const std::size_t depth = brackets_.size();
    for (skip_space(); brackets_.size() > depth || peek() != '}'; skip_space()) {
      if (at_end()) source_.refuse_at(brackets_.back(), "this brace is never closed");
      if (brackets_.size() == depth && peek() == ':') {
        emit(TokenKind::symbol, 1);
        read_pieces(quoting, true);
      } else if (peek() == '!' && peek(1) != '=') {
        emit(TokenKind::symbol, 1);
      } else {
        read_token();
      }
    }
    read_symbol();
  }

  void read_symbol() {
    if (kOpeners.find(peek()) != std::string_view::npos) {
      if (brackets_.size() == kMaxNesting) refuse_nesting();
      brackets_.push_back(at_);
    } else if (const std::size_t kind = kClosers.find(peek()); kind != std::string_view::npos) {
      if (brackets_.empty() || text_[brackets_.back()] != kOpeners[kind]) {
        source_.refuse_at(at_, "this bracket matches no open one");
      }
      brackets_.pop_back();
    }
    for (const std::string_view symbol : kSymbols) {
      if (!sees(symbol)) continue;
      emit(TokenKind::symbol, symbol.size());
      return;
    }
    if (peek() == '`') refuse_python_2("write `x` as repr(x)");
    source_.refuse_at(at_, peek() == '!' ? "Python has no '!'; write `not`"
                                         : in_quotes(text_.substr(at_, 1)) + " means nothing here");
  }

  const Source& source_;
  std::string_view text_;
  Position at_ = 0;
  std::vector<Token> tokens_;
  std::vector<Position> brackets_;
  std::vector<Indentation> indents_{Indentation{}};
};

}  // namespace

std::vector<Token> tokenize(const Source& source) { return Tokenizer(source).run(); }

}  // namespace dicesim::script
