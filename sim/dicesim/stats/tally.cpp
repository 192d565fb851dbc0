#include "dicesim/stats/tally.hpp"

#include <algorithm>
#include <stdexcept>

namespace dicesim {
namespace {

constexpr std::uint64_t kSmallWindow = 4096;
constexpr std::uint64_t kLargestWindow = std::uint64_t{1} << 21;
constexpr std::size_t kUnsortedBins = 4096;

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
  if (kept > Tally::kMaxBins) {
    throw std::length_error(
        "the games have more than 10,000,000 distinct outcomes, the most a histogram holds; "
        "play fewer games, or divide the outcome to make it coarser");
  }
}

std::uint64_t distance(Outcome low, Outcome high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

}  // namespace

Tally Tally::restore(const std::vector<Bin>& histogram, std::uint64_t min_game,
                     std::uint64_t max_game, std::vector<std::int64_t> counters) {
  Tally tally;
  tally.counters_ = std::move(counters);
  if (histogram.empty()) return tally;
  tally.note_extreme({histogram.front().value, min_game});
  tally.note_extreme({histogram.back().value, max_game});
  for (const Bin& bin : histogram) tally.add(bin.value, kAnyGame, bin.count);
  return tally;
}

void Tally::note_extreme(Extreme candidate) {
  const auto ties_earlier = [&](const Extreme& held) {
    return candidate.value == held.value && candidate.game < held.game;
  };
  if (candidate.value < min_.value || ties_earlier(min_)) min_ = candidate;
  if (candidate.value > max_.value || ties_earlier(max_)) max_ = candidate;
}

// The window grows to cover every outcome seen, as long as it stays small beside the games.
void Tally::add_outside_window(Bin bin) {
  Outcome low = min_.value;
  Outcome high = max_.value;
  if (!window_.empty()) {
    low = std::min(low, base_);
    high = std::max(high, base_ + static_cast<Outcome>(window_.size() - 1));
  }
  const std::uint64_t span = distance(low, high);
  if (span >= std::clamp(4 * games_, kSmallWindow, kLargestWindow)) {
    sparse_.push_back(bin);
    if (sparse_.size() > 2 * sorted_ + kUnsortedBins) compact();
    return;
  }
  const std::uint64_t slack = span / 4 + 16;
  low -= static_cast<Outcome>(std::min(slack, distance(std::numeric_limits<Outcome>::min(), low)));
  high +=
      static_cast<Outcome>(std::min(slack, distance(high, std::numeric_limits<Outcome>::max())));
  std::vector<std::uint64_t> wider(distance(low, high) + 1);
  if (!window_.empty()) std::copy(window_.begin(), window_.end(), wider.begin() + (base_ - low));
  window_ = std::move(wider);
  base_ = low;
  window_[distance(base_, bin.value)] += bin.count;
}

void Tally::compact() {
  normalise(sparse_, sorted_);
  sorted_ = sparse_.size();
}

void Tally::merge(const Tally& other) {
  if (other.games_ == 0) return;
  note_extreme(other.min_);
  note_extreme(other.max_);
  games_ += other.games_;
  for (std::size_t index = 0; index < other.counters_.size(); ++index) {
    count(index, other.counters_[index]);
  }
  for (const Bin& bin : other.histogram()) add_bin(bin);
  if (sparse_.size() > sorted_) compact();
}

std::vector<Bin> Tally::histogram() const {
  std::vector<Bin> bins = sparse_;
  normalise(bins, sorted_);
  const std::size_t sorted = bins.size();
  for (std::size_t slot = 0; slot < window_.size(); ++slot) {
    if (window_[slot] > 0) bins.push_back({base_ + static_cast<Outcome>(slot), window_[slot]});
  }
  normalise(bins, sorted);
  return bins;
}

}  // namespace dicesim
