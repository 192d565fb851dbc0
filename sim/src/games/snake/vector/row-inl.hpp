// One set of rules in a batch of games: where each seat stands in each game, and who has won.
// Players don't affect each other, so each seat plays its own dice, all at about the same pace. A
// game is over once one seat has finished, and no other could still finish before it.

#if defined(DICESIM_SNAKE_VECTOR_ROW_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_VECTOR_ROW_INL_HPP
#undef DICESIM_SNAKE_VECTOR_ROW_INL_HPP
#else
#define DICESIM_SNAKE_VECTOR_ROW_INL_HPP
#endif

#include "games/snake/vector/mover-inl.hpp"
#include "simd/count-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

/// The type that holds all of a game's turns.
template <class Lane>
using Turns = std::conditional_t<sizeof(Lane) == 4, std::uint32_t, std::uint16_t>;

/// The games that are being tallied, and room for their outcomes in one row.
template <class Lane>
struct GamesOver {
  const simd::Selection* lanes = nullptr;
  std::uint64_t first_game = 0;
  simd::Column<std::uint16_t> offsets;
  simd::Column<Turns<Lane>> outcomes;
  simd::Column<std::uint8_t> byte_outcomes;
};

/// Games are named by their index in the columns. Past the last, a tile's lanes count as finished.
template <class Lane>
class Row {
 public:
  explicit Row(const Board& board)
      : mover_(make_mover<Lane>(board)),
        seats_(static_cast<std::size_t>(board.rules().players)),
        start_(static_cast<Lane>(board.size() - board.rules().start)),
        turns_to_come_(board.rules().extra_move_on ? 0 : 1) {}

  [[nodiscard]] bool is_last_seat(std::size_t seat) const { return seat + 1 == seats_.size(); }

  void start(std::size_t games) {
    carried_ = false;
    for (Seat& seat : seats_) {
      fill_column(seat.left, games, start_);
      fill_column(seat.turns, games, Lane{0});
      finish_padding(seat, games);
    }
    if (is_judged()) make_room_to_judge(games);
  }

  /// Moves the counts of turns out of byte lanes, into wider ones. It comes before a pass.
  void carry_turns(std::size_t games) {
    make_room_to_judge(games);
    for (Seat& seat : seats_) {
      if (!carried_) fill_column(seat.carried_turns, games, Count{0});
      for (std::size_t at = 0; at < games; at += kLanes<Count>) {
        store(hn::Add(load(&seat.carried_turns[at]), load_widened<Count>(&seat.turns[at])),
              &seat.carried_turns[at]);
      }
      fill_column(seat.turns, games, Lane{0});
    }
    carried_ = true;
  }

  /// A group has too many columns for the processor to guess which comes next.
  HWY_INLINE void prefetch(std::size_t seat, std::size_t at) const {
#pragma GCC unroll 6
    for (std::size_t lane = 0; lane < MoveTile<Lane>::kGames; lane += 64 / sizeof(Lane)) {
      __builtin_prefetch(&seats_[seat].left[at + lane]);
      __builtin_prefetch(&seats_[seat].turns[at + lane]);
    }
  }

  HWY_INLINE void play(std::size_t seat, const MoveTile<Lane>& moves, std::size_t units,
                       std::size_t at, std::size_t games) {
    mover_->play(moves, units, games, &seats_[seat].left[at], &seats_[seat].turns[at]);
  }

  /// Adds to `going` those of these games that aren't over, and returns whether there are any.
  HWY_INLINE bool find_going(std::size_t first, std::size_t games, simd::Selection& going) {
    if (!is_judged())
      return select_where<false>(seats_[0].left.data(), Lane{0}, first, games, going);
    judge(first, games);
    return select_where<true>(winners_.data(), kNoWinner, first, games, going);
  }

  /// Counts games that find_going() has found to be over. Some reach the tally only at flush().
  void count(GamesOver<Lane>& over, Tally& tally) {
    const Count* outcomes = rounds_.data();
    if (!is_judged()) {
      if constexpr (sizeof(Lane) == 1) {
        const std::size_t games =
            pack_selected(*over.lanes, seats_[0].turns.data(), over.byte_outcomes.data());
        return bytes_.add({over.byte_outcomes.data(), games}, over.offsets.data(), over.first_game,
                          tally);
      } else {
        outcomes = seats_[0].turns.data();
      }
    }
    const std::size_t games = pack_selected(*over.lanes, outcomes, over.outcomes.data());
    tally_batch<Count>({over.outcomes.data(), games}, over.offsets.data(), over.first_game, tally);
    for (std::size_t seat = 0; seats_.size() > 1 && seat < seats_.size(); ++seat) {
      const std::size_t wins =
          count_selected(*over.lanes, winners_.data(), static_cast<Count>(seat));
      if (wins > 0) tally.count(seat, static_cast<std::int64_t>(wins));
    }
  }

  void flush(Tally& tally) { bytes_.flush(tally); }

  void keep(const simd::Selection& games) {
    for (Seat& seat : seats_) {
      if (carried_) pack_selected(games, seat.carried_turns.data(), seat.carried_turns.data());
      pack_selected(games, seat.turns.data(), seat.turns.data());
      finish_padding(seat, pack_selected(games, seat.left.data(), seat.left.data()));
    }
  }

 private:
  using Count = Turns<Lane>;
  static constexpr Count kNoWinner = std::numeric_limits<Count>::max();

  struct Seat {
    simd::Column<Lane> left;            // squares to go
    simd::Column<Lane> turns;           // those begun, apart from any that were carried
    simd::Column<Count> carried_turns;  // if carried_
  };

  // Otherwise the only seat's columns tell whether a game is over, and its outcome.
  [[nodiscard]] bool is_judged() const { return seats_.size() > 1 || carried_; }

  void make_room_to_judge(std::size_t games) {
    make_room(winners_, games);
    make_room(rounds_, games);
  }

  static void finish_padding(Seat& seat, std::size_t games) {
    std::fill_n(&seat.left[games], (kTile - games % kTile) % kTile, Lane{0});
  }

  // Finds the first of the seats with the earliest round in which they finished, or yet might. If
  // that seat has finished, it has won.
  HWY_NOINLINE void judge(std::size_t first, std::size_t games) {
    const Vector<Count> to_come = splat<Count>(turns_to_come_);
    const std::size_t end = first + (games + kGroup - 1) / kGroup * kGroup;
    Count* const rounds = rounds_.data();
    Count* const winners = winners_.data();
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      const Lane* const left = seats_[seat].left.data();
      const Lane* const turns = seats_[seat].turns.data();
      const Count* const carried = carried_ ? seats_[seat].carried_turns.data() : nullptr;
      for (std::size_t at = first; at < end; at += kLanes<Count>) {
        const Mask<Count> finished = hn::Eq(load_widened<Count>(left + at), splat<Count>(0));
        auto round =
            hn::Add(load_widened<Count>(turns + at), hn::IfThenZeroElse(finished, to_come));
        if (carried != nullptr) round = hn::Add(round, load(carried + at));
        auto winner = hn::IfThenElse(finished, splat<Count>(seat), splat<Count>(kNoWinner));
        if (seat > 0) {
          const Vector<Count> earliest = load(rounds + at);
          round = hn::Min(round, earliest);
          winner = hn::IfThenElse(hn::Eq(round, earliest), load(winners + at), winner);
        }
        store(round, rounds + at);
        store(winner, winners + at);
      }
    }
  }

  std::unique_ptr<Mover<Lane>> mover_;
  std::vector<Seat> seats_;
  bool carried_ = false;
  Lane start_;
  Count turns_to_come_;  // the fewest that a seat still needs: none, if it may be in mid-turn
  simd::Column<Count> winners_;  // if judged: a seat, or kNoWinner so far
  simd::Column<Count> rounds_;   // and the round in which it won
  ByteCounter bytes_;
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
