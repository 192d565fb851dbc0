// A dice term on vectors, with a game in each lane. Every lane takes its next unit at each step,
// and masks say what the unit was: rejected, rerolled, exploded, or a die of the pool. To keep or
// drop a few, each die goes through a branch-free insertion sort that holds only the highest or
// lowest. To keep or drop many small dice, it counts how many show each value.

#if defined(DICESIM_DICE_MACHINE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_DICE_MACHINE_INL_HPP
#undef DICESIM_DICE_MACHINE_INL_HPP
#else
#define DICESIM_DICE_MACHINE_INL_HPP
#endif

#include <span>

#include "games/dice/byte_sum-inl.hpp"
#include "games/dice/counting_sort-inl.hpp"
#include "games/dice/term_plan.hpp"
#include "simd/wavefront-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::dice::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// A wavefront's machine. No die or total may reach either end of the range of a signed Lane.
template <class LaneType>
class Machine {
 public:
  using Lane = LaneType;
  using Result = Lane;

  /// `counts` has the number of dice for each game, or one number for them all.
  void start(std::size_t games, const TermPlan& plan, std::span<const Value> counts) {
    const Pool& pool = pool_ = plan.pool;
    counted_ = plan.counted;
    counters_ = static_cast<std::size_t>(counted_.size());
    const Selection selection = counters_ > 0 ? Selection{} : pool.selection;
    const Value keep = selection.keep.value_or(0);
    high_slots_ =
        static_cast<std::size_t>(selection.drop_highest + (selection.keeps_lowest ? 0 : keep));
    low_slots_ =
        static_cast<std::size_t>(selection.drop_lowest + (selection.keeps_lowest ? keep : 0));
    is_simple_ = pool.reroll == Reroll::never && pool.explode == Explode::never &&
                 pool.clamp == Interval{} && !pool.counts;
    is_plain_ = pool.is_plain_sum();
    stride_ = padded(games);
    state_.resize(std::max(state_.size(), stride_ * (kFirstSlot + ranking_columns())));
    for_each_column([&](Lane* column) { std::fill_n(column, games, Lane{0}); });
    std::fill_n(column(kUnrolled), games, static_cast<Lane>(counts[0]));
    for (std::size_t i = 1; i < counts.size(); ++i)
      column(kUnrolled)[i] = static_cast<Lane>(counts[i]);
    for (std::size_t slot = 0; slot < high_slots_ + low_slots_; ++slot) {
      std::fill_n(column(kFirstSlot + slot), games, slot < high_slots_ ? kLeast : kMost);
    }
  }

  HWY_NOINLINE bool advance_on_blocks(std::size_t at, std::size_t games, const BlockTile& blocks,
                                      const Decoder& decoder) {
    if (!is_plain_ || !decoder.faces_are_bytes()) return false;
    Lane* unrolled = column(kUnrolled) + at;
    Lane* totals = column(kTotal) + at;
    const Lanes offset = splat<Lane>(pool_.offset);
    for (std::size_t lane = 0; lane < games; lane += kLanes<Lane>) {
      add_dice(sum_block(blocks, lane, decoder, unrolled + lane), offset, unrolled + lane,
               totals + lane);
    }
    return true;
  }

  HWY_NOINLINE void advance(std::size_t at, std::size_t games, const FaceTile<Lane>& faces,
                            std::size_t units) {
    for (std::size_t lane = 0; lane < games; lane += kTogether * kLanes<Lane>) {
      if (is_plain_ && add_whole_block(at + lane, &faces.unit[0][lane], units)) continue;
      if (is_simple_) {
        roll<true>(at + lane, &faces.unit[0][lane], units);
      } else {
        roll<false>(at + lane, &faces.unit[0][lane], units);
      }
    }
    if (!pool_.selection.any()) return;
    for (std::size_t lane = at; lane < at + games; lane += kLanes<Lane>) {
      if (hn::AllFalse(Tag<Lane>(), hn::Eq(load(column(kUnrolled) + lane), splat<Lane>(0))))
        continue;
      store(counters_ > 0
                ? kept_total_of_counts(pool_, counted_, column(kFirstSlot) + lane, stride_)
                : kept_total_of_slots(lane),
            column(kSelected) + lane);
    }
  }

  [[nodiscard]] HWY_INLINE std::uint64_t finished(std::size_t at) {
    return equal_bits(column(kUnrolled) + at, Lane{0});
  }
  [[nodiscard]] const Result* results(std::size_t at) {
    return column(pool_.selection.any() ? kSelected : kTotal) + at;
  }

  template <class Visit>
  HWY_INLINE void for_each_column(Visit visit) {
    visit(column(kUnrolled));
    visit(column(kTotal));
    if (!is_simple_) visit(column(kCarried));
    if (high_slots_ + low_slots_ > 0) visit(column(kPoolSize));
    for (std::size_t slot = 0; slot < ranking_columns(); ++slot) visit(column(kFirstSlot + slot));
  }

 private:
  using Lanes = Vector<Lane>;
  // kCarried is the sum so far of a compounding die; otherwise 1 after a reroll or an explosion.
  enum ColumnName : std::size_t { kUnrolled, kTotal, kCarried, kPoolSize, kSelected, kFirstSlot };
  static constexpr Lane kLeast = std::numeric_limits<Lane>::min();
  static constexpr Lane kMost = std::numeric_limits<Lane>::max();
  static constexpr std::size_t kTogether = 2;

  struct Die {
    Lanes value;
    Mask<Lane> joins_pool;
    Mask<Lane> is_last;  // of the rolls that one of the term's dice needs
  };

  [[nodiscard]] std::size_t ranking_columns() const { return high_slots_ + low_slots_ + counters_; }
  Lane* column(std::size_t name) { return state_.data() + name * stride_; }

  static HWY_INLINE Mask<Lane> matching(Mask<Lane> among, Lanes values, Interval condition) {
    return hn::AndNot(hn::Or(hn::Lt(values, saturated<Lane>(condition.low)),
                             hn::Gt(values, saturated<Lane>(condition.high))),
                      among);
  }

  [[nodiscard]] HWY_INLINE Lanes score(Mask<Lane> among, Lanes values) const {
    if (!pool_.counts) return hn::IfThenElseZero(among, values);
    return hn::Sub(hn::VecFromMask(Tag<Lane>(), matching(among, values, pool_.failure)),
                   hn::VecFromMask(Tag<Lane>(), matching(among, values, pool_.success)));
  }

  static HWY_INLINE void add_dice(const BlockSum<Lane>& sum, Lanes offset, Lane* unrolled,
                                  Lane* totals) {
    store(hn::Add(load(totals), hn::Add(sum.faces, hn::Mul(sum.dice, offset))), totals);
    store(hn::Sub(load(unrolled), sum.dice), unrolled);
  }

  // In the middle of a long sum of wide dice, no game can run out of dice to roll, so every face
  // counts.
  HWY_INLINE bool add_whole_block(std::size_t at, const Lane* faces, std::size_t units) {
    Lane* unrolled = column(kUnrolled) + at;
    const Lanes fewest = hn::Min(load(unrolled), load(unrolled + kLanes<Lane>));
    if (!hn::AllFalse(Tag<Lane>(), hn::Lt(fewest, splat<Lane>(units)))) return false;
    for (std::size_t lane = 0; lane < kTogether * kLanes<Lane>; lane += kLanes<Lane>) {
      Lanes sum = splat<Lane>(0);
      Lanes dice = splat<Lane>(0);
#pragma GCC unroll 4
      for (std::size_t unit = 0; unit < units; ++unit) {
        const Lanes face = load(faces + unit * kTile + lane);
        sum = hn::Add(sum, face);
        dice = hn::Add(dice, hn::Min(face, splat<Lane>(1)));
      }
      add_dice({dice, sum}, splat<Lane>(pool_.offset), unrolled + lane, column(kTotal) + at + lane);
    }
    return true;
  }

  template <bool kSimple>
  HWY_INLINE void roll(std::size_t at, const Lane* faces, std::size_t units) {
    const Lanes zero = splat<Lane>(0);
    const Lanes offset = splat<Lane>(pool_.offset);
    const bool sorts = high_slots_ + low_slots_ > 0;
    const bool counts = counters_ > 0;
    alignas(64) Lane dice[kTogether][kMostUnits * kLanes<Lane>];
    std::size_t unit = 0;
    Lanes unrolled[kTogether];
    Lanes totals[kTogether];
    for (std::size_t i = 0; i < kTogether; ++i) {
      unrolled[i] = load(column(kUnrolled) + at + i * kLanes<Lane>);
      totals[i] = load(column(kTotal) + at + i * kLanes<Lane>);
    }
    while (unit < units) {
#pragma GCC unroll 2
      for (std::size_t i = 0; i < kTogether; ++i) {
        const Lanes face = load(faces + unit * kTile + i * kLanes<Lane>);
        const Mask<Lane> rolled = and_differs<Lane>(hn::Ne(face, zero), unrolled[i], zero);
        Die die{hn::Add(face, offset), rolled, rolled};
        if constexpr (!kSimple) modify(die, column(kCarried) + at + i * kLanes<Lane>);
        unrolled[i] =
            hn::IfThenElse(die.is_last, hn::Sub(unrolled[i], splat<Lane>(1)), unrolled[i]);
        totals[i] = hn::Add(totals[i], kSimple ? hn::IfThenElseZero(rolled, die.value)
                                               : score(die.joins_pool, die.value));
        if (sorts) rank(die, at + i * kLanes<Lane>);
        if (counts)
          store(hn::IfThenElse(die.joins_pool, die.value, splat<Lane>(kLeast)),
                &dice[i][unit * kLanes<Lane>]);
      }
      // Looking seldom keeps the branch predictable.
      if (++unit % 2 == 0 &&
          hn::AllTrue(Tag<Lane>(), hn::Eq(hn::Or(unrolled[0], unrolled[1]), zero)))
        break;
    }
    for (std::size_t i = 0; i < kTogether; ++i) {
      store(unrolled[i], column(kUnrolled) + at + i * kLanes<Lane>);
      store(totals[i], column(kTotal) + at + i * kLanes<Lane>);
      if (counts)
        count_values(dice[i], unit, counted_, column(kFirstSlot) + at + i * kLanes<Lane>, stride_);
    }
  }

  HWY_INLINE void modify(Die& die, Lane* carried_at) const {
    const Mask<Lane> rolled = die.joins_pool;
    const Lanes carried = load(carried_at);
    const bool explodes = pool_.explode != Explode::never;
    Mask<Lane> again = matching(rolled, die.value, explodes ? pool_.explode_on : pool_.reroll_on);
    if (pool_.reroll == Reroll::once) again = hn::And(again, hn::Eq(carried, splat<Lane>(0)));
    die.is_last = hn::AndNot(again, rolled);
    if (!pool_.grows()) die.joins_pool = die.is_last;
    Lanes to_carry = splat<Lane>(1);
    if (pool_.explode == Explode::compounds) to_carry = die.value = hn::Add(die.value, carried);
    if (pool_.explode == Explode::penetrates) die.value = hn::Sub(die.value, carried);
    store(hn::IfThenElse(rolled, hn::IfThenElseZero(again, to_carry), carried), carried_at);
    die.value = hn::Min(hn::Max(die.value, saturated<Lane>(pool_.clamp.low)),
                        saturated<Lane>(pool_.clamp.high));
  }

  // An insertion sort, with the ends of the lane's range for "no die".
  HWY_INLINE void rank(const Die& die, std::size_t at) {
    store(count_where<Lane>(die.joins_pool, load(column(kPoolSize) + at)), column(kPoolSize) + at);
    Lane* slot = column(kFirstSlot) + at;
    Lanes passing = hn::IfThenElse(die.joins_pool, die.value, splat<Lane>(kLeast));
    for (std::size_t i = 0; i < high_slots_; ++i, slot += stride_) {
      const Lanes held = load(slot);
      store(hn::Max(held, passing), slot);
      passing = hn::Min(held, passing);
    }
    passing = hn::IfThenElse(die.joins_pool, die.value, splat<Lane>(kMost));
    for (std::size_t i = 0; i < low_slots_; ++i, slot += stride_) {
      const Lanes held = load(slot);
      store(hn::Min(held, passing), slot);
      passing = hn::Max(held, passing);
    }
  }

  HWY_INLINE Lanes kept_total_of_slots(std::size_t at) {
    const Lanes pool_size = load(column(kPoolSize) + at);
    Lanes in_slots = splat<Lane>(0);
    for (std::size_t slot = 0; slot < high_slots_ + low_slots_; ++slot) {
      const Lanes held = load(column(kFirstSlot + slot) + at);
      in_slots = hn::Add(
          in_slots, score(hn::Ne(held, splat<Lane>(slot < high_slots_ ? kLeast : kMost)), held));
    }
    const Lanes undropped =
        hn::IfThenElseZero(hn::Gt(pool_size, splat<Lane>(high_slots_ + low_slots_)),
                           hn::Sub(load(column(kTotal) + at), in_slots));
    return pool_.selection.keep ? in_slots : undropped;
  }

  Pool pool_;
  bool is_simple_ = true;  // a die is its face
  bool is_plain_ = true;   // and every die counts
  std::size_t high_slots_ = 0;
  std::size_t low_slots_ = 0;
  Interval counted_ = kNothing;
  std::size_t counters_ = 0;  // one for each counted value, in the columns of the slots
  std::size_t stride_ = 0;
  simd::Column<Lane> state_;
};

}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
