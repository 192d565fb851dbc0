// Plays moves on one board, a game to a lane, without branches. A lane holds the squares that are
// left to go. A move is then a subtraction, a move that overshoots and stays is the smaller of the
// old and the wrapped new value, and a finished game stays at 0 with no further care.

#if defined(DICESIM_SNAKE_VECTOR_MOVER_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_VECTOR_MOVER_INL_HPP
#undef DICESIM_SNAKE_VECTOR_MOVER_INL_HPP
#else
#define DICESIM_SNAKE_VECTOR_MOVER_INL_HPP
#endif

#include <memory>

#include "games/snake/vector/lookups-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

template <class Lane>
class Mover {
 public:
  virtual ~Mover() = default;
  /// Plays the first `units` units of a tile, for `games` games and up to a strip more.
  virtual void play(const MoveTile<Lane>& moves, std::size_t units, std::size_t games, Lane* left,
                    Lane* turns) const = 0;
};

/// How a move is made. The first two also look up the square of a player who didn't move, which is
/// quicker, but right only where no one can stand on a jump or a trap.
enum class Step { stay, win, guarded_stay, guarded_bounce };

template <class Lookup, Step kStep>
class BoardMover final : public Mover<typename Lookup::Lane> {
 public:
  using Lane = Lookup::Lane;

  explicit BoardMover(const Board& board) : end_lookup_(board), lookup_(board) {
    const Rules& rules = board.rules();
    if (rules.overshoot == Overshoot::bounce) {
      longest_bounce_ = static_cast<Lane>(rules.size - rules.start);
    }
    if constexpr (kBytes) {
      if (longest_bounce_ <= end_lookup_.reach()) end_reach_ = end_lookup_.reach();
    }
  }

  void play(const MoveTile<Lane>& moves, std::size_t units, std::size_t games, Lane* left,
            Lane* turns) const override {
    for (std::size_t at = 0; at < games; at += kStripGames) {
      Strip<Lane> places;
      Strip<Lane> counts;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kInFlight; ++i) {
        places[i] = load(left + at + i * kLanes<Lane>);
        counts[i] = load(turns + at + i * kLanes<Lane>);
      }
      std::size_t unit = 0;
      for (; unit < units && any_beyond(places, end_reach_); unit += kUnitsAtOnce) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < kUnitsAtOnce; ++i) {
          play_unit(lookup_, moves, unit + i, at, places, counts);
        }
      }
      if constexpr (kBytes) {
        for (; unit < units && any_beyond(places, 0); unit += kUnitsAtOnce) {
#pragma GCC unroll 2
          for (std::size_t i = 0; i < kUnitsAtOnce; ++i) {
            play_unit(end_lookup_, moves, unit + i, at, places, counts);
          }
        }
      }
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kInFlight; ++i) {
        store(places[i], left + at + i * kLanes<Lane>);
        store(counts[i], turns + at + i * kLanes<Lane>);
      }
    }
  }

 private:
  using Lanes = Vector<Lane>;
  static constexpr bool kBytes = sizeof(Lane) == 1;
  static constexpr std::size_t kStripGames = kInFlight * kLanes<Lane>;
  static constexpr std::size_t kUnitsAtOnce = 4;  // a block has at least this many
  static_assert(MoveTile<Lane>::kGames % kStripGames == 0);

  struct NoEndLookup {
    explicit NoEndLookup(const Board& /*board*/) {}
  };

  static HWY_INLINE bool any_beyond(const Strip<Lane>& places, Lane bound) {
    Lanes farthest = splat<Lane>(bound);
#pragma GCC unroll 8
    for (const Lanes& place : places) farthest = hn::Max(farthest, place);
    return !hn::AllTrue(Tag<Lane>(), hn::Eq(farthest, splat<Lane>(bound)));
  }

  template <class AnyLookup>
  HWY_INLINE void play_unit(const AnyLookup& lookup, const MoveTile<Lane>& moves, std::size_t unit,
                            std::size_t at, Strip<Lane>& places, Strip<Lane>& turns) const {
    Strip<Lane> landed;
    [[maybe_unused]] Mask<Lane> still[kInFlight];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      const std::size_t lane = at + i * kLanes<Lane>;
      const Lanes distance = load(&moves.distance[unit][lane]);
      turns[i] = hn::Add(turns[i], hn::Min(places[i], load(&moves.starts_turn[unit][lane])));
      landed[i] = landing(places[i], distance);
      if constexpr (kStep == Step::guarded_stay) still[i] = hn::Eq(landed[i], places[i]);
      if constexpr (kStep == Step::guarded_bounce) {
        still[i] = hn::Eq(hn::Min(places[i], distance), splat<Lane>(0));
      }
    }
    lookup(landed);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      if constexpr (kStep == Step::stay || kStep == Step::win) {
        places[i] = landed[i];
      } else {
        places[i] = hn::IfThenElse(still[i], places[i], landed[i]);
      }
    }
  }

  // Winning by overshooting is a bounce of no squares.
  [[nodiscard]] HWY_INLINE Lanes landing(Lanes left, Lanes distance) const {
    if constexpr (kStep == Step::win) return excess(left, distance);
    if constexpr (kStep == Step::guarded_bounce) {
      return hn::Or(excess(left, distance),
                    hn::Min(excess(distance, left), splat<Lane>(longest_bounce_)));
    }
    return hn::Min(left, hn::Sub(left, distance));
  }

  // a - b, or 0 if b is the larger.
  static HWY_INLINE Lanes excess(Lanes a, Lanes b) {
    if constexpr (sizeof(Lane) == 4) {
      return hn::Sub(a, hn::Min(a, b));
    } else {
      return hn::SaturatedSub(a, b);
    }
  }

  std::conditional_t<kBytes, EndLookup, NoEndLookup> end_lookup_;
  Lookup lookup_;
  Lane longest_bounce_ = 0;
  Lane end_reach_ = 0;  // once every game is this near the end, end_lookup_ takes over
};

template <class Lookup>
std::unique_ptr<Mover<typename Lookup::Lane>> make_mover_with(const Board& board) {
  const Overshoot overshoot = board.rules().overshoot;
  // Beside a gather the guard costs little, so that look-up is compiled only with it.
  if constexpr (!std::is_same_v<Lookup, GatherLookup<typename Lookup::Lane>>) {
    if (overshoot != Overshoot::bounce && !might_stand_on_a_jump(board)) {
      if (overshoot == Overshoot::win)
        return std::make_unique<BoardMover<Lookup, Step::win>>(board);
      return std::make_unique<BoardMover<Lookup, Step::stay>>(board);
    }
  }
  if (overshoot == Overshoot::stay) {
    return std::make_unique<BoardMover<Lookup, Step::guarded_stay>>(board);
  }
  return std::make_unique<BoardMover<Lookup, Step::guarded_bounce>>(board);
}

/// The board must suit the lane: see lane_bytes() in kernel.cpp.
template <class Lane>
std::unique_ptr<Mover<Lane>> make_mover(const Board& board) {
  if constexpr (sizeof(Lane) == 1) {
    return board.size() < 128 ? make_mover_with<SmallBoardLookup>(board)
                              : make_mover_with<HashLookup<false>>(board);
  } else {
    if (!board.rules().jumps.empty()) return make_mover_with<GatherLookup<Lane>>(board);
    return TrapPattern(board.rules()).plain ? make_mover_with<TrapLookup<Lane, true>>(board)
                                            : make_mover_with<TrapLookup<Lane, false>>(board);
  }
}

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
