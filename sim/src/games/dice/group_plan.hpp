// What the kernel works out for a group of formulas, so that nothing they share is done twice.
//
// A formula's random part is the smallest subexpression that holds all of its dice: the 1d20 of
// `1d20+5>=15`. The rest is arithmetic with constants, which is a function of that part's value.
// Rows with the same random part share all of it. Other rows still share any term that is the same.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/dice/term_plan.hpp"

namespace dicesim::dice {

struct GroupPlan {
  struct Term {
    TermPlan plan;
    bool is_shared = false;  ///< By more than one random part.
  };

  /// A node of a formula, with what the kernel needs of it.
  struct Step {
    Op op = Op::constant;
    bool may_overflow = false;
    Value constant = 0;
    std::size_t term = 0;
    bool constant_is_left = false;  ///< For a step of a Row.
  };

  struct Row {
    std::size_t index = 0;  ///< Its place in the group.
    std::vector<Step>
        steps;  ///< From the random part's value to the outcome, each with a constant.
  };

  struct RandomPart {
    std::vector<Step> steps;   ///< In postfix order.
    bool fits_16_bits = true;  ///< At every step.
    std::vector<Row> rows;
  };

  std::vector<Term> terms;
  std::vector<RandomPart> parts;
};

GroupPlan plan_group(std::span<const Formula* const> formulas);

/// Names the term that takes the longest to roll, or is empty if there are no dice. Terms with the
/// same name have the same total in every game.
std::string costliest_term(const Formula& formula);

}  // namespace dicesim::dice
