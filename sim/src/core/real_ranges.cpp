#include "core/real_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "stats/wide.hpp"
#include "util/numbers.hpp"

namespace dicesim {
namespace {

// Floats as whole numbers of one power of ten, by the shortest digits that give each.
template <std::size_t Count>
struct DecimalUnits {
  std::array<Wide, Count> units{};
  int exponent = 0;

  [[nodiscard]] double real(Wide number) const {
    const std::string text = fmt::format("{}e{}", number, exponent);
    double value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
  }
};

template <std::size_t Count>
std::optional<DecimalUnits<Count>> in_decimal_units(const std::array<double, Count>& reals) {
  // With the 17 digits of a float, this many more still fit in 128 bits.
  constexpr int kMostZeros = 20;
  std::array<Decimal, Count> decimals;
  DecimalUnits<Count> found{.exponent = std::numeric_limits<double>::max_exponent10};
  for (std::size_t i = 0; i < Count; ++i) {
    decimals[i] = read_decimal(fmt::format("{}", std::abs(reals[i]))).value_or(Decimal{});
    if (decimals[i].digits != 0) found.exponent = std::min(found.exponent, decimals[i].exponent);
  }
  for (std::size_t i = 0; i < Count; ++i) {
    if (decimals[i].digits == 0) continue;
    if (decimals[i].exponent - found.exponent > kMostZeros) return std::nullopt;
    found.units[i] = reals[i] < 0 ? -Wide{decimals[i].digits} : Wide{decimals[i].digits};
    for (int power = found.exponent; power < decimals[i].exponent; ++power) found.units[i] *= 10;
  }
  return found;
}

}  // namespace

std::vector<double> real_range(double first, double last, double step, std::size_t most) {
  const auto decimal = in_decimal_units<3>({first, last, step});
  if (!decimal) return {};
  const auto [low, high, stride] = decimal->units;
  std::vector<double> reals;
  for (Wide at = low; at <= high && reals.size() < most; at += stride)
    reals.push_back(decimal->real(at));
  return reals;
}

std::pair<std::size_t, double> real_run(std::span<const RuleValue> values) {
  if (values.size() < 2 || !values[1].is_real()) return {1, 0};
  const auto decimal = in_decimal_units<2>({values[0].number(), values[1].number()});
  const Wide stride = decimal ? decimal->units[1] - decimal->units[0] : 0;
  if (!decimal || stride <= 0) return {1, 0};
  const double step = decimal->real(stride);
  const auto typed = in_decimal_units<2>({values[0].number(), step});
  if (!typed) return {1, 0};
  std::size_t length = 1;
  for (Wide at = typed->units[0]; length < values.size(); ++length) {
    at += typed->units[1];
    if (values[length] != typed->real(at)) break;
  }
  return {length, step};
}

}  // namespace dicesim
