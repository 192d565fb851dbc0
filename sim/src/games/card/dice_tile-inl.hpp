// The dice of one round, for a tile of games with one game to a lane. A hand is held as the sum of
// its faces' codes. One Philox block is decoded for each game, and its dice are moved up over any
// rejected units. A roll then adds up the dice that come next, with no branch or gather.

#if defined(DICESIM_CARD_DICE_TILE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_CARD_DICE_TILE_INL_HPP
#undef DICESIM_CARD_DICE_TILE_INL_HPP
#else
#define DICESIM_CARD_DICE_TILE_INL_HPP
#endif

#include "dicesim/random/stream.hpp"
#include "games/card/kernel.hpp"
#include "simd/decode-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::card::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

class DiceTile {
 public:
  using Lane = std::uint16_t;

  /// Of the games from the batch's first; set before first_roll().
  alignas(64) std::uint32_t offsets[kTile] = {};
  /// Of the hands after each roll. A reroll needs each to be replaced by its packed_keeper().
  alignas(64) Lane codes[kTile] = {};

  HWY_NOINLINE void first_roll(std::uint64_t seed, std::uint64_t first_game, std::uint32_t round,
                               std::size_t games) {
    seed_ = seed;
    first_game_ = first_game;
    round_ = round;
    games_ = games;
    VectorPhilox(seed, round).across_games(first_game, offsets, games, 0, blocks_);
    decoder_.decode(blocks_, games, faces_);
    for (std::size_t at = 0; at < games; at += kLanes<Byte>) close_gaps(at);
    for (std::size_t at = 0; at < games; at += kLanes<Lane>) {
      see_to_dice(at, splat<Lane>(kDice));
      Lanes code = splat<Lane>(0);
#pragma GCC unroll 5
      for (std::size_t die = 0; die < kDice; ++die) code = hn::Add(code, code_of(die, at));
      store(code, codes + at);
      store(splat<Lane>(kDice), used_ + at);
      store(splat<Lane>(0), rerolled_ + at);
    }
  }

  /// The first reroll is 0.
  HWY_NOINLINE void reroll(std::size_t reroll) {
    std::fill(codes + games_, codes + (games_ + kGroup - 1) / kGroup * kGroup,
              0);  // they roll none
    for (std::size_t at = 0; at < games_; at += kLanes<Lane>) {
      const Lanes kept = load(codes + at);
      const Lanes used =
          hn::Add(load(used_ + at), hn::And(kept, splat<Lane>((1U << kToRollBits) - 1)));
      see_to_dice(at, used);
      Lanes rerolled = sum_of_five(kDice, used, at);
      if (reroll > 0) rerolled = hn::Add(rerolled, sum_of_five(2 * kDice, used, at));
      store(hn::Add(hn::ShiftRight<kToRollBits>(kept), hn::Sub(rerolled, load(rerolled_ + at))),
            codes + at);
      store(used, used_ + at);
      store(rerolled, rerolled_ + at);
    }
  }

 private:
  using Byte = std::uint8_t;
  using Lanes = Vector<Lane>;
  static constexpr std::size_t kMostDice = (1 + kRerolls) * kDice;
  static_assert(kRerolls == 2 && kMostDice < kMostUnits);

  // It closes two in each lane, and counts the dice before any third: one block in 600 has that.
  HWY_INLINE void close_gaps(std::size_t at) {
    const Vector<Byte> none = splat<Byte>(0);
    const auto unit = [&](std::size_t i)
                          HWY_ATTR { return i < kMostUnits ? load(&faces_.unit[i][at]) : none; };
    Vector<Byte> once = unit(0);  // a unit, after one gap is closed
    Mask<Byte> past_first = hn::Eq(once, none);
    once = hn::IfThenElse(past_first, unit(1), once);
    Mask<Byte> past_second = hn::Eq(once, none);
    Mask<Byte> past_third = hn::FirstN(Tag<Byte>(), 0);
    Vector<Byte> missing = none;
#pragma GCC unroll 15
    for (std::size_t die = 0; die < kMostDice; ++die) {
      past_first = hn::Or(past_first, hn::Eq(unit(die + 1), none));
      const Vector<Byte> next = hn::IfThenElse(past_first, unit(die + 2), unit(die + 1));
      const Vector<Byte> face = hn::IfThenElse(past_second, next, once);
      store(face, &faces_.unit[die][at]);
      past_second = hn::Or(past_second, hn::Eq(next, none));
      past_third = hn::Or(past_third, hn::Eq(face, none));
      missing = count_where<Byte>(past_third, missing);
      once = next;
    }
    store(hn::Sub(splat<Byte>(kMostDice), missing), known_ + at);
  }

  static HWY_INLINE Mask<Lane> exceeds(Lanes a, Lanes b) {
    return hn::RebindMask(Tag<Lane>(), hn::Gt(view_as<std::int16_t>(a), view_as<std::int16_t>(b)));
  }

  HWY_INLINE void see_to_dice(std::size_t at, Lanes wanted) {
    const std::uint64_t lacking = bits_of<Lane>(exceeds(wanted, load_widened<Lane>(known_ + at)));
    if (HWY_UNLIKELY(lacking != 0)) roll_on_streams(at, lacking);
  }

  HWY_NOINLINE void roll_on_streams(std::size_t at, std::uint64_t lanes) {
    for (; lanes != 0; lanes &= lanes - 1) {
      const std::size_t lane = at + static_cast<std::size_t>(std::countr_zero(lanes));
      Stream stream(seed_, first_game_ + offsets[lane], round_, kSides);
      for (std::size_t die = 0; die < kMostDice; ++die)
        faces_.unit[die][lane] = static_cast<Byte>(stream.roll());
      known_[lane] = kMostDice;
    }
  }

  [[nodiscard]] HWY_INLINE Lanes code_of(std::size_t die, std::size_t at) const {
    const Lanes face = load_widened<Lane>(&faces_.unit[die][at]);
    const Lanes byte_indices = hn::Add(hn::Mul(face, splat<Lane>(0x0202)), splat<Lane>(0x0100));
    return hn::TableLookupBytes(hn::LoadDup128(Tag<Lane>(), kCodeTable.data()), byte_indices);
  }

  // The codes of the dice from `first` on, as far as each game has used them.
  [[nodiscard]] HWY_INLINE Lanes sum_of_five(std::size_t first, Lanes used, std::size_t at) const {
    Lanes sum = splat<Lane>(0);
#pragma GCC unroll 5
    for (std::size_t i = 0; i < kDice; ++i) {
      sum = add_where<Lane>(exceeds(used, splat<Lane>(first + i)), sum, code_of(first + i, at));
    }
    return sum;
  }

  alignas(16) static constexpr std::array<Lane, 8> kCodeTable{
      kFaceCodes[0], kFaceCodes[1], kFaceCodes[2], kFaceCodes[3],
      kFaceCodes[4], kFaceCodes[5], kFaceCodes[6], 0};

  BlockTile blocks_{};
  FaceTile<Byte> faces_{};              // by unit, and then by die
  alignas(64) Byte known_[kTile] = {};  // how many of those dice are right
  alignas(64) Lane used_[kTile] = {};
  alignas(64) Lane rerolled_[kTile] = {};  // the codes of all the dice used after the first five
  Decoder decoder_{DieShape(kSides)};
  std::uint64_t seed_ = 0;
  std::uint64_t first_game_ = 0;
  std::uint32_t round_ = 0;
  std::size_t games_ = 0;
};

}  // namespace dicesim::card::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
