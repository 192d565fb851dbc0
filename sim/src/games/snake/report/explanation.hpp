// An Explanation as a row stores it, and as tables and a picture show it.
#pragma once

#include <memory>
#include <string>

#include "dicesim/snake/explain.hpp"
#include "report/report.hpp"
#include "result/row.hpp"

namespace dicesim::snake {

std::shared_ptr<const Details> details_of(Explanation explanation);
/// From the members `squares` and `jumps` of a stored row.
Explanation read_explanation(const Json& row);

const std::string& name_of(Explanation::Kind kind);

/// The board, winding up from the bottom left, with its jumps, shaded by landings.
Illustration board_picture(const Layout& layout, const Row& row, const Explanation& explanation);

}  // namespace dicesim::snake
