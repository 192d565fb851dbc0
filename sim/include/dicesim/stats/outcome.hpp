// What one game comes to. Histograms, quantiles and distributions are all written for Outcome, a
// whole number, so a float or a word has an Outcome that stands for it, and keeps its order.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <variant>

namespace dicesim {

/// Turns, a total, a score. Where something `is_real`, it stands for a float: see real_of().
using Outcome = std::int64_t;

/// The significant digits of the floats in a histogram or a distribution.
inline constexpr int kRealDigits = 6;

/// The outcome that stands for a finite float. A higher float has a higher outcome.
constexpr Outcome outcome_of_real(double real) {
  const auto bits = std::bit_cast<Outcome>(real);
  return bits >= 0 ? bits : std::numeric_limits<Outcome>::min() - bits;
}

constexpr double real_of(Outcome outcome) {
  return outcome >= 0 ? std::bit_cast<double>(outcome) : -std::bit_cast<double>(-outcome);
}

constexpr double number_of(Outcome outcome, bool is_real) {
  return is_real ? real_of(outcome) : static_cast<double>(outcome);
}

/// A result as the game gives it: a whole number, a finite float, or a word.
using GameResult = std::variant<Outcome, double, std::string>;

/// It must not be a word.
inline double number_of(const GameResult& result) {
  const auto* whole = std::get_if<Outcome>(&result);
  return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(result);
}

/// Numbers by their values, and then words, in which digits count as numbers: "9" is before "10".
struct ResultOrder {
  using Pair = std::pair<GameResult, GameResult>;

  bool operator()(const std::string& a, const std::string& b) const;
  bool operator()(const GameResult& a, const GameResult& b) const;
  bool operator()(const Pair& a, const Pair& b) const;
};

}  // namespace dicesim
