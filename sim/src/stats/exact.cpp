#include "dicesim/stats/exact.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "stats/moments.hpp"
#include "stats/rounding.hpp"
#include "stats/wide.hpp"

namespace dicesim {
namespace {

constexpr double kEqualWithin = 1e-12;
// How far the rounding of a mean may move z, which is shown to two decimals.
constexpr double kNegligibleInZ = 1e-7;
constexpr double kLargestErrorInZ = 0.005;

bool reaches(double probability, double level) { return probability >= level * (1 - kEqualWithin); }

const Chance& likeliest(std::span<const Chance> pmf) {
  const double highest = std::ranges::max(pmf, {}, &Chance::probability).probability;
  return *std::ranges::find_if(
      pmf, [&](const Chance& chance) { return reaches(chance.probability, highest); });
}

// The expected value of a function of the distance from `origin`.
template <class Function>
double average_from(std::span<const Chance> pmf, Outcome origin, Function of_offset,
                    bool is_real = false) {
  CompensatedSum sum;
  CompensatedSum weight;
  for (const Chance& chance : pmf) {
    const double offset = is_real ? real_of(chance.value) - real_of(origin)
                                  : static_cast<double>(Wide{chance.value} - origin);
    sum.add(chance.probability * of_offset(offset));
    weight.add(chance.probability);
  }
  return sum.value() / weight.value();
}

}  // namespace

Moments moments_of(std::span<const Chance> pmf, bool is_real) {
  const Outcome centre = likeliest(pmf).value;
  const double shift = average_from(pmf, centre, std::identity(), is_real);
  const auto squared_deviation = [&](double offset) { return (offset - shift) * (offset - shift); };
  return {number_of(centre, is_real) + shift,
          average_from(pmf, centre, squared_deviation, is_real)};
}

std::vector<Chance> in_real_bins(std::span<const Chance> pmf) {
  std::vector<Chance> bins;
  for (const Chance& chance : pmf) {
    const Outcome bin = bin_of_real(real_of(chance.value));
    if (bins.empty() || bins.back().value != bin) bins.push_back({bin, 0});
    bins.back().probability += chance.probability;
  }
  return bins;
}

std::optional<OrderStatistics> order_statistics(const Exact& exact) {
  const std::vector<Chance>& pmf = exact.pmf;
  if (pmf.empty()) return std::nullopt;
  std::vector<double> at_or_below;
  at_or_below.reserve(pmf.size());
  CompensatedSum sum;
  for (const Chance& chance : pmf) {
    sum.add(chance.probability);
    at_or_below.push_back(sum.value());
  }
  const auto first_reaching = [&](double level) {
    const auto found = std::partition_point(at_or_below.begin(), at_or_below.end() - 1,
                                            [&](double mass) { return !reaches(mass, level); });
    return static_cast<std::size_t>(found - at_or_below.begin());
  };

  OrderStatistics found{.mode = likeliest(pmf).value};
  for (std::size_t i = 0; i < kQuantilePercents.size(); ++i) {
    found.quantiles[i] = pmf[first_reaching(kQuantilePercents[i] / 100.0)].value;
  }
  const std::size_t middle = first_reaching(0.5);
  found.median = number_of(pmf[middle].value, exact.is_real);
  if (reaches(0.5, at_or_below[middle]) && middle + 1 < pmf.size()) {
    found.median = exact.is_real ? midpoint_of_bins(pmf[middle].value, pmf[middle + 1].value)
                                 : (found.median + static_cast<double>(pmf[middle + 1].value)) / 2;
  }
  return found;
}

std::optional<double> z_score(const Summary& summary, const Exact& exact) {
  if (!exact.mean || !exact.variance || *exact.variance <= 0) return std::nullopt;
  const double standard_error = std::sqrt(*exact.variance / static_cast<double>(summary.games));
  const double rounding = std::abs(*exact.mean) * std::numeric_limits<double>::epsilon();
  if (rounding > kNegligibleInZ * standard_error && !exact.pmf.empty() && !exact.is_real) {
    // Both means are too large to subtract, so they are measured from the least outcome instead.
    const double exact_above_min = average_from(exact.pmf, summary.min, std::identity());
    return (summary.mean_above_min - exact_above_min) / standard_error;
  }
  if (rounding > kLargestErrorInZ * standard_error) return std::nullopt;
  return (summary.mean - *exact.mean) / standard_error;
}

}  // namespace dicesim
