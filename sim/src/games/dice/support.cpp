// Which values can come up? A distribution can't say: a chance may have underflowed to 0, or have
// been cut off with a long run of explosions. So this works on the sets themselves, as lists of
// intervals, with interval arithmetic on each pair. Where a list would be too long it fills in the
// gaps, so a set may gain values but never loses one.

#include "games/dice/support.hpp"

#include <algorithm>
#include <cmath>

#include "games/dice/distribution.hpp"

namespace dicesim::dice {
namespace {

// One operator combines at most this many pairs of runs, which bounds its time and memory.
constexpr double kMostPairs = 1.1e6;
constexpr double kStepsPerPair = 60;
// Totals are listed for this many explosions of a die, and this many different numbers of dice.
constexpr int kMostListed = 128;
// Chances above this are far from underflow.
constexpr double kSafeChance = 1e-280;

bool is_endless(Interval run) { return run.low == kLowest || run.high == kHighest; }

Range run_as_range(Interval run) {
  return {run.low == kLowest ? -kUnbounded : run.low, run.high == kHighest ? kUnbounded : run.high,
          !is_endless(run), !is_endless(run)};
}

void include(const Range& range, Support& support) {
  const auto clamped = [](Wide end) {
    return static_cast<Value>(std::clamp<Wide>(end, kLowest, kHighest));
  };
  const Interval run{clamped(range.low), clamped(range.high)};
  support.runs.push_back(run);
  support.exact = support.exact && !is_endless(run) && (range.contiguous || run.low == run.high);
}

void include(const Support& more, Support& support) {
  support.runs.insert(support.runs.end(), more.runs.begin(), more.runs.end());
  support.exact = support.exact && more.exact;
}

Support whole_range(const Range& range) {
  Support support;
  include(range, support);
  return support;
}

// Sorts the runs, and joins those that touch.
Support coalesced(Support support) {
  std::ranges::sort(support.runs, {}, &Interval::low);
  std::vector<Interval> runs;
  for (const Interval run : support.runs) {
    if (runs.empty() || Wide{runs.back().high} + 1 < run.low) runs.push_back(run);
    runs.back().high = std::max(runs.back().high, run.high);
  }
  return {std::move(runs), support.exact};
}

Support values_of(const Pieces& pieces) {
  Support support;
  for (const Piece& piece : pieces) support.runs.push_back(piece.values);
  return coalesced(std::move(support));
}

double run_count(const Support& support) { return static_cast<double>(support.runs.size()); }

Support without_gaps(const Support& support) {
  return {{{support.runs.front().low, support.runs.back().high}},
          support.exact && support.runs.size() == 1};
}

// The same set with a run for each value, if that makes at most `most` runs.
Support value_by_value(const Support& support, double most) {
  Support values{{}, support.exact};
  for (const Interval run : support.runs) {
    if (is_endless(run)) {
      values.runs.push_back(run);
      continue;
    }
    if (run_count(values) + static_cast<double>(Wide{run.high} - run.low + 1) > most)
      return support;
    for (Value value = run.low; value <= run.high; ++value) values.runs.push_back({value, value});
  }
  return values;
}

class SupportFinder {
 public:
  explicit SupportFinder(WorkBudget& budget) : budget_(budget) {}

  Support of_operator(Op op, Support a, Support b) {
    if (op == Op::multiply || is_division(op)) {
      b = value_by_value(b, kMostPairs / run_count(a));
      a = value_by_value(a, kMostPairs / run_count(b));
    }
    while (run_count(a) * run_count(b) > kMostPairs) {
      Support& longer = a.runs.size() > b.runs.size() ? a : b;
      longer = without_gaps(longer);
    }
    budget_.spend(run_count(a) * run_count(b) * kStepsPerPair);
    Support results{{}, a.exact && b.exact};
    for (const Interval y : b.runs) {
      if (is_division(op) && y == Interval{0, 0}) continue;  // a checked divisor is never 0
      for (const Interval x : a.runs)
        include(operator_range(op, run_as_range(x), run_as_range(y)), results);
    }
    return coalesced(std::move(results));
  }

  // The dice that are kept can show any values, since those that are dropped can equal them.
  Support of_pool(const Pool& pool, const Support& counts, const Range& range) {
    if (pool.grows() && pool.selection.any()) return of_ranked_explosions(pool, counts, range);
    const Support die = of_die(pool);
    Support totals{{}, counts.exact};
    Support sum{{{0, 0}}};
    Value summed = 0;
    int listed = 0;
    for (const Interval run : counts.runs) {
      for (Value count = std::max<Value>(run.low, 0); count <= run.high; ++count) {
        if (++listed > kMostListed || count > kMaxDice) {
          Range rest = pool_range(pool, run_as_range({count, counts.runs.back().high}));
          rest.contiguous = false;
          include(rest, totals);
          return coalesced(std::move(totals));
        }
        const Value kept = pool.selection.kept(count);
        sum = of_operator(Op::add, sum, of_copies(die, kept - summed));
        summed = kept;
        include(sum, totals);
      }
    }
    return coalesced(std::move(totals));
  }

 private:
  Support of_copies(Support one, Value copies) {
    Support sum{{{0, 0}}};
    for (; copies > 0; copies /= 2) {
      if (copies % 2 == 1) sum = of_operator(Op::add, sum, one);
      if (copies > 1) one = of_operator(Op::add, one, one);
    }
    return sum;
  }

  // `totals` plus any number of values from `step`.
  Support with_any_more(const Support& totals, const Support& step) {
    const Interval reach{step.runs.front().low < 0 ? kLowest : 0,
                         step.runs.back().high > 0 ? kHighest : 0};
    return of_operator(Op::add, totals, {{reach}});
  }

  // What one die, with any that it brings, adds to the total.
  Support of_die(const Pool& pool) {
    if (pool.explode == Explode::never) return values_of(scored(settled_die(pool), pool));
    const ExplodingDie die = exploding_die(pool);
    const auto of = [&](const Pieces& rolls) {
      return values_of(pool.grows() ? scored(rolls, pool) : rolls);
    };
    Support totals = of(die.first_stops);
    Support chain = of_operator(Op::add, of(die.first_explodes), of(die.later_stops));
    for (int explosions = 1; explosions < kMostListed; ++explosions) {
      include(chain, totals);
      chain = of_operator(Op::add, chain, of(die.later_explodes));
    }
    include(with_any_more(chain, of(die.later_explodes)), totals);
    if (pool.grows() || !pool.counts) return coalesced(std::move(totals));
    Support scores{{}, totals.exact};
    for (const Interval run : totals.runs) {
      // A score changes only at the ends of a condition.
      for (const Interval condition : {pool.success, pool.failure}) {
        for (const Wide edge : {Wide{condition.low} - 1, Wide{condition.low}, Wide{condition.high},
                                Wide{condition.high} + 1}) {
          const Value score =
              pool.score(static_cast<Value>(std::clamp<Wide>(edge, run.low, run.high)));
          scores.runs.push_back({score, score});
        }
      }
    }
    return coalesced(std::move(scores));
  }

  // Take a later die that explodes out of a roll. If a keep ignored it, the total stays; if a drop
  // left it in, the total loses just that die. So every total comes from a short roll, plus such
  // dice. The solver finds every short roll, since it is told to cut only what is less likely.
  Support of_ranked_explosions(const Pool& pool, const Support& counts, const Range& range) {
    const Selection& selection = pool.selection;
    const auto rolls =
        static_cast<double>(2 * Wide{counts.runs.back().high} + selection.keep.value_or(0) +
                            selection.drop_highest + selection.drop_lowest);
    const double least_chance = std::pow(static_cast<double>(pool.sides), -rolls);
    if (least_chance < kSafeChance || counts.runs.front().low < 0) return whole_range(range);
    Pmf each_count;
    for (const Interval count : value_by_value(counts, kMostPairs).runs)
      each_count.push_back({count.low, 1});
    Support totals{{}, counts.exact};
    for (const Chance& total : pool_distribution(pool, each_count, least_chance, budget_))
      totals.runs.push_back({total.value, total.value});
    totals = coalesced(std::move(totals));
    if (selection.keep) return totals;
    return with_any_more(totals, values_of(scored(exploding_die(pool).later_explodes, pool)));
  }

  WorkBudget& budget_;
};

}  // namespace

bool Support::holds(Value value) const {
  return std::ranges::any_of(runs, [&](Interval run) { return run.holds(value); });
}

Support support_of(const Formula& formula, std::size_t node, WorkBudget& budget) try {
  SupportFinder finder(budget);
  std::vector<Support> stack;
  for (std::size_t index = formula.nodes[node].first; index <= node; ++index) {
    const Node& at = formula.nodes[index];
    const Range& range = formula.ranges[index];
    if (at.op == Op::constant) {
      stack.push_back(whole_range(range));
      continue;
    }
    const Support right = stack.back();
    if (is_binary(at.op)) stack.pop_back();
    if (range.contiguous) {
      stack.back() = whole_range(range);
    } else if (at.op == Op::dice) {
      stack.back() = finder.of_pool(at.pool, right, range);
    } else {
      stack.back() =
          finder.of_operator(at.op, is_binary(at.op) ? stack.back() : Support{{{0, 0}}}, right);
    }
    if (stack.back().runs.empty()) stack.back() = whole_range(range);
  }
  return stack.back();
} catch (const OverBudget&) {
  return whole_range(formula.ranges[node]);
} catch (const RunError&) {
  return whole_range(formula.ranges[node]);  // the solver met a total past 64 bits
}

Range narrowed(Range range, const Support& support) {
  const Range hull = run_as_range({support.runs.front().low, support.runs.back().high});
  range.low = std::max(range.low, hull.low);
  range.high = std::min(range.high, hull.high);
  range.tight = range.tight || support.exact;
  return range;
}

}  // namespace dicesim::dice
