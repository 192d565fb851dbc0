// The weights of a loaded die, from text to whole numbers. Each weight is divided by the first that
// isn't 0, in exact fractions, and these ratios are brought to a common denominator. If the result
// is too large for a die, the error offers nearby fractions, found as convergents of continued
// fractions, after checking that they do fit.

#include "games/snake/input/weights.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "games/snake/board.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr auto kMaxWeightSum = static_cast<std::uint64_t>(kMaxSides);
// How far a suggested fraction may be from the weight, as a share of it.
constexpr double kSuggestionTolerance = 1e-7;
// What the weights are rounded to add up to, when no simple fractions are near them.
constexpr double kRoundedSum = 1e8;
constexpr std::size_t kLongestSuggestion = 1000;

struct Fraction {
  std::uint64_t numerator = 1;
  std::uint64_t denominator = 1;

  // Stays in lowest terms. Returns false if that overflows.
  bool multiply(std::uint64_t by, std::uint64_t over) {
    const std::uint64_t common = std::gcd(by, over);
    const std::uint64_t up = std::gcd(by / common, denominator);
    const std::uint64_t down = std::gcd(over / common, numerator);
    return !__builtin_mul_overflow(numerator / down, by / common / up, &numerator) &&
           !__builtin_mul_overflow(denominator / up, over / common / down, &denominator);
  }
};

struct TypedWeight {
  Decimal numerator;
  Decimal denominator{.digits = 1};
  double value = 0;  // approximate, and only for suggestions

  [[nodiscard]] bool too_long() const { return numerator.too_long || denominator.too_long; }
  [[nodiscard]] bool is_zero() const { return numerator.digits == 0 && !numerator.too_long; }
  [[nodiscard]] int exponent() const { return numerator.exponent - denominator.exponent; }
};

double approximate_value(const Decimal& number, std::string_view text) {
  if (!number.too_long) return number.value();
  const std::string digits(trim(text));
  double value = 0;
  const char* end = digits.data() + digits.size();
  return std::from_chars(digits.data(), end, value).ptr == end ? value : NAN;
}

std::vector<TypedWeight> read_weights(std::string_view text, const Message& what) {
  std::vector<TypedWeight> weights;
  for (const std::string_view piece : split(text, ',')) {
    const std::size_t slash = piece.find('/');
    const std::string_view above = piece.substr(0, slash);
    const std::string_view below = slash == std::string_view::npos ? "1" : piece.substr(slash + 1);
    const std::optional<Decimal> numerator = read_decimal(above);
    const std::optional<Decimal> denominator = read_decimal(below);
    if (!numerator || !denominator || (denominator->digits == 0 && !denominator->too_long)) {
      refuse("{} must be numbers of 0 or more, one for each side, such as {}; {} is not", what,
             option("", "1,1,2.5,1/3"), in_quotes(piece));
    }
    weights.push_back(
        {*numerator, *denominator,
         approximate_value(*numerator, above) / approximate_value(*denominator, below)});
  }
  return weights;
}

std::optional<Fraction> weight_ratio(const TypedWeight& weight, const TypedWeight& unit) {
  if (weight.is_zero()) return Fraction{0, 1};
  Fraction ratio;
  bool fits = ratio.multiply(weight.numerator.digits, unit.numerator.digits) &&
              ratio.multiply(unit.denominator.digits, weight.denominator.digits);
  const int power = weight.exponent() - unit.exponent();
  for (int step = 0; fits && step < std::abs(power); ++step) {
    fits = power > 0 ? ratio.multiply(10, 1) : ratio.multiply(1, 10);
  }
  return fits ? std::optional(ratio) : std::nullopt;
}

// Nothing if they would add up to more than a die's sides. Some weight isn't 0.
std::optional<std::vector<std::uint64_t>> whole_weights(const std::vector<TypedWeight>& weights) {
  if (std::ranges::any_of(weights, &TypedWeight::too_long)) return std::nullopt;
  const TypedWeight& unit = *std::ranges::find_if_not(weights, &TypedWeight::is_zero);
  std::vector<Fraction> ratios;
  std::uint64_t common_denominator = 1;
  for (const TypedWeight& weight : weights) {
    const std::optional<Fraction> ratio = weight_ratio(weight, unit);
    if (!ratio || std::max(ratio->numerator, ratio->denominator) > kMaxWeightSum) {
      return std::nullopt;
    }
    common_denominator = std::lcm(common_denominator, ratio->denominator);
    if (common_denominator > kMaxWeightSum) return std::nullopt;
    ratios.push_back(*ratio);
  }
  std::vector<std::uint64_t> whole;
  std::uint64_t sum = 0;
  for (const Fraction ratio : ratios) {
    whole.push_back(ratio.numerator * (common_denominator / ratio.denominator));
    sum += whole.back();
    if (sum > kMaxWeightSum) return std::nullopt;
  }
  return whole;
}

std::string nearby_fraction(double value) {
  double numerator = std::floor(value);
  double denominator = 1;
  double previous_numerator = 1;
  double previous_denominator = 0;
  double rest = value - numerator;
  while (std::abs(numerator / denominator - value) > kSuggestionTolerance * value) {
    const double term = std::floor(1 / rest);
    rest = 1 / rest - term;
    previous_numerator = std::exchange(numerator, term * numerator + previous_numerator);
    previous_denominator = std::exchange(denominator, term * denominator + previous_denominator);
  }
  return denominator == 1 ? fmt::format("{}", numerator)
                          : fmt::format("{}/{}", numerator, denominator);
}

std::string weights_advice(const std::vector<TypedWeight>& weights) {
  double sum = 0;
  for (const TypedWeight& weight : weights) sum += weight.value;
  std::vector<std::string> fractions;
  std::vector<std::string> rounded;
  for (const TypedWeight& weight : weights) {
    const double share = std::round(weight.value / sum * kRoundedSum);
    // No advice may take a side off the die.
    const bool survives = std::isnormal(weight.value) && share >= 1;
    if (!weight.is_zero() && !survives) {
      return "give them with fewer digits, and nearer to each other in size";
    }
    fractions.push_back(nearby_fraction(weight.value));
    rounded.push_back(fmt::format("{:.0f}", share));
  }
  const std::string simple = join(fractions, ",");
  const bool simple_fits = whole_weights(read_weights(simple, "weights")).has_value();
  const std::string suggestion = simple_fits ? simple : join(rounded, ",");
  if (suggestion.size() > kLongestSuggestion) {
    return "give them with fewer digits, or as fractions such as 1/3";
  }
  return (simple_fits ? "write them as fractions: " : "round them, as in ") + suggestion;
}

}  // namespace

std::vector<std::uint64_t> parse_weights(std::string_view text, const Message& what) {
  const std::vector<TypedWeight> weights = read_weights(text, what);
  if (std::ranges::all_of(weights, &TypedWeight::is_zero)) {
    refuse("the weights are all 0; at least one must be more");
  }
  if (std::optional<std::vector<std::uint64_t>> whole = whole_weights(weights)) return *whole;
  refuse(
      "{} {} have too many digits (as whole numbers in the same ratio, they add up to more than "
      "{}); {}",
      what, in_quotes(text), with_commas(kMaxWeightSum), weights_advice(weights));
}

}  // namespace dicesim::snake
