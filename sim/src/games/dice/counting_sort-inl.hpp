// Keep and drop by a counting sort, with a game in each lane. Each value that a die can have gets a
// column of counts, `stride` lanes after the last. The cost of a die then depends on its faces, and
// not on how many dice are kept.

#if defined(DICESIM_DICE_COUNTING_SORT_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_DICE_COUNTING_SORT_INL_HPP
#undef DICESIM_DICE_COUNTING_SORT_INL_HPP
#else
#define DICESIM_DICE_COUNTING_SORT_INL_HPP
#endif

#include "games/dice/pool.hpp"
#include "simd/lanes-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::dice::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// The nearest value that a Lane can hold, in every lane.
template <class Lane>
HWY_INLINE Vector<Lane> saturated(Value value) {
  return splat<Lane>(
      std::clamp<Value>(value, std::numeric_limits<Lane>::min(), std::numeric_limits<Lane>::max()));
}

/// Counts `rows` vectors of dice, an even number of them. Dice outside `values` are ignored.
template <class Lane>
HWY_INLINE void count_values(const Lane* dice, std::size_t rows, Interval values, Lane* counts,
                             std::size_t stride) {
  for (Value value = values.low; value <= values.high; ++value, counts += stride) {
    const Vector<Lane> wanted = splat<Lane>(value);
    Vector<Lane> found = load(counts);
    for (std::size_t row = 0; row < rows; row += 2) {
      found = count_where<Lane>(hn::Eq(load(dice + row * kLanes<Lane>), wanted), found);
      found = count_where<Lane>(hn::Eq(load(dice + (row + 1) * kLanes<Lane>), wanted), found);
    }
    store(found, counts);
  }
}

/// The total of the dice that the pool keeps.
template <class Lane>
HWY_INLINE Vector<Lane> kept_total_of_counts(const Pool& pool, Interval values, const Lane* counts,
                                             std::size_t stride) {
  const Vector<Lane> zero = splat<Lane>(0);
  Vector<Lane> dice = zero;
  for (std::size_t i = 0; i < static_cast<std::size_t>(values.size()); ++i)
    dice = hn::Add(dice, load(counts + i * stride));

  // The ranks that are kept run from `first` up to `end`.
  const Selection& selection = pool.selection;
  Vector<Lane> first = saturated<Lane>(selection.drop_lowest);
  Vector<Lane> end = hn::Sub(dice, saturated<Lane>(selection.drop_highest));
  if (selection.keep && selection.keeps_lowest) end = saturated<Lane>(*selection.keep);
  if (selection.keep && !selection.keeps_lowest)
    first = hn::Max(zero, hn::Sub(dice, saturated<Lane>(*selection.keep)));
  end = hn::Max(first, end);

  Vector<Lane> total = zero;
  Vector<Lane> ranked = zero;
  Vector<Lane> reached = first;
  for (Value value = values.low; value <= values.high; ++value, counts += stride) {
    ranked = hn::Add(ranked, load(counts));
    const Vector<Lane> next = hn::Min(hn::Max(ranked, first), end);
    total = hn::Add(total, hn::Mul(hn::Sub(next, reached), splat<Lane>(pool.score(value))));
    reached = next;
  }
  return total;
}

}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
