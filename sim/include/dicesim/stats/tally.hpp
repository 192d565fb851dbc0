#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace dicesim {

/// What one game comes to: turns, a total, a score.
using Outcome = std::int64_t;

/// How many games had one outcome.
struct Bin {
  Outcome value = 0;
  std::uint64_t count = 0;
  bool operator==(const Bin&) const = default;
};

/// An outcome, and the lowest index of a game that had it.
struct Extreme {
  Outcome value = 0;
  std::uint64_t game = 0;
  bool operator==(const Extreme&) const = default;
};

/// All that is kept of a set of games. It holds only integers, so tallies merge in any order.
class Tally {
 public:
  /// Stands for a game index that is known not to be the lowest with an extreme outcome.
  static constexpr std::uint64_t kAnyGame = std::numeric_limits<std::uint64_t>::max();
  /// More distinct outcomes than this make add(), merge() or histogram() throw std::length_error.
  static constexpr std::size_t kMaxBins = 10'000'000;

  /// The tally that has this histogram, these games at its extremes, and these counters.
  static Tally restore(const std::vector<Bin>& histogram, std::uint64_t min_game,
                       std::uint64_t max_game, std::vector<std::int64_t> counters);

  /// Records `count` games with this outcome, of which `game` has the lowest index.
  void add(Outcome outcome, std::uint64_t game, std::uint64_t count = 1) {
    if (outcome <= min_.value || outcome >= max_.value) note_extreme({outcome, game});
    games_ += count;
    if (!add_in_window({outcome, count})) add_outside_window({outcome, count});
  }

  /// Adds to a counter. They are numbered through the values of Game::counters(), from 0.
  void count(std::size_t counter, std::int64_t amount = 1) {
    if (counter >= counters_.size()) counters_.resize(counter + 1);
    counters_[counter] += amount;
  }

  void merge(const Tally& other);

  [[nodiscard]] std::uint64_t games() const { return games_; }
  [[nodiscard]] Extreme min() const { return min_; }
  [[nodiscard]] Extreme max() const { return max_; }
  [[nodiscard]] std::int64_t counter(std::size_t index) const {
    return index < counters_.size() ? counters_[index] : 0;
  }
  /// Every outcome that occurred, in rising order.
  [[nodiscard]] std::vector<Bin> histogram() const;

 private:
  bool add_in_window(Bin bin) {
    const auto slot = static_cast<std::uint64_t>(bin.value) - static_cast<std::uint64_t>(base_);
    if (slot >= window_.size()) return false;
    window_[slot] += bin.count;
    return true;
  }
  void add_outside_window(Bin bin);
  void add_in_order(Bin bin);
  bool add_in_wider_window(Bin bin);
  bool add_in_table(Bin bin);
  void add_to_list(Bin bin);
  void note_extreme(Extreme candidate);
  void compact();

  std::uint64_t games_ = 0;
  Extreme min_{std::numeric_limits<Outcome>::max(), kAnyGame};
  Extreme max_{std::numeric_limits<Outcome>::min(), kAnyGame};
  std::vector<std::int64_t> counters_;
  Outcome base_ = 0;                   // the outcome of window_[0]
  std::vector<std::uint64_t> window_;  // counts of a dense run of outcomes
  std::vector<Bin> table_;  // a hash table of scattered outcomes; a count of 0 is an empty slot
  std::size_t table_bins_ = 0;
  std::vector<Bin> sparse_;  // the rest; the first `sorted_` are rising and distinct
  std::size_t sorted_ = 0;
};

}  // namespace dicesim
