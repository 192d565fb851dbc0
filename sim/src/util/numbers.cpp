#include "util/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string>

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

bool all_digits(std::string_view text) { return std::ranges::all_of(text, is_digit); }

// Removes `k`, `M`, `G`, `T` or `e-3` from the end, and gives its power of ten.
std::optional<int> take_exponent(std::string& text) {
  if (const std::size_t unit = std::string_view("kmgt").find(text.back());
      unit != std::string_view::npos) {
    text.pop_back();
    return 3 * static_cast<int>(unit + 1);
  }
  const std::size_t mark = text.find('e');
  if (mark == std::string::npos) return 0;
  std::string power = text.substr(mark + 1);
  text.resize(mark);
  const bool negative = power.starts_with('-');
  if (negative || power.starts_with('+')) power.erase(0, 1);
  if (power.empty() || power.size() > 4 || !all_digits(power)) return std::nullopt;
  return negative ? -std::stoi(power) : std::stoi(power);
}

bool underscores_lie_between_digits(std::string_view text) {
  for (std::size_t at = text.find('_'); at != std::string_view::npos; at = text.find('_', at + 1)) {
    if (at == 0 || at + 1 == text.size() || !is_digit(text[at - 1]) || !is_digit(text[at + 1])) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<std::uint64_t> Decimal::whole() const {
  if (too_long || exponent < 0) return std::nullopt;
  std::uint64_t number = digits;
  for (int power = 0; power < exponent; ++power) {
    if (__builtin_mul_overflow(number, 10U, &number)) return std::nullopt;
  }
  return number;
}

double Decimal::value() const {
  return std::strtod(fmt::format("{}e{}", digits, exponent).c_str(), nullptr);
}

std::optional<Decimal> read_decimal(std::string_view text) {
  text = trim(text);
  if (text.empty() || text.size() > 1000 || !underscores_lie_between_digits(text)) {
    return std::nullopt;
  }
  std::string digits = lower_case(text);
  std::erase(digits, '_');
  const std::optional<int> power = take_exponent(digits);
  if (!power) return std::nullopt;
  Decimal number{.exponent = *power};
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    number.exponent -= static_cast<int>(digits.size() - point);
  }
  if (digits.empty() || !all_digits(digits)) return std::nullopt;
  for (; digits.ends_with('0'); digits.pop_back()) ++number.exponent;
  if (digits.empty()) return Decimal{};
  number.too_long =
      std::from_chars(digits.data(), digits.data() + digits.size(), number.digits).ec !=
      std::errc{};
  return number;
}

std::uint64_t parse_whole(const Message& what, std::string_view text, std::uint64_t low,
                          std::uint64_t high) {
  const std::optional<Decimal> number = read_decimal(text);
  const std::optional<std::uint64_t> whole = number ? number->whole() : std::nullopt;
  if (whole && *whole >= low && *whole <= high) return *whole;
  std::string hint;
  if (has_thousands_commas(text)) {
    hint = fmt::format("; write {} without commas", replace_all(text, ",", ""));
  }
  refuse("{} must be a whole number from {} to {}, not {}{}", what, with_commas(low),
         with_commas(high), in_quotes(text), hint);
}

bool has_thousands_commas(std::string_view text) {
  const std::vector<std::string_view> groups = split(trim(text), ',');
  return groups.size() > 1 && std::ranges::all_of(groups, all_digits) && !groups[0].empty() &&
         groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3; });
}

}  // namespace dicesim
