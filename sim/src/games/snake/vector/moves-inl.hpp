// From faces to moves. How far a move goes, and whether it starts a turn, depend on the dice and on
// the rules for throwing them, and never on the board. So they are worked out once, here, for every
// row that throws alike. Each random unit gives one move or none.

#if defined(DICESIM_SNAKE_VECTOR_MOVES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_VECTOR_MOVES_INL_HPP
#undef DICESIM_SNAKE_VECTOR_MOVES_INL_HPP
#else
#define DICESIM_SNAKE_VECTOR_MOVES_INL_HPP
#endif

#include <limits>

#include "games/snake/vector/tables.hpp"
#include "simd/selection-inl.hpp"
#include "simd/wavefront-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// The moves from one block of each of kGames games, a row for each unit.
template <class Lane>
struct alignas(64) MoveTile {
  /// Fewer in wider lanes, so that it stays in the first-level cache while the rows read it.
  static constexpr std::size_t kGames = kTile / sizeof(Lane);
  Lane distance[kMostUnits][kGames];     ///< 0 if the unit completes no move.
  Lane starts_turn[kMostUnits][kGames];  ///< 1 for the first move of a turn, or else 0.
  /// With family rules, masks of the throws that complete a move, even one that isn't made.
  Lane is_ordinary[kMostUnits][kGames];
  Lane earns_extra[kMostUnits][kGames];
};

/// The sum sticks at a distance that is beyond any board.
template <class Lane>
HWY_INLINE Vector<Lane> add_throw(Vector<Lane> sum, Vector<Lane> thrown) {
  if constexpr (sizeof(Lane) == 4) {
    return hn::Min(hn::Add(sum, thrown), splat<Lane>(std::numeric_limits<std::int32_t>::max()));
  } else {
    return hn::SaturatedAdd(sum, thrown);
  }
}

/// Makes the moves of one seat in a batch of games. Every throw must fit a lane, with a bit to
/// spare in 32-bit lanes. A distance sticks at that limit.
template <class Lane>
class MoveMaker {
 public:
  explicit MoveMaker(const ThrowRules& rules) : rules_(rules) {}

  void start(std::size_t games) {
    for_each_column([&](simd::Column<Lane>& column) { fill_column(column, games, Lane{0}); });
  }

  void keep(const Packer& games) {
    for_each_column([&](simd::Column<Lane>& column) { games.pack(column.data(), column.data()); });
  }

  /// For `games` games from index `at` of the batch, whose faces start at lane `lane` of the tile.
  HWY_NOINLINE void make(const FaceTile<Lane>& faces, std::size_t lane, std::size_t units,
                         std::size_t at, std::size_t games, MoveTile<Lane>& moves) {
    Throws throws{&faces.unit[0][lane], kTile, units, at, games};
    if (rules_.dice > 1) {
      add_up_dice(throws, moves);
      throws.first = moves.distance[0];
      throws.stride = MoveTile<Lane>::kGames;
    }
    const bool adds = rules_.add_throw_on != 0;
    if (!rules_.tells_turns && !adds && rules_.enter_on == 0) {
      mark_throws(throws, moves);
    } else if (rules_.is_family) {
      join_family_throws(throws, moves);
    } else if (rules_.extra_move_on != 0) {
      adds ? join_throws<true, true>(throws, moves) : join_throws<false, true>(throws, moves);
    } else {
      adds ? join_throws<true, false>(throws, moves) : join_throws<false, false>(throws, moves);
    }
  }

 private:
  using Lanes = Vector<Lane>;

  struct Throws {
    const Lane* first;
    std::size_t stride;  // from one unit to the next
    std::size_t units;
    std::size_t at;
    std::size_t games;
  };

  template <class Visit>
  void for_each_column(Visit visit) {
    if (rules_.dice > 1) {
      visit(part_throw_);
      visit(dice_thrown_);
    }
    if (rules_.add_throw_on != 0) visit(added_);
    if (rules_.extra_move_on != 0) visit(in_turn_);
    if (rules_.enter_on != 0) visit(entered_);
  }

  // Leaves in each distance the throw that the unit's face completes, or 0.
  HWY_INLINE void add_up_dice(Throws faces, MoveTile<Lane>& moves) {
    const Lanes dice = splat<Lane>(rules_.dice);
    for (std::size_t lane = 0; lane < faces.games; lane += kLanes<Lane>) {
      Lanes sum = load(&part_throw_[faces.at + lane]);
      Lanes thrown = load(&dice_thrown_[faces.at + lane]);
      for (std::size_t unit = 0; unit < faces.units; ++unit) {
        const Lanes face = load(faces.first + unit * faces.stride + lane);
        sum = hn::Add(sum, face);
        thrown = hn::Add(thrown, hn::Min(face, splat<Lane>(1)));
        const Mask<Lane> complete = hn::Eq(thrown, dice);
        store(hn::IfThenElseZero(complete, sum), &moves.distance[unit][lane]);
        sum = hn::IfThenZeroElse(complete, sum);
        thrown = hn::IfThenZeroElse(complete, thrown);
      }
      store(sum, &part_throw_[faces.at + lane]);
      store(thrown, &dice_thrown_[faces.at + lane]);
    }
  }

  template <bool kAdds, bool kExtraMoves>
  HWY_INLINE void join_throws(Throws throws, MoveTile<Lane>& moves) {
    const Lanes zero = splat<Lane>(0);
    const Lanes one = splat<Lane>(1);
    const Lanes add_on = splat<Lane>(rules_.add_throw_on);
    const Lanes extra_on = splat<Lane>(rules_.extra_move_on);
    for (std::size_t lane = 0; lane < throws.games; lane += kLanes<Lane>) {
      Lanes added = kAdds ? load(&added_[throws.at + lane]) : zero;
      Lanes in_turn = kExtraMoves ? load(&in_turn_[throws.at + lane]) : zero;
#pragma GCC unroll 4
      for (std::size_t unit = 0; unit < throws.units; ++unit) {
        const Lanes thrown = load(throws.first + unit * throws.stride + lane);
        Lanes distance = thrown;
        if constexpr (kAdds) {
          const Lanes sum = add_throw<Lane>(added, thrown);
          distance = zero_where_either<Lane>(thrown, zero, add_on, sum);
          added = hn::Xor(sum, distance);
        }
        Lanes starts_turn = hn::Min(distance, one);
        if constexpr (kExtraMoves) {
          const Lanes moved = starts_turn;
          starts_turn = hn::AndNot(in_turn, moved);
          in_turn =
              hn::Or(hn::AndNot(moved, in_turn), hn::IfThenElseZero(hn::Eq(thrown, extra_on), one));
        }
        store(distance, &moves.distance[unit][lane]);
        store(starts_turn, &moves.starts_turn[unit][lane]);
      }
      if constexpr (kAdds) store(added, &added_[throws.at + lane]);
      if constexpr (kExtraMoves) store(in_turn, &in_turn_[throws.at + lane]);
    }
  }

  // The same, with players who wait to enter, and a third throw in a row that ends the turn.
  HWY_INLINE void join_family_throws(Throws throws, MoveTile<Lane>& moves) {
    const Tag<Lane> tag;
    const Lanes zero = splat<Lane>(0);
    const Lanes one = splat<Lane>(1);
    const Lanes add_on = splat<Lane>(rules_.add_throw_on);
    const Lanes extra_on = splat<Lane>(rules_.extra_move_on);
    const Lanes enter_on = splat<Lane>(rules_.enter_on);
    const Lanes longest_run = splat<Lane>(rules_.stops_third ? 3 : 1);
    for (std::size_t lane = 0; lane < throws.games; lane += kLanes<Lane>) {
      const std::size_t at = throws.at + lane;
      Lanes added = rules_.add_throw_on != 0 ? load(&added_[at]) : zero;
      Lanes run = rules_.extra_move_on != 0 ? load(&in_turn_[at]) : zero;
      Mask<Lane> waits = hn::Eq(rules_.enter_on != 0 ? load(&entered_[at]) : one, zero);
      for (std::size_t unit = 0; unit < throws.units; ++unit) {
        const Lanes thrown = load(throws.first + unit * throws.stride + lane);
        const Lanes sum = add_throw<Lane>(added, thrown);
        const Mask<Lane> no_move =
            hn::Or(hn::Eq(thrown, zero), hn::AndNot(waits, hn::Eq(thrown, add_on)));
        const Mask<Lane> extra = hn::AndNot(no_move, hn::Eq(thrown, extra_on));
        const Mask<Lane> ordinary = hn::Not(hn::Or(no_move, extra));
        store(hn::IfThenZeroElse(no_move, hn::AndNot(hn::Min(run, one), one)),
              &moves.starts_turn[unit][lane]);
        run = hn::Min(count_where<Lane>(extra, run), longest_run);
        const Mask<Lane> third = hn::Eq(run, splat<Lane>(3));
        store(hn::IfThenZeroElse(hn::Or(hn::Or(no_move, waits), third), sum),
              &moves.distance[unit][lane]);
        store(hn::VecFromMask(tag, ordinary), &moves.is_ordinary[unit][lane]);
        store(hn::VecFromMask(tag, extra), &moves.earns_extra[unit][lane]);
        added = hn::IfThenElseZero(no_move, sum);
        run = hn::IfThenZeroElse(hn::Or(ordinary, third), run);
        waits = and_differs<Lane>(waits, thrown, enter_on);
      }
      if (rules_.add_throw_on != 0) store(added, &added_[at]);
      if (rules_.extra_move_on != 0) store(run, &in_turn_[at]);
      if (rules_.enter_on != 0) store(hn::IfThenZeroElse(waits, one), &entered_[at]);
    }
  }

  // For the family mover, when every throw is a move.
  HWY_INLINE void mark_throws(Throws throws, MoveTile<Lane>& moves) {
    const Tag<Lane> tag;
    const Lanes extra_on = splat<Lane>(rules_.extra_move_on);
    for (std::size_t unit = 0; unit < throws.units; ++unit) {
      for (std::size_t lane = 0; lane < throws.games; lane += kLanes<Lane>) {
        const Lanes thrown = load(throws.first + unit * throws.stride + lane);
        const Mask<Lane> none = hn::Eq(thrown, splat<Lane>(0));
        const Mask<Lane> extra = hn::AndNot(none, hn::Eq(thrown, extra_on));
        store(thrown, &moves.distance[unit][lane]);
        store(hn::VecFromMask(tag, hn::Not(hn::Or(none, extra))), &moves.is_ordinary[unit][lane]);
        store(hn::VecFromMask(tag, extra), &moves.earns_extra[unit][lane]);
      }
    }
  }

  ThrowRules rules_;
  simd::Column<Lane> part_throw_;   // the sum of the dice of an unfinished throw
  simd::Column<Lane> dice_thrown_;  // how many those are
  simd::Column<Lane> added_;        // the sum of the throws of an unfinished move
  simd::Column<Lane> in_turn_;      // 0 unless the next move is an extra one; it may count the run
  simd::Column<Lane> entered_;      // 1 once the player has entered
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
