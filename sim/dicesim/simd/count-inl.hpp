// Puts a batch of outcomes into a tally, at about a cycle a game.

#if defined(DICESIM_SIMD_COUNT_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_COUNT_INL_HPP
#undef DICESIM_SIMD_COUNT_INL_HPP
#else
#define DICESIM_SIMD_COUNT_INL_HPP
#endif

#include <algorithm>
#include <span>

#include "dicesim/simd/lanes-inl.hpp"
#include "dicesim/stats/tally.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

inline constexpr std::size_t kWidestCounted = 1024;

/// counts[i] becomes the number of outcomes that are low + i, for i up to `span`.
template <class T>
HWY_INLINE void count_outcomes(std::span<const T> outcomes, T low, std::size_t span,
                               std::uint32_t* counts) {
  if constexpr (sizeof(T) == 2) {
    // For a few values, comparing whole vectors with each beats one increment a game.
    constexpr std::size_t kAtOnce = 4;
    if (span < kLanes<T>) {
      const std::size_t whole = outcomes.size() / kLanes<T> * kLanes<T>;
      for (std::size_t first = 0; first <= span; first += kAtOnce) {
        Vector<T> found[kAtOnce] = {splat<T>(0), splat<T>(0), splat<T>(0), splat<T>(0)};
        for (std::size_t at = 0; at < whole; at += kLanes<T>) {
          const Vector<T> slots =
              hn::Sub(load(&outcomes[at]), splat<T>(low + static_cast<T>(first)));
#pragma GCC unroll 4
          for (std::size_t i = 0; i < kAtOnce; ++i) {
            found[i] = count_where<T>(hn::Eq(slots, splat<T>(i)), found[i]);
          }
        }
        for (std::size_t i = 0; i < kAtOnce; ++i) {
          const auto sums = add_halves<std::uint32_t>(found[i]);
          counts[first + i] = hn::GetLane(hn::SumOfLanes(Tag<std::uint32_t>(), sums));
        }
      }
      for (const T outcome : outcomes.subspan(whole)) ++counts[outcome - low];
      return;
    }
  }
  // Neighbours often have one outcome. Counting them apart keeps each from waiting for the last.
  constexpr std::size_t kWays = 4;
  std::uint32_t ways[kWidestCounted][kWays];
  std::memset(ways, 0, (span + 1) * sizeof ways[0]);
  const std::size_t whole = outcomes.size() / kWays * kWays;
  const auto slot = [&](std::size_t i) {
    return static_cast<std::size_t>(outcomes[i]) - static_cast<std::size_t>(low);
  };
  for (std::size_t i = 0; i < whole; i += kWays) {
    for (std::size_t way = 0; way < kWays; ++way) ++ways[slot(i + way)][way];
  }
  for (std::size_t i = whole; i < outcomes.size(); ++i) ++ways[slot(i)][0];
  for (std::size_t i = 0; i <= span; ++i)
    counts[i] = ways[i][0] + ways[i][1] + ways[i][2] + ways[i][3];
}

/// outcomes[i] belongs to game first_game + offsets[i]. There are at most 2^16.
template <class T>
void tally_batch(std::span<const T> outcomes, const std::uint16_t* offsets,
                 std::uint64_t first_game, Tally& tally) {
  if (outcomes.empty()) return;
  T low = outcomes[0];
  T high = outcomes[0];
  for (const T outcome : outcomes) {
    low = std::min(low, outcome);
    high = std::max(high, outcome);
  }
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  if (span >= std::min(kWidestCounted, outcomes.size())) {
    for (std::size_t i = 0; i < outcomes.size(); ++i)
      tally.add(outcomes[i], first_game + offsets[i]);
    return;
  }
  std::uint32_t counts[kWidestCounted];
  count_outcomes(outcomes, low, span, counts);

  const auto lowest_game = [&](T outcome) {
    std::uint16_t lowest = 0xFFFF;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      const std::uint16_t other = outcomes[i] == outcome ? 0 : 0xFFFF;
      lowest = std::min(lowest, static_cast<std::uint16_t>(offsets[i] | other));
    }
    return first_game + lowest;
  };
  const Extreme min = tally.min();
  const Extreme max = tally.max();
  const bool new_min = low < min.value || (low == min.value && first_game < min.game);
  const bool new_max = high > max.value || (high == max.value && first_game < max.game);
  for (std::size_t i = 0; i <= span; ++i) {
    const std::uint32_t count = counts[i];
    const auto outcome = static_cast<T>(low + static_cast<T>(i));
    const bool is_record = (i == 0 && new_min) || (i == span && new_max);
    if (count > 0) tally.add(outcome, is_record ? lowest_game(outcome) : Tally::kAnyGame, count);
  }
}

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
