// One seat's moves in a tile of games, and where those have led on a board without an end. The dice
// are made a game to a lane, as in vector/, and each game's moves are then queued apart, since
// games come to a given square at different times.

#if defined(DICESIM_SNAKE_OPENING_TRACK_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_OPENING_TRACK_INL_HPP
#undef DICESIM_SNAKE_OPENING_TRACK_INL_HPP
#else
#define DICESIM_SNAKE_OPENING_TRACK_INL_HPP
#endif

#include <numeric>

#include "games/snake/vector/moves-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

/// A queued move is a byte: its distance, and this bit unless it starts a turn.
inline constexpr std::uint8_t kExtraMove = 0x80;
inline constexpr std::uint8_t kLongestMove = kExtraMove - 1;

/// What all of a worker's tracks share.
struct TrackBed {
  /// The board is the largest.
  TrackBed(const Board& largest, std::uint64_t max_turns)
      : board(largest), decoder(largest.die()), destinations(largest.destinations()) {
    // A turn takes at least one unit, so within these no game passes a limit or overflows a count.
    safe_blocks = std::min<std::uint64_t>(max_turns, 0xFFFF'FFFF) / decoder.units();
    std::iota(offsets.begin(), offsets.end(), std::uint16_t{0});
  }

  BlockTile blocks{};
  FaceTile<std::uint8_t> faces{};
  MoveTile<std::uint8_t> moves{};
  std::array<std::uint16_t, kTile> offsets{};
  const Board& board;
  Decoder decoder;
  const std::vector<std::uint32_t>& destinations;
  std::uint64_t safe_blocks = 0;
};

/// A track is lost once it meets a move too long for a byte, a limit, or games that have drifted
/// too far apart. Its functions then return false, until the next start().
class Track {
 public:
  Track(TrackBed& bed, std::uint32_t seat)
      : bed_(bed), seat_(seat), maker_(ThrowRules(bed.board.rules())) {}

  void start(std::uint64_t seed, std::uint64_t first_game, std::size_t games) {
    philox_ = VectorPhilox(seed, seat_);
    first_game_ = first_game;
    games_ = games;
    blocks_ = ahead_ = 0;
    is_lost_ = false;
    maker_.start(games);
    queues_.resize(kTile * stride_);
    next_.fill(0);
    end_.fill(0);
    turns_.fill(0);
    squares_.fill(static_cast<std::uint32_t>(bed_.board.rules().start));
  }

  /// Plays each game up to the first move that would reach or pass this square.
  HWY_NOINLINE bool approach(std::uint32_t square) {
    constexpr std::uint32_t kMovesAtOnce = 32;
    do {
      if (!look_ahead(kMovesAtOnce)) return false;
      for (std::size_t game = 0; game < games_; ++game) walk(game, square);
      count_ahead();
    } while (ahead_ == 0);
    return true;
  }

  /// Sees that every game has this many moves to come.
  bool look_ahead(std::uint32_t moves) {
    while (ahead_ < moves && !is_lost_) is_lost_ = !roll();
    return !is_lost_;
  }

  [[nodiscard]] bool is_lost() const { return is_lost_; }

  [[nodiscard]] const std::uint8_t* moves_to_come(std::size_t game) const {
    return &queues_[game * stride_ + next_[game]];
  }
  [[nodiscard]] const std::uint32_t* squares() const { return squares_.data(); }
  /// Those begun so far.
  [[nodiscard]] const std::uint32_t* turns() const { return turns_.data(); }

 private:
  using Byte = std::uint8_t;
  using Column = std::array<std::uint32_t, kTile>;

  // A queue is an odd number of cache lines, so that the queues don't compete for a few sets.
  static constexpr std::size_t kLine = 64;
  static constexpr std::size_t kLongestQueue = 16'384;

  HWY_INLINE void walk(std::size_t game, std::uint32_t goal) {
    const Byte* const queue = &queues_[game * stride_];
    const std::uint32_t* const destinations = bed_.destinations.data();
    const std::size_t end = end_[game];
    std::size_t next = next_[game];
    std::size_t square = squares_[game];
    std::uint32_t extra_moves = 0;
    for (; next < end; ++next) {
      const std::size_t target = square + (queue[next] & kLongestMove);
      if (target >= goal) break;
      square = destinations[target];
      extra_moves += queue[next] / kExtraMove;
    }
    turns_[game] += static_cast<std::uint32_t>(next) - next_[game] - extra_moves;
    next_[game] = static_cast<std::uint32_t>(next);
    squares_[game] = static_cast<std::uint32_t>(square);
  }

  void count_ahead() {
    std::uint32_t fewest = kLongestQueue;
    for (std::size_t game = 0; game < games_; ++game) {
      fewest = std::min(fewest, end_[game] - next_[game]);
    }
    ahead_ = fewest;
  }

  [[nodiscard]] std::size_t longest_queue() const {
    std::uint32_t longest = 0;
    for (const std::uint32_t end : end_) longest = std::max(longest, end);
    return longest;
  }

  // Gives each game one more block.
  HWY_NOINLINE bool roll() {
    bed_.board.context().throw_if_stopped();
    if (blocks_ == bed_.safe_blocks) return false;
    if (longest_queue() + kMostUnits > stride_ && !make_room_in_queues()) return false;
    const std::size_t units = bed_.decoder.units();
    philox_.across_games(first_game_, bed_.offsets.data(), games_, blocks_++, bed_.blocks);
    bed_.decoder.decode(bed_.blocks, games_, bed_.faces);
    maker_.make(bed_.faces, 0, units, 0, games_, bed_.moves);
    if (bed_.board.rules().enter_on) count_turns_spent_waiting(units);
    if (!mark_extra_moves(units)) return false;
    for (std::size_t game = 0; game < games_; ++game) {
      Byte* const queue = &queues_[game * stride_];
      std::size_t end = end_[game];
#pragma GCC unroll 4
      for (std::size_t unit = 0; unit < units; ++unit) {
        const Byte move = bed_.moves.distance[unit][game];
        queue[end] = move;
        end += move != 0 ? 1 : 0;
      }
      end_[game] = static_cast<std::uint32_t>(end);
    }
    count_ahead();
    return true;
  }

  // They have no move to queue, but all come before the first that is made.
  HWY_INLINE void count_turns_spent_waiting(std::size_t units) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      for (std::size_t game = 0; game < games_; ++game) {
        turns_[game] +=
            bed_.moves.starts_turn[unit][game] > bed_.moves.distance[unit][game] ? 1U : 0U;
      }
    }
  }

  HWY_INLINE bool mark_extra_moves(std::size_t units) {
    Vector<Byte> longest = splat<Byte>(kLongestMove);
    for (std::size_t unit = 0; unit < units; ++unit) {
      for (std::size_t game = 0; game < games_; game += kLanes<Byte>) {
        Byte* const moves = &bed_.moves.distance[unit][game];
        const Vector<Byte> distance = load(moves);
        const Mask<Byte> is_first_or_none =
            hn::Eq(hn::SaturatedSub(hn::Min(distance, splat<Byte>(1)),
                                    load(&bed_.moves.starts_turn[unit][game])),
                   splat<Byte>(0));
        longest = hn::Max(longest, distance);
        store(hn::Or(distance, hn::IfThenZeroElse(is_first_or_none, splat<Byte>(kExtraMove))),
              moves);
      }
    }
    return hn::AllTrue(Tag<Byte>(), hn::Eq(longest, splat<Byte>(kLongestMove)));
  }

  // Drops the moves that have been played, and lengthens the queues if they stay nearly full.
  bool make_room_in_queues() {
    for (std::size_t game = 0; game < games_; ++game) {
      end_[game] -= next_[game];
      std::memmove(&queues_[game * stride_], queues_.data() + game * stride_ + next_[game],
                   end_[game]);
      next_[game] = 0;
    }
    if (longest_queue() < stride_ / 4 * 3) return true;
    const std::size_t longer = 2 * stride_ - kLine;
    if (longer > kLongestQueue) return false;
    simd::Column<Byte> queues(kTile * longer);
    for (std::size_t game = 0; game < games_; ++game) {
      std::copy_n(&queues_[game * stride_], end_[game], &queues[game * longer]);
    }
    queues_ = std::move(queues);
    stride_ = longer;
    return true;
  }

  TrackBed& bed_;
  std::uint32_t seat_;
  VectorPhilox philox_{0, 0};
  MoveMaker<Byte> maker_;
  std::uint64_t first_game_ = 0;
  std::size_t games_ = 0;
  std::uint32_t blocks_ = 0;
  std::uint32_t ahead_ = 0;  // the fewest moves that any game has to come
  bool is_lost_ = false;
  std::size_t stride_ = 3 * kLine;
  simd::Column<Byte> queues_;
  Column next_{};  // where each game's moves to come begin in its queue
  Column end_{};
  Column squares_{};
  Column turns_{};
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
