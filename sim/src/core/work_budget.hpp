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
class WorkBudget {
 public:
  WorkBudget(double steps, RunContext context) : left_(steps), context_(std::move(context)) {}
  WorkBudget(Budget effort, RunContext context)
      : WorkBudget(effort == Budget::quick ? 3e8 : 1e10, std::move(context)) {}

  [[nodiscard]] double left() const { return left_; }
  [[nodiscard]] const RunContext& context() const { return context_; }

  /// Throws OverBudget, and spends nothing, unless this much work could be paid for.
  void expect(double steps) const {
    if (!(steps <= left_)) throw OverBudget();
  }

  /// Pays for work, before it is done.
  void spend(double steps) {
    expect(steps);
    left_ -= steps;
    context_.count_work(steps);
    context_.throw_if_stopped();
  }

 private:
  double left_;
  RunContext context_;
};

}  // namespace dicesim
