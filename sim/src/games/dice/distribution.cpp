// The distribution of an expression, a node at a time. Without keep or drop, a term is the sum of
// independent dice. A die that explodes is a geometric series, which is summed by doubling until
// what remains is less likely than the cut. With keep or drop, the dice are ranked: see
// ranked_sum.cpp and trimmed_sum.cpp. If explosions add dice to such a pool, their number is
// negative binomial, and each number is one composition of the pool.

#include "games/dice/distribution.hpp"

#include "dicesim/core/error.hpp"
#include "games/dice/binomial.hpp"
#include "games/dice/ranked_sum.hpp"
#include "games/dice/trimmed_sum.hpp"

namespace dicesim::dice {
namespace {

// Each composition takes a binomial chance here, and its own states in ranked_sum().
constexpr double kStepsPerComposition = 20'000;
// Many compositions are left out, so each must be this far below the cut.
constexpr double kBelowCut = 100;

class PoolSolver {
 public:
  PoolSolver(const Pool& pool, double cut, WorkBudget& budget)
      : pool_(pool), cut_(cut), budget_(budget) {}

  Pmf total(const Pmf& counts) {
    if (counts.front().value < 0 || counts.back().value > kMaxDice) throw OverBudget();
    if (!pool_.selection.any()) return sum_of(scored_die(), counts);
    if (pool_.grows()) return ranked_growing(counts);
    return ranked_fixed(whole_die(), counts);
  }

 private:
  // Two methods give the same answer, so this takes the cheaper.
  Pmf ranked_fixed(const Pmf& die, const Pmf& counts) {
    const double ranked_steps = ranked_sum_steps(pool_, die, counts.back().value);
    double trimmed_steps = 0;
    for (const Chance& count : counts) trimmed_steps += trimmed_sum_steps(pool_, die, count.value);
    budget_.expect(std::min(ranked_steps, trimmed_steps));
    if (trimmed_steps < ranked_steps) {
      Pmf total;
      for (const Chance& count : counts)
        total =
            mixed(total, trimmed_sum(pool_, die, count.value, budget_), count.probability, budget_);
      return total;
    }
    std::vector<Composition> compositions;
    for (const Chance& count : counts) compositions.push_back({{count.value}, count.probability});
    return ranked_sum(pool_, {die}, compositions, budget_);
  }

  Pmf listed(const Pieces& pieces) { return to_pmf(pieces, budget_); }

  Pmf sum_of(const Pmf& die, const Pmf& counts) {
    Pmf total;
    Pmf sum{{0, 1}};
    Value dice = 0;
    for (const Chance& count : counts) {
      sum = convolved(sum, sum_of_copies(die, count.value - dice, budget_), budget_);
      dice = count.value;
      total = mixed(total, sum, count.probability, budget_);
    }
    return total;
  }

  // The value of a die, where the pool doesn't grow.
  Pmf whole_die() {
    if (pool_.explode == Explode::never) return listed(settled_die(pool_));
    return chain_total(exploding_die(pool_));
  }

  // What a die, and any that it brings, add to the total.
  Pmf scored_die() {
    if (pool_.explode == Explode::never) return listed(scored(settled_die(pool_), pool_));
    if (pool_.grows()) {
      const ExplodingDie die = exploding_die(pool_);
      return chain_total({scored(die.first_stops, pool_), scored(die.first_explodes, pool_),
                          scored(die.later_stops, pool_), scored(die.later_explodes, pool_)});
    }
    Pmf scores = whole_die();
    for (Chance& chance : scores) chance.value = pool_.score(chance.value);
    return sorted_by_value(std::move(scores), budget_);
  }

  // Each step doubles the number of explosions that `later` covers.
  Pmf chain_total(const ExplodingDie& die) {
    Pmf later = listed(die.later_stops);
    Pmf run = listed(die.later_explodes);
    for (double longer = total_chance(die.later_explodes); longer > cut_; longer *= longer) {
      later = mixed(later, convolved(later, run, budget_), 1, budget_);
      if (longer * longer > cut_) run = convolved(run, run, budget_);
    }
    return mixed(listed(die.first_stops), convolved(listed(die.first_explodes), later, budget_), 1,
                 budget_);
  }

  // Without a penalty, first and later dice are of one kind.
  Pmf ranked_growing(const Pmf& counts) {
    const ExplodingDie die = exploding_die(pool_);
    explodes_ = total_chance(die.first_explodes);
    stops_ = total_chance(die.first_stops);
    for (const Chance& count : counts) {
      if (pool_.explode == Explode::adds_die) {
        add_compositions({{count.value}, count.probability}, count.value);
        continue;
      }
      for (Value exploded = 0; exploded <= count.value; ++exploded) {
        const double chance = binomial_chance(count.value, exploded, explodes_, stops_);
        add_compositions(
            {{exploded, 0, count.value - exploded, exploded}, count.probability * chance},
            exploded);
      }
    }
    std::vector<Pmf> kinds{listed(die.later_stops), listed(die.later_explodes)};
    if (pool_.explode == Explode::penetrates) {
      kinds.insert(kinds.end(), {listed(die.first_stops), listed(die.first_explodes)});
    }
    return ranked_sum(pool_, kinds, compositions_, budget_);
  }

  // Adds one composition for each number of explosions that can come before `chains` dice have
  // stopped.
  void add_compositions(Composition base, Value chains) {
    const double chance = base.chance;
    const double likeliest = static_cast<double>(chains) * explodes_ / stops_;
    for (Value explosions = 0;; ++explosions) {
      budget_.spend(kStepsPerComposition);
      base.dice[1] = explosions;
      base.chance =
          chains == 0 ? chance
                      : chance * stops_ *
                            binomial_chance(chains - 1 + explosions, explosions, explodes_, stops_);
      if (base.chance > 0) compositions_.push_back(base);
      if (chains == 0 ||
          (static_cast<double>(explosions) > likeliest && base.chance <= cut_ * stops_ / kBelowCut))
        return;
    }
  }

  const Pool& pool_;
  double cut_;
  WorkBudget& budget_;
  double explodes_ = 0;
  double stops_ = 1;
  std::vector<Composition> compositions_;
};

// Replaces the node's operands, at the top of the stack.
void push_distribution(const Node& at, double cut, std::vector<Pmf>& stack, WorkBudget& budget) {
  if (at.op == Op::constant) {
    stack.push_back({{at.constant, 1}});
  } else if (at.op == Op::dice) {
    stack.back() = pool_distribution(at.pool, stack.back(), cut, budget);
  } else if (is_binary(at.op)) {
    const Pmf right = std::move(stack.back());
    stack.pop_back();
    stack.back() = combined(at.op, stack.back(), right, budget);
  } else {
    stack.back() = combined(at.op, {{0, 1}}, stack.back(), budget);
  }
}

}  // namespace

Pmf pool_distribution(const Pool& pool, const Pmf& counts, double cut, WorkBudget& budget) {
  return PoolSolver(pool, cut, budget).total(counts);
}

std::optional<Distribution> distribution_of(const Expression& expression, std::size_t node,
                                            double cut, WorkBudget& budget) {
  std::vector<Pmf> stack;
  double lost = 0;
  bool explodes = false;
  for (std::size_t index = expression.nodes[node].first; index <= node; ++index) {
    const Node& at = expression.nodes[index];
    if (at.op == Op::dice && at.pool.explode != Explode::never) {
      explodes = true;
      lost += cut * moments_of(stack.back()).mean;
    }
    try {
      push_distribution(at, cut, stack, budget);
    } catch (const OverBudget&) {
      return std::nullopt;
    } catch (const RunError&) {
      // No other expression that can overflow is accepted, so this is the solver's own margin.
      if (!explodes) return std::nullopt;
      return Distribution{.pmf = {}, .overflow = index};
    }
  }
  return Distribution{normalised(std::move(stack.back())), lost};
}

}  // namespace dicesim::dice
