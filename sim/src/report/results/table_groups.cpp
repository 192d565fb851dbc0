// The groups of a table, which leave no outcome out, and their names.

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "report/numbers.hpp"
#include "report/results/groups.hpp"
#include "stats/rounding.hpp"

namespace dicesim {
namespace {

constexpr Outcome kNoLow = std::numeric_limits<Outcome>::min();
constexpr Outcome kNoHigh = std::numeric_limits<Outcome>::max();

std::string real_group_text(Group group) {
  const auto text = [](Outcome outcome) { return significant(real_of(outcome)); };
  const auto is_bin = [](Outcome outcome) { return bin_of_real(real_of(outcome)) == outcome; };
  if (group.low == group.high) return text(group.low);
  if (group.low == kNoLow) return "< " + text(group.high + 1);
  if (group.high == kNoHigh)
    return is_bin(group.low - 1) ? "> " + text(group.low - 1) : ">= " + text(group.low);
  return text(group.low) +
         (is_bin(group.high) ? " to " + text(group.high) : " to <" + text(group.high + 1));
}

}  // namespace

std::vector<Group> table_groups(const std::vector<std::vector<Chance>>& distributions,
                                std::size_t most, bool is_real) {
  std::set<Outcome> values;
  for (const std::vector<Chance>& chances : distributions) {
    for (const Chance& chance : std::span(chances).first(std::min(chances.size(), most + 1)))
      values.insert(chance.value);
    if (!chances.empty()) values.insert(chances.back().value);
  }
  std::vector<Group> groups;
  if (values.size() <= most) {
    for (const Outcome value : values) groups.push_back({value, value});
    return groups;
  }
  groups = (is_real ? real_groups : even_groups)(distributions, std::min<std::size_t>(most, 45));
  if (*values.begin() < groups.front().low)
    groups.insert(groups.begin(), {kNoLow, groups.front().low - 1});
  if (*values.rbegin() > groups.back().high) groups.push_back({groups.back().high + 1, kNoHigh});
  return groups;
}

std::string group_text(Group group, bool is_real) {
  if (is_real) return real_group_text(group);
  if (group.low == group.high) return std::to_string(group.low);
  if (group.low == kNoLow) return fmt::format("<= {}", group.high);
  return group.high == kNoHigh ? fmt::format(">= {}", group.low)
                               : fmt::format("{}..{}", group.low, group.high);
}

}  // namespace dicesim
