#pragma once

#include <exception>

#include "dicesim/core/game.hpp"

namespace dicesim {

/// A solver has met more work than its budget allows.
class OverBudget : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "too large to solve"; }
};

/// The work that a solver may still do, counted in steps of about one multiplication and addition.
class Allowance {
 public:
  explicit Allowance(double steps) : left_(steps) {}
  explicit Allowance(Budget budget) : left_(budget == Budget::quick ? 3e8 : 1e10) {}

  /// Throws OverBudget, and spends nothing, unless this much work could be paid for.
  void expect(double steps) const {
    if (!(steps <= left_)) throw OverBudget();
  }

  /// Pays for work, before it is done.
  void spend(double steps) {
    expect(steps);
    left_ -= steps;
    throw_if_stopped();
  }

 private:
  double left_;
};

}  // namespace dicesim
