// A result in one sentence.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "report/results/layout.hpp"
#include "report/results/statistics.hpp"

namespace dicesim {

/// A figure with the digits that a sentence can carry.
struct ShownValue {
  double value = 0;
  std::string text;
};

/// Of the games played, or else the exact one.
std::optional<ShownValue> shown_value(const Figure& figure, const GameType& type, const Row& row,
                                      bool is_yes_or_no = false);
/// Likewise. Outcomes that are words have none.
std::optional<OrderStatistics> shown_order_statistics(const Row& row);

/// "The mean is 39.2 turns." Empty if it isn't known.
std::string figure_sentence(const Layout& layout, const Figure& figure, const Row& row);

/// A sentence for each thing that the rows count. Of a sweep, it keeps the two rows at the ends of
/// the main figure's range.
class Findings {
 public:
  explicit Findings(const Layout& layout) : layout_(layout) {}
  void add(const Row& row);
  [[nodiscard]] Paragraph paragraph() const;

 private:
  struct End {
    double value = 0;
    Row row;
  };

  struct Range {
    std::string unit;
    Figure figure;
    std::size_t rows = 0;
    YesOrNo yes_or_no{};
    std::optional<End> lowest{};
    std::optional<End> highest{};
  };

  [[nodiscard]] std::string of_one_row(const Range& range) const;
  [[nodiscard]] std::string of_several_rows(const Range& range) const;

  const Layout& layout_;
  std::vector<Range> ranges_;
  bool has_too_many_ = false;
};

}  // namespace dicesim
