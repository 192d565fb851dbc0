// A histogram in three parts. Outcomes that lie close together are counted in an array, the window.
// Scattered ones go in a hash table with linear probing, which is quick when they repeat. If that
// is full, or they don't repeat, they go on a list that is sorted now and then, which takes less
// memory.

#include "dicesim/stats/histogram.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

namespace dicesim {
namespace {

constexpr std::uint64_t kSmallWindow = 4096;
constexpr std::uint64_t kLargestWindow = std::uint64_t{1} << 21;
constexpr std::size_t kUnsortedBins = 4096;
// The table's sizes, in slots. A small one is kept emptier, since each collision is a mispredicted
// branch.
constexpr std::size_t kSlotsPerBin = 2;
constexpr std::size_t kRoomySlotsPerBin = 16;
constexpr std::size_t kRoomyTable = 2048;
constexpr std::size_t kSmallestTable = 16;
constexpr std::size_t kLargestTable = std::size_t{1} << 18;

// If this many outcomes have hardly repeated, there are far more than the table could hold. They
// move to the list, and a list this long keeps the table shut.
constexpr std::size_t kBinsOnTrial = 16'384;
constexpr std::size_t kBinsPerRepeat = 32;

bool is_used(const Bin& slot) { return slot.count != 0; }

bool seldom_repeats(const std::vector<Bin>& table, std::size_t bins) {
  std::uint64_t games = 0;
  for (const Bin& slot : table) games += slot.count;
  return games < bins + bins / kBinsPerRepeat;
}

bool lower_value(const Bin& a, const Bin& b) { return a.value < b.value; }

// Sorts the bins after the first `sorted` into place, and joins those with one value.
void normalise(std::vector<Bin>& bins, std::size_t sorted) {
  const auto middle = bins.begin() + static_cast<std::ptrdiff_t>(sorted);
  if (!std::is_sorted(middle, bins.end(), lower_value)) std::sort(middle, bins.end(), lower_value);
  std::inplace_merge(bins.begin(), middle, bins.end(), lower_value);
  std::size_t kept = 0;
  for (const Bin& bin : bins) {
    if (kept > 0 && bins[kept - 1].value == bin.value) {
      bins[kept - 1].count += bin.count;
    } else {
      bins[kept++] = bin;
    }
  }
  bins.resize(kept);
}

std::uint64_t distance(Outcome low, Outcome high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

// The slot that holds a value, or the empty one where it belongs (Fibonacci hashing).
Bin& slot_for(std::vector<Bin>& table, Outcome value) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = static_cast<std::uint64_t>(value) * kGoldenRatio;
  hash = (hash ^ (hash >> 32U)) * kGoldenRatio;  // or multiples of some numbers would bunch up
  std::size_t slot = hash >> (64 - std::countr_zero(table.size()));
  while (table[slot].count != 0 && table[slot].value != value)
    slot = (slot + 1) & (table.size() - 1);
  return table[slot];
}

}  // namespace

void Extremes::note(Extreme candidate) {
  const auto ties_earlier = [&](const Extreme& held) {
    return candidate.value == held.value && candidate.game < held.game;
  };
  if (candidate.value < min.value || ties_earlier(min)) min = candidate;
  if (candidate.value > max.value || ties_earlier(max)) max = candidate;
}

void Extremes::merge(const Extremes& other) {
  if (other.min.value > other.max.value) return;
  note(other.min);
  note(other.max);
}

void Histogram::cover(Outcome low, Outcome high) {
  low_ = std::min(low_, low);
  high_ = std::max(high_, high);
}

void Histogram::add(Bin bin) {
  if (add_nearby(bin)) return;
  games_ += bin.count;
  cover(bin.value, bin.value);
  if (!table_.empty()) {
    if (Bin& held = slot_for(table_, bin.value); held.count != 0) {
      held.count += bin.count;
      return;
    }
  }
  if (!add_in_wider_window(bin) && !add_in_table(bin)) add_to_list(bin);
}

void Histogram::add(const std::vector<Bin>& bins) {
  if (bins.empty()) return;
  cover(bins.front().value, bins.back().value);
  for (const Bin& bin : bins) games_ += bin.count;
  for (const Bin& bin : bins) add_in_order(bin);
  if (sparse_.size() > sorted_) compact();
}

// Bins that are sorted already gain nothing from the table. The games have been counted.
void Histogram::add_in_order(Bin bin) {
  if (const std::uint64_t slot = distance(base_, bin.value); slot < window_.size()) {
    window_[slot] += bin.count;
  } else if (!add_in_wider_window(bin)) {
    add_to_list(bin);
  }
}

// For an outcome that the table doesn't hold yet.
bool Histogram::add_in_table(Bin bin) {
  if (sparse_.size() >= kBinsOnTrial) return false;
  const std::size_t slots_per_bin = table_.size() < kRoomyTable ? kRoomySlotsPerBin : kSlotsPerBin;
  if (slots_per_bin * table_bins_ >= table_.size()) {
    if (table_.size() == kLargestTable) return false;
    if (table_bins_ == kBinsOnTrial && seldom_repeats(table_, table_bins_)) {
      std::ranges::copy_if(std::exchange(table_, {}), std::back_inserter(sparse_), is_used);
      table_bins_ = 0;
      return false;
    }
    const std::vector<Bin> old =
        std::exchange(table_, std::vector<Bin>(std::max(kSmallestTable, 2 * table_.size())));
    for (const Bin& held : old) {
      if (held.count != 0) slot_for(table_, held.value) = held;
    }
  }
  slot_for(table_, bin.value) = bin;
  ++table_bins_;
  return true;
}

void Histogram::add_to_list(Bin bin) {
  sparse_.push_back(bin);
  if (sparse_.size() > 2 * sorted_ + kUnsortedBins) compact();
}

// The window grows to cover every outcome seen, as long as it stays small beside the games.
bool Histogram::add_in_wider_window(Bin bin) {
  Outcome low = low_;
  Outcome high = high_;
  if (!window_.empty()) {
    low = std::min(low, base_);
    high = std::max(high, base_ + static_cast<Outcome>(window_.size() - 1));
  }
  const std::uint64_t span = distance(low, high);
  if (span >= std::clamp(4 * games_, kSmallWindow, kLargestWindow)) return false;
  const std::uint64_t slack = span / 4 + 16;
  low -= static_cast<Outcome>(std::min(slack, distance(std::numeric_limits<Outcome>::min(), low)));
  high +=
      static_cast<Outcome>(std::min(slack, distance(high, std::numeric_limits<Outcome>::max())));
  std::vector<std::uint64_t> wider(distance(low, high) + 1);
  if (!window_.empty()) std::copy(window_.begin(), window_.end(), wider.begin() + (base_ - low));
  window_ = std::move(wider);
  base_ = low;
  window_[distance(base_, bin.value)] += bin.count;
  return true;
}

void Histogram::compact() {
  normalise(sparse_, sorted_);
  sorted_ = sparse_.size();
}

void Histogram::merge(const Histogram& other) {
  if (!other.sparse_.empty() || !other.table_.empty()) return add(other.bins());
  // The usual case, and a wide sweep has thousands of them in each epoch.
  const auto is_counted = [](std::uint64_t count) { return count > 0; };
  const auto first = std::ranges::find_if(other.window_, is_counted);
  if (first == other.window_.end()) return;
  const auto end = std::find_if(other.window_.rbegin(), other.window_.rend(), is_counted).base();
  const auto outcome_at = [&](auto slot) { return other.base_ + (slot - other.window_.begin()); };
  cover(outcome_at(first), outcome_at(end - 1));
  games_ += other.games_;
  for (auto slot = first; slot != end; ++slot) {
    if (*slot > 0) add_in_order({outcome_at(slot), *slot});
  }
  if (sparse_.size() > sorted_) compact();
}

bool Histogram::has_more_than(std::size_t most) const {
  return sparse_.size() + table_bins_ + window_.size() > most && bins().size() > most;
}

std::vector<Bin> Histogram::bins() const {
  std::vector<Bin> bins = sparse_;
  std::ranges::copy_if(table_, std::back_inserter(bins), is_used);
  normalise(bins, sorted_);
  const std::size_t sorted = bins.size();
  for (std::size_t slot = 0; slot < window_.size(); ++slot) {
    if (window_[slot] > 0) bins.push_back({base_ + static_cast<Outcome>(slot), window_[slot]});
  }
  normalise(bins, sorted);
  return bins;
}

}  // namespace dicesim
