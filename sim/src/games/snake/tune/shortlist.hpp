#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace dicesim::snake {

/// How good a plan is; less is better.
struct Score {
  double miss = 0;  ///< How far its figures are from the wants; 0 if they meet them.
  std::int64_t distance = 0;
  auto operator<=>(const Score&) const = default;
};

/// Keeps the best of the items that it is offered. Large moves always come nearest to a distant
/// want, so it also keeps the best few in each band of distances, from which small answers grow.
template <class Item>
class Shortlist {
 public:
  explicit Shortlist(std::size_t most) : overall_{most}, bands_(kBands, {most / 16 + 1}) {}

  [[nodiscard]] bool would_keep(Score score) const {
    return overall_.has_room_for(score) || bands_[band_of(score)].has_room_for(score);
  }

  /// Of equal scores, the first that is offered wins.
  void offer(Score score, Item item) {
    if (!would_keep(score)) return;
    overall_.add({score, items_.size()});
    bands_[band_of(score)].add({score, items_.size()});
    items_.push_back(std::move(item));
  }

  /// Up to `most` items: in turn the best that is left of all, and of the next band.
  [[nodiscard]] std::vector<Item> best() const {
    std::vector<Entry> by_band;
    for (std::size_t rank = 0; rank < bands_[0].most; ++rank) {
      for (auto band = bands_.rbegin(); band != bands_.rend(); ++band) {
        if (rank < band->entries.size()) by_band.push_back(band->entries[rank]);
      }
    }
    std::vector<Item> taken;
    std::vector<bool> is_taken(items_.size());
    const auto take = [&](std::size_t index) {
      if (!is_taken[index] && taken.size() < overall_.most) taken.push_back(items_[index]);
      is_taken[index] = true;
    };
    for (std::size_t rank = 0; rank < overall_.entries.size(); ++rank) {
      take(overall_.entries[rank].second);
      if (rank < by_band.size()) take(by_band[rank].second);
    }
    return taken;
  }

 private:
  using Entry = std::pair<Score, std::size_t>;  // with its place in items_

  struct Ranking {
    std::size_t most = 0;
    std::vector<Entry> entries{};  // best first

    [[nodiscard]] bool has_room_for(Score score) const {
      return entries.size() < most || (most > 0 && score < entries.back().first);
    }
    void add(const Entry& entry) {
      entries.insert(std::upper_bound(entries.begin(), entries.end(), entry), entry);
      if (entries.size() > most) entries.pop_back();
    }
  };

  // Each band is about 1.4 times as wide as the last.
  static constexpr std::size_t kBands = 64;
  static std::size_t band_of(Score score) {
    return std::bit_width(static_cast<std::uint64_t>(score.distance * score.distance));
  }

  std::vector<Item> items_;
  Ranking overall_;
  std::vector<Ranking> bands_;
};

}  // namespace dicesim::snake
