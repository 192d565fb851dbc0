#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace dicesim::snake {

/// How good a plan is; less is better.
struct Merit {
  double miss = 0;  ///< How far its figures are from the wants; 0 if they meet them.
  std::int64_t distance = 0;
  auto operator<=>(const Merit&) const = default;
};

/// Keeps the best of the items that it is offered. Large moves always come nearest to a distant
/// want, so it also keeps the best few in each band of distances, from which small answers grow.
template <class Item>
class Shortlist {
 public:
  explicit Shortlist(std::size_t most) : most_(most), bands_(kBands) {}

  [[nodiscard]] bool would_keep(Merit merit) const {
    return has_room(overall_, most_, merit) ||
           has_room(bands_[band_of(merit.distance)], most_in_band(), merit);
  }

  /// Of equal merits, the first that is offered wins.
  void offer(Merit merit, Item item) {
    if (!would_keep(merit)) return;
    const Entry entry{merit, items_.size()};
    items_.push_back(std::move(item));
    keep(overall_, most_, entry);
    keep(bands_[band_of(merit.distance)], most_in_band(), entry);
  }

  /// Up to `most` items: in turn the best that is left of all, and of the next band.
  std::vector<Item> take() && {
    std::ranges::sort(overall_);
    for (Heap& band : bands_) std::ranges::sort(band);
    std::vector<Entry> by_band;
    for (std::size_t rank = 0; rank < most_in_band(); ++rank) {
      for (std::size_t band = kBands; band-- > 0;) {
        if (rank < bands_[band].size()) by_band.push_back(bands_[band][rank]);
      }
    }
    std::vector<Item> taken;
    std::vector<bool> is_taken(items_.size());
    for (std::size_t rank = 0; rank < overall_.size(); ++rank) {
      for (const Heap* list : {&overall_, &by_band}) {
        if (rank >= list->size() || taken.size() == most_) continue;
        const std::size_t index = (*list)[rank].second;
        if (!is_taken[index]) taken.push_back(std::move(items_[index]));
        is_taken[index] = true;
      }
    }
    return taken;
  }

 private:
  using Entry = std::pair<Merit, std::size_t>;
  using Heap = std::vector<Entry>;  // with its worst at the front
  static constexpr std::size_t kBands = 64;

  // Each band is about 1.4 times as wide as the last.
  static std::size_t band_of(std::int64_t distance) {
    return std::bit_width(static_cast<std::uint64_t>(distance * distance));
  }
  [[nodiscard]] std::size_t most_in_band() const { return most_ / 16 + 1; }

  static bool has_room(const Heap& heap, std::size_t most, Merit merit) {
    return heap.size() < most || (most > 0 && merit < heap.front().first);
  }
  static void keep(Heap& heap, std::size_t most, Entry entry) {
    if (!has_room(heap, most, entry.first)) return;
    heap.push_back(entry);
    std::ranges::push_heap(heap);
    if (heap.size() <= most) return;
    std::ranges::pop_heap(heap);
    heap.pop_back();
  }

  std::size_t most_;
  std::vector<Item> items_;
  Heap overall_;
  std::vector<Heap> bands_;
};

}  // namespace dicesim::snake
