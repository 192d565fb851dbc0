#pragma once

#include <algorithm>

#include "games/snake/tune/wants.hpp"
#include "result/figure_exact.hpp"

namespace dicesim::snake {

/// A want, as the search aims at it. A figure's *position* is a continuous stand-in for it, on a
/// scale where the effects of changes roughly add up.
class Target {
 public:
  explicit Target(Want want);

  /// Throws InputError if the solver couldn't reach the figure.
  [[nodiscard]] SolvedBoard::Value value_in(const Exact& exact, ExactFigures& figures) const;
  [[nodiscard]] double position_of(double value, const Exact& exact) const;

  /// How far inside the wanted range a position lies. It is negative outside.
  [[nodiscard]] double slack(double position) const {
    return std::min(position - low_, high_ - position);
  }
  [[nodiscard]] double miss(double position) const { return std::max(-slack(position), 0.0); }

 private:
  Want want_;
  Figure figure_;
  double low_ = -kUnbounded;  // as positions
  double high_ = kUnbounded;
};

}  // namespace dicesim::snake
