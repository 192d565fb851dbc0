// A row against the first.
#pragma once

#include <optional>

#include "dicesim/result/document.hpp"
#include "result/compare.hpp"

namespace dicesim {

/// Gives the row its `comparison`, if both are rows of numbers that could be played.
void compare_with(const Row& base, Row& row);

/// The `compare` of a stored row.
Json comparison_json(const Comparison& comparison);
void read_comparison(const Json& stored_row, Row& row);
/// The stored figure comes first. An exact one may be null, since solvers improve. The first row of
/// an unfinished run may have gone on since, so there only the difference is sure.
std::optional<Difference> comparison_difference(const Json& stored_row, const Row& row,
                                                bool is_complete);

}  // namespace dicesim
