#include "report/results/groups.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

#include "result/outcome_kinds.hpp"
#include "result/row.hpp"
#include "stats/wide.hpp"

namespace dicesim {
namespace {

template <class Iterator>
Outcome past_tail(Iterator chance, const Iterator& end, double tail) {
  for (double passed = chance->probability; passed <= tail && std::next(chance) != end;
       passed += chance->probability)
    ++chance;
  return chance->value;
}

// Outcomes such as those of 3d6*7 would fall unevenly into groups of any other width.
Wide common_spacing(const std::vector<std::vector<Chance>>& distributions, Outcome from) {
  std::uint64_t spacing = 0;
  for (const std::vector<Chance>& chances : distributions) {
    for (const Chance& chance : chances) {
      spacing = std::gcd(spacing, static_cast<std::uint64_t>(std::max(Wide{chance.value} - from,
                                                                      Wide{from} - chance.value)));
    }
  }
  return std::max<std::uint64_t>(spacing, 1);
}

Outcome clamped(Wide value) {
  return static_cast<Outcome>(std::clamp<Wide>(value, std::numeric_limits<Outcome>::min(),
                                               std::numeric_limits<Outcome>::max()));
}

}  // namespace

Group extent(const std::vector<std::vector<Chance>>& distributions, double tail) {
  Group all{std::numeric_limits<Outcome>::max(), std::numeric_limits<Outcome>::min()};
  for (const std::vector<Chance>& chances : distributions) {
    if (chances.empty()) continue;
    all = {std::min(all.low, past_tail(chances.begin(), chances.end(), tail)),
           std::max(all.high, past_tail(chances.rbegin(), chances.rend(), tail))};
  }
  return all;
}

std::vector<Chance> simulated_chances(const Row& row) {
  std::vector<Chance> chances;
  for (const Bin& bin : row.tally.histogram()) {
    chances.push_back(
        {bin.value, static_cast<double>(bin.count) / static_cast<double>(row.tally.kept())});
  }
  return chances;
}

std::vector<Chance> exact_chances(const Row& row) {
  return row.exact ? row.exact->pmf : std::vector<Chance>();
}

std::vector<Chance> main_chances(const Row& row) {
  return row.summary ? simulated_chances(row) : exact_chances(row);
}

std::vector<std::vector<Chance>> all_chances(std::span<const Row> rows) {
  std::vector<std::vector<Chance>> all;
  for (const Row& row : rows) all.insert(all.end(), {simulated_chances(row), exact_chances(row)});
  return all;
}

std::vector<Group> even_groups(const std::vector<std::vector<Chance>>& distributions,
                               std::size_t most) {
  Group range = extent(distributions, 0);
  if (range.low > range.high) return {};
  const Wide spacing = common_spacing(distributions, range.low);
  const auto fits = [&](Wide width) {
    return (Wide{range.high} - range.low) / width < static_cast<Wide>(most);
  };
  if (!fits(spacing) || (Wide{range.high} - range.low) / spacing > 40)
    range = extent(distributions, kThinTail);
  Wide width = spacing;
  for (int step = 0; !fits(width); ++step) width = step % 3 == 1 ? width / 2 * 5 : width * 2;

  // Groups start on a multiple of their width, or just after one where outcomes count from 1.
  const Wide origin = spacing > 1 || range.low == 1 ? range.low : 0;
  const Wide past_start = ((range.low - origin) % width + width) % width;
  std::vector<Group> groups;
  for (Wide low = range.low - past_start; low <= range.high; low += width) {
    Group& group = groups.emplace_back(Group{clamped(low), clamped(low + width - spacing)});
    group.middle = (static_cast<double>(group.low) + static_cast<double>(group.high)) / 2;
    group.width = static_cast<double>(width);
  }
  return groups;
}

std::vector<Row> as_real_rows(std::span<const Row> rows) {
  const auto is_whole = [](const Row& row) { return !row.is_real; };
  if (std::ranges::all_of(rows, is_whole) || std::ranges::none_of(rows, is_whole)) return {};
  std::vector<Row> copies(rows.begin(), rows.end());
  for (Row& row : copies) {
    make_real(row);
    derive_figures(row);
  }
  return copies;
}

std::vector<Chance> likeliest_chances(std::vector<Chance> chances, std::size_t most) {
  if (chances.size() <= most) return chances;
  std::ranges::stable_sort(chances, std::greater(), &Chance::probability);
  chances.resize(most);
  std::ranges::sort(chances, {}, &Chance::value);
  return chances;
}

std::vector<double> chance_by_group(std::span<const Chance> distribution,
                                    const std::vector<Group>& groups) {
  std::vector<double> totals(groups.size());
  std::size_t group = 0;
  for (const Chance& chance : distribution) {
    while (group < groups.size() && groups[group].high < chance.value) ++group;
    if (group < groups.size() && groups[group].low <= chance.value)
      totals[group] += chance.probability;
  }
  return totals;
}

}  // namespace dicesim
