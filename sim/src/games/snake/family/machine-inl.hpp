// The wavefront machine for the family rules, and the one place besides match.cpp that knows them.
// A lane plays one game, a die at a step. The mover has a vector, and the other players queue in
// more. When a turn ends they all move up one place, in just those lanes, so no step has to look
// for its mover. A game's result is the number of turns that ended before the winning one.

#if defined(DICESIM_SNAKE_FAMILY_MACHINE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_FAMILY_MACHINE_INL_HPP
#undef DICESIM_SNAKE_FAMILY_MACHINE_INL_HPP
#else
#define DICESIM_SNAKE_FAMILY_MACHINE_INL_HPP
#endif

#include "games/snake/family/arrivals-inl.hpp"
#include "simd/wavefront-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

template <class LaneType>
class FamilyMachine {
 public:
  using Lane = LaneType;
  using Result = std::uint32_t;

  explicit FamilyMachine(const LaneRules& lanes)
      : lanes_(lanes),
        rules_(lanes.board.rules()),
        arrivals_(lanes),
        others_(lanes.board.seats_together() - 1) {}

  /// A game is given up once as many turns have ended as it has in `to_beat`, unless that is empty.
  void start(std::size_t games, std::span<const Result> to_beat) {
    const auto at_start = static_cast<Lane>(lanes_.sent_to_start);
    for (std::size_t column = 0; column < kFirstOther + others_; ++column) {
      const bool is_player = column == kMover || column == kBeforeTurn || column >= kFirstOther;
      fill_column(columns_[column], games, is_player ? at_start : Lane{0});
    }
    fill_column(turns_, games, Result{0});
    has_rival_ = !to_beat.empty();
    make_room(to_beat_, games);
    std::ranges::copy(to_beat, to_beat_.begin());
  }

  void advance(std::size_t at, std::size_t games, const FaceTile<Lane>& faces, std::size_t units) {
    for (std::size_t lane = 0; lane < games; lane += kLanes<Lane>) {
      others_ <= kOthersInRegisters ? play<kOthersInRegisters>(at, lane, faces, units)
                                    : play<kMaxPlayers - 1>(at, lane, faces, units);
    }
  }

  [[nodiscard]] std::uint64_t finished(std::size_t at) const {
    std::uint64_t bits = equal_bits(&columns_[kMover][at], static_cast<Lane>(rules_.size));
    for (std::size_t i = 0; has_rival_ && i < kGroup; i += kLanes<Result>) {
      const Vector<Result> turns = load(&turns_[at + i]);
      bits |= bits_of<Result>(hn::Eq(hn::Max(turns, load(&to_beat_[at + i])), turns)) << i;
    }
    return bits;
  }
  [[nodiscard]] const Result* results(std::size_t at) const { return &turns_[at]; }

  template <class Visit>
  HWY_INLINE void for_each_column(Visit visit) {
#pragma GCC unroll 1
    for (std::size_t column = 0; column < kFirstOther + others_; ++column) {
      if (is_used(column)) visit(columns_[column].data());
    }
    visit(turns_.data());
    if (has_rival_) visit(to_beat_.data());
  }

 private:
  using Lanes = Vector<Lane>;
  using Where = Mask<Lane>;
  enum ColumnName : std::uint8_t { kMover, kBeforeTurn, kRun, kAdded, kRolled, kSum, kFirstOther };
  static constexpr std::size_t kOthersInRegisters = 3;

  // As a Position, for each lane. The last of `others` is the next to play.
  template <std::size_t kMostOthers>
  struct Games {
    Lanes mover, before_turn, run, added;
    Lanes dice_rolled, dice_sum;  // of the throw being made
    Lanes turns;                  // those that have ended in this block
    Lanes others[kMostOthers];
  };

  [[nodiscard]] bool is_used(std::size_t column) const {
    if (column == kBeforeTurn) return rules_.three_in_a_row == ThreeInARow::undo;
    if (column == kRun) return rules_.three_in_a_row != ThreeInARow::none;
    if (column == kAdded) return lanes_.add_throw_on != 0;
    return (column != kRolled && column != kSum) || rules_.dice > 1;
  }

  template <class Number>
  static HWY_INLINE Where equals(Lanes values, Number number) {
    return hn::Eq(values, splat<Lane>(number));
  }

  // The sum sticks at a value that is beyond any board.
  static HWY_INLINE Lanes add_capped(Lanes a, Lanes b) {
    if constexpr (sizeof(Lane) == 1) {
      return hn::SaturatedAdd(a, b);
    } else {
      return hn::Min(hn::Add(a, b), splat<Lane>(0x7FFFFFFF));
    }
  }

  // A loop of fixed length lets the compiler keep the queue in registers.
  template <std::size_t kMostOthers, class Visit>
  HWY_INLINE void for_each_other(Games<kMostOthers>& games, Visit visit) const {
    if constexpr (kMostOthers == kOthersInRegisters) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kMostOthers; ++i) {
        if (i < others_) visit(games.others[i], i);
      }
    } else {
      for (std::size_t i = 0; i < others_; ++i) visit(games.others[i], i);
    }
  }

  template <std::size_t kMostOthers, class Visit>
  HWY_INLINE void for_each_vector(Games<kMostOthers>& games, Visit visit) const {
    visit(games.mover, kMover);
    visit(games.before_turn, kBeforeTurn);
    visit(games.run, kRun);
    visit(games.added, kAdded);
    visit(games.dice_rolled, kRolled);
    visit(games.dice_sum, kSum);
    for_each_other(games,
                   [&](Lanes& other, std::size_t i) HWY_ATTR { visit(other, kFirstOther + i); });
  }

  template <std::size_t kMostOthers>
  HWY_NOINLINE void play(std::size_t tile, std::size_t lane, const FaceTile<Lane>& faces,
                         std::size_t units) {
    const std::size_t at = tile + lane;
    Games<kMostOthers> games{};
    // On Arm, {} leaves a vector unset.
    games.turns = splat<Lane>(0);
    for (Lanes& other : games.others) other = splat<Lane>(0);
    for_each_vector(games, [&](Lanes& values, std::size_t column)
                               HWY_ATTR { values = load(&columns_[column][at]); });
    for (std::size_t unit = 0; unit < units; ++unit) take_die(games, load(&faces.unit[unit][lane]));
    for_each_vector(games, [&](Lanes& values, std::size_t column)
                               HWY_ATTR { store(values, &columns_[column][at]); });

    alignas(64) Lane ended[kLanes<Lane>];
    store(games.turns, ended);
    for (std::size_t i = 0; i < kLanes<Lane>; i += kLanes<Result>) {
      store(hn::Add(load(&turns_[at + i]), load_widened<Result>(ended + i)), &turns_[at + i]);
    }
  }

  template <class Games>
  HWY_INLINE void take_die(Games& games, Lanes face) const {
    Where throws = hn::Not(hn::Or(equals(face, 0), equals(games.mover, rules_.size)));
    Lanes thrown = face;
    if (rules_.dice > 1) {
      thrown = hn::Add(games.dice_sum, face);
      const Lanes rolled = count_where<Lane>(throws, games.dice_rolled);
      throws = equals(rolled, rules_.dice);
      games.dice_rolled = hn::IfThenZeroElse(throws, rolled);
      games.dice_sum = hn::IfThenZeroElse(throws, thrown);
    }
    const Where waits = equals(games.mover, lanes_.waiting);
    Lanes distance = thrown;
    if (lanes_.add_throw_on != 0) {
      distance = add_capped(games.added, hn::IfThenElseZero(throws, thrown));
      throws = hn::AndNot(hn::AndNot(waits, equals(thrown, lanes_.add_throw_on)), throws);
      games.added = hn::IfThenZeroElse(throws, distance);
    }

    Where moves_again = equals(thrown, lanes_.extra_move_on);
    Where may_move = throws;
    if (rules_.three_in_a_row != ThreeInARow::none) {
      const Where third = count_run(games, throws, moves_again);
      moves_again = hn::AndNot(third, moves_again);
      may_move = hn::AndNot(third, may_move);
    }
    moves_again = hn::Or(moves_again, make_move(games, hn::AndNot(waits, may_move), distance));
    if (lanes_.enter_on != 0) {
      const Where enters = hn::And(hn::And(may_move, waits), equals(thrown, lanes_.enter_on));
      games.mover = hn::IfThenElse(enters, splat<Lane>(rules_.start), games.mover);
    }

    const Where goes_on =
        hn::Or(hn::AndNot(owes_turn(games.mover), moves_again), equals(games.mover, rules_.size));
    end_turn(games, hn::AndNot(goes_on, throws));
    if (!rules_.miss_turn.empty()) miss_turns(games);
  }

  [[nodiscard]] HWY_INLINE Where owes_turn(Lanes players) const {
    return hn::TestBit(players, splat<Lane>(lanes_.owes_turn));
  }

  // Gives the lanes whose throw is the third in a row, and punishes those.
  template <class Games>
  HWY_INLINE Where count_run(Games& games, Where throws, Where is_extra) const {
    const Lanes longer = hn::IfThenElseZero(is_extra, hn::Add(games.run, splat<Lane>(1)));
    games.run = hn::IfThenElse(throws, longer, games.run);
    const Where third = equals(games.run, 3);
    if (rules_.three_in_a_row == ThreeInARow::undo) {
      games.mover = hn::IfThenElse(third, games.before_turn, games.mover);
    } else if (rules_.three_in_a_row == ThreeInARow::start) {
      games.mover = hn::IfThenElse(third, splat<Lane>(lanes_.sent_to_start), games.mover);
    }
    return third;
  }

  // Gives the lanes whose move ended on a roll-again square.
  template <class Games>
  HWY_INLINE Where make_move(Games& games, Where moves, Lanes distance) const {
    const Lanes target = add_capped(games.mover, distance);
    Lanes landing = hn::Min(target, splat<Lane>(rules_.size));
    if (rules_.overshoot == Overshoot::stay) {
      moves = hn::And(moves, hn::Eq(landing, target));
    } else if (rules_.overshoot == Overshoot::bounce) {
      const Lanes excess =
          hn::Min(hn::Sub(target, landing), splat<Lane>(rules_.size - rules_.start));
      landing = hn::Sub(landing, excess);
    }
    const Arrival<Lane> arrival = arrivals_(landing);
    if (others_ > 0) capture(games, moves, arrival.player);
    games.mover = hn::IfThenElse(moves, arrival.player, games.mover);
    return hn::And(moves, arrival.rolls_again);
  }

  template <class Games>
  HWY_INLINE void capture(Games& games, Where moves, Lanes arriving) const {
    const Lanes debt = splat<Lane>(lanes_.owes_turn);
    const Lanes square = hn::AndNot(debt, arriving);
    const Where captures = hn::AndNot(equals(square, rules_.start), moves);
    const Lanes sent_to =
        rules_.capture == Capture::swap ? games.mover : splat<Lane>(lanes_.sent_to_start);
    // This changes a victim's square, and keeps any turn that they owe.
    const Lanes change = hn::IfThenElseZero(captures, hn::Xor(square, sent_to));
    for_each_other(games, [&](Lanes& other, std::size_t /*place*/) HWY_ATTR {
      other = hn::Xor(other, hn::IfThenElseZero(hn::Eq(hn::AndNot(debt, other), square), change));
    });
  }

  template <class Games>
  HWY_INLINE void end_turn(Games& games, Where ends) const {
    Lanes next = games.mover;
    for_each_other(games, [&](Lanes& other, std::size_t /*place*/) HWY_ATTR {
      const Lanes ahead = other;
      other = hn::IfThenElse(ends, next, other);
      next = ahead;
    });
    games.mover = hn::IfThenElse(ends, next, games.mover);
    games.before_turn = hn::IfThenElse(ends, next, games.before_turn);
    games.run = hn::IfThenZeroElse(ends, games.run);
    games.turns = count_where<Lane>(ends, games.turns);
  }

  // Some lane of a vector usually owes a turn, so only a second round is worth a branch.
  template <class Games>
  HWY_INLINE void miss_turns(Games& games) const {
    Where misses = owes_turn(games.mover);
    do {
      games.mover = hn::AndNot(splat<Lane>(lanes_.owes_turn), games.mover);
      end_turn(games, misses);
      misses = owes_turn(games.mover);
    } while (!hn::AllFalse(Tag<Lane>(), misses));
  }

  const LaneRules& lanes_;
  const Rules& rules_;
  Arrivals<Lane> arrivals_;
  std::size_t others_;
  std::array<simd::Column<Lane>, kFirstOther + kMaxPlayers - 1> columns_;
  simd::Column<Result> turns_;
  simd::Column<Result> to_beat_;
  bool has_rival_ = false;
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
