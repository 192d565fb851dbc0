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

/// outcomes[i] belongs to game first_game + offsets[i].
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
  constexpr std::size_t kWidest = 1024;
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  if (span >= std::min(kWidest, outcomes.size())) {
    for (std::size_t i = 0; i < outcomes.size(); ++i)
      tally.add(outcomes[i], first_game + offsets[i]);
    return;
  }

  // Neighbours often have one outcome. Counting them apart keeps each from waiting for the last.
  constexpr std::size_t kWays = 4;
  std::uint32_t counts[kWidest][kWays];
  std::memset(counts, 0, (span + 1) * sizeof counts[0]);
  const std::size_t whole = outcomes.size() / kWays * kWays;
  const auto slot = [&](std::size_t i) {
    return static_cast<std::size_t>(outcomes[i]) - static_cast<std::size_t>(low);
  };
  for (std::size_t i = 0; i < whole; i += kWays) {
    for (std::size_t way = 0; way < kWays; ++way) ++counts[slot(i + way)][way];
  }
  for (std::size_t i = whole; i < outcomes.size(); ++i) ++counts[slot(i)][0];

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
    const std::uint32_t count = counts[i][0] + counts[i][1] + counts[i][2] + counts[i][3];
    const auto outcome = static_cast<T>(low + static_cast<T>(i));
    const bool is_record = (i == 0 && new_min) || (i == span && new_max);
    if (count > 0) tally.add(outcome, is_record ? lowest_game(outcome) : Tally::kAnyGame, count);
  }
}

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
