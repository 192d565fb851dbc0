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
#include <vector>

#include "games/snake/vector/lookups-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

/// The play on one stream of dice, in a batch of games.
template <class Lane>
struct PlayColumns {
  simd::Column<Lane> left;               ///< The squares to go.
  simd::Column<Lane> turns;              ///< Those begun.
  std::vector<simd::Column<Lane>> more;  ///< Whatever else the mover must remember.
};

template <class Lane>
class Mover {
 public:
  virtual ~Mover() = default;
  /// What each of PlayColumns::more holds as a game begins.
  [[nodiscard]] virtual std::vector<Lane> more_at_start() const { return {}; }
  /// Plays the first `units` units of a tile, for `games` games from index `first` of the columns,
  /// and up to a strip more.
  virtual void play(const MoveTile<Lane>& moves, std::size_t units, std::size_t first,
                    std::size_t games, PlayColumns<Lane>& columns) const = 0;
};

/// A mover looks this seldom at whether its games are over. A block has at least this many units.
inline constexpr std::size_t kUnitsAtOnce = 4;

template <class Lane, std::size_t kCount>
HWY_INLINE bool any_beyond(const Strip<Lane, kCount>& places, Lane bound) {
  Vector<Lane> farthest = splat<Lane>(bound);
#pragma GCC unroll 8
  for (const Vector<Lane>& place : places) farthest = hn::Max(farthest, place);
  return !hn::AllTrue(Tag<Lane>(), hn::Eq(farthest, splat<Lane>(bound)));
}

/// How a move is made. The first two also look up the square of a player who didn't move, which is
/// quicker, but right only where no one can stand on a jump or a trap. Winning by overshooting is a
/// bounce of no squares.
enum class Step { stay, win, guarded_stay, guarded_bounce };

template <class Lane>
Lane longest_bounce(const Rules& rules) {
  return static_cast<Lane>(rules.overshoot == Overshoot::bounce ? rules.size - rules.start : 0);
}

/// a - b, or 0 if b is the larger.
template <class Lane>
HWY_INLINE Vector<Lane> excess(Vector<Lane> a, Vector<Lane> b) {
  if constexpr (sizeof(Lane) == 4) {
    return hn::Sub(a, hn::Min(a, b));
  } else {
    return hn::SaturatedSub(a, b);
  }
}

template <class Lane, Step kStep>
HWY_INLINE Vector<Lane> landing(Vector<Lane> left, Vector<Lane> distance, Vector<Lane> bounce) {
  if constexpr (kStep == Step::win) return excess<Lane>(left, distance);
  if constexpr (kStep == Step::guarded_bounce) {
    return hn::Or(excess<Lane>(left, distance), hn::Min(excess<Lane>(distance, left), bounce));
  }
  return hn::Min(left, hn::Sub(left, distance));
}

/// The lanes in which a guarded step makes no move.
template <class Lane, Step kStep>
HWY_INLINE Mask<Lane> stands_still(Vector<Lane> left, Vector<Lane> distance, Vector<Lane> landed) {
  if constexpr (kStep == Step::guarded_bounce)
    return hn::Eq(hn::Min(left, distance), splat<Lane>(0));
  return hn::Eq(landed, left);
}

template <class Lookup, Step kStep>
class BoardMover final : public Mover<typename Lookup::Lane> {
 public:
  using Lane = Lookup::Lane;

  explicit BoardMover(const Board& board)
      : end_lookup_(board), lookup_(board), longest_bounce_(longest_bounce<Lane>(board.rules())) {
    if constexpr (kBytes) {
      if (longest_bounce_ <= end_lookup_.reach()) end_reach_ = end_lookup_.reach();
    }
  }

  void play(const MoveTile<Lane>& moves, std::size_t units, std::size_t first, std::size_t games,
            PlayColumns<Lane>& columns) const override {
    Lane* const left = &columns.left[first];
    Lane* const turns = &columns.turns[first];
    for (std::size_t at = 0; at < games; at += kStripGames) {
      Strip<Lane> places;
      Strip<Lane> counts;
      load_strip(left + at, places);
      load_strip(turns + at, counts);
      std::size_t unit = 0;
      for (; unit < units && any_beyond<Lane>(places, end_reach_); unit += kUnitsAtOnce) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < kUnitsAtOnce; ++i) {
          play_unit(lookup_, moves, unit + i, at, places, counts);
        }
      }
      if constexpr (kBytes) {
        for (; unit < units && any_beyond<Lane>(places, 0);) {
          // These units are so quick that a wrong guess at when to stop costs more than a few.
          for (const std::size_t end = std::min(units, (unit | (2 * kUnitsAtOnce - 1)) + 1);
               unit < end; unit += 2) {
            play_unit(end_lookup_, moves, unit, at, places, counts);
            play_unit(end_lookup_, moves, unit + 1, at, places, counts);
          }
        }
      }
      store_strip(places, left + at);
      store_strip(counts, turns + at);
    }
  }

 private:
  using Lanes = Vector<Lane>;
  static constexpr bool kBytes = sizeof(Lane) == 1;
  static constexpr std::size_t kStripGames = kInFlight * kLanes<Lane>;
  static_assert(MoveTile<Lane>::kGames % kStripGames == 0);

  struct NoEndLookup {
    explicit NoEndLookup(const Board& /*board*/) {}
  };

  template <class AnyLookup>
  HWY_INLINE void play_unit(const AnyLookup& lookup, const MoveTile<Lane>& moves, std::size_t unit,
                            std::size_t at, Strip<Lane>& places, Strip<Lane>& turns) const {
    Strip<Lane> landed;
    Mask<Lane> still[kInFlight];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      const std::size_t lane = at + i * kLanes<Lane>;
      const Lanes distance = load(&moves.distance[unit][lane]);
      turns[i] = hn::Add(turns[i], hn::Min(places[i], load(&moves.starts_turn[unit][lane])));
      landed[i] = landing<Lane, kStep>(places[i], distance, splat<Lane>(longest_bounce_));
      still[i] = stands_still<Lane, kStep>(places[i], distance, landed[i]);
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

  std::conditional_t<kBytes, EndLookup, NoEndLookup> end_lookup_;
  Lookup lookup_;
  Lane longest_bounce_;

  Lane end_reach_ = 0;  // once every game is this near the end, end_lookup_ takes over
};

template <class Lookup>
std::unique_ptr<Mover<typename Lookup::Lane>> make_board_mover(const Board& board) {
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

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
