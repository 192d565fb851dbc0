// One figure of a sweep over two lists, as a grid; over three, a grid for each value of the
// shortest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/combinations.hpp"
#include "report/results/remarks.hpp"
#include "report/results/layout.hpp"
#include "report/results/sweep_lines.hpp"
#include "report/table.hpp"

namespace dicesim {

/// It keeps a number for each row, and not the row.
class Grids {
 public:
  /// Whether the sweep has two or three lists, and one figure.
  static bool suit(const Header& header, std::size_t figures);

  explicit Grids(const Layout& layout);
  /// The rows come in order.
  void add(const Row& row);

  [[nodiscard]] std::vector<TitledTable> tables() const;
  /// How far the simulated figures may be from the truth; empty if that doesn't apply.
  [[nodiscard]] std::string precision() const;

 private:
  struct Cell {
    bool is_there = false;
    std::optional<double> value;
    std::string text;  // for an outcome, which isn't rounded
  };

  [[nodiscard]] std::size_t index_of(std::size_t panel, std::size_t line, std::size_t column) const;
  [[nodiscard]] std::string text_of(const Cell& cell) const;
  [[nodiscard]] bool is_chance() const { return figure_.is_chance(has_yes_or_no_ && !has_others_); }

  const Layout& layout_;
  const std::vector<Axis>& axes_;
  Figure figure_;
  Combinations combinations_;
  std::vector<std::size_t> lists_;  // the axes, from the longest: down, across, and then by grid
  std::vector<Cell> cells_;
  std::size_t rows_ = 0;
  bool has_yes_or_no_ = false;
  bool has_others_ = false;
  double widest_margin_ = 0;
  std::optional<int> decimals_;  // the fewest that any simulated row justifies, or the most that an
                                 // exact one needs
};

/// Gathers a sweep's tables, whether grids or lines, and the remarks that go under them.
class SweepTables {
 public:
  explicit SweepTables(const Layout& layout);
  void add(const Row& row);

  /// Only a grid has a title.
  [[nodiscard]] std::vector<TitledTable> tables() const {
    return grids_ ? grids_->tables() : listed_;
  }
  [[nodiscard]] std::vector<std::string> remarks() const;

 private:
  bool shows_z_;
  Remarks remarks_;
  std::optional<Grids> grids_;
  SweepLines lines_;
  std::vector<TitledTable> listed_;
};

}  // namespace dicesim
