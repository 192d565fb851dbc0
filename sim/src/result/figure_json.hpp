// A row's `figures` and `variables`, as they are stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "result/compare.hpp"
#include "result/figure.hpp"

namespace dicesim {

/// {"value": ..., "ci95": [..., ...], "exact": ...}, with null for what is unknown.
Json figure_json(const FigureValue& figure);

/// The figures of any of the stored rows. A checkpoint's rows need not all have the same.
std::vector<std::string> stored_figure_names(const Json& rows);

/// Sets row.figures to those of a stored row: the exact halves as stored, and the simulated halves
/// from the row's tally.
void read_figures(const Json& stored_row, const GameType& type, Row& row);

/// Compares what a stored row has of figures and variables with the row; the stored comes first.
/// A stored exact value may be null, since solvers improve.
std::optional<Difference> figures_difference(const Json& stored_row, const Row& row);

}  // namespace dicesim
