// The 95% interval of a row's mean.
#pragma once

#include <array>
#include <optional>

#include "dicesim/result/document.hpp"
#include "util/json.hpp"

namespace dicesim {

/// Whether games with no exact variance beside them can't support an interval. Outcomes of only 0
/// and 1 are a chance, which has Wilson's interval however rare it is.
bool lacks_interval(const Tally& tally, const Summary& summary);

/// Sets the row's `half_width` and `interval_note`, from its summary and its exact variance.
void derive_interval(Row& row);

std::optional<std::array<double, 2>> mean_interval(const Row& row);

/// Whether a stored `ci95` is one that the row's games can have been given. That depends on whether
/// the solver of the day knew the variance, and older files always have the plain one.
bool is_interval_of(const Json& stored, const Row& row);

}  // namespace dicesim
