// Changing a snake board until its exact figures are those that are wanted. See docs/tuning.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dicesim/render/format.hpp"
#include "dicesim/run/experiment.hpp"
#include "dicesim/snake/tuning.hpp"

namespace dicesim::snake {

inline constexpr std::int64_t kMostChanges = 100;

struct TuneRequest {
  /// As in an Experiment, with one value each: {{"board", {"jungle.txt"}}, {"players", {2}}}.
  std::vector<Axis> rules{};
  /// As they are typed: "median=14..16", "q95=..30", "at-most:20=60%..".
  std::vector<std::string> wants{};
  std::int64_t changes = 3;  ///< The most that it may make, from 0 to kMostChanges.
};

/// The answer is the same on any number of threads. Of the options it uses `threads`, `stop`,
/// `on_note` and `on_progress`, which is first called once the board has been read. Wants that
/// can't be met are no error: see `best.meets_all`. Throws InputError for rules or wants that
/// can't be used, or whose exact figures are out of reach.
Tuning tune(const TuneRequest& request, const RunOptions& options = {});

/// As a table, CSV, JSON, Markdown or HTML; or as SVG, the board before and after. It refuses the
/// other formats. `title` replaces the usual heading.
std::string render(const Tuning& tuning, Format format, const std::string& title = "");

/// Writes the tuned board with all its rules, atomically. A name that ends in .json or .csv chooses
/// that form. Throws RunError if it can't be written.
void save_board(const Tuning& tuning, const std::string& path);

}  // namespace dicesim::snake
