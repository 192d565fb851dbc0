#include "games/dice/formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "games/dice/moments.hpp"
#include "games/dice/support.hpp"
#include "util/text.hpp"

namespace dicesim::dice {
namespace {

// A mean is worked out to about this relative error, so 6.999... may stand for 7.
constexpr double kMeanAccuracy = 1e-13;
// Up to here, that error can't carry a mean past a whole number.
constexpr double kLargestAverage = 1e11;

// Each rewrite that is tried costs a parse, and an expression may have thousands of faults.
constexpr int kMostRewritesTried = 40;
constexpr std::size_t kMostRewritesOffered = 4;

class Checker {
 public:
  Checker(Formula& formula, WorkBudget& budget) : formula_(formula), budget_(budget) {}

  void check() {
    for (std::size_t node = 0; node < formula_.nodes.size(); ++node) {
      formula_.ranges.push_back(range_of(node));
      if (!fits(formula_.ranges.back())) narrow_with_operands(node);
      if (!fits(formula_.ranges.back())) {
        refuse_node(node,
                    "this could pass 64 signed bits, whose limit is 9,223,372,036,854,775,807");
      }
    }
    for (const StatedAverage& average : formula_.averages) check_average(average);
  }

 private:
  static bool fits(const Range& range) {
    return (range.low == -kUnbounded || (range.low >= kLowest && range.low <= kHighest)) &&
           (range.high == kUnbounded || (range.high >= kLowest && range.high <= kHighest));
  }

  [[noreturn]] void refuse_node(std::size_t node, std::string_view reason,
                                std::vector<Rewrite> rewrites = {}) const {
    refuse_at(formula_.text, formula_.nodes[node].begin, reason, std::move(rewrites));
  }

  [[nodiscard]] std::string raised_to(Value least, std::size_t node) const {
    return rewritten(formula_.text, formula_.nodes[node].begin, formula_.nodes[node].end,
                     fmt::format("max({},{})", least, formula_.text_of(node)));
  }

  void narrow(std::size_t node) {
    Range& range = formula_.ranges[node];
    if (!range.tight) range = narrowed(range, support_of(formula_, node, budget_));
  }

  void narrow_with_operands(std::size_t node) {
    const Op op = formula_.nodes[node].op;
    if (op != Op::dice) {
      narrow(Expression::right(node));
      if (is_binary(op)) narrow(formula_.left(node));
      formula_.ranges[node] = range_of(node);
    }
    narrow(node);
  }

  Range range_of(std::size_t node) {
    const Node& at = formula_.nodes[node];
    if (at.op == Op::constant) return {at.constant, at.constant};
    const std::size_t right = Expression::right(node);
    if (at.op == Op::dice) {
      check_count(node);
      return pool_range(at.pool, formula_.ranges[right]);
    }
    if (is_division(at.op)) check_divisor(right);
    return operator_range(at.op, is_binary(at.op) ? formula_.ranges[formula_.left(node)] : Range{},
                          formula_.ranges[right]);
  }

  void check_divisor(std::size_t node) {
    const Range& range = formula_.ranges[node];
    if (!range.holds(0) || !support_of(formula_, node, budget_).holds(0)) return;
    // max() would change a divisor below 0 as well.
    if (range.low < 0 || range.high == 0) refuse_node(node, "this divisor could be 0");
    refuse_node(node, "this divisor could be 0", {{raised_to(1, node), "to divide by 1 then"}});
  }

  void check_count(std::size_t node) {
    const std::size_t operand = Expression::right(node);
    narrow(operand);
    const Range& count = formula_.ranges[operand];
    if (count.low < 0) {
      refuse_node(operand, "this number of dice could be below 0",
                  {{raised_to(0, operand), "to roll none then"}});
    }
    auto dice = static_cast<double>(count.high);
    if (count.high == kUnbounded) {
      const auto moments = moments_by_parts(formula_, operand, budget_);
      dice = moments ? moments->mean : static_cast<double>(count.low);
    }
    const Pool& pool = formula_.nodes[node].pool;
    formula_.rolls += dice * pool.rolls_per_die();
    if (formula_.rolls > kMaxDice) {
      refuse_node(
          node,
          fmt::format("one roll has at most {} dice, counting expected rerolls and explosions",
                      with_commas(kMaxDice)));
    }
    constexpr auto kMostRanked = static_cast<double>(Tally::kMaxBins);
    if (pool.selection.any() &&
        std::min(dice, static_cast<double>(pool.sides)) * pool.rolls_per_die() > kMostRanked) {
      refuse_node(node, "keep and drop can rank at most 10,000,000 different values");
    }
  }

  void check_average(const StatedAverage& average) {
    const auto moments = moments_by_parts(formula_, average.node, budget_);
    std::string reason = "expected an operator after this number";
    if (moments && std::abs(moments->mean) < kLargestAverage) {
      const double slack = kMeanAccuracy * std::max(1.0, std::abs(moments->mean));
      const auto whole = static_cast<Value>(std::floor(moments->mean + slack));
      if (whole == average.value) return;
      reason = fmt::format("a rulebook would give the average of {} as {}, not {}",
                           formula_.text_of(average.node), whole, average.value);
    }
    refuse_at(
        formula_.text, average.begin, reason,
        {{rewritten(formula_.text, average.end, average.bracket, "*"), "to multiply"},
         {rewritten(formula_.text, average.begin, average.bracket, ""), "for the dice alone"}});
  }

  Formula& formula_;
  WorkBudget& budget_;
};

Formula checked_formula(std::string_view text, WorkBudget& budget) {
  Formula formula{parse(text), {}, 0, budget.context()};
  Checker(formula, budget).check();
  return formula;
}

Formula typed_formula(std::string_view text, WorkBudget& budget) {
  Formula formula = checked_formula(text, budget);
  if (formula.idle_modifier) throw NotationError(formula.text, *formula.idle_modifier);
  return formula;
}

// A rewrite mends only the first fault. This mends any others too, in the same spirit where there
// is a choice, and keeps only the rewrites that end up accepted.
class RewriteChecker {
 public:
  explicit RewriteChecker(const RunContext& context) : budget_(Budget::quick, context) {}

  std::vector<Rewrite> accepted(const std::vector<Rewrite>& rewrites) {
    for (const Rewrite& rewrite : rewrites) follow(rewrite.text, {rewrite.purpose});
    // Part of a list would hide some of the meanings.
    if (tried_ > kMostRewritesTried || accepted_.size() > kMostRewritesOffered) return {};
    return accepted_;
  }

 private:
  void follow(const std::string& text, const std::vector<std::string>& purposes) {
    if (++tried_ > kMostRewritesTried) return;
    std::vector<Rewrite> choices;
    try {
      typed_formula(text, budget_);
      accepted_.push_back({text, listed(purposes, "and")});
    } catch (const NotationError& error) {
      choices = error.refusal().rewrites;
    } catch (const InputError&) {
      return;  // it has grown too long
    }
    for (const Rewrite& choice : choices) {
      if (std::ranges::find(purposes, choice.purpose) != purposes.end())
        return follow(choice.text, purposes);
    }
    for (const Rewrite& choice : choices) {
      std::vector<std::string> more = purposes;
      more.push_back(choice.purpose);
      follow(choice.text, more);
    }
  }

  WorkBudget budget_;
  int tried_ = 0;
  std::vector<Rewrite> accepted_;
};

Formula offering_rewrites(Formula (&make)(std::string_view, WorkBudget&), std::string_view text,
                          const RunContext& context) try {
  WorkBudget budget(Budget::quick, context);
  return make(text, budget);
} catch (const NotationError& error) {
  Refusal refusal = error.refusal();
  refusal.rewrites = RewriteChecker(context).accepted(refusal.rewrites);
  throw NotationError(plain_notation(text), std::move(refusal));
}

}  // namespace

Formula make_formula(std::string_view text, const RunContext& context) {
  return offering_rewrites(typed_formula, text, context);
}

Formula make_row_formula(std::string_view text, const RunContext& context) {
  return offering_rewrites(checked_formula, text, context);
}

}  // namespace dicesim::dice
