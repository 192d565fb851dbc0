// The figure that a sweep's picture draws, with a few numbers kept for each row.
#pragma once

#include <cmath>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/combinations.hpp"
#include "report/results/finding.hpp"

namespace dicesim {

/// What isn't known is NaN.
struct Reading {
  double value = NAN;
  /// The 5% and 95% points of the games; for a figure that was asked for, its 95% interval.
  double low = NAN;
  double high = NAN;
  double median = NAN;
};

/// One of a sweep's lists.
struct Dimension {
  std::string name;                  ///< "size"
  std::string label;                 ///< For an axis: "size (the last square)"
  std::string prefix;                ///< What goes before a value in a legend.
  std::vector<std::string> names{};  ///< Of its values; numbers are in rising order.
  std::vector<double> numbers{};     ///< Empty unless they all are numbers.
  /// What each value adds to the key of a reading.
  std::vector<std::size_t> offsets{};

  [[nodiscard]] std::size_t size() const { return names.size(); }
};

/// The sweep's own, or failing any, one that numbers its rows.
std::vector<Axis> sweep_axes(const Layout& layout);

/// Of the rows that have one unit.
class SweepValues {
 public:
  SweepValues(const Layout& layout, std::string unit);
  /// With the place of its value on each of sweep_axes().
  void add(const Row& row, const std::vector<std::size_t>& places);

  [[nodiscard]] const std::string& unit() const { return unit_; }

  /// Those with several values, or failing any, one. If the outcomes are words and no figure was
  /// asked for, the words are one more.
  [[nodiscard]] std::vector<Dimension> dimensions() const;
  /// The key is the sum of an offset from each dimension.
  [[nodiscard]] Reading at(std::size_t key) const;

  [[nodiscard]] std::string title() const;
  [[nodiscard]] bool is_chance() const;
  [[nodiscard]] bool is_yes_or_no() const { return yes_or_no_.holds(); }
  /// Of the rows so far, those that have no value.
  [[nodiscard]] std::size_t gaps() const { return gaps_; }

  /// Whether there were more words than it keeps.
  [[nodiscard]] bool lacks_labels() const { return lacks_labels_; }

 private:
  void add_labels(const Row& row, std::size_t key);

  const Layout* layout_;
  std::string unit_;
  Figure figure_;
  std::vector<Axis> axes_;
  std::vector<std::size_t> strides_;
  std::size_t combinations_ = 1;

  std::size_t gaps_ = 0;
  std::unordered_map<std::size_t, Reading> readings_;
  std::vector<std::string> labels_;
  bool lacks_labels_ = false;
  YesOrNo yes_or_no_;
};

}  // namespace dicesim
