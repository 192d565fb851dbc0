// Groups of floats. A few values stand alone. Values on a lattice, such as the shares of 365 days,
// would fall unevenly into groups of a round width, so each group gets as many of its points. Any
// others get a round width.

#include <algorithm>
#include <cmath>
#include <set>

#include "report/results/groups.hpp"
#include "stats/rounding.hpp"

namespace dicesim {
namespace {

// With more points than this in a group, one more or less doesn't show.
constexpr std::size_t kMostPointsInGroup = 40;
// A share of the lattice's step, which allows for the rounding of its values.
constexpr double kOffLattice = 0.05;
// A value that stands alone is drawn no thinner than this share of the axis.
constexpr double kThinnestBar = 1.0 / 250;

// Nothing if there are more than `most`.
std::vector<double> values_within(const std::vector<std::vector<Chance>>& distributions,
                                  Group range, std::size_t most) {
  std::set<double> values;
  for (const std::vector<Chance>& chances : distributions) {
    for (const Chance& chance : chances) {
      if (range.low <= chance.value && chance.value <= range.high)
        values.insert(real_of(chance.value));
      if (values.size() > most) return {};
    }
  }
  return {values.begin(), values.end()};
}

double least_gap(const std::vector<double>& values) {
  double gap = values.size() > 1 ? HUGE_VAL : std::max(std::abs(values[0]) / 10, 1e-300);
  for (std::size_t i = 1; i < values.size(); ++i) gap = std::min(gap, values[i] - values[i - 1]);
  return gap;
}

std::vector<Group> group_for_each(const std::vector<double>& values) {
  const double width = std::max(least_gap(values), (values.back() - values.front()) * kThinnestBar);
  std::vector<Group> groups;
  for (const double value : values)
    groups.push_back({outcome_of_real(value), outcome_of_real(value), value, width});
  return groups;
}

// None if the values aren't on a lattice.
std::vector<Group> lattice_groups(const std::vector<double>& values, std::size_t most) {
  const double first = values.front();
  const double steps = std::round((values.back() - first) / least_gap(values));
  if (!(steps <= static_cast<double>(most * kMostPointsInGroup))) return {};
  double step = least_gap(values);
  double place = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    const double ahead = (values[i] - first) / step;
    place = std::round(ahead);
    if (std::abs(ahead - place) > kOffLattice) return {};
    step = (values[i] - first) / place;
  }
  const double points = std::floor(place / static_cast<double>(most)) + 1;
  std::vector<Group> groups;
  double last_index = -1;
  for (const double value : values) {
    const double index = std::floor(std::round((value - first) / step) / points);
    if (index != last_index) {
      groups.push_back({outcome_of_real(value), 0,
                        first + step * (points * index + (points - 1) / 2), step * points});
    }
    groups.back().high = outcome_of_real(value);
    last_index = index;
  }
  return groups;
}

std::vector<Group> round_groups(double low, double high, std::size_t most) {
  const double least = high / static_cast<double>(most - 1) - low / static_cast<double>(most - 1);
  const double power = std::pow(10, std::floor(std::log10(least)));
  double width = power;
  for (const double factor : {2.0, 5.0, 10.0}) width = width < least ? factor * power : width;
  const auto edge = [&](double index) { return round_to_digits(index * width, 2 * kRealDigits); };
  std::vector<Group> groups;
  double index = std::floor(low / width);
  if (edge(index + 1) <= low) ++index;
  for (; edge(index) <= high && groups.size() <= most; ++index) {
    groups.push_back({outcome_of_real(edge(index)), outcome_of_real(edge(index + 1)) - 1,
                      (index + 0.5) * width, width});
  }
  return groups;
}

}  // namespace

std::vector<Group> real_groups(const std::vector<std::vector<Chance>>& distributions,
                               std::size_t most) {
  if (std::ranges::all_of(distributions, &std::vector<Chance>::empty)) return {};
  // With more than these, thin tails would take up the axis.
  constexpr std::size_t kFewValues = 12;
  std::vector<double> values = values_within(distributions, extent(distributions, 0), kFewValues);
  const Group range = extent(distributions, kThinTail);
  if (values.empty()) values = values_within(distributions, range, most * kMostPointsInGroup);
  if (!values.empty() && values.size() <= kFewValues) return group_for_each(values);
  std::vector<Group> groups = values.empty() ? std::vector<Group>() : lattice_groups(values, most);
  if (!groups.empty()) return groups;
  if (!values.empty() && values.size() <= most / 2) return group_for_each(values);
  return round_groups(real_of(range.low), real_of(range.high), most);
}

}  // namespace dicesim
