#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "dicesim/stats/outcome.hpp"

namespace dicesim {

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

/// The lowest and the highest of some outcomes.
struct Extremes {
  Extreme min{std::numeric_limits<Outcome>::max(), std::numeric_limits<std::uint64_t>::max()};
  Extreme max{std::numeric_limits<Outcome>::min(), std::numeric_limits<std::uint64_t>::max()};

  void add(Extreme candidate) {
    if (candidate.value <= min.value || candidate.value >= max.value) note(candidate);
  }
  void merge(const Extremes& other);

 private:
  void note(Extreme candidate);
};

/// A count for each outcome. It is a part of a Tally.
class Histogram {
 public:
  /// The quick way to add, where the outcome is near those that it has. Otherwise it does nothing.
  bool add_nearby(Bin bin) {
    const auto slot = static_cast<std::uint64_t>(bin.value) - static_cast<std::uint64_t>(base_);
    if (slot >= window_.size()) return false;
    window_[slot] += bin.count;
    games_ += bin.count;
    return true;
  }
  void add(Bin bin);
  /// The bins are in rising order.
  void add(const std::vector<Bin>& bins);
  void merge(const Histogram& other);

  [[nodiscard]] std::uint64_t games() const { return games_; }
  /// Every outcome that occurred, in rising order.
  [[nodiscard]] std::vector<Bin> bins() const;
  /// It may be late to see that there are more, but is never wrong to say so.
  [[nodiscard]] bool surely_has_more_than(std::size_t most) const { return sorted_ > most; }
  [[nodiscard]] bool has_more_than(std::size_t most) const;

 private:
  void add_in_order(Bin bin);
  bool add_in_wider_window(Bin bin);
  bool add_in_table(Bin bin);
  void add_to_list(Bin bin);
  void cover(Outcome low, Outcome high);
  void compact();

  std::uint64_t games_ = 0;
  Outcome low_ = std::numeric_limits<Outcome>::max();  // with the window, these cover every outcome
  Outcome high_ = std::numeric_limits<Outcome>::min();
  Outcome base_ = 0;                   // the outcome of window_[0]
  std::vector<std::uint64_t> window_;  // counts of a dense run of outcomes
  std::vector<Bin> table_;  // a hash table of scattered outcomes; a count of 0 is an empty slot
  std::size_t table_bins_ = 0;
  std::vector<Bin> sparse_;  // the rest; the first `sorted_` are rising and distinct
  std::size_t sorted_ = 0;
};

}  // namespace dicesim
