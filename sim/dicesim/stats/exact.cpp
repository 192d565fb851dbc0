#include "dicesim/stats/exact.hpp"

#include <algorithm>
#include <cmath>

#include "dicesim/stats/moments.hpp"
#include "dicesim/stats/wide.hpp"

namespace dicesim {
namespace {

constexpr double kEqualWithin = 1e-12;

bool reaches(double probability, double level) { return probability >= level * (1 - kEqualWithin); }

const Chance& likeliest(std::span<const Chance> pmf) {
  const double highest = std::ranges::max(pmf, {}, &Chance::probability).probability;
  return *std::ranges::find_if(
      pmf, [&](const Chance& chance) { return reaches(chance.probability, highest); });
}

}  // namespace

Moments moments_of(std::span<const Chance> pmf) {
  const Wide centre = likeliest(pmf).value;
  const auto average = [&](auto of_offset) {
    CarefulSum sum;
    CarefulSum weight;
    for (const Chance& chance : pmf) {
      sum.add(chance.probability * of_offset(static_cast<double>(chance.value - centre)));
      weight.add(chance.probability);
    }
    return sum.value() / weight.value();
  };
  const double shift = average([](double offset) { return offset; });
  return {static_cast<double>(centre) + shift,
          average([&](double offset) { return (offset - shift) * (offset - shift); })};
}

std::optional<Landmarks> landmarks(const Exact& exact) {
  const std::vector<Chance>& pmf = exact.pmf;
  if (pmf.empty()) return std::nullopt;
  std::vector<double> at_or_below;
  at_or_below.reserve(pmf.size());
  CarefulSum sum;
  for (const Chance& chance : pmf) {
    sum.add(chance.probability);
    at_or_below.push_back(sum.value());
  }
  const auto first_reaching = [&](double level) {
    const auto found = std::partition_point(at_or_below.begin(), at_or_below.end() - 1,
                                            [&](double mass) { return !reaches(mass, level); });
    return static_cast<std::size_t>(found - at_or_below.begin());
  };

  Landmarks found{.mode = likeliest(pmf).value};
  for (std::size_t i = 0; i < kQuantilePercents.size(); ++i) {
    found.quantiles[i] = pmf[first_reaching(kQuantilePercents[i] / 100.0)].value;
  }
  const std::size_t middle = first_reaching(0.5);
  found.median = static_cast<double>(pmf[middle].value);
  if (reaches(0.5, at_or_below[middle]) && middle + 1 < pmf.size()) {
    found.median = (found.median + static_cast<double>(pmf[middle + 1].value)) / 2;
  }
  return found;
}

std::optional<double> z_score(const Summary& summary, const Exact& exact) {
  if (!exact.mean || !exact.variance || *exact.variance <= 0) return std::nullopt;
  return (summary.mean - *exact.mean) /
         std::sqrt(*exact.variance / static_cast<double>(summary.games));
}

}  // namespace dicesim
