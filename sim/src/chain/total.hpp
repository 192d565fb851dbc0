#pragma once

#include <optional>
#include <string>

#include "chain/exploration.hpp"
#include "stats/moments.hpp"

namespace dicesim::chain {

/// A figure of the games that were followed, and whether it holds for all games.
template <class Number>
struct Finding {
  std::optional<Number> value{};
  std::optional<Number> unproved{};  ///< Instead of a value, if it may well be right.
  std::string why_missing{};         ///< Empty for a bound that doesn't exist.
  bool wants_depth = false;          ///< A deeper model might settle it.
};

/// One result of a process, as a depth shows it. All of it may throw OverBudget.
class Total {
 public:
  Total(const Exploration& exploration, const Depth& depth, std::size_t result, WorkBudget& budget);

  /// At the last depth, a figure that can't be proved is given if it has stopped moving.
  [[nodiscard]] Finding<double> mean(bool is_last_depth);
  [[nodiscard]] Finding<double> variance(bool is_last_depth);
  [[nodiscard]] const Finding<Outcome>& min() const { return min_; }
  [[nodiscard]] const Finding<Outcome>& max() const { return max_; }
  /// As they were worked out, right or not.
  [[nodiscard]] Moments moments() const { return estimate_.moments; }

 private:
  struct Estimate {
    Moments moments;
    double size = 0;  // what the mean would be if nothing cancelled
  };
  struct Moment {
    int order = 1;  // 1 for the mean, and 2 for the variance
    double value = 0;
    double size = 0;
  };

  [[nodiscard]] Estimate estimate_in(const Model& model) const;
  [[nodiscard]] Finding<Outcome> bound(int sign);
  void note_overflow();
  [[nodiscard]] bool sum_may_overflow() const;
  [[nodiscard]] Finding<double> judge(Moment moment, bool is_last_depth);
  [[nodiscard]] double doubt(int order, double rest) const;
  [[nodiscard]] bool has_stopped_moving(Moment moment);
  [[nodiscard]] std::string why_unproved(std::string_view figure) const;

  const Exploration& exploration_;
  const Depth& depth_;
  const Model& model_;
  std::size_t result_;
  Amounts amounts_;
  WorkBudget& budget_;
  double largest_amount_ = 0;
  Prospect rest_{0, 0};
  Estimate estimate_;
  std::optional<Estimate> without_rarest_;
  std::string overflow_;  // why there are no moments, if the sum of the amounts passes 64 bits
  Finding<Outcome> min_, max_;
};

}  // namespace dicesim::chain
