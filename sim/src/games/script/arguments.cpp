#include "games/script/arguments.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include "core/lists.hpp"
#include "core/schema.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

// Well within what a result file may nest.
constexpr int kDeepestArgument = 20;

// `size` is the text without its sign. As for every option, 1e6 and 1.5k are whole numbers.
Argument parse_number(const Message& what, std::string_view text, std::string_view size,
                      const Decimal& number) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  const bool is_scaled = std::ranges::any_of(size, is_letter);
  const bool is_real = is_scaled ? number.whole().value_or(~std::uint64_t{0}) > kLargest
                                 : size.find('.') != std::string_view::npos;
  if (!is_real)
    return parse_integer(what, text.starts_with('+') ? size : text, -kLargest, kLargest);
  double real = number.value();
  if (number.too_long) {
    const std::string digits = replace_all(size, "_", "");
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), real);
    if (error != std::errc{} || end != digits.data() + digits.size()) real = HUGE_VAL;
  }
  if (!std::isfinite(real)) refuse("{} is more than a float can hold: {}", what, in_quotes(text));
  return text.starts_with('-') ? -real : real;
}

Argument parse_scalar(const Message& what, std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "none") return {};
  if (word == "true" || word == "false") return word == "true";
  const std::string_view size = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  if (const auto number = read_decimal(size); number || text.empty())
    return parse_number(what, text, size, number.value_or(Decimal{}));
  return std::string(text);
}

// Lists and tuples as Python writes them, but that a word needs no quotes.
class BracketReader {
 public:
  BracketReader(const Message& what, std::string_view text)
      : what_(what), text_(text), rest_(text) {}

  Argument read() {
    Argument whole = item(0);
    if (!trim(rest_).empty()) refuse_because("something follows its closing bracket");
    return whole;
  }

 private:
  [[noreturn]] void refuse_because(std::string_view why) const {
    refuse("{} must be a list such as [4,6,8], but in {} {}", what_, in_quotes(text_), why);
  }

  bool take(char wanted) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Argument item(int depth) {
    if (depth > kDeepestArgument) refuse_because("the brackets nest too deeply");
    if (take('[')) return RuleValue::list_of(items(']', depth).first);
    if (take('(')) {
      auto [inside, has_comma] = items(')', depth);
      return inside.size() == 1 && !has_comma ? inside[0] : RuleValue::tuple_of(std::move(inside));
    }
    for (const char quote : {'"', '\''}) {
      if (take(quote)) return quoted(quote);
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(",[](){}\"'"));
    rest_.remove_prefix(word.size());
    if (trim(word).empty()) refuse_because("an item is missing, or isn't a number or a word");
    if (word.find("..") != std::string_view::npos) refuse_because("a range stands for an item");
    return parse_scalar(what_, trim(word));
  }

  // With whether there was a comma.
  std::pair<RuleValue::List, bool> items(char closing, int depth) {
    RuleValue::List found;
    while (!take(closing)) {
      found.push_back(item(depth + 1));
      if (take(closing)) return {std::move(found), false};
      if (!take(',')) refuse_because(fmt::format("a comma or a {} is missing", closing));
    }
    return {std::move(found), true};
  }

  std::string quoted(char quote) {
    std::string word;
    for (; !rest_.starts_with(quote); rest_.remove_prefix(1)) {
      if (rest_.starts_with('\\')) {
        rest_.remove_prefix(1);
        if (rest_.find_first_of("\\\"'") != 0) refuse_because("a backslash comes before no quote");
      }
      if (rest_.empty()) refuse_because("a quote is never closed");
      word += rest_.front();
    }
    rest_.remove_prefix(1);
    return word;
  }

  const Message& what_;
  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

Argument parse_argument(const Message& what, std::string_view text) {
  text = trim(text);
  if (printable(text) != text) refuse("{} must be plain text, not {}", what, in_quotes(text));
  return text.find_first_of("[(") == 0 ? BracketReader(what, text).read()
                                       : parse_scalar(what, text);
}

Argument parse_one_argument(const Message& what, std::string_view text) {
  const auto parse = [&](std::string_view one) { return parse_argument(what, one); };
  return parse_list(what, text, false, parse, true)[0];
}

Value value_of(const Argument& argument, Constants& constants) {
  if (argument.is_none()) return Value::none();
  if (argument.is_flag()) return Value::boolean(argument.flag());
  if (argument.is_real()) return Value::real(argument.number());
  if (argument.is_text()) {
    if (!is_valid_utf8(argument.text()))
      refuse("the argument {} isn't text in UTF-8", in_quotes(argument.text()));
    return constants.string(argument.text());
  }
  if (!argument.is_list()) return Value::integer(argument.integer());
  std::vector<Value> items;
  for (const Argument& item : argument.list()) items.push_back(value_of(item, constants));
  return constants.sequence(argument.is_tuple() ? Type::tuple : Type::list, std::move(items));
}

}  // namespace dicesim::script
