#include "games/dice/term_plan.hpp"

#include "games/dice/binomial.hpp"
#include "random/layout.hpp"

namespace dicesim::dice {
namespace {

// Each die passes through every slot, so with more than this a scalar sort is quicker.
constexpr Value kMostSlots = 128;
// Counting costs about half as much for each value as sorting does for each slot. With more values
// than this, a scalar count is quicker.
constexpr double kValuesPerSlot = 2;
constexpr double kMostCountedValues = 48;
// A plain sum of this many dice fills the vectors by itself.
constexpr Value kVeryLongRoll = 32'768;

// The room that a lane leaves for explosions. A game that needs more is rolled again alone, so
// these affect only speed.
constexpr double kRoomPerRoll = 3;  // up to half of the units are rejected, and explosions vary
constexpr double kSpareRoom = 48;
// A number of dice that comes from explosions is seldom far above its least.
Wide likely_most(const Range& count) {
  return count.high == kUnbounded ? 4 * count.low + 100 : count.high;
}

constexpr std::uint64_t kNoLimit = std::uint64_t{1} << 33U;  // more units than any game reads

Value slots(const Selection& selection) {
  return std::min(selection.keep.value_or(0), kMaxDice) +
         std::min(selection.drop_highest, kMaxDice) + std::min(selection.drop_lowest, kMaxDice);
}

// Keeping the highest 3 of 4 is dropping the lowest 1.
Selection with_fewest_slots(const Selection& selection, Value dice) {
  const Value kept = selection.kept(dice);
  const Value below = selection.first_kept(dice);
  const Value above = dice - kept - below;
  if (kept < below + above && (below == 0 || above == 0)) return {kept, below == 0, 0, 0};
  return {std::nullopt, false, above, below};
}

// The values of the pool's dice, if counting each is the best way to rank them.
Interval values_to_count(const Pool& pool) {
  if (pool.explode == Explode::compounds) return kNothing;
  const Value penalty = pool.explode == Explode::penetrates ? 1 : 0;
  const Interval values{std::clamp(pool.faces().low - penalty, pool.clamp.low, pool.clamp.high),
                        std::clamp(pool.faces().high, pool.clamp.low, pool.clamp.high)};
  const double most =
      std::min(kMostCountedValues, kValuesPerSlot * static_cast<double>(slots(pool.selection) - 1));
  return values.size() <= most ? values : kNothing;
}

std::size_t words_that_hold(Value dice, Value sides) {
  // A game that needs more is rolled again alone, which costs what several hundred others save.
  constexpr double kMostRolledAgain = 0.002;
  constexpr Value kUnitsInWord = 4;
  if (dice < 1 || sides >= 256) return 0;
  const double rejected =
      static_cast<double>(reject_below(static_cast<std::uint64_t>(sides))) / 256;
  for (const Value words : {1, 2}) {
    const Value units = words * kUnitsInWord;
    if (dice <= units &&
        binomial_at_least(units, units - dice + 1, rejected, 1 - rejected) < kMostRolledAgain) {
      return static_cast<std::size_t>(words);
    }
  }
  return 0;
}

}  // namespace

TermPlan plan_term(const Formula& formula, std::size_t node) {
  TermPlan plan{.pool = formula.nodes[node].pool};
  Pool& pool = plan.pool;
  const Range& count = formula.ranges[Expression::right(node)];
  if (count.low == count.high && !pool.grows()) {
    pool.selection = with_fewest_slots(pool.selection, static_cast<Value>(count.low));
  }
  const auto dice = static_cast<double>(likely_most(count));
  const bool long_plain_sum = pool.is_plain_sum() && count.low >= kVeryLongRoll;
  plan.counted = values_to_count(pool);
  if ((plan.counted.empty() && slots(pool.selection) > kMostSlots) || long_plain_sum) return plan;

  const Value largest_die = std::max(pool.sides, pool.clamp.low);
  const bool explodes = pool.explode != Explode::never;
  const double room = explodes ? kRoomPerRoll * dice * pool.rolls_per_die() + kSpareRoom : dice;
  for (const auto& [shape, top] : {std::pair(TermPlan::Shape::lanes16, Value{0x7FFE}),
                                   std::pair(TermPlan::Shape::lanes32, Value{0x7FFFFFFE})}) {
    plan.most_dice = top / largest_die;
    if (std::max(room, 1.0) > static_cast<double>(plan.most_dice)) continue;
    plan.shape = shape;
    plan.safe_units = explodes ? static_cast<std::uint64_t>(plan.most_dice) : kNoLimit;
    break;
  }
  if (plan.shape == TermPlan::Shape::lanes16 && pool.is_plain_sum() && count.low == count.high) {
    plan.first_words = words_that_hold(static_cast<Value>(count.low), pool.sides);
  }
  return plan;
}

bool is_all_scalar(const Formula& formula) {
  bool has_dice = false;
  for (std::size_t node = 0; node < formula.nodes.size(); ++node) {
    if (formula.nodes[node].op != Op::dice) continue;
    has_dice = true;
    if (plan_term(formula, node).shape != TermPlan::Shape::one_by_one ||
        formula.ranges[Expression::right(node)].high >= kLongRoll) {
      return false;
    }
  }
  return has_dice;
}

}  // namespace dicesim::dice
