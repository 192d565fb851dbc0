#pragma once

#include <fmt/format.h>

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "games/dice/expression.hpp"
#include "util/text.hpp"

namespace dicesim::dice {

/// A place in the text of an expression. Letter case doesn't matter to it.
class Scanner {
 public:
  explicit Scanner(const std::string& text) : text_(text), lower_(lower_case(text)) {}

  [[nodiscard]] std::size_t at() const { return at_; }
  [[nodiscard]] std::string_view rest() const { return std::string_view(lower_).substr(at_); }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return ahead < rest().size() ? rest()[ahead] : '\0';
  }
  [[nodiscard]] bool sees(std::string_view word) const { return rest().starts_with(word); }
  bool take(std::string_view word) {
    const bool there = sees(word);
    if (there) at_ += word.size();
    return there;
  }
  void skip(std::size_t length) { at_ += length; }
  void skip_spaces() {
    while (take(" ")) {
    }
  }

  /// `what` names the number that is expected.
  Value integer(std::string_view what) {
    if (!is_digit(peek())) refuse_here(fmt::format("expected {}", what));
    Value value = 0;
    const auto read = std::from_chars(rest().data(), rest().data() + rest().size(), value);
    if (read.ec != std::errc{}) refuse_here("this number doesn't fit in 64 signed bits");
    skip(static_cast<std::size_t>(read.ptr - rest().data()));
    return value;
  }

  [[nodiscard]] std::string typed(std::size_t begin, std::size_t end) const {
    return text_.substr(begin, end - begin);
  }
  /// These give the whole text with a part changed, to offer as a rewrite.
  [[nodiscard]] std::string rewritten(std::size_t begin, std::size_t end,
                                      std::string_view with) const {
    return dice::rewritten(text_, begin, end, with);
  }
  [[nodiscard]] std::string replacing(std::size_t length, std::string_view with) const {
    return rewritten(at_, at_ + length, with);
  }
  [[nodiscard]] std::string bracketing(std::size_t begin, std::size_t end) const {
    return rewritten(begin, end, "(" + typed(begin, end) + ")");
  }

  [[noreturn]] void refuse_here(std::string_view reason, std::vector<Rewrite> rewrites = {},
                                const Message& advice = {}) const {
    refuse_at(text_, at_, reason, std::move(rewrites), advice);
  }
  [[noreturn]] void refuse_from(std::size_t at, std::string_view reason,
                                std::vector<Rewrite> rewrites = {},
                                const Message& advice = {}) const {
    refuse_at(text_, at, reason, std::move(rewrites), advice);
  }

 private:
  const std::string& text_;
  std::string lower_;
  std::size_t at_ = 0;
};

/// Such as `1`, `>=5` or `<-1`.
struct Condition {
  Interval values;
  Value number = 0;
  bool is_strict = false;
  std::size_t length = 0;  ///< Of its text.
};

/// The condition that the text begins with, if any.
std::optional<Condition> condition_at(std::string_view text);

/// Reads a dice term from just after its `d`. The term began at `begin`.
Pool parse_pool(Scanner& scanner, std::size_t begin, Expression& expression);

}  // namespace dicesim::dice
