#pragma once

#include <optional>

#include "dicesim/result/document.hpp"
#include "result/compare.hpp"

namespace dicesim {

/// The row solved again, with each figure that the stored row has and that it can't prove, as the
/// games that it followed give it. A file stays true when solvers grow more careful.
Row with_unproved_figures(const Json& stored, Row row);

/// Compares a stored row's `exact`, `z` and details with those of the row solved again; the stored
/// figure comes first. Each figure must agree relative to its own size, however small. A file stays
/// true when solvers improve: it may lack what its note says it lacks, or cut its tail elsewhere.
std::optional<Difference> solved_difference(const Json& stored, const Row& row, Verb verb);

}  // namespace dicesim
