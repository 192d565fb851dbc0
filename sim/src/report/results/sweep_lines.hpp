#pragma once

#include <optional>
#include <vector>

#include "report/results/layout.hpp"
#include "report/table.hpp"

namespace dicesim {

/// A line for each rule set of a sweep. Its decimals are those of the first row that has figures.
class SweepLines {
 public:
  explicit SweepLines(const Layout& layout);

  /// Suits the columns to the next row, and says whether they changed.
  bool adapt_to(const Row& row);
  [[nodiscard]] std::vector<Column> columns() const;
  Cells cells(const Row& row);

 private:
  [[nodiscard]] std::vector<Figure> figures() const;
  void add_columns(const Figure& figure, std::vector<Column>& columns) const;
  void add_cells(const Figure& figure, const Row& row, Cells& line) const;
  void add_statistics(const Row& row, const Summary& summary, Cells& line);
  [[nodiscard]] std::string aligned(std::optional<double> value, int decimals) const;

  const Layout& layout_;
  std::vector<Layout::RuleColumn> naming_;
  bool is_simulated_;
  bool are_chances_;  // every row's outcomes are 0 or 1
  bool has_begun_ = false;
  std::optional<int> decimals_;
};

}  // namespace dicesim
