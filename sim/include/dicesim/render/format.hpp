#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dicesim {

/// The forms that a document can take. docs/formats.md describes each.
enum class Format : std::uint8_t {
  table,
  csv,
  json,       ///< The only one that can be loaded again.
  classic,    ///< The classroom exercise's lines, for the snake game.
  histogram,  ///< CSV with a row for each outcome.
  svg,
  html,
  markdown,
};

/// The kinds of picture.
enum class ChartKind : std::uint8_t {
  automatic,  ///< The one that suits the result.
  curve,
  heatmap,
  distribution,
  cumulative,
};

/// How a document is to be shown. None of it changes a result.
struct Presentation {
  /// The table's columns, such as "q90" or "at-most:20"; the first is drawn. By default, those that
  /// the experiment asked for.
  std::vector<std::string> figures{};
  std::string title{};
  ChartKind chart = ChartKind::automatic;
};

}  // namespace dicesim
