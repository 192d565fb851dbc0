// A result in one sentence.
#pragma once

#include <optional>
#include <string>

#include "report/results/layout.hpp"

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

/// Whether all the rows so far have outcomes that can only be 0 or 1.
class YesOrNo {
 public:
  void add(const GameType& type, const Row& row);
  [[nodiscard]] bool holds() const { return some_ask_ && all_fit_; }

 private:
  bool some_ask_ = false;
  bool all_fit_ = true;
};

/// Takes the rows as they come, and keeps the two at the ends of the main figure's range.
class Finding {
 public:
  explicit Finding(const Layout& layout) : layout_(layout), figure_(layout.main_figure()) {}
  void add(const Row& row);
  /// Empty if no row has the figure.
  [[nodiscard]] std::string sentence() const;

 private:
  struct End {
    double value = 0;
    Row row;
  };

  [[nodiscard]] std::string of_one_row(const Row& row) const;

  const Layout& layout_;
  Figure figure_;
  YesOrNo yes_or_no_;
  std::optional<End> lowest_;
  std::optional<End> highest_;
};

}  // namespace dicesim
