// The joint distribution of two results, as tables and as a heat map.
#pragma once

#include "report/plot/heat_map.hpp"
#include "report/results/builder.hpp"

namespace dicesim {

/// For one rule set, its table of pairs; and for each, the covariance and the correlation.
std::unique_ptr<Builder> make_pairs_builder(const BuildSetup& setup);

/// Its title says only what is drawn, and its caption has only its own notes.
HeatMap pairs_heat_map(const Row& row);

}  // namespace dicesim
