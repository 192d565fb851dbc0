// The tables of a few rows, side by side.
#pragma once

#include <span>
#include <vector>

#include "report/report.hpp"
#include "report/results/layout.hpp"

namespace dicesim {

/// A line for each usual statistic, or for each figure that was asked for.
Table statistics_table(const Layout& layout, std::span<const Row> rows);
/// A line for each outcome or group of them. Rows share a table if their units and labels are the
/// same. There is none for rows that have no distribution.
std::vector<Table> outcomes_tables(const Layout& layout, std::span<const Row> rows);

}  // namespace dicesim
