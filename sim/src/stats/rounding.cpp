#include "stats/rounding.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>

namespace dicesim {
namespace {

// The powers of ten that a double holds exactly.
constexpr std::array<double, 23> kPowersOfTen{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                              1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                              1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

double times_ten_to(double real, int power) {
  const double factor = kPowersOfTen[static_cast<std::size_t>(std::abs(power))];
  return power >= 0 ? real * factor : real / factor;
}

// Ten times as quick as going through text. Nothing near a tie, where its own rounding could tell.
std::optional<double> round_by_scaling(double real, int digits) {
  constexpr double kClearOfATie = 0.499;  // for up to 12 digits
  const int power = digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(real))));
  if (std::abs(power) >= std::ssize(kPowersOfTen)) return std::nullopt;
  const double scaled = times_ten_to(real, power);
  const double whole = std::rint(scaled);
  const double limit = kPowersOfTen[static_cast<std::size_t>(digits)];
  const bool has_the_digits = limit / 10 <= std::abs(scaled) && std::abs(scaled) <= limit;
  if (!has_the_digits || std::abs(scaled - whole) > kClearOfATie) return std::nullopt;
  return times_ten_to(whole, -power);
}

}  // namespace

double round_to_digits(double real, int digits) {
  if (real == 0) return 0;
  if (const std::optional<double> quick = round_by_scaling(real, digits)) return *quick;
  std::array<char, 32> text{};
  const char* end =
      std::to_chars(text.begin(), text.end(), real, std::chars_format::scientific, digits - 1).ptr;
  std::from_chars(text.data(), end, real);  // one that would overflow stays as it is
  return real;
}

Outcome bin_of_real(double real, int digits) {
  for (int kept = kRealDigits; kept >= digits; --kept) real = round_to_digits(real, kept);
  return outcome_of_real(real);
}

double midpoint_of_bins(Outcome low, Outcome high) {
  return round_to_digits(std::midpoint(real_of(low), real_of(high)), 2 * kRealDigits);
}

GameResult rounded_result(GameResult result) {
  if (!std::holds_alternative<double>(result)) return result;
  const double real = round_to_digits(std::get<double>(result));
  if (real == std::floor(real) && std::abs(real) < 0x1p63) return static_cast<Outcome>(real);
  return real;
}

}  // namespace dicesim
