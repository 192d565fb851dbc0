// The chance of exactly, at least and at most each outcome, with a chart in the terminal.

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

#include "report/numbers.hpp"
#include "report/results/groups.hpp"
#include "report/results/statistics.hpp"
#include "report/results/summary.hpp"

namespace dicesim {
namespace {

constexpr Outcome kNoLow = std::numeric_limits<Outcome>::min();
constexpr Outcome kNoHigh = std::numeric_limits<Outcome>::max();

// In characters: for one row, and for each of several.
constexpr std::size_t kLongBar = 30;
constexpr std::size_t kShortBar = 5;

// Every outcome by itself if there are few; otherwise even groups, and one for each tail.
std::vector<Group> table_groups(const std::vector<std::vector<Chance>>& distributions,
                                std::size_t most) {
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
  groups = even_groups(distributions, std::min<std::size_t>(most, 45));
  if (*values.begin() < groups.front().low)
    groups.insert(groups.begin(), {kNoLow, groups.front().low - 1});
  if (*values.rbegin() > groups.back().high) groups.push_back({groups.back().high + 1, kNoHigh});
  return groups;
}

std::string group_text(Group group) {
  if (group.low == group.high) return std::to_string(group.low);
  if (group.low == kNoLow) return fmt::format("<= {}", group.high);
  return group.high == kNoHigh ? fmt::format(">= {}", group.low)
                               : fmt::format("{}..{}", group.low, group.high);
}

// A share that is too small for a few decimals says so, and keeps the column's precision.
Cell share_cell(double share, int decimals) {
  Cell cell = number_cell(share, decimals, Unit::chance);
  if (decimals == kExactChanceDecimals && share > 0 && share < 0.00005) cell.text = "<0.01%";
  return cell;
}

Table outcomes_table(const Layout& layout, std::span<const Row> rows) {
  std::vector<std::vector<Chance>> distributions;
  for (const Row& row : rows) distributions.push_back(main_chances(row));
  const std::vector<Group> groups = table_groups(
      all_chances(rows), std::max(layout.declared.most_outcome_lines, rows[0].labels.size()));
  const bool labelled = !rows[0].labels.empty();
  Table table{{{layout.game.unit(rows[0].rules), labelled}}, {}};
  for (const Group group : groups)
    table.rows.push_back({labelled ? outcome_text(rows[0], group.low) : group_text(group)});
  if (groups.empty()) return table;

  std::vector<std::vector<double>> shares;
  double tallest = 0;
  for (const std::vector<Chance>& chances : distributions) {
    tallest =
        std::max(tallest, std::ranges::max(shares.emplace_back(chance_by_group(chances, groups))));
  }
  const bool alone = rows.size() == 1;
  const int decimals = rows[0].summary || !alone ? kExactChanceDecimals : kExactDecimals;
  const auto add_column = [&](Column column, auto cell_for) {
    table.columns.push_back(std::move(column));
    for (std::size_t i = 0; i < groups.size(); ++i)
      table.rows[i].push_back(cell_for(static_cast<std::ptrdiff_t>(i)));
  };
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (distributions[index].empty()) continue;
    const auto share = shares[index].begin();
    add_column(
        {labelled ? "share" : "exactly", false, 0, alone ? "" : layout.row_name(rows[index].rules)},
        [&](std::ptrdiff_t i) { return share_cell(share[i], decimals); });
    if (const auto exact = exact_chances(rows[index]);
        alone && rows[index].summary && !exact.empty()) {
      const std::vector<double> truth = chance_by_group(exact, groups);
      add_column({"(exact)"},
                 [&](std::ptrdiff_t i) { return share_cell(truth.begin()[i], decimals); });
    }
    if (!labelled) {
      add_column({"at least"}, [&](std::ptrdiff_t i) {
        return share_cell(std::accumulate(share + i, shares[index].end(), 0.0), decimals);
      });
      add_column({"at most"}, [&](std::ptrdiff_t i) {
        return share_cell(std::accumulate(share, share + i + 1, 0.0), decimals);
      });
    }
    add_column(
        {.title = "", .is_text = true, .width = alone ? kLongBar : kShortBar, .is_bar = true},
        [&](std::ptrdiff_t i) { return number_cell(share[i] / tallest, 0); });
  }
  return table;
}

}  // namespace

std::vector<Table> outcomes_tables(const Layout& layout, std::span<const Row> rows) {
  std::vector<Table> tables;
  while (!rows.empty()) {
    const auto other = std::ranges::find_if(rows, [&](const Row& row) {
      return row.labels != rows[0].labels ||
             layout.game.unit(row.rules) != layout.game.unit(rows[0].rules);
    });
    Table table = outcomes_table(layout, {rows.begin(), other});
    if (!table.rows.empty()) tables.push_back(std::move(table));
    rows = {other, rows.end()};
  }
  return tables;
}

}  // namespace dicesim
