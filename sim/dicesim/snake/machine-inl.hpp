// The snake rules on vectors, a game to a lane, for one seat. Rules are constants, not branches.

#if defined(DICESIM_SNAKE_MACHINE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_MACHINE_INL_HPP
#undef DICESIM_SNAKE_MACHINE_INL_HPP
#else
#define DICESIM_SNAKE_MACHINE_INL_HPP
#endif

#include <limits>
#include <type_traits>

#include "dicesim/simd/wavefront-inl.hpp"
#include "dicesim/snake/board.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// Finds destinations in registers, on boards of up to 127 squares.
class TableLookup {
 public:
  using Lane = std::uint8_t;

  explicit TableLookup(const Board& board)
      : table_(destinations(board).data(), static_cast<std::size_t>(board.size()) + 1) {}
  HWY_INLINE Vector<Lane> operator()(Vector<Lane> squares) const { return table_(squares); }

 private:
  static std::array<Lane, ByteTable::kSize> destinations(const Board& board) {
    std::array<Lane, ByteTable::kSize> table{};
    for (std::int64_t square = 0; square <= board.size(); ++square) {
      table[static_cast<std::size_t>(square)] = static_cast<Lane>(board.destination(square));
    }
    return table;
  }

  ByteTable table_;
};

/// Works destinations out, on boards without jumps, where no one is ever below the start.
template <class LaneType>
class TrapLookup {
 public:
  using Lane = LaneType;

  explicit TrapLookup(const Board& board) {
    const Rules& rules = board.rules();
    const auto every =
        static_cast<std::uint32_t>(std::min(rules.trap_every.value_or(rules.size), rules.size));
    const int twos = std::countr_zero(every);
    const std::uint32_t odd = every >> twos;
    // Newton's iteration for the inverse modulo 2^32. Multiplying by it maps the multiples of an
    // odd number, and nothing else, to the quotients (Granlund and Montgomery, 1994).
    std::uint32_t inverse = odd;
    for (int step = 0; step < 4; ++step) inverse *= 2 - odd * inverse;
    inverse_ = static_cast<Lane>(inverse);
    past_quotients_ = static_cast<Lane>((static_cast<std::uint32_t>(rules.size) - 1) / odd + 1);
    low_bits_ = static_cast<Lane>((1U << twos) - 1);
    setback_ = static_cast<Lane>(std::min(rules.setback, rules.size - rules.start));
    lowest_full_setback_ = static_cast<Lane>(rules.start + setback_);
  }

  HWY_INLINE Vector<Lane> operator()(Vector<Lane> squares) const {
    // The last square's quotient is too large, so it is never a trap.
    const auto trapped =
        hn::And(hn::Lt(hn::Mul(squares, splat<Lane>(inverse_)), splat<Lane>(past_quotients_)),
                hn::Eq(hn::And(squares, splat<Lane>(low_bits_)), splat<Lane>(0)));
    const auto back =
        hn::Sub(hn::Max(squares, splat<Lane>(lowest_full_setback_)), splat<Lane>(setback_));
    return hn::IfThenElse(trapped, back, squares);
  }

 private:
  Lane inverse_ = 0;
  Lane past_quotients_ = 0;
  Lane low_bits_ = 0;
  Lane setback_ = 0;
  Lane lowest_full_setback_ = 0;
};

/// Fetches destinations from memory, on any board with jumps.
class GatherLookup {
 public:
  using Lane = std::uint32_t;

  explicit GatherLookup(const Board& board)
      : table_(board.destinations().data()), size_(static_cast<Lane>(board.size())) {}

  HWY_INLINE Vector<Lane> operator()(Vector<Lane> squares) const {
    return hn::GatherIndex(Tag<Lane>(), table_,
                           view_as<std::int32_t>(hn::Min(squares, splat<Lane>(size_))));
  }

 private:
  const Lane* table_;
  Lane size_;
};

/// A wavefront's machine. Every throw, and Board::farthest_target(), must fit a lane, with a bit to
/// spare in 32-bit lanes. Without kGeneral, a player who overshoots stays, and none moves twice.
template <class Lookup, bool kGeneral>
class Machine {
 public:
  using Lane = Lookup::Lane;
  using Result = std::conditional_t<sizeof(Lane) == 4, std::uint32_t, std::uint16_t>;

  explicit Machine(const Board& board) : lookup_(board) {
    const Rules& rules = board.rules();
    const auto lane = [](std::int64_t value) { return static_cast<Lane>(value); };
    const auto throw_or_never = [&](std::optional<std::int64_t> value) {
      return lane(value && *value <= highest_throw(rules) ? *value : 0);
    };
    start_ = lane(rules.start);
    size_ = lane(rules.size);
    dice_ = lane(rules.dice);
    add_throw_on_ = throw_or_never(rules.add_throw_on);
    extra_move_on_ = throw_or_never(rules.extra_move_on);
    farthest_ = lane(board.farthest_target());
    mirror_ = lane(rules.overshoot == Overshoot::stay ? 2 * (rules.size + 1) : 2 * rules.size);
  }

  void start(std::size_t games) {
    const auto fill = [&](auto& column, auto value) {
      if (column.size() < padded(games)) column.resize(padded(games));
      std::fill_n(column.data(), games, value);
    };
    fill(squares_, start_);
    fill(targets_, start_);
    fill(turns_, Result{0});
    if (dice_ == 1) return;
    fill(part_throws_, Lane{0});
    fill(dice_thrown_, Lane{0});
  }

  HWY_INLINE void advance(std::size_t at, std::size_t games, FaceTile<Lane>& faces,
                          std::size_t units) {
    if (dice_ > 1) add_up_throws(at, games, faces, units);
    for (std::size_t lane = 0; lane < games; lane += kInFlight * kLanes<Lane>) {
      move(at + lane, &faces.unit[0][lane], units);
    }
  }

  [[nodiscard]] HWY_INLINE std::uint64_t finished(std::size_t at) const {
    return equal_bits(&squares_[at], size_);
  }
  [[nodiscard]] const Result* results(std::size_t at) const { return &turns_[at]; }

  template <class Visit>
  HWY_INLINE void for_each_column(Visit visit) {
    visit(squares_.data());
    visit(targets_.data());
    visit(turns_.data());
    if (dice_ == 1) return;
    visit(part_throws_.data());
    visit(dice_thrown_.data());
  }

 private:
  using Lanes = Vector<Lane>;

  // Replaces each face with the throw that it completes, or with 0.
  HWY_NOINLINE void add_up_throws(std::size_t at, std::size_t games, FaceTile<Lane>& faces,
                                  std::size_t units) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      for (std::size_t lane = 0; lane < games; lane += kLanes<Lane>) {
        const Lanes face = load(&faces.unit[unit][lane]);
        const Lanes sum = hn::Add(load(&part_throws_[at + lane]), face);
        const Lanes thrown =
            count_where<Lane>(hn::Ne(face, splat<Lane>(0)), load(&dice_thrown_[at + lane]));
        const auto complete = hn::Eq(thrown, splat<Lane>(dice_));
        store(hn::IfThenElseZero(complete, sum), &faces.unit[unit][lane]);
        store(hn::IfThenZeroElse(complete, sum), &part_throws_[at + lane]);
        store(hn::IfThenZeroElse(complete, thrown), &dice_thrown_[at + lane]);
      }
    }
  }

  HWY_NOINLINE void move(std::size_t at, const Lane* throws, std::size_t units) {
    Lanes squares[kInFlight];
    Lanes targets[kInFlight];
    Lanes turns[kInFlight];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      squares[i] = load(&squares_[at + i * kLanes<Lane>]);
      targets[i] = load(&targets_[at + i * kLanes<Lane>]);
      turns[i] = splat<Lane>(0);
    }
    for (std::size_t unit = 0; unit < units; ++unit, throws += kTile) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kInFlight; ++i) {
        step(load(throws + i * kLanes<Lane>), squares[i], targets[i], turns[i]);
      }
    }
    alignas(64) Lane new_turns[kInFlight * kLanes<Lane>];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      store(squares[i], &squares_[at + i * kLanes<Lane>]);
      store(targets[i], &targets_[at + i * kLanes<Lane>]);
      store(turns[i], new_turns + i * kLanes<Lane>);
    }
    for (std::size_t i = 0; i < kInFlight * kLanes<Lane>; i += kLanes<Result>) {
      store(hn::Add(load(&turns_[at + i]), load_widened<Result>(new_turns + i)), &turns_[at + i]);
    }
  }

  // One throw, or none if it is 0. `target` is the square plus the throws of the move so far.
  HWY_INLINE void step(Lanes thrown, Lanes& square, Lanes& target, Lanes& turns) const {
    const Lanes size = splat<Lane>(size_);
    const Mask<Lane> moves = and_differs<Lane>(
        and_differs<Lane>(hn::Ne(thrown, splat<Lane>(0)), thrown, splat<Lane>(add_throw_on_)),
        square, size);
    target = add_without_wrapping(target, thrown);
    Lanes landing = target;
    if constexpr (kGeneral) {
      // Reflects in the last square. For `stay` it reflects in the next, which is off the board.
      landing = hn::Min(landing, splat<Lane>(farthest_));
      landing = hn::Min(landing, hn::Sub(splat<Lane>(mirror_), landing));
    }
    const auto lands = and_at_most<Lane>(moves, landing, size);
    square = hn::IfThenElse(lands, lookup_(landing), square);
    target = hn::IfThenElse(moves, square, target);
    if constexpr (kGeneral) {
      const auto again =
          and_differs<Lane>(hn::Eq(thrown, splat<Lane>(extra_move_on_)), square, size);
      turns = count_where<Lane>(hn::AndNot(again, moves), turns);
    } else {
      turns = count_where<Lane>(moves, turns);
    }
  }

  // A sum that sticks at or past the farthest target is as good as the true one.
  [[nodiscard]] HWY_INLINE Lanes add_without_wrapping(Lanes target, Lanes thrown) const {
    if constexpr (sizeof(Lane) == 4) {
      return hn::Min(hn::Add(target, thrown), splat<Lane>(farthest_));
    } else {
      return hn::SaturatedAdd(target, thrown);
    }
  }

  Lookup lookup_;
  Lane start_ = 0;
  Lane size_ = 0;
  Lane dice_ = 0;
  Lane add_throw_on_ = 0;
  Lane extra_move_on_ = 0;
  Lane farthest_ = 0;
  Lane mirror_ = 0;
  simd::Column<Lane> squares_;
  simd::Column<Lane> targets_;
  simd::Column<Result> turns_;
  simd::Column<Lane> part_throws_;
  simd::Column<Lane> dice_thrown_;
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
