// Wants, from text and back.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "dicesim/snake/tuning.hpp"
#include "result/figure.hpp"

namespace dicesim::snake {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

inline bool counts_whole_turns(const Figure& figure) {
  return !figure.is_chance() && figure.kind != Figure::Kind::mean &&
         figure.kind != Figure::Kind::sd;
}

/// Each text is a want such as `median=14..16`, or several with commas. Those on one figure become
/// one. Refuses a want that is malformed, or that contradicts another on its figure.
std::vector<Want> parse_wants(const RunPlan& plan, const std::vector<std::string>& texts);

/// "17 to 18", "at most 38", "at least 60%"
std::string range_text(const Want& want);

}  // namespace dicesim::snake
