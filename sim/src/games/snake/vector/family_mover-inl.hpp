// Plays the family rules that depend on the board: special squares, captures, and a third throw in
// a row that sends a player back. Like mover-inl.hpp, it has a game to a lane, and reads moves that
// many rows share. Each rule is a stage of a few operations, and a row pays only for those it has.
//
// Players who capture share a lane. The others queue behind the mover, and when a turn ends they
// all move up one place, in just those lanes, so no step has to look for its mover.

#if defined(DICESIM_SNAKE_VECTOR_FAMILY_MOVER_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_VECTOR_FAMILY_MOVER_INL_HPP
#undef DICESIM_SNAKE_VECTOR_FAMILY_MOVER_INL_HPP
#else
#define DICESIM_SNAKE_VECTOR_FAMILY_MOVER_INL_HPP
#endif

#include "games/snake/vector/mover-inl.hpp"
#include "games/snake/vector/square_set-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

/// In place of a set of FamilyRules::Stage: a branch decides each. That takes twice as long.
inline constexpr unsigned kAnyStages = 0;

/// Its turns count the one being played, from 1. With captures they are rounds, and the first of
/// PlayColumns::more is the mover's seat. A lane past the last game must be 0 in every column.
template <class Lookup, unsigned kStages>
class FamilyMover final : public Mover<typename Lookup::Lane> {
 public:
  using Lane = Lookup::Lane;

  explicit FamilyMover(const Board& board)
      : start_(splat<Lane>(board.size() - board.rules().start)),
        longest_bounce_(splat<Lane>(longest_bounce<Lane>(board.rules()))),
        lookup_(board),
        miss_turn_(board, board.rules().miss_turn),
        roll_again_(board, board.rules().roll_again),
        rules_(board) {
    players_ = splat<Lane>(rules_.others + 1);
    add_on_ = splat<Lane>(rules_.add_throw_on);
    enter_on_ = splat<Lane>(rules_.enter_on);
  }

  [[nodiscard]] std::vector<Lane> more_at_start() const override {
    std::vector<Lane> values;
    Games games{};
    Queue queue;
    for_each_more(games, queue, [&](Vectors& /*part*/, std::int64_t at_start) {
      values.push_back(static_cast<Lane>(at_start));
    });
    return values;
  }

  void play(const MoveTile<Lane>& moves, std::size_t units, std::size_t first, std::size_t count,
            PlayColumns<Lane>& columns) const override {
    for (std::size_t at = 0; at < count; at += kCount * kLanes<Lane>) {
      Games games{};
      load_strip(&columns.left[first + at], games.left);
      if (!any_beyond<Lane>(games.left, 0)) continue;
      load_strip(&columns.turns[first + at], games.turns);
      Queue queue;
      simd::Column<Lane>* more = columns.more.data();
      for_each_more(games, queue, [&](Vectors& part, std::int64_t) HWY_ATTR {
        load_strip(&(*more++)[first + at], part);
      });
      for (std::size_t unit = 0; unit < units && any_beyond<Lane>(games.left, 0);
           unit += kUnitsAtOnce) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < kUnitsAtOnce; ++i) play_unit(moves, unit + i, at, games, queue);
      }
      store_strip(games.left, &columns.left[first + at]);
      store_strip(games.turns, &columns.turns[first + at]);
      more = columns.more.data();
      for_each_more(games, queue, [&](Vectors& part, std::int64_t) HWY_ATTR {
        store_strip(part, &(*more++)[first + at]);
      });
    }
  }

 private:
  using enum FamilyRules::Stage;
  /// With more vectors at once, their state wouldn't fit the registers.
  static constexpr std::size_t kCount = kInFlight / 2;
  using Lanes = Vector<Lane>;
  using Vectors = Strip<Lane, kCount>;
  using Where = Mask<Lane>[kCount];

  // A player's flags.
  static constexpr Lane kWaits = 1;
  static constexpr Lane kOwesTurn = 2;

  struct Games {
    Vectors left, turns, flags, seat, added, run;
    Vectors left_before, flags_before;  // where a third throw in a row sends the mover
  };
  // The players behind the mover, of whom the last is the next to play. A struct would have to be
  // cleared: on Arm, its implicit constructor can't make vectors.
  using Queue = Vectors[2][kMaxPlayers - 1];
  static constexpr std::size_t kLeft = 0;
  static constexpr std::size_t kFlags = 1;

  [[nodiscard]] HWY_INLINE bool has(FamilyRules::Stage stage) const {
    return ((kStages == kAnyStages ? rules_.stages : kStages) & stage) != 0;
  }
  [[nodiscard]] HWY_INLINE bool has_flags() const {
    return has(kEntry) || (has(kCaptures) && has(kSquares));
  }

  // Shows each part that these rules use, with its value as a game begins, and clears the rest.
  template <class Visit>
  HWY_INLINE void for_each_more(Games& games, Queue& queue, Visit visit) const {
    const Lane flags = has(kEntry) ? kWaits : 0;
    const auto visit_if = [&](bool is_used, Vectors& part, std::int64_t at_start) HWY_ATTR {
      if (is_used) return visit(part, at_start);
      for (Lanes& lanes : part) lanes = splat<Lane>(0);
    };
    visit_if(has(kCaptures), games.seat, 0);
    visit_if(has_flags(), games.flags, flags);
    visit_if(has(kEntry), games.added, 0);
    visit_if(has(kRuns), games.run, 0);
    visit_if(has(kRuns), games.left_before, rules_.start);
    visit_if(has(kRuns) && has(kEntry), games.flags_before, flags);
    for (std::size_t other = 0; has(kCaptures) && other < rules_.others; ++other) {
      visit(queue[kLeft][other], rules_.start);
      if (has_flags()) visit(queue[kFlags][other], flags);
    }
  }

  static HWY_INLINE Mask<Lane> is_zero(Lanes values) { return hn::Eq(values, splat<Lane>(0)); }

  HWY_INLINE void play_unit(const MoveTile<Lane>& moves, std::size_t unit, std::size_t at,
                            Games& games, Queue& queue) const {
    Vectors distance;
    load_strip(&moves.distance[unit][at], distance);
    Where ends;  // the turn
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      ends[i] = hn::MaskFromVec(load(&moves.is_ordinary[unit][at + i * kLanes<Lane>]));
    }
    if (has(kEntry)) add_or_enter(distance, ends, games);
    Vectors from;  // a move need not wait to learn who is sent back, since those make none
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) from[i] = games.left[i];
    if (has(kRuns)) count_run(&moves.earns_extra[unit][at], distance, ends, games);
    Vectors arrived;
    make_move(from, distance, arrived, games);
    if (has(kCaptures)) capture(from, arrived, queue);
    if (has(kSquares)) obey_squares(arrived, ends, games);
    end_turn(ends, games, queue);
  }

  // Each distance comes as a single throw.
  HWY_INLINE void add_or_enter(Vectors& distance, Where& ends, Games& games) const {
    const Lanes waiting = splat<Lane>(kWaits);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      const Lanes thrown = distance[i];
      const Mask<Lane> waits = hn::TestBit(games.flags[i], waiting);
      const Lanes sum = add_throw<Lane>(games.added[i], thrown);
      const Mask<Lane> no_move =
          hn::Or(is_zero(thrown), hn::AndNot(waits, hn::Eq(thrown, add_on_)));
      games.added[i] = hn::IfThenElseZero(no_move, sum);
      ends[i] = hn::AndNot(no_move, ends[i]);
      distance[i] = hn::IfThenZeroElse(hn::Or(no_move, waits), sum);
      games.flags[i] =
          hn::AndNot(hn::IfThenElseZero(hn::Eq(thrown, enter_on_), waiting), games.flags[i]);
    }
  }

  // The third throw in a row ends the turn without its move, and may send the player back.
  HWY_INLINE void count_run(const Lane* earns_extra, Vectors& distance, Where& ends,
                            Games& games) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      const Lanes run =
          count_where<Lane>(hn::MaskFromVec(load(earns_extra + i * kLanes<Lane>)), games.run[i]);
      const Mask<Lane> third = hn::Eq(run, splat<Lane>(3));
      ends[i] = hn::Or(ends[i], third);
      games.run[i] = hn::IfThenZeroElse(ends[i], run);
      distance[i] = hn::IfThenZeroElse(third, distance[i]);
      if (!rules_.third_sends_back) continue;
      const Mask<Lane> goes_back = hn::AndNot(is_zero(games.left[i]), third);
      games.left[i] = hn::IfThenElse(goes_back, games.left_before[i], games.left[i]);
      if (has(kEntry))
        games.flags[i] = hn::IfThenElse(third, games.flags_before[i], games.flags[i]);
    }
  }

  // `arrived` becomes the place where a move ended, or 0 if none was made.
  HWY_INLINE void make_move(const Vectors& from, const Vectors& distance, Vectors& arrived,
                            Games& games) const {
    Where still;
    if (rules_.stays) {
      land<Step::guarded_stay>(from, distance, arrived, still);
    } else {
      land<Step::guarded_bounce>(from, distance, arrived, still);
    }
    lookup_(arrived);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      games.left[i] = hn::IfThenElse(still[i], games.left[i], arrived[i]);
      arrived[i] = hn::IfThenZeroElse(still[i], arrived[i]);
    }
  }

  template <Step kStep>
  HWY_INLINE void land(const Vectors& left, const Vectors& distance, Vectors& landed,
                       Where& still) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      landed[i] = landing<Lane, kStep>(left[i], distance[i], longest_bounce_);
      still[i] = stands_still<Lane, kStep>(left[i], distance[i], landed[i]);
    }
  }

  HWY_INLINE void capture(const Vectors& from, const Vectors& arrived, Queue& queue) const {
    Vectors taken;
    Vectors sent_to;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      taken[i] = hn::IfThenZeroElse(hn::Eq(arrived[i], start_), arrived[i]);
      sent_to[i] = rules_.swaps ? from[i] : start_;
    }
    for (std::size_t other = 0; other < rules_.others; ++other) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kCount; ++i) {
        const Mask<Lane> is_taken = hn::Eq(queue[kLeft][other][i], taken[i]);
        queue[kLeft][other][i] = hn::IfThenElse(is_taken, sent_to[i], queue[kLeft][other][i]);
        if (!has(kEntry) || rules_.swaps) continue;
        // No one is captured on the start, so the flag was clear.
        queue[kFlags][other][i] =
            add_where<Lane>(is_taken, queue[kFlags][other][i], splat<Lane>(kWaits));
      }
    }
  }

  // A player who is alone can miss a turn at once.
  HWY_INLINE void obey_squares(const Vectors& arrived, Where& ends, Games& games) const {
    Where again;
    Where owes;
    roll_again_.find(arrived, again);
    miss_turn_.find(arrived, owes);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      ends[i] = hn::Or(hn::AndNot(again[i], ends[i]), owes[i]);
      if (has(kRuns)) games.run[i] = hn::IfThenZeroElse(owes[i], games.run[i]);
      if (has(kCaptures)) {
        games.flags[i] = add_where<Lane>(owes[i], games.flags[i], splat<Lane>(kOwesTurn));
      } else {
        games.turns[i] = count_where<Lane>(owes[i], games.turns[i]);
      }
    }
  }

  HWY_INLINE void end_turn(Where& ends, Games& games, Queue& queue) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      ends[i] = hn::AndNot(is_zero(games.left[i]), ends[i]);
      if (!has(kCaptures)) games.turns[i] = count_where<Lane>(ends[i], games.turns[i]);
    }
    if (has(kCaptures)) pass_the_dice(ends, games, queue);
    if (!has(kRuns) || !rules_.third_undoes) return;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      games.left_before[i] = hn::IfThenElse(ends[i], games.left[i], games.left_before[i]);
      if (has(kEntry))
        games.flags_before[i] = hn::IfThenElse(ends[i], games.flags[i], games.flags_before[i]);
    }
  }

  // They go on past each player who owes a turn.
  HWY_INLINE void pass_the_dice(const Where& ends, Games& games, Queue& queue) const {
    Where passes;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) passes[i] = ends[i];
    // Some lane usually owes one, so only a later player is worth a branch.
    for (std::size_t passed = 1;; ++passed) {
      move_up(passes, games.left, queue[kLeft]);
      if (has_flags()) move_up(passes, games.flags, queue[kFlags]);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kCount; ++i) {
        const Lanes seat = count_where<Lane>(passes[i], games.seat[i]);
        const Mask<Lane> ends_round = hn::Eq(seat, players_);
        games.seat[i] = hn::IfThenZeroElse(ends_round, seat);
        games.turns[i] = count_where<Lane>(ends_round, games.turns[i]);
      }
      if (!has(kSquares) || !rules_.misses_turns) return;
      if (!pay_turns(passes, games.flags) && passed > 1) return;
    }
  }

  HWY_INLINE void move_up(const Where& passes, Vectors& mover, Vectors* others) const {
    Vectors behind;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) behind[i] = mover[i];
    for (std::size_t other = 0; other < rules_.others; ++other) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kCount; ++i) {
        const Lanes ahead = others[other][i];
        others[other][i] = hn::IfThenElse(passes[i], behind[i], ahead);
        behind[i] = ahead;
      }
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i)
      mover[i] = hn::IfThenElse(passes[i], behind[i], mover[i]);
  }

  // Finds the movers who owe a turn, clears their debts, and returns whether there are any.
  static HWY_INLINE bool pay_turns(Where& owes, Vectors& flags) {
    const Lanes debt = splat<Lane>(kOwesTurn);
    Lanes any = splat<Lane>(0);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      owes[i] = hn::TestBit(flags[i], debt);
      any = hn::Or(any, flags[i]);
      flags[i] = hn::AndNot(debt, flags[i]);
    }
    return !hn::AllFalse(Tag<Lane>(), hn::TestBit(any, debt));
  }

  Lanes start_, longest_bounce_, players_, add_on_, enter_on_;
  Lookup lookup_;
  SquareSet<Lane> miss_turn_;
  SquareSet<Lane> roll_again_;
  FamilyRules rules_;
};

/// Boards that fit a byte are played most, so for them each set of stages is compiled apart.
template <unsigned kStages = 1>
std::unique_ptr<Mover<std::uint8_t>> make_family_mover_for_bytes(const Board& board,
                                                                 unsigned stages) {
  constexpr unsigned kAllStages = 2 * FamilyRules::kEntry - 1;
  constexpr bool kSendsBack = (kStages & (FamilyRules::kRuns | FamilyRules::kCaptures)) != 0;
  if constexpr (kStages < kAllStages) {
    if (stages != kStages) return make_family_mover_for_bytes<kStages + 1>(board, stages);
  }
  if constexpr (kSendsBack || kStages == FamilyRules::kSquares) {
    return std::make_unique<FamilyMover<HashLookup<false>, kStages>>(board);
  }
  return nullptr;  // entry depends on the board only if players are sent back
}

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
