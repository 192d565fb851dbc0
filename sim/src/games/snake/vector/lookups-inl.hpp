// Where a jump or a trap takes a player, in places as tables.hpp has them. Each look-up works on
// several vectors at once, and replaces the places where the players landed.

#if defined(DICESIM_SNAKE_VECTOR_LOOKUPS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_VECTOR_LOOKUPS_INL_HPP
#undef DICESIM_SNAKE_VECTOR_LOOKUPS_INL_HPP
#else
#define DICESIM_SNAKE_VECTOR_LOOKUPS_INL_HPP
#endif

#include <array>
#include <type_traits>
#include <vector>

#include "games/snake/vector/moves-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

/// The vectors of games that are played together.
template <class Lane, std::size_t kCount = kInFlight>
using Strip = Vector<Lane>[kCount];

template <class Lane, std::size_t kCount>
HWY_INLINE void load_strip(const Lane* from, Strip<Lane, kCount>& strip) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kCount; ++i) strip[i] = load(from + i * kLanes<Lane>);
}

template <class Lane, std::size_t kCount>
HWY_INLINE void store_strip(const Strip<Lane, kCount>& strip, Lane* to) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kCount; ++i) store(strip[i], to + i * kLanes<Lane>);
}

/// One shuffle, for the last few squares. Most of a game that must end exactly is spent there.
class EndLookup {
 public:
  static constexpr std::size_t kPlaces = DICESIM_VBMI ? 64 : 16;

  explicit EndLookup(const Board& board) {
    const PlaceTable table = place_table(board);
    std::copy_n(table.begin(), kPlaces, table_.begin());
    reach_ = closed_end(table, kPlaces);
  }

  /// It covers the places up to this one, and no jump or trap leads out of them.
  [[nodiscard]] std::uint8_t reach() const { return reach_; }

  HWY_INLINE void operator()(Strip<std::uint8_t>& places) const {
#pragma GCC unroll 8
    for (Vector<std::uint8_t>& place : places) {
#if DICESIM_VBMI
      place.raw = _mm512_permutexvar_epi8(place.raw, load(table_.data()).raw);
#else
      place = hn::TableLookupBytes(hn::LoadDup128(Tag<std::uint8_t>(), table_.data()), place);
#endif
    }
  }

 private:
  alignas(64) std::array<std::uint8_t, kPlaces> table_{};
  std::uint8_t reach_ = 0;
};

/// A hash table in registers. Few squares have a jump or a trap, so only those are stored, in the
/// slot given by the low four bits of their place. Collisions go to further layers of 16 slots.
/// Traps on every 13th square need one layer, and Chutes and Ladders three.
template <bool kBelow128>
class HashLookup {
 public:
  using Lane = std::uint8_t;

  explicit HashLookup(const Board& board) : more_layers_(jump_layers(board)) {
    layer_ = more_layers_.back();
    more_layers_.pop_back();
  }

  template <std::size_t kCount>
  HWY_INLINE void operator()(Strip<Lane, kCount>& places) const {
    Strip<Lane, kCount> landed;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i) landed[i] = places[i];
    look_in(layer_, landed, places);
    for (const JumpLayer& layer : more_layers_) look_in(layer, landed, places);
  }

 private:
  template <std::size_t kCount>
  static HWY_INLINE void look_in(const JumpLayer& layer, const Strip<Lane, kCount>& landed,
                                 Strip<Lane, kCount>& places) {
    const Vector<Lane> from = hn::LoadDup128(Tag<Lane>(), layer.from.data());
    const Vector<Lane> to = hn::LoadDup128(Tag<Lane>(), layer.to.data());
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i) {
      // x86's byte shuffle ignores bits 4 to 6 of an index.
      const Vector<Lane> slot = HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4 && kBelow128
                                    ? landed[i]
                                    : hn::And(landed[i], splat<Lane>(JumpLayer::kSlots - 1));
      places[i] = hn::IfThenElse(hn::Eq(hn::TableLookupBytes(from, slot), landed[i]),
                                 hn::TableLookupBytes(to, slot), places[i]);
    }
  }

  JumpLayer layer_;
  std::vector<JumpLayer> more_layers_;
};

#if DICESIM_VBMI
/// For boards of up to 127 squares. VBMI looks the whole table up in one instruction.
class SmallBoardLookup {
 public:
  using Lane = std::uint8_t;

  explicit SmallBoardLookup(const Board& board)
      : table_(place_table(board).data(), ByteTable::kSize) {}

  template <std::size_t kCount>
  HWY_INLINE void operator()(Strip<Lane, kCount>& places) const {
#pragma GCC unroll 8
    for (Vector<Lane>& place : places) place = table_(place);
  }

 private:
  ByteTable table_;
};
#else
using SmallBoardLookup = HashLookup<true>;
#endif

/// Finds traps by arithmetic. kPlain is the pattern's `plain`.
template <class LaneType, bool kPlain>
class TrapLookup {
 public:
  using Lane = LaneType;

  explicit TrapLookup(const Board& board) : traps_(board.rules()) {}

  template <std::size_t kCount>
  HWY_INLINE void operator()(Strip<Lane, kCount>& places) const {
    // Flipping the top bit lets a signed comparison, which is quicker, stand for an unsigned one.
    using Signed = std::make_signed_t<Lane>;
    constexpr std::uint32_t kTopBit = 1U << (8 * sizeof(Lane) - 1);
    const Vector<Lane> offset = splat<Lane>(traps_.offset ^ kTopBit);
    const Vector<Signed> quotients = splat<Signed>(traps_.quotients ^ kTopBit);
    const Vector<Lane> setback = splat<Lane>(traps_.setback);
#pragma GCC unroll 8
    for (Vector<Lane>& place : places) {
      const auto quotient = hn::Sub(offset, hn::Mul(place, splat<Lane>(traps_.inverse)));
      Mask<Lane> trapped =
          hn::RebindMask(Tag<Lane>(), hn::Lt(view_as<Signed>(quotient), quotients));
      if constexpr (kPlain) {
        place = add_where<Lane>(trapped, place, setback);
      } else {
        const Vector<Lane> low_bits = hn::And(place, splat<Lane>(traps_.low_mask));
        trapped = hn::And(trapped, hn::Eq(low_bits, splat<Lane>(traps_.low_bits)));
        const auto back = hn::Add(hn::Min(place, splat<Lane>(traps_.last_full_setback)), setback);
        place = hn::IfThenElse(trapped, back, place);
      }
    }
  }

 private:
  TrapPattern traps_;
};

/// Fetches destinations from memory, on any board with jumps.
template <class LaneType>
class GatherLookup {
 public:
  using Lane = LaneType;

  explicit GatherLookup(const Board& board)
      : table_(board.destinations().data()), size_(static_cast<Lane>(board.size())) {}

  template <std::size_t kCount>
  HWY_INLINE void operator()(Strip<Lane, kCount>& places) const {
    const Vector<Lane> size = splat<Lane>(size_);
#pragma GCC unroll 8
    for (Vector<Lane>& place : places) {
      const Words squares = view_as<std::uint32_t>(hn::Sub(size, place));
      if constexpr (sizeof(Lane) == 4) {
        place = hn::Sub(size, gather(squares));
      } else {
        const Words even = gather(hn::And(squares, splat<std::uint32_t>(0xFFFF)));
        const Words odd = gather(hn::ShiftRight<16>(squares));
        place = hn::Sub(size, view_as<Lane>(hn::Or(even, hn::ShiftLeft<16>(odd))));
      }
    }
  }

 private:
  using Words = Vector<std::uint32_t>;

  [[nodiscard]] HWY_INLINE Words gather(Words squares) const {
    return hn::GatherIndex(Tag<std::uint32_t>(), table_, view_as<std::int32_t>(squares));
  }

  const std::uint32_t* table_;
  Lane size_;
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
