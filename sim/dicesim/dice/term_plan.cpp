#include "dicesim/dice/term_plan.hpp"

namespace dicesim::dice {
namespace {

constexpr Value kMostSlots = 128;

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

}  // namespace

TermPlan plan_term(const Formula& formula, std::size_t node) {
  TermPlan plan{.pool = formula.nodes[node].pool};
  Pool& pool = plan.pool;
  const Range& count = formula.ranges[Expression::right(node)];
  if (count.low == count.high && !pool.grows()) {
    pool.selection = with_fewest_slots(pool.selection, static_cast<Value>(count.low));
  }
  // An unbounded count comes from explosions, and is seldom far above its least.
  const auto dice =
      static_cast<double>(count.high == kUnbounded ? 4 * count.low + 100 : count.high);
  const bool long_plain_sum = pool.is_plain_sum() && count.low >= Wide{64} * kLongRoll;
  if (slots(pool.selection) > kMostSlots || long_plain_sum) return plan;

  const Value largest_die = std::max(pool.sides, pool.clamp.low);
  const bool explodes = pool.explode != Explode::never;
  // Up to half of the units are rejected, and explosions vary.
  const double room = explodes ? 3 * dice * pool.rolls_per_die() + 48 : dice;
  for (const auto& [shape, top] : {std::pair(TermPlan::Shape::lanes16, Value{0x7FFE}),
                                   std::pair(TermPlan::Shape::lanes32, Value{0x7FFFFFFE})}) {
    plan.most_dice = top / largest_die;
    if (std::max(room, 1.0) > static_cast<double>(plan.most_dice)) continue;
    plan.shape = shape;
    plan.safe_units =
        explodes ? static_cast<std::uint64_t>(plan.most_dice) : std::uint64_t{1} << 33U;
    break;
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
