// Puts a batch of outcomes into a tally, at about a cycle a game. The batch is counted first, so
// that the tally hears of each different outcome once, and a game's index is looked for only when
// it sets a record.

#if defined(DICESIM_SIMD_COUNT_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_COUNT_INL_HPP
#undef DICESIM_SIMD_COUNT_INL_HPP
#else
#define DICESIM_SIMD_COUNT_INL_HPP
#endif

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "dicesim/stats/tally.hpp"
#include "simd/lanes-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

inline constexpr std::size_t kWidestCounted = 1024;

inline constexpr std::size_t kPairsAtOnce = 6;

/// found[i] gains 1 in each lane for each of `values` that is first + i. There are at most 15
/// vectors. One shuffle marks a pair of values, as 1 and as 16, so a sum has a count in each half
/// of a byte.
HWY_INLINE void count_pairs(std::span<const std::uint8_t> values, std::size_t first,
                            Vector<std::uint8_t> (&found)[2 * kPairsAtOnce]) {
  using Byte = std::uint8_t;
  alignas(16) static constexpr auto kMarks = [] {
    std::array<std::array<Byte, 16>, kPairsAtOnce> marks{};
    for (std::size_t i = 0; i < 2 * kPairsAtOnce; ++i) marks[i / 2][i] = i % 2 == 0 ? 1 : 16;
    return marks;
  }();
  Vector<Byte> sums[kPairsAtOnce];
#pragma GCC unroll 8
  for (Vector<Byte>& sum : sums) sum = splat<Byte>(0);
#pragma GCC unroll 4
  for (std::size_t at = 0; at < values.size(); at += kLanes<Byte>) {
    const Vector<Byte> index =
        hn::Min(hn::Sub(load(&values[at]), splat<Byte>(first)), splat<Byte>(15));
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kPairsAtOnce; ++i) {
      sums[i] = hn::Add(sums[i],
                        hn::TableLookupBytes(hn::LoadDup128(Tag<Byte>(), kMarks[i].data()), index));
    }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kPairsAtOnce; ++i) {
    found[2 * i] = hn::Add(found[2 * i], hn::And(sums[i], splat<Byte>(15)));
    found[2 * i + 1] = hn::Add(found[2 * i + 1], hn::ShiftRight<4>(sums[i]));
  }
}

/// Adds to counts[v] the number of `values` that are v, where none is below `first`. Comparing
/// whole vectors with a few values at a time beats one increment a game, until only a thin tail is
/// left. There are whole groups, and at most 255 vectors.
template <class Count>
HWY_NOINLINE void count_by_comparing(std::span<const std::uint8_t> values, std::size_t first,
                                     Count* counts) {
  using Byte = std::uint8_t;
  constexpr std::size_t kAtOnce = 2 * kPairsAtOnce;
  constexpr std::size_t kRun = 15 * kLanes<Byte>;
  constexpr std::size_t kThinTail = 96;  // one game in this many; each costs a mispredicted branch
  std::size_t left = values.size();
  for (; left * kThinTail > values.size() && first + kAtOnce <= 256; first += kAtOnce) {
    Vector<Byte> found[kAtOnce];
#pragma GCC unroll 16
    for (Vector<Byte>& count : found) count = splat<Byte>(0);
    for (std::size_t at = 0; at < values.size(); at += kRun) {
      count_pairs(values.subspan(at, std::min(kRun, values.size() - at)), first, found);
    }
    // Four sums of 16 bits share a lane, so that they are added across the vector together.
#pragma GCC unroll 3
    for (std::size_t i = 0; i < kAtOnce; i += 4) {
      const auto low = hn::Or(hn::SumsOf8(found[i]), hn::ShiftLeft<16>(hn::SumsOf8(found[i + 1])));
      const auto high =
          hn::Or(hn::SumsOf8(found[i + 2]), hn::ShiftLeft<16>(hn::SumsOf8(found[i + 3])));
      const std::uint64_t sums =
          hn::GetLane(hn::SumOfLanes(Tag<std::uint64_t>(), hn::Or(low, hn::ShiftLeft<32>(high))));
      for (std::size_t part = 0; part < 4; ++part) {
        const auto count = static_cast<std::uint16_t>(sums >> (16 * part));
        counts[first + i + part] += count;
        left -= count;
      }
    }
  }
  for (std::size_t at = 0; left > 0; at += kGroup) {
    for (std::uint64_t bits = at_least_bits(&values[at], static_cast<Byte>(first)); bits != 0;
         bits &= bits - 1, --left) {
      ++counts[values[at + static_cast<std::size_t>(std::countr_zero(bits))]];
    }
  }
}

/// The most bytes that count_by_comparing() is given at once.
inline constexpr std::size_t kSlab = 192 * kLanes<std::uint8_t>;

/// Whether that is the quicker way. The highest of a few outcomes tells roughly how many values
/// would be compared.
template <class T>
HWY_INLINE bool worth_comparing(std::span<const T> outcomes, T low) {
  constexpr std::size_t kSample = 16;
  if (outcomes.size() < 4 * kGroup) return false;
  T high = low;
  for (std::size_t i = 0; i < kSample; ++i) high = std::max(high, outcomes[i]);
  return high - low < 2 * int{kLanes<std::uint8_t>};
}

/// As count_outcomes(), for 16-bit outcomes that span less than a byte. It fills 256 counts.
template <class T>
HWY_INLINE void count_as_bytes(std::span<const T> outcomes, T low, std::uint32_t* counts) {
  std::fill_n(counts, 256, 0);
  while (outcomes.size() >= kGroup) {
    alignas(64) std::uint8_t slots[kSlab];
    const std::size_t size = std::min(kSlab, outcomes.size() / kGroup * kGroup);
    for (std::size_t at = 0; at < size; at += kLanes<std::uint8_t>) {
      const Vector<T> even = hn::Sub(load(&outcomes[at]), splat<T>(low));
      const Vector<T> odd = hn::Sub(load(&outcomes[at + kLanes<T>]), splat<T>(low));
      store(view_as<std::uint8_t>(hn::Or(even, hn::ShiftLeft<8>(odd))), slots + at);
    }
    count_by_comparing({slots, size}, 0, counts);
    outcomes = outcomes.subspan(size);
  }
  for (const T outcome : outcomes) ++counts[outcome - low];
}

/// counts[i] becomes the number of outcomes that are low + i, for i up to `span`. It has room for
/// kWidestCounted.
template <class T>
HWY_INLINE void count_outcomes(std::span<const T> outcomes, T low, std::size_t span,
                               std::uint32_t* counts) {
  if constexpr (sizeof(T) == 2) {
    if (span < 256 && worth_comparing(outcomes, low)) return count_as_bytes(outcomes, low, counts);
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

/// The lowest and the highest of a batch's outcomes, where outcomes[i] belongs to game
/// first_game + offsets[i]. A game is Tally::kAnyGame unless it might set a record in the tally.
template <class T>
HWY_NOINLINE std::array<Extreme, 2> extremes_of(std::span<const T> outcomes,
                                                const std::uint16_t* offsets,
                                                std::uint64_t first_game, const Tally& tally) {
  T low = outcomes[0];
  T high = outcomes[0];
  for (const T outcome : outcomes) {
    low = std::min(low, outcome);
    high = std::max(high, outcome);
  }
  std::array<Extreme, 2> found{{{low, Tally::kAnyGame}, {high, Tally::kAnyGame}}};
  const Extreme min = tally.min();
  const Extreme max = tally.max();
  const std::array is_record{low < min.value || (low == min.value && first_game < min.game),
                             high > max.value || (high == max.value && first_game < max.game)};
#pragma GCC unroll 1
  for (std::size_t end = 0; end < 2; ++end) {
    if (!is_record[end]) continue;
    const T outcome = end == 0 ? low : high;
    std::uint16_t lowest = 0xFFFF;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      const std::uint16_t other = outcomes[i] == outcome ? 0 : 0xFFFF;
      lowest = std::min(lowest, static_cast<std::uint16_t>(offsets[i] | other));
    }
    found[end].game = first_game + lowest;
  }
  return found;
}

template <class T>
HWY_NOINLINE void tally_one_by_one(std::span<const T> outcomes, const std::uint16_t* offsets,
                                   std::uint64_t first_game, Tally& tally) {
  for (std::size_t i = 0; i < outcomes.size(); ++i) tally.add(outcomes[i], first_game + offsets[i]);
}

/// outcomes[i] belongs to game first_game + offsets[i]. There are at most 2^16.
template <class T>
void tally_batch(std::span<const T> outcomes, const std::uint16_t* offsets,
                 std::uint64_t first_game, Tally& tally) {
  if (outcomes.empty()) return;
  const auto [low, high] = extremes_of(outcomes, offsets, first_game, tally);
  const auto span = static_cast<std::uint64_t>(high.value) - static_cast<std::uint64_t>(low.value);
  if (span >= std::min(kWidestCounted, outcomes.size()) || tally.is_recorder())
    return tally_one_by_one(outcomes, offsets, first_game, tally);
  std::uint32_t counts[kWidestCounted];
  count_outcomes(outcomes, static_cast<T>(low.value), span, counts);
  tally.add(low.value, std::min(low.game, span == 0 ? high.game : Tally::kAnyGame), counts[0]);
  for (std::size_t i = 1; i < span; ++i) {
    if (counts[i] > 0) tally.add(low.value + static_cast<Outcome>(i), Tally::kAnyGame, counts[i]);
  }
  if (span > 0) tally.add(high.value, high.game, counts[span]);
}

/// Counts outcomes that are bytes over many batches, so that a small batch costs little.
class ByteCounter {
 public:
  /// As tally_batch(), but only a game that sets a record reaches the tally before flush().
  HWY_NOINLINE void add(std::span<const std::uint8_t> outcomes, const std::uint16_t* offsets,
                        std::uint64_t first_game, Tally& tally) {
    if (outcomes.empty()) return;
    if (tally.is_recorder()) return tally_one_by_one(outcomes, offsets, first_game, tally);
    counts_.resize(256);
    const auto [low, high] = extremes_of(outcomes, offsets, first_game, tally);
    set_record(low, tally);
    if (high.game != low.game) set_record(high, tally);
    const auto first = static_cast<std::uint8_t>(low.value);
    std::uint64_t* const counts = counts_.data();
    while (worth_comparing(outcomes, first)) {
      const std::size_t size = std::min(kSlab, outcomes.size() / kGroup * kGroup);
      count_by_comparing(outcomes.first(size), first, counts);
      outcomes = outcomes.subspan(size);
    }
#pragma GCC unroll 4
    for (const std::uint8_t outcome : outcomes) ++counts[outcome];
  }

  /// It must be the tally that add() was given.
  HWY_NOINLINE void flush(Tally& tally) {
    for (std::size_t outcome = 0; outcome < counts_.size(); ++outcome) {
      if (counts_[outcome] == 0) continue;
      tally.add(static_cast<Outcome>(outcome), Tally::kAnyGame, std::exchange(counts_[outcome], 0));
    }
  }

 private:
  void set_record(Extreme extreme, Tally& tally) {
    if (extreme.game == Tally::kAnyGame) return;
    tally.add(extreme.value, extreme.game);
    --counts_[static_cast<std::size_t>(extreme.value)];
  }

  std::vector<std::uint64_t> counts_;  // empty until it is used
};

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
