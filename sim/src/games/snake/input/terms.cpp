#include "games/snake/input/terms.hpp"

#include <algorithm>
#include <utility>

#include "games/snake/input/comments.hpp"
#include "games/snake/input/line_error.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr std::string_view kOpeningBrackets = "([{";
constexpr std::string_view kClosingBrackets = ")]}";

// Longer ones come before those that they start with.
constexpr std::pair<std::string_view, char> kOperators[] = {
    {"<-->", '?'}, {"<->", '?'}, {"<=>", '?'},  {"--->", '>'}, {"-->", '>'},
    {"==>", '>'},  {"->", '>'},  {"=>", '>'},   {"~>", '>'},   {">>", '>'},
    {">=", '?'},   {">", '>'},   {"<---", '<'}, {"<--", '<'},  {"<-", '<'},
    {"<==", '<'},  {"<=", '?'},  {"==", '?'},   {"!=", '?'},   {"--", '?'},
    {"+=", '+'},   {"-=", '+'},  {"|=", '+'},   {":=", '='},   {"::", '.'}};

bool in_name(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

// A number takes in any letters that touch it, so that `1O` is refused whole.
std::size_t name_length(std::string_view text, bool number) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const bool hyphen = text[length] == '-' && is_letter(text[length - 1]) &&
                        length + 1 < text.size() && is_letter(text[length + 1]);
    const bool point = number && text[length] == '.';
    if (!in_name(text[length]) && !hyphen && !point) break;
  }
  return length;
}

// The length of `<int, int>`, or 0.
std::size_t type_parameters_length(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  int depth = 0;
  for (std::size_t at = 0; at < std::min(text.size(), kLongest); ++at) {
    const char c = text[at];
    if (!in_name(c) && std::string_view("<>, :[]()").find(c) == std::string_view::npos) break;
    if (c == '<') ++depth;
    if (c == '>' && --depth == 0) return at + 1;
  }
  return 0;
}

class TermReader {
 public:
  explicit TermReader(std::string_view text) : text_(text), open_(1) {}

  std::vector<Term> read() && {
    while (at_ < text_.size()) at_ += read_next(text_.substr(at_));
    if (open_.size() > 1)
      throw LineError(open_.back().line,
                      "a bracket is never closed, as if the file were cut short");
    return std::move(open_[0].inner);
  }

 private:
  // Returns the length read.
  std::size_t read_next(std::string_view rest) {
    const char c = rest[0];
    if (c == '\n') {
      ++line_;
      line_start_ = at_ + 1;
      starts_line_ = true;
    }
    if (is_space(c) || c == '`') return 1;
    if (c == '#') return read_comment(rest);
    if (const std::size_t length = quoted_length(text_, at_))
      return read_string(rest.substr(0, length));
    if (kOpeningBrackets.find(c) != std::string_view::npos) return open(rest);
    if (kClosingBrackets.find(c) != std::string_view::npos) return close(c);
    const bool after_name = at_ > 0 && in_name(text_[at_ - 1]);
    if (c == '<' && after_name && previous_is("w")) {
      if (const std::size_t length = type_parameters_length(rest)) return length;
    }
    const bool has_sign =
        (c == '-' || c == '+') && !after_name && rest.size() > 1 && is_digit(rest[1]);
    if (has_sign || is_digit(c)) return add('n', rest.substr(0, name_length(rest, true)));
    if (in_name(c)) return add('w', rest.substr(0, name_length(rest, false)));
    for (const auto& [spelling, shape] : kOperators) {
      if (rest.starts_with(spelling)) return add(shape, rest.substr(0, spelling.size()));
    }
    return add(std::string_view(":=,;.-*").find(c) == std::string_view::npos ? '?' : c,
               rest.substr(0, 1));
  }

  std::size_t read_comment(std::string_view rest) {
    // In "Snake #1: 12 -> 2" the sign is part of a name.
    if (previous_is("w") && rest.size() > 1 && in_name(rest[1]) &&
        (is_digit(rest[1]) ||
         one_of(lower_case(open_.back().inner.back().text), {"snake", "chute", "ladder"}))) {
      return 1;
    }
    const std::string_view comment = rest.substr(0, rest.find('\n'));
    const bool heading = starts_line_ && open_.size() == 1 &&
                         (comment.starts_with("## ") || comment.starts_with("### ")) &&
                         std::ranges::none_of(comment, is_digit);
    return heading ? add('#', comment) : comment.size();
  }

  // Quotes around a number or a pair mean nothing.
  std::size_t read_string(std::string_view quoted) {
    const std::string_view inside = quoted.substr(1, quoted.size() - 2);
    if (inside.find_first_not_of("0123456789 .,:->") != std::string_view::npos ||
        std::ranges::none_of(inside, is_digit)) {
      return add('s', quoted);
    }
    const std::size_t start = at_;
    for (++at_; at_ <= start + inside.size();) at_ += read_next(inside.substr(at_ - start - 1));
    at_ = start;
    return quoted.size();
  }

  std::size_t open(std::string_view rest) {
    if (std::ssize(open_) > kMaxNesting) throw LineError(line_, "brackets are nested too deep");
    open_.push_back(term(rest[0], rest));
    return 1;
  }

  std::size_t close(char bracket) {
    if (open_.back().shape != kOpeningBrackets[kClosingBrackets.find(bracket)]) {
      throw LineError(line_, "a closing bracket matches no opening one");
    }
    Term group = std::move(open_.back());
    open_.pop_back();
    group.text = {group.text.begin(), text_.substr(0, at_ + 1).end()};
    group.numbers = count_numbers(group.inner);
    open_.back().inner.push_back(std::move(group));
    starts_line_ = false;
    return 1;
  }

  std::size_t add(char shape, std::string_view text) {
    std::vector<Term>& terms = open_.back().inner;
    // Between two numbers, "to" is an arrow.
    if (shape == 'n' && previous_is("w") && terms.size() >= 2 &&
        terms[terms.size() - 2].shape == 'n' && lower_case(terms.back().text) == "to") {
      terms.back().shape = '>';
    }
    terms.push_back(term(shape, text));
    return text.size();
  }

  Term term(char shape, std::string_view text) {
    return {shape,
            text,
            line_,
            static_cast<int>(at_ - line_start_),
            std::exchange(starts_line_, false),
            shape == 'n' ? 1 : 0,
            {}};
  }

  [[nodiscard]] bool previous_is(std::string_view shapes) const {
    return !starts_line_ && !open_.back().inner.empty() && open_.back().inner.back().is(shapes);
  }

  std::string_view text_;
  std::vector<Term> open_;  // the whole text, then each bracket that is open
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  int line_ = 1;
  bool starts_line_ = true;
};

}  // namespace

std::vector<Term> read_terms(std::string_view text) { return TermReader(text).read(); }

std::string shape_of(Terms terms) {
  std::string shape;
  for (const Term& term : terms) shape += term.shape;
  return shape;
}

std::string_view text_of(Terms terms) {
  if (terms.empty()) return {};
  return {terms.front().text.begin(), terms.back().text.end()};
}

int count_numbers(Terms terms) {
  int numbers = 0;
  for (const Term& term : terms) numbers += term.numbers;
  return numbers;
}

}  // namespace dicesim::snake
