// Arithmetic on distributions. Nothing here subtracts, so small chances keep their relative
// accuracy.
#pragma once

#include <span>
#include <vector>

#include "core/work_budget.hpp"
#include "games/dice/expression.hpp"
#include "games/dice/pieces.hpp"

namespace dicesim::dice {

/// In rising order, with no chance of 0. The chances need not add up to 1.
using Pmf = std::vector<Chance>;

/// What DensePmf::add() costs for each value, since vectors take several at once.
inline constexpr double kStepsPerDenseValue = 0.5;

inline constexpr double kStepsPerSortedValue = 60;

/// Chances underflow about half this many standard deviations from the mean.
inline constexpr double kDeviationsListed = 70;
/// Scaling by a power of two is exact, and keeps tiny chances out of the slow denormal range.
inline constexpr double kChanceScale = 0x1p490;

/// Chances for a run of values that grows at either end.
class DensePmf {
 public:
  DensePmf() = default;
  explicit DensePmf(const Pmf& pmf);

  /// Adds `other`, with its values raised by `shift` and its chances multiplied by `factor`.
  void add(const DensePmf& other, Value shift, double factor);
  void add(Value value, double chance) {
    if (chance == 0) return;
    if (!used_.holds(value)) cover({value, value});
    at(value) += chance;
  }
  /// Becomes the distribution of its sum with an independent value.
  void convolve(const Pmf& with);
  /// Drops the values at either end whose chances are no more than this.
  void trim(double negligible);
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(used_.size()); }
  [[nodiscard]] Pmf sparse(double factor = 1) const;

 private:
  void cover(Interval values);
  double& at(Value value) { return chances_[static_cast<std::size_t>(value - base_)]; }

  Value base_ = 0;  // the value of chances_[0]
  Interval used_ = kNothing;
  std::vector<double> chances_;
};

/// All of these throw OverBudget, and RunError where a value passes 64 bits.
Pmf to_pmf(const Pieces& pieces, WorkBudget& budget);
/// Sorts the chances, and adds up those of one value.
Pmf sorted_by_value(Pmf chances, WorkBudget& budget);
/// a + factor × b, value by value.
Pmf mixed(const Pmf& a, const Pmf& b, double factor, WorkBudget& budget);
Pmf normalised(Pmf pmf);

/// For independent operands.
Pmf convolved(const Pmf& a, const Pmf& b, WorkBudget& budget);
Pmf sum_of_copies(const Pmf& one, Value copies, WorkBudget& budget);
Pmf combined(Op op, const Pmf& a, const Pmf& b, WorkBudget& budget);

}  // namespace dicesim::dice
