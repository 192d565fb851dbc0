// The tables of figures that the terminal and the report both show.
#pragma once

#include <span>

#include "report/results/layout.hpp"
#include "report/table.hpp"

namespace dicesim {

/// A line for each statistic, or for each figure that was asked for, with the rows side by side.
Table statistics_table(const Layout& layout, std::span<const Row> rows);
/// A line for each outcome or group of them. Rows stand side by side if their units and labels are
/// the same. A table has no lines if there is no distribution.
std::vector<Table> outcomes_tables(const Layout& layout, std::span<const Row> rows, bool with_bars);
/// Its label, or else the number.
std::string outcome_text(const Row& row, Outcome outcome);

std::string z_text(const Row& row);
/// The game's own figures.
std::vector<Figure> counter_figures(const Layout& layout);

/// What a row's exact figures lack, and why; empty if nothing.
std::string missing_sentence(const Row& row);

/// Empty if the row has no such counter, or no such figures.
std::vector<double> counter_means(const Row& row, const Counter& counter, bool exact);
inline std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace dicesim
