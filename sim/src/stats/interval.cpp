// The tail is judged by two tests. The first is MCNP's variance of the variance, whose reciprocal
// is about the number of games that the variance rests on. It is fooled when the few largest
// outcomes happen to tie, as they do in a game whose prizes are powers. The second is the tail
// index of de Haan and Resnick (1980), which compares the largest outcome with the k-th largest.
// At an index below 2 the true variance has no bound.

#include "stats/interval.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/wide.hpp"

namespace dicesim {
namespace {

// An interval from a variance that is this much too small still holds the truth 93% of the time.
constexpr double kHarmlessVarianceRatio = 1.2;
// The logarithm of a sample's variance has the variance (kurtosis - 1) / n. A game's length usually
// has a geometric tail, whose kurtosis is 9, and is allowed four standard deviations.
constexpr double kOrdinaryKurtosis = 9;
constexpr double kLuckySds = 4;

// MCNP's limit, and one below which no single outcome can matter.
constexpr double kMostVarianceOfVariance = 0.1;
constexpr double kSafeVarianceOfVariance = 0.01;
constexpr double kLeastTailIndex = 2;
constexpr double kMostGamesInTail = 200;

double variance_of_variance(std::span<const Bin> histogram, const Summary& summary) {
  double squares = 0;
  double fourths = 0;
  for (const Bin& bin : histogram) {
    // Floats are measured in standard deviations, or their fourth powers could overflow.
    const double deviation =
        summary.is_real
            ? (real_of(bin.value) - summary.mean) / summary.sd.value_or(1)
            : static_cast<double>(Wide{bin.value} - summary.min) - summary.mean_above_min;
    const double square = deviation * deviation;
    squares += static_cast<double>(bin.count) * square;
    fourths += static_cast<double>(bin.count) * square * square;
  }
  return fourths / (squares * squares) - 1 / static_cast<double>(summary.games);
}

// The bins run inwards from the outcome that is furthest from the median.
bool tail_index_is_low(std::span<const Bin> bins, const Summary& summary) {
  const double games_in_tail =
      std::min(std::sqrt(static_cast<double>(summary.games)), kMostGamesInTail);
  const double median = summary.order_statistics.median;
  const double furthest = number_of(bins.front().value, summary.is_real) - median;
  double nearest = furthest;
  double games = 0;
  for (const Bin& bin : bins) {
    const double distance = number_of(bin.value, summary.is_real) - median;
    if (games >= games_in_tail || distance * furthest <= 0) break;
    games += static_cast<double>(bin.count);
    nearest = distance;
  }
  // The index is the logarithm of the first ratio, over that of the second.
  return games > 0 && games / static_cast<double>(bins.front().count) <
                          std::pow(furthest / nearest, kLeastTailIndex);
}

}  // namespace

bool understates_variance(const Summary& summary, double true_variance) {
  if (!summary.variance) return false;
  const double luck =
      kLuckySds * std::sqrt((kOrdinaryKurtosis - 1) / static_cast<double>(summary.games));
  return true_variance > *summary.variance * std::max(kHarmlessVarianceRatio, std::exp(luck));
}

bool has_heavy_tail(std::span<const Bin> histogram, const Summary& summary) {
  if (summary.games < kFewestGamesForTail || summary.min == summary.max) return false;
  const double unsteadiness = variance_of_variance(histogram, summary);
  if (unsteadiness > kMostVarianceOfVariance) return true;
  if (unsteadiness < kSafeVarianceOfVariance) return false;
  const double median = summary.order_statistics.median;
  const bool is_upper = number_of(summary.max, summary.is_real) - median >=
                        median - number_of(summary.min, summary.is_real);
  if (!is_upper) return tail_index_is_low(histogram, summary);
  return tail_index_is_low(std::vector<Bin>(histogram.rbegin(), histogram.rend()), summary);
}

}  // namespace dicesim
