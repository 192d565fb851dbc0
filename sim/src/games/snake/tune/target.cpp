#include "games/snake/tune/target.hpp"

#include <cmath>

#include "util/fail.hpp"

namespace dicesim::snake {
namespace {

/// A figure this close to an end of its range, relatively, is on it.
constexpr double kRoundingError = 1e-12;

// Lengths go by their logarithm, and chances by their log-odds. A game that is 1% longer moves the
// first by 0.01, and the second by about three times that.
double scaled(double value, bool is_chance) {
  constexpr double kOddsPerLength = 3;
  if (!is_chance) return std::log1p(std::max(value, 0.0));
  const double chance = std::clamp(value, kSmallestChance, 1 - 1e-16);
  return std::log(chance / (1 - chance)) / kOddsPerLength;
}

double chance_of(const Exact& exact, double turns) {
  const auto found = std::ranges::lower_bound(
      exact.pmf, turns, {}, [](const Chance& chance) { return static_cast<double>(chance.value); });
  return found != exact.pmf.end() && static_cast<double>(found->value) == turns ? found->probability
                                                                                : 0;
}

// A figure in whole turns is a step function of the board, which gives a search nothing to follow.
// This places it between `turns - 1` and `turns`, by how near it is to stepping down or up.
double smoothed(const Figure& figure, double turns, const Exact& exact) {
  // With no longest game, all that can help is a shorter one.
  if (std::isinf(turns)) return 1e6 * exact.mean.value_or(1);
  turns = std::floor(turns);
  const double here = chance_of(exact, turns);
  if (here == 0) return turns - 0.5;
  if (figure.kind == Figure::Kind::mode) {
    const double over_last = here - chance_of(exact, turns - 1);
    const double over_both = over_last + here - chance_of(exact, turns + 1);
    return turns - 1 + (over_both > 0 ? over_last / over_both : 0.5);
  }
  const double rarity = 1 - std::log(here);
  if (figure.kind == Figure::Kind::min || figure.level.part == 0) return turns - 1 / rarity;
  if (figure.kind == Figure::Kind::max) return turns - 1 + 1 / rarity;
  double still_needed =
      static_cast<double>(figure.level.part) / static_cast<double>(figure.level.whole);
  for (const Chance& chance : exact.pmf) {
    if (static_cast<double>(chance.value) < turns) still_needed -= chance.probability;
  }
  return turns - 1 + std::clamp(still_needed / here, 0.0, 1.0);
}

bool is_the_longest(const Figure& figure) {
  return figure.kind == Figure::Kind::max ||
         (figure.kind == Figure::Kind::quantile && figure.level.part == figure.level.whole);
}

}  // namespace

Target::Target(Want want) : want_(std::move(want)), figure_(parse_figure(want_.figure)) {
  figure_.is_rate = want_.is_chance;
  const bool is_whole = counts_whole_turns(figure_);
  if (want_.low) low_ = scaled(is_whole ? std::ceil(*want_.low) - 1 : *want_.low, want_.is_chance);
  if (want_.high) high_ = scaled(is_whole ? std::floor(*want_.high) : *want_.high, want_.is_chance);
}

SolvedBoard::Value Target::value_in(const Exact& exact, ExactFigures& figures) const {
  std::optional<double> value = figures.value_of(figure_).exact;
  if (!value && is_the_longest(figure_) && exact.mean) value = kUnbounded;
  if (!value) {
    refuse("tuning solves many boards exactly, so {} is out of reach here: {}", want_.figure,
           exact.why_missing.empty() ? "it lies too far into the tail" : exact.why_missing);
  }
  return {*value, *value >= want_.low.value_or(0) * (1 - kRoundingError) &&
                      *value <= want_.high.value_or(kUnbounded) * (1 + kRoundingError)};
}

double Target::position_of(double value, const Exact& exact) const {
  return scaled(counts_whole_turns(figure_) ? smoothed(figure_, value, exact) : value,
                want_.is_chance);
}

}  // namespace dicesim::snake
