// Plays rows that differ only in size. A game makes the same moves on all of their boards until it
// first nears a board's end. So its opening is played once, on a board without an end, and stops
// short of each window of sizes in turn. Each row of that window then plays only its ending, and
// costs the same however large its board is. This file is compiled once for each instruction set.

#include "games/snake/opening/batch.hpp"
#include "simd/config.hpp"
#include "util/assert.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/snake/opening/opening_kernel.cpp"
#include <hwy/foreach_target.h>

#include "games/snake/opening/ending-inl.hpp"
#include "simd/count-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {
namespace {

#if DICESIM_VECTOR_TARGET

class LaneOpenings final : public OpeningBatch {
 public:
  explicit LaneOpenings(std::span<const KernelRules> rows)
      : bed_(*rows.back().board, std::ranges::min(rows, {}, &KernelRules::max_turns).max_turns),
        rules_(bed_.board.rules()),
        seats_(static_cast<std::size_t>(rules_.players)),
        play_ending_(ending_for(bed_.board)) {
    for (const KernelRules& row : rows) {
      const std::int64_t size = row.board->size();
      DICESIM_EXPECT(rows_.empty() || size > rows_.back().size);
      rows_.push_back({{bed_, static_cast<std::size_t>(size)}, size});
    }
    for (std::size_t track = 0; track < kMostGames / kTile * seats_; ++track) {
      tracks_.emplace_back(bed_, static_cast<std::uint32_t>(track % seats_));
    }
    std::iota(offsets_.begin(), offsets_.end(), std::uint16_t{0});
  }

  std::vector<std::size_t> play(std::uint64_t seed, GameRange games,
                                std::span<Tally* const> tallies) override {
    DICESIM_EXPECT(games.count <= kMostGames && tallies.size() == rows_.size());
    // The last strip is filled with later games, which are played and not counted.
    lanes_ = (games.count + kEndingGames - 1) / kEndingGames * kEndingGames;
    for (std::size_t at = 0; at < lanes_; at += kTile) {
      for (std::size_t seat = 0; seat < seats_; ++seat) {
        track_of(at, seat).start(seed, games.first + at, std::min(kTile, lanes_ - at));
      }
    }
    std::vector<std::size_t> unplayed;
    std::size_t row = 0;
    while (row < rows_.size()) {
      const std::span<const SizedRow> window = window_from(row);
      if (!play_window(window)) break;
      for (const Results& results : std::span(results_).first(window.size())) {
        if (results.are_whole) {
          count(results, games, *tallies[row]);
        } else {
          unplayed.push_back(row);
        }
        ++row;
      }
    }
    while (row < rows_.size()) unplayed.push_back(row++);
    return unplayed;
  }

 private:
  using PlayEnding = decltype(&Endings::play<LastMove::stay>);

  struct SizedRow {
    LastSquares last_squares;
    std::int64_t size;
  };

  // Of one row of the window.
  struct alignas(64) Results {
    std::array<std::uint32_t, kMostGames> rounds;
    std::array<std::uint8_t, kMostGames> winners;  // if there are several seats
    bool are_whole;
  };

  static PlayEnding ending_for(const Board& board) {
    if (board.rules().overshoot == Overshoot::win) return &Endings::play<LastMove::win>;
    if (board.rules().overshoot == Overshoot::bounce) return &Endings::play<LastMove::bounce>;
    return might_stand_on_a_jump(board) ? &Endings::play<LastMove::guarded_stay>
                                        : &Endings::play<LastMove::stay>;
  }

  Track& track_of(std::size_t game, std::size_t seat) {
    return tracks_[game / kTile * seats_ + seat];
  }

  [[nodiscard]] std::span<const SizedRow> window_from(std::size_t first) const {
    std::size_t end = first;
    while (end < rows_.size() && rows_[end].size < rows_[first].size + kWindowSquares) ++end;
    return std::span(rows_).subspan(first, end - first);
  }

  // False if the openings can go no further.
  bool play_window(std::span<const SizedRow> window) {
    const auto square = static_cast<std::uint32_t>(window.front().size);
    for (Results& results : results_) results.are_whole = true;
    for (std::size_t at = 0; at < lanes_; at += kEndingGames) {
      for (std::size_t seat = 0; seat < seats_; ++seat) {
        Track& track = track_of(at, seat);
        if (at % kTile == 0 && !track.approach(square)) return false;
        endings_.line_up(track, at % kTile, square);
        play_endings(window, at, seat);
        if (track.is_lost()) return false;
      }
    }
    return true;
  }

  void play_endings(std::span<const SizedRow> window, std::size_t at, std::size_t seat) {
    for (std::size_t index = 0; index < window.size(); ++index) {
      const SizedRow& row = window[index];
      Results& results = results_[index];
      if (!results.are_whole) continue;
      results.are_whole = (endings_.*play_ending_)(
          row.last_squares, static_cast<std::uint8_t>(row.size - window.front().size),
          static_cast<std::uint8_t>(std::min<std::int64_t>(row.size - rules_.start, kLongestMove)),
          seat == 0 ? &results.rounds[at] : turns_.data());
      if (seats_ > 1) judge(results, at, static_cast<std::uint8_t>(seat));
    }
  }

  // The first seat with the fewest turns wins.
  void judge(Results& results, std::size_t at, std::uint8_t seat) const {
    std::uint32_t* const HWY_RESTRICT rounds = &results.rounds[at];
    std::uint8_t* const HWY_RESTRICT winners = &results.winners[at];
    if (seat == 0) {
      std::fill_n(winners, kEndingGames, seat);
      return;
    }
    for (std::size_t game = 0; game < kEndingGames; ++game) {
      winners[game] = turns_[game] < rounds[game] ? seat : winners[game];
      rounds[game] = std::min(rounds[game], turns_[game]);
    }
  }

  void count(const Results& results, GameRange games, Tally& tally) const {
    tally_batch<std::uint32_t>({results.rounds.data(), games.count}, offsets_.data(), games.first,
                               tally);
    for (std::uint8_t seat = 0; seats_ > 1 && std::size_t{seat} < seats_; ++seat) {
      std::uint16_t wins = 0;
      for (std::size_t game = 0; game < games.count; ++game) {
        wins = static_cast<std::uint16_t>(wins + (results.winners[game] == seat ? 1 : 0));
      }
      if (wins > 0) tally.count(seat, wins);
    }
  }

  TrackBed bed_;
  std::array<Results, kWindowSquares> results_{};
  const Rules& rules_;
  std::size_t seats_;
  PlayEnding play_ending_;
  std::vector<SizedRow> rows_;
  std::vector<Track> tracks_;
  Endings endings_;
  std::size_t lanes_ = 0;
  std::array<std::uint32_t, kEndingGames> turns_{};  // of a seat after the first
  std::array<std::uint16_t, kMostGames> offsets_{};
};

std::unique_ptr<OpeningBatch> make_openings(std::span<const KernelRules> rows) {
  return std::make_unique<LaneOpenings>(rows);
}

#else

std::unique_ptr<OpeningBatch> make_openings(std::span<const KernelRules> /*rows*/) {
  return nullptr;
}

#endif

}  // namespace
}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::snake {

HWY_EXPORT(make_openings);

std::unique_ptr<OpeningBatch> make_opening_batch(std::span<const KernelRules> rows,
                                                 std::int64_t target) {
  return simd::for_target(HWY_DISPATCH_TABLE(make_openings), target)(rows);
}

}  // namespace dicesim::snake
#endif
