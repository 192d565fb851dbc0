// One set of rules in a batch of games: where each seat stands in each game, and who has won.
// In a race each seat plays its own dice, all at about the same pace. A game is over once one seat
// has finished, and no other could still finish before it. Players who capture share one seat's
// dice and columns.

#if defined(DICESIM_SNAKE_VECTOR_ROW_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_VECTOR_ROW_INL_HPP
#undef DICESIM_SNAKE_VECTOR_ROW_INL_HPP
#else
#define DICESIM_SNAKE_VECTOR_ROW_INL_HPP
#endif

#include "games/snake/vector/family_mover-inl.hpp"
#include "simd/count-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

/// The board must suit the lane: see lane_bytes() in kernel.cpp.
template <class Lane>
std::unique_ptr<Mover<Lane>> make_mover(const Board& board) {
  const Rules& rules = board.rules();
  if constexpr (sizeof(Lane) == 1) {
    if (needs_family_mover(rules))
      return make_family_mover_for_bytes(board, FamilyRules(board).stages);
    return board.size() < 128 ? make_board_mover<SmallBoardLookup>(board)
                              : make_board_mover<HashLookup<false>>(board);
  } else {
    if (needs_family_mover(rules)) {
      if (!rules.jumps.empty())
        return std::make_unique<FamilyMover<GatherLookup<Lane>, kAnyStages>>(board);
      return std::make_unique<FamilyMover<TrapLookup<Lane, false>, kAnyStages>>(board);
    }
    if (!rules.jumps.empty()) return make_board_mover<GatherLookup<Lane>>(board);
    return TrapPattern(rules).plain ? make_board_mover<TrapLookup<Lane, true>>(board)
                                    : make_board_mover<TrapLookup<Lane, false>>(board);
  }
}

/// The type that holds all of a game's turns.
template <class Lane>
using Turns = std::conditional_t<sizeof(Lane) == 4, std::uint32_t, std::uint16_t>;

/// The games that are being tallied, and room for their outcomes in one row.
template <class Lane>
struct GamesOver {
  Packer lanes;
  std::uint64_t first_game = 0;
  simd::Column<std::uint16_t> offsets;
  simd::Column<Turns<Lane>> outcomes;
  simd::Column<std::uint8_t> byte_outcomes;
};

/// Adds to a selection the games of a tile that aren't over in some row. Turning lanes into bits is
/// slow, so the squares to go of many rows are merged first.
template <class Lane>
struct GoingGames {
  GoingGames(std::size_t tile, std::size_t count, std::size_t rows, simd::Selection& going)
      : first(tile), games(count), merges(rows > 2), lanes(going) {
    if (merges) std::ranges::fill(merged, Lane{0});
  }

  /// For a whole tile's squares to go. It returns whether any isn't 0.
  HWY_INLINE bool add(const Lane* left) {
    if (!merges) return select_where<false>(left, Lane{0}, first, games, lanes);
    Vector<Lane> any = splat<Lane>(0);
#pragma GCC unroll 12
    for (std::size_t at = 0; at < kTile; at += kLanes<Lane>) {
      const Vector<Lane> some = load(left + at);
      any = hn::Or(any, some);
      store(hn::Or(some, load(merged + at)), merged + at);
    }
    return !hn::AllTrue(Tag<Lane>(), hn::Eq(any, splat<Lane>(0)));
  }

  HWY_INLINE void finish() {
    if (merges) select_where<false>(merged, Lane{0}, first, games, lanes);
  }

  alignas(64) Lane merged[kTile];
  std::size_t first;
  std::size_t games;
  bool merges;
  simd::Selection& lanes;
};

/// Games are named by their index in the columns. Past the last, a tile's lanes count as finished.
template <class Lane>
class Row {
 public:
  explicit Row(const Board& board)
      : mover_(make_mover<Lane>(board)),
        seats_(board.racers()),
        players_(static_cast<std::size_t>(board.rules().players)),
        more_at_start_(mover_->more_at_start()),
        start_(static_cast<Lane>(board.size() - board.rules().start)),
        first_turn_(needs_family_mover(board.rules()) ? 1 : 0),
        turns_to_come_(board.rules().extra_move_on || first_turn_ == 1 ? 0 : 1) {
    for (Seat& seat : seats_) seat.more.resize(more_at_start_.size());
  }

  [[nodiscard]] bool is_last_seat(std::size_t seat) const { return seat + 1 == seats_.size(); }

  void start(std::size_t games) {
    carried_ = false;
    for (Seat& seat : seats_) {
      fill_column(seat.left, games, start_);
      fill_column(seat.turns, games, first_turn_);
      for (std::size_t i = 0; i < seat.more.size(); ++i)
        fill_column(seat.more[i], games, more_at_start_[i]);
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
    mover_->play(moves, units, at, games, seats_[seat]);
  }

  /// Adds the games that aren't over, and returns whether there are any.
  HWY_INLINE bool find_going(GoingGames<Lane>& going) {
    if (!is_judged()) return going.add(&seats_[0].left[going.first]);
    judge(going.first, going.games);
    return select_where<true>(&winners_[going.first], kNoWinner, going.first, going.games,
                              going.lanes);
  }

  /// Counts games that find_going() has found to be over. Some reach the tally only at flush().
  void count(GamesOver<Lane>& over, Tally& tally) {
    const Count* outcomes = rounds_.data();
    if (!is_judged()) {
      if constexpr (sizeof(Lane) == 1) {
        const std::size_t games =
            over.lanes.pack(seats_[0].turns.data(), over.byte_outcomes.data());
        return bytes_.add({over.byte_outcomes.data(), games}, over.offsets.data(), over.first_game,
                          tally);
      } else {
        outcomes = seats_[0].turns.data();
      }
    }
    const std::size_t games = over.lanes.pack(outcomes, over.outcomes.data());
    tally_batch<Count>({over.outcomes.data(), games}, over.offsets.data(), over.first_game, tally);
    for (std::size_t seat = 0; players_ > 1 && seat < players_; ++seat) {
      const std::size_t wins =
          count_selected(over.lanes.lanes(), winners_.data(), static_cast<Count>(seat));
      if (wins > 0) tally.count(seat, static_cast<std::int64_t>(wins));
    }
  }

  void flush(Tally& tally) { bytes_.flush(tally); }

  void keep(const Packer& games) {
    for (Seat& seat : seats_) {
      if (carried_) games.pack(seat.carried_turns.data(), seat.carried_turns.data());
      for (simd::Column<Lane>& column : seat.more) games.pack(column.data(), column.data());
      games.pack(seat.turns.data(), seat.turns.data());
      finish_padding(seat, games.pack(seat.left.data(), seat.left.data()));
    }
  }

 private:
  using Count = Turns<Lane>;
  static constexpr Count kNoWinner = std::numeric_limits<Count>::max();

  struct Seat : PlayColumns<Lane> {
    simd::Column<Count> carried_turns;  // if carried_; `turns` has the rest
  };

  // Otherwise the only seat's columns tell whether a game is over, and its outcome.
  [[nodiscard]] bool is_judged() const { return players_ > 1 || carried_; }

  void make_room_to_judge(std::size_t games) {
    make_room(winners_, games);
    make_room(rounds_, games);
  }

  static void finish_padding(Seat& seat, std::size_t games) {
    const std::size_t padding = (kTile - games % kTile) % kTile;
    std::fill_n(&seat.left[games], padding, Lane{0});
    for (simd::Column<Lane>& column : seat.more) std::fill_n(&column[games], padding, Lane{0});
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
      const Lane* const movers =
          seats_.size() < players_ ? seats_[seat].more.front().data() : nullptr;
      for (std::size_t at = first; at < end; at += kLanes<Count>) {
        const Mask<Count> finished = hn::Eq(load_widened<Count>(left + at), splat<Count>(0));
        auto round =
            hn::Add(load_widened<Count>(turns + at), hn::IfThenZeroElse(finished, to_come));
        if (carried != nullptr) round = hn::Add(round, load(carried + at));
        auto winner = movers != nullptr ? load_widened<Count>(movers + at) : splat<Count>(seat);
        winner = hn::IfThenElse(finished, winner, splat<Count>(kNoWinner));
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
  std::size_t players_;
  std::vector<Lane> more_at_start_;
  bool carried_ = false;
  Lane start_;
  Lane
      first_turn_;  // the family mover begins a turn as the last ends, and others at its first move
  Count turns_to_come_;  // the fewest that a seat still needs: none, if it may be in mid-turn
  simd::Column<Count> winners_;  // if judged: a seat, or kNoWinner so far
  simd::Column<Count> rounds_;   // and the round in which it won
  ByteCounter bytes_;
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
