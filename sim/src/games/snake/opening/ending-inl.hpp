// Plays the endings of a strip of games, a game to a lane. The games' moves are lined up, so that
// each starts with the one that first brings the end within reach, however long its opening was.
// A lane holds the squares that are left to go, as in vector/mover-inl.hpp. Those are nearly always
// below 16, and then one shuffle finds where a square leads.

#if defined(DICESIM_SNAKE_OPENING_ENDING_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_OPENING_ENDING_INL_HPP
#undef DICESIM_SNAKE_OPENING_ENDING_INL_HPP
#else
#define DICESIM_SNAKE_OPENING_ENDING_INL_HPP
#endif

#include "games/snake/opening/track-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

inline constexpr std::size_t kEndingGames = kInFlight * kLanes<std::uint8_t>;
static_assert(kTile % kEndingGames == 0);

/// A shuffle works within blocks of this many bytes.
inline constexpr std::size_t kShuffleBytes = 16;

/// Where each of a board's last squares leads, as squares to go; 255 if that is further still.
struct alignas(kShuffleBytes) LastSquares {
  LastSquares(const TrackBed& bed, std::size_t size) {
    for (std::size_t left = 1; left < leads_to.size() && left <= size; ++left) {
      leads_to[left] = static_cast<std::uint8_t>(
          std::min<std::size_t>(size - bed.destinations[size - left], 0xFF));
    }
  }
  std::array<std::uint8_t, kLongestMove + 1> leads_to{};
};

/// `stay` also looks up the square of a player who didn't move, which is right only where no one
/// can stand on a jump or a trap.
enum class LastMove : std::uint8_t { stay, guarded_stay, bounce, win };

class Endings {
 public:
  using Byte = std::uint8_t;

  /// For the games from `first` on, of a track that has approached `square`.
  void line_up(Track& track, std::size_t first, std::uint32_t square) {
    track_ = &track;
    first_ = first;
    lined_up_ = 0;
    const std::uint32_t* const squares = track.squares() + first;
    for (std::size_t game = 0; game < kEndingGames; ++game) {
      short_by_[game] = static_cast<Byte>(square - squares[game]);  // by a move at most
    }
  }

  /// Gives each game's turns, on a board that ends `beyond` squares after the one approached. It
  /// returns false if a game leaves the last squares, or goes on for very long.
  template <LastMove kRule>
  HWY_NOINLINE bool play(const LastSquares& board, Byte beyond, Byte longest_bounce,
                         std::uint32_t* turns) {
    Strip left;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      left[i] = hn::Add(load(&short_by_[i * kLanes<Byte>]), splat<Byte>(beyond));
    }
    const std::uint32_t* earlier = track_->turns() + first_;
    for (std::size_t move = 0; move < kLongestEnding; earlier = turns) {
      Strip counts;
#pragma GCC unroll 8
      for (Bytes& count : counts) count = splat<Byte>(0);
      bool is_over = false;
      for (const std::size_t end = move + kMovesInAByte; move < end && !is_over;) {
        if (move == lined_up_ && !line_up_more()) return false;
        const Step* const steps = &steps_[move];
#pragma GCC unroll 4
        for (std::size_t i = 0; i < kMovesAtOnce; ++i) {
          if (!play_step<kRule>(steps[i], board, longest_bounce, left, counts)) return false;
        }
        move += kMovesAtOnce;
        is_over = none_above(farthest_of(left), 0);
      }
      add_counts(counts, earlier, turns);
      if (is_over) return true;
    }
    return false;
  }

 private:
  using Bytes = Vector<Byte>;
  using Strip = Bytes[kInFlight];

  static constexpr std::size_t kMovesAtOnce = 4;
  static constexpr std::size_t kMovesInAByte = 240;
  static constexpr std::size_t kLongestEnding = 8 * kMovesInAByte;

  // One move of each game.
  struct alignas(64) Step {
    Byte distance[kEndingGames];
    Byte starts_turn[kEndingGames];
  };

  static HWY_INLINE Bytes farthest_of(const Strip& places) {
    Bytes farthest = places[0];
#pragma GCC unroll 8
    for (std::size_t i = 1; i < kInFlight; ++i) farthest = hn::Max(farthest, places[i]);
    return farthest;
  }

  static HWY_INLINE bool none_above(Bytes places, std::size_t bound) {
    return hn::AllTrue(Tag<Byte>(), hn::Eq(hn::Min(places, splat<Byte>(bound)), places));
  }

  template <LastMove kRule>
  static HWY_INLINE Bytes landing(Bytes left, Bytes distance, Byte longest_bounce) {
    if constexpr (kRule == LastMove::win) return hn::SaturatedSub(left, distance);
    if constexpr (kRule == LastMove::bounce) {
      const Bytes back = hn::Min(hn::SaturatedSub(distance, left), splat<Byte>(longest_bounce));
      return hn::IfThenZeroElse(hn::Eq(left, splat<Byte>(0)),
                                hn::Or(hn::SaturatedSub(left, distance), back));
    }
    return hn::Min(left, hn::Sub(left, distance));
  }

  template <LastMove kRule>
  static HWY_INLINE bool play_step(const Step& step, const LastSquares& board, Byte longest_bounce,
                                   Strip& left, Strip& counts) {
    Strip landed;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      counts[i] = hn::Add(counts[i], hn::Min(left[i], load(&step.starts_turn[i * kLanes<Byte>])));
      landed[i] = landing<kRule>(left[i], load(&step.distance[i * kLanes<Byte>]), longest_bounce);
    }
    Strip found;
    if (!look_up(board, landed, found)) return false;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      left[i] = kRule == LastMove::guarded_stay
                    ? hn::IfThenElse(hn::Eq(landed[i], left[i]), left[i], found[i])
                    : found[i];
    }
    return true;
  }

  // It goes only as far into the table as some lane needs.
  static HWY_INLINE bool look_up(const LastSquares& board, const Strip& landed, Strip& found) {
    const Bytes farthest = farthest_of(landed);
    const Bytes nearest = hn::LoadDup128(Tag<Byte>(), board.leads_to.data());
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) found[i] = hn::TableLookupBytes(nearest, landed[i]);
    for (std::size_t from = kShuffleBytes; HWY_UNLIKELY(!none_above(farthest, from - 1));
         from += kShuffleBytes) {
      if (from == board.leads_to.size()) return false;
      const Bytes part = hn::LoadDup128(Tag<Byte>(), &board.leads_to[from]);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kInFlight; ++i) {
        const Bytes index = hn::Sub(landed[i], splat<Byte>(from));
        const auto is_nearer = hn::Lt(view_as<std::int8_t>(index), splat<std::int8_t>(0));
        found[i] = hn::IfThenElse(hn::RebindMask(Tag<Byte>(), is_nearer), found[i],
                                  hn::TableLookupBytes(part, index));
      }
    }
    return true;
  }

  static HWY_INLINE void add_counts(const Strip& counts, const std::uint32_t* earlier,
                                    std::uint32_t* turns) {
    alignas(64) Byte narrow[kEndingGames];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) store(counts[i], &narrow[i * kLanes<Byte>]);
    for (std::size_t game = 0; game < kEndingGames; game += kLanes<std::uint32_t>) {
      store(hn::Add(load(earlier + game), load_widened<std::uint32_t>(&narrow[game])),
            turns + game);
    }
  }

  // Takes 16 more moves from each game's queue. Four rounds of interleaving transpose 16 vectors.
  HWY_NOINLINE bool line_up_more() {
    constexpr std::size_t kMoves = kShuffleBytes;
    if (!track_->look_ahead(static_cast<std::uint32_t>(lined_up_ + kMoves))) return false;
    if (steps_.size() == lined_up_) steps_.resize(lined_up_ + kMoves);
    alignas(64) Byte by_game[kMoves][kEndingGames];
    for (std::size_t game = 0; game < kEndingGames; ++game) {
      std::memcpy(&by_game[game % kMoves][game / kMoves * kMoves],
                  track_->moves_to_come(first_ + game) + lined_up_, kMoves);
    }
    for (std::size_t game = 0; game < kEndingGames; game += kLanes<Byte>) {
      Bytes rows[5][kMoves];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kMoves; ++i) rows[0][i] = load(&by_game[i][game]);
#pragma GCC unroll 4
      for (std::size_t round = 0; round < 4; ++round) interleave(rows[round], rows[round + 1]);
      Step* const steps = &steps_[lined_up_];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kMoves; ++i) {
        store(hn::And(rows[4][i], splat<Byte>(kLongestMove)), &steps[i].distance[game]);
        store(hn::IfThenZeroElse(hn::TestBit(rows[4][i], splat<Byte>(kExtraMove)), splat<Byte>(1)),
              &steps[i].starts_turn[game]);
      }
    }
    lined_up_ += kMoves;
    return true;
  }

  static HWY_INLINE void interleave(const Bytes (&from)[kShuffleBytes],
                                    Bytes (&to)[kShuffleBytes]) {
    constexpr std::size_t kHalf = kShuffleBytes / 2;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kHalf; ++i) {
      to[2 * i] = hn::InterleaveLower(Tag<Byte>(), from[i], from[i + kHalf]);
      to[2 * i + 1] = hn::InterleaveUpper(Tag<Byte>(), from[i], from[i + kHalf]);
    }
  }

  Track* track_ = nullptr;
  std::size_t first_ = 0;
  std::size_t lined_up_ = 0;
  std::array<Byte, kEndingGames> short_by_{};  // of the square that was approached
  std::vector<Step> steps_;
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
