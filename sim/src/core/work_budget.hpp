#pragma once

#include <exception>

#include "dicesim/core/game.hpp"

namespace dicesim {

/// A solver has met more work than its budget allows.
class OverBudget : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "too large to solve"; }
};

/// While it lives, it adds up what every WorkBudget on this thread spends.
class WorkMeter {
 public:
  WorkMeter();
  ~WorkMeter();
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;

  [[nodiscard]] double steps() const { return steps_; }
  /// Adds to this thread's meter, if it has one.
  static void count(double steps);

 private:
  WorkMeter* outer_;
  double steps_ = 0;
};

/// The work that a solver may still do, counted in steps of about one multiplication and addition.
class WorkBudget {
 public:
  explicit WorkBudget(double steps) : left_(steps) {}
  explicit WorkBudget(Budget budget) : left_(budget == Budget::quick ? 3e8 : 1e10) {}

  /// Throws OverBudget, and spends nothing, unless this much work could be paid for.
  void expect(double steps) const {
    if (!(steps <= left_)) throw OverBudget();
  }

  /// Pays for work, before it is done.
  void spend(double steps) {
    expect(steps);
    left_ -= steps;
    WorkMeter::count(steps);
    throw_if_stopped();
  }

 private:
  double left_;
};

}  // namespace dicesim
