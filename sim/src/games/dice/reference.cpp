#include "games/dice/reference.hpp"

#include <algorithm>

#include "dicesim/core/game.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::dice {
namespace {

constexpr Value kLargePool = 4096;

// The dice of a pool that has a selection. A large pool is held as a count of each value.
class Ranking {
 public:
  explicit Ranking(Value count) : is_large_(count > kLargePool) {}

  void add(Value die) {
    if (is_large_) {
      counts_.add(die, Tally::kAnyGame);
    } else {
      bins_.push_back({die, 1});
    }
  }

  Wide kept_total(const Pool& pool) {
    if (is_large_) bins_ = counts_.histogram();
    std::ranges::sort(bins_, {}, &Bin::value);
    return dice::kept_total(pool, bins_);
  }

 private:
  bool is_large_;
  std::vector<Bin> bins_;
  Tally counts_;
};

void mark_dropped(const Selection& selection, std::vector<RolledDie>& shown) {
  std::vector<RolledDie*> ranked;
  for (RolledDie& die : shown) {
    if (!die.rerolled) ranked.push_back(&die);
  }
  std::ranges::stable_sort(ranked, {}, &RolledDie::value);
  const Value first = selection.first_kept(std::ssize(ranked));
  const Value end = first + selection.kept(std::ssize(ranked));
  for (Value rank = 0; RolledDie* die : ranked) {
    die->dropped = rank < first || rank >= end;
    ++rank;
  }
}

class PoolRoll {
 public:
  PoolRoll(const Pool& pool, Value count, FaceSource& faces, std::vector<RolledDie>* shown)
      : pool_(pool), faces_(faces), shown_(shown), ranking_(count) {
    for (Value die = 0; die < count; ++die) {
      if (pool.explode == Explode::never) {
        roll_settling();
      } else {
        roll_exploding();
      }
    }
    if (shown != nullptr) mark_dropped(pool.selection, *shown);
  }

  Value total() { return checked(pool_.selection.any() ? ranking_.kept_total(pool_) : total_); }

 private:
  Value next_face() { return faces_.roll() + pool_.offset; }

  void roll_settling() {
    Value face = next_face();
    for (bool may_reroll = pool_.reroll != Reroll::never; may_reroll && pool_.reroll_on.holds(face);
         may_reroll = pool_.reroll == Reroll::always) {
      if (shown_ != nullptr) shown_->push_back({.value = face, .rerolled = true});
      face = next_face();
    }
    add({.value = std::clamp(face, pool_.clamp.low, pool_.clamp.high)});
  }

  void roll_exploding() {
    Wide compounded = 0;
    Value rolls = 0;
    for (bool explodes = true; explodes; ++rolls) {
      const Value face = next_face();
      explodes = pool_.explode_on.holds(face);
      compounded += face;
      const Value penalty = pool_.explode == Explode::penetrates && rolls > 0 ? 1 : 0;
      if (pool_.grows()) add({.value = face - penalty, .exploded = explodes});
    }
    if (!pool_.grows()) add({.value = checked(compounded), .exploded = rolls > 1});
  }

  void add(RolledDie die) {
    if (shown_ != nullptr) shown_->push_back(die);
    if (pool_.selection.any()) {
      ranking_.add(die.value);
    } else {
      total_ += pool_.score(die.value);
    }
  }

  const Pool& pool_;
  FaceSource& faces_;
  std::vector<RolledDie>* shown_;
  Ranking ranking_;
  Wide total_ = 0;
};

}  // namespace

void check_count(Value count) {
  if (count < 0 || count > kMaxDice) {
    fail("its explosions ask for {} dice, and the limit is {}", count, with_commas(kMaxDice));
  }
}

Wide kept_total(const Pool& pool, std::span<const Bin> rising) {
  Value dice = 0;
  for (const Bin& bin : rising) dice += static_cast<Value>(bin.count);
  const Value first = pool.selection.first_kept(dice);
  const Interval kept{first, first + pool.selection.kept(dice) - 1};
  Wide total = 0;
  Value rank = 0;
  for (const Bin& bin : rising) {
    const Interval ranks = kept.within({rank, rank + static_cast<Value>(bin.count) - 1});
    if (!ranks.empty()) total += Wide{ranks.high - ranks.low + 1} * pool.score(bin.value);
    rank += static_cast<Value>(bin.count);
  }
  return total;
}

Value roll_pool(const Pool& pool, Value count, FaceSource& faces, std::vector<RolledDie>* shown) {
  check_count(count);
  return PoolRoll(pool, count, faces, shown).total();
}

Value evaluate(const Expression& expression,
               const std::function<Value(std::size_t, Value)>& roll_term) {
  std::vector<Value> stack;
  for (std::size_t index = 0; index < expression.nodes.size(); ++index) {
    const Node& node = expression.nodes[index];
    if (node.op == Op::constant) {
      stack.push_back(node.constant);
      continue;
    }
    const Value right = stack.back();
    if (is_binary(node.op)) stack.pop_back();
    stack.back() =
        node.op == Op::dice ? roll_term(index, right) : apply(node.op, stack.back(), right);
  }
  return stack.back();
}

Value roll_seeded(const Formula& formula, std::uint64_t seed, std::uint64_t game,
                  std::vector<std::vector<RolledDie>>* shown) try {
  if (shown != nullptr) shown->assign(formula.nodes.size(), {});
  return evaluate(formula, [&](std::size_t node, Value count) {
    const Pool& pool = formula.nodes[node].pool;
    SeededFaces faces(pool, seed, game, formula.context.stop());
    return roll_pool(pool, count, faces, shown == nullptr ? nullptr : &(*shown)[node]);
  });
} catch (const RunError& error) {
  fail("game {} of {} has no value: {}", game, in_quotes(formula.text), error.diagnostic());
}

}  // namespace dicesim::dice
