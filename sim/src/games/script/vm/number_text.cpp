#include "games/script/vm/number_text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "games/script/vm/exact.hpp"
#include "games/script/vm/rounded.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

// Room for the largest float's digits before the point.
constexpr std::size_t kLongestWholePart = 330;
constexpr int kUsualPrecision = 6;
// Where repr() turns to an exponent.
constexpr int kLongestPlainRepr = 16;
// A Fraction with a larger exponent is 0, or passes 64 bits.
constexpr std::int64_t kLargestFractionExponent = 10'000;

std::string characters_in(double size, std::chars_format notation, std::optional<int> precision) {
  std::string text(kLongestWholePart + static_cast<std::size_t>(precision.value_or(0)), ' ');
  char *first = text.data(), *last = first + text.size();
  const auto written = precision ? std::to_chars(first, last, size, notation, *precision)
                                 : std::to_chars(first, last, size, notation);
  text.resize(static_cast<std::size_t>(written.ptr - first));
  return text;
}

// So many significant digits, with an exponent only if the number is very large or small.
std::string general_text(double size, const RealStyle& style) {
  const bool is_like_repr = style.type == 0;
  std::optional<int> decimals;
  if (style.precision || !is_like_repr) {
    decimals = std::max(style.precision.value_or(kUsualPrecision), 1) - 1;
  }
  const std::string scientific = characters_in(size, std::chars_format::scientific, decimals);
  const std::size_t mark = scientific.find('e');
  const int exponent = std::stoi(scientific.substr(mark + 1));
  std::string digits = replace_all(scientific.substr(0, mark), ".", "");
  if (!style.keeps_point) digits.resize(std::max<std::size_t>(digits.find_last_not_of('0') + 1, 1));
  const int longest = !decimals ? kLongestPlainRepr : *decimals + (is_like_repr ? 0 : 1);
  const bool is_plain = exponent >= -4 && exponent < longest;
  if (is_plain && exponent < 0) digits.insert(0, static_cast<std::size_t>(-exponent), '0');
  const auto whole = static_cast<std::size_t>(is_plain ? std::max(exponent, 0) + 1 : 1);
  digits.resize(std::max(digits.size(), whole + (is_plain && is_like_repr ? 1 : 0)), '0');
  if (digits.size() > whole || style.keeps_point) digits.insert(whole, 1, '.');
  return is_plain ? digits : digits + scientific.substr(mark);
}

// Reads the parts of a number, from text in any script.
class NumberReader {
 public:
  explicit NumberReader(std::string_view written) {
    for (const char32_t code : to_code_points(written)) {
      const std::optional<int> digit = digit_value(code);
      const bool is_blank = code < 0x80 ? is_space(static_cast<char>(code)) : is_white_space(code);
      text_ += digit         ? static_cast<char>('0' + *digit)
               : is_blank    ? ' '
               : code < 0x80 ? static_cast<char>(code)
                             : '?';
    }
    text_ = lower_case(trim(text_));
    is_negative_ = !takes("+") && takes("-");
  }

  [[nodiscard]] bool is_negative() const { return is_negative_; }
  [[nodiscard]] bool is_done() const { return at_ == text_.size(); }

  bool takes(std::string_view word) {
    const bool is_next = std::string_view(text_).substr(at_).starts_with(word);
    at_ += is_next ? word.size() : 0;
    return is_next;
  }

  // Single underscores may stand between them.
  std::string digits(int base = 10) {
    std::string found;
    const auto is_digit_at = [&](std::size_t at) {
      const char c = at < text_.size() ? text_[at] : ' ';
      return (is_digit(c) ? c - '0' : is_letter(c) ? c - 'a' + 10 : base) < base;
    };
    while (is_digit_at(at_)) {
      found += text_[at_++];
      if (is_digit_at(at_ + 1)) takes("_");
    }
    return found;
  }

  // The digits of 1.5e3 without their point, and the power of ten that goes with them.
  std::optional<std::pair<std::string, mpz_class>> decimal(const std::string& whole) {
    const std::string decimals = takes(".") ? digits() : "";
    mpz_class exponent = 0;
    if (takes("e")) {
      const bool is_small = !takes("+") && takes("-");
      const std::string size = digits();
      if (size.empty()) return std::nullopt;
      exponent = mpz_class((is_small ? "-" : "") + size, 10);
    }
    if (!is_done() || (whole.empty() && decimals.empty())) return std::nullopt;
    return std::pair(whole + decimals, mpz_class(exponent - decimals.size()));
  }

 private:
  std::string text_;
  std::size_t at_ = 0;
  bool is_negative_ = false;
};

}  // namespace

std::string real_text(double real) {
  return (std::signbit(real) && !std::isnan(real) ? "-" : "") + real_text(std::abs(real), {});
}

std::string real_text(double size, const RealStyle& style) {
  if (!std::isfinite(size)) return std::isnan(size) ? "nan" : "inf";
  if (style.type != 'e' && style.type != 'f') return general_text(size, style);
  std::string text = characters_in(
      size, style.type == 'e' ? std::chars_format::scientific : std::chars_format::fixed,
      style.precision.value_or(kUsualPrecision));
  if (style.keeps_point && style.precision == 0)
    text.insert(style.type == 'e' ? 1 : text.size(), ".");
  return text;
}

std::optional<std::int64_t> integer_written(std::string_view text, int base) {
  NumberReader reader(text);
  if ((base == 2 && reader.takes("0b")) || (base == 8 && reader.takes("0o")) ||
      (base == 16 && reader.takes("0x"))) {
    reader.takes("_");
  }
  const std::string digits = reader.digits(base);
  if (digits.empty() || !reader.is_done()) return std::nullopt;
  return whole_of(mpz_class((reader.is_negative() ? "-" : "") + digits, base));
}

std::optional<double> real_written(std::string_view text) {
  NumberReader reader(text);
  double size = std::numeric_limits<double>::infinity();
  if (reader.takes("nan")) {
    size = std::numeric_limits<double>::quiet_NaN();
  } else if (!reader.takes("infinity") && !reader.takes("inf")) {
    const auto decimal = reader.decimal(reader.digits());
    if (!decimal) return std::nullopt;
    size = rounded_decimal(decimal->first + "e" + decimal->second.get_str());
  }
  return reader.is_done() ? std::optional(reader.is_negative() ? -size : size) : std::nullopt;
}

std::optional<mpq_class> fraction_written(std::string_view text) {
  std::string closed_up;
  for (const std::string_view side : split(text, '/')) closed_up += fmt::format("{}/", trim(side));
  closed_up.pop_back();
  NumberReader reader(closed_up);
  const std::string whole = reader.digits();
  mpq_class size;
  if (reader.takes("/")) {
    const std::string below = reader.digits();
    if (whole.empty() || below.empty() || !reader.is_done() || mpz_class(below, 10) == 0) {
      return std::nullopt;
    }
    size = mpq_class(mpz_class(whole, 10)) / mpz_class(below, 10);
  } else {
    const auto decimal = reader.decimal(whole);
    if (!decimal) return std::nullopt;
    if (abs(decimal->second) > kLargestFractionExponent) pass_64_bits();
    size = mpz_class(decimal->first, 10) * power_of_ten(decimal->second.get_si());
  }
  return reader.is_negative() ? mpq_class(-size) : size;
}

}  // namespace dicesim::script
