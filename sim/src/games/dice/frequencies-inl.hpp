// How often each value has come up over many batches, and the first game that had it. Any function
// of the value can then be tallied from these, at a cost for each value and not for each game.

#if defined(DICESIM_DICE_FREQUENCIES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_DICE_FREQUENCIES_INL_HPP
#undef DICESIM_DICE_FREQUENCIES_INL_HPP
#else
#define DICESIM_DICE_FREQUENCIES_INL_HPP
#endif

#include <vector>

#include "games/dice/pool.hpp"
#include "simd/count-inl.hpp"
#include "stats/wide.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::dice::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

class Frequencies {
 public:
  struct Entry {
    std::uint64_t count = 0;
    std::uint64_t first_game = Tally::kAnyGame;
  };

  /// Forgets everything. It will hold values that lie within a run of `widest`.
  void reset(std::size_t widest) {
    widest_ = widest;
    entries_.clear();
  }

  /// values[i] belongs to game first_game + offsets[i], and batches come in rising order. Returns
  /// false, and adds nothing, if the values lie too far apart.
  template <class T>
  HWY_NOINLINE bool add(std::span<const T> values, const std::uint16_t* offsets,
                        std::uint64_t first_game) {
    if (values.empty()) return true;
    T low = values[0];
    T high = values[0];
    for (const T value : values) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
    if (!cover({low, high})) return false;
    Entry* const entries = &entries_[static_cast<std::size_t>(low - lowest_)];
    const auto span = static_cast<std::size_t>(Value{high} - low);
    bool may_be_first = span >= std::min(kWidestCounted, values.size());
    if (may_be_first) {
      for (const T value : values) ++entries[value - low].count;
    } else {
      std::uint32_t counts[kWidestCounted];
      count_outcomes(values, low, span, counts);
      for (std::size_t i = 0; i <= span; ++i) {
        entries[i].count += counts[i];
        may_be_first = may_be_first || (counts[i] > 0 && entries[i].first_game >= first_game);
      }
    }
    for (std::size_t i = 0; may_be_first && i < values.size(); ++i) {
      std::uint64_t& first = entries[values[i] - low].first_game;
      first = std::min(first, first_game + offsets[i]);
    }
    return true;
  }

  /// Lists the values that have come up, and the entry of each.
  template <class Values>
  void list(Values& values, std::vector<Entry>& entries) const {
    values.clear();
    entries.clear();
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i].count == 0) continue;
      values.push_back(lowest_ + static_cast<Value>(i));
      entries.push_back(entries_[i]);
    }
  }

 private:
  bool cover(Interval values) {
    if (entries_.empty()) lowest_ = values.low;
    const Value low = std::min(lowest_, values.low);
    const Wide end = std::max(Wide{lowest_} + std::ssize(entries_), Wide{values.high} + 1);
    if (end - low > static_cast<Wide>(widest_)) return false;
    entries_.insert(entries_.begin(), static_cast<std::size_t>(lowest_ - low), Entry{});
    entries_.resize(static_cast<std::size_t>(end - low));
    lowest_ = low;
    return true;
  }

  std::size_t widest_ = 0;
  Value lowest_ = 0;  // the value of entries_[0]
  std::vector<Entry> entries_;
};

}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
