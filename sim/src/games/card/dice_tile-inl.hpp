// The dice of one round, for a tile of games with one game to a lane. A hand is held as the sum of
// its faces' codes. One Philox block is decoded for each game, and each die in it is numbered by a
// running count. A roll then adds up the dice whose numbers come next, with no branch or gather.

#if defined(DICESIM_CARD_DICE_TILE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_CARD_DICE_TILE_INL_HPP
#undef DICESIM_CARD_DICE_TILE_INL_HPP
#else
#define DICESIM_CARD_DICE_TILE_INL_HPP
#endif

#include "dicesim/random/stream.hpp"
#include "games/card/hands.hpp"
#include "simd/decode-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::card::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

class DiceTile {
 public:
  using Lane = std::uint16_t;

  /// Of the games from the batch's first; set before draw().
  alignas(64) std::uint32_t offsets[kTile] = {};
  alignas(64) Lane codes[kTile] = {};
  alignas(64) Lane to_roll[kTile] = {};

  /// Starts a round, with empty hands.
  void draw(std::uint64_t seed, std::uint64_t first_game, std::uint32_t round, std::size_t games) {
    seed_ = seed;
    first_game_ = first_game;
    round_ = round;
    games_ = games;
    VectorPhilox(seed, round).across_games(first_game, offsets, games, 0, blocks_);
    decoder_.decode(blocks_, games, faces_);
    for (std::size_t at = 0; at < games; at += kLanes<Lane>) {
      Lanes drawn = splat<Lane>(0);
      for (std::size_t unit = 0; unit < kMostUnits; ++unit) {
        const Lanes face = load(&faces_.unit[unit][at]);
        drawn = count_where<Lane>(hn::Ne(face, splat<Lane>(0)), drawn);
        store(drawn, &places_.unit[unit][at]);
        store(code_of(face), &faces_.unit[unit][at]);
      }
      store(splat<Lane>(0), codes + at);
      store(splat<Lane>(0), used_ + at);
      store(splat<Lane>(kDice), to_roll + at);
    }
  }

  /// Adds the next to_roll[i] dice of each game to its hand.
  void roll() {
    for (std::size_t at = 0; at < games_; at += kLanes<Lane>) {
      const Lanes first = hn::Add(load(used_ + at), splat<Lane>(1));
      const Lanes wanted = load(to_roll + at);
      Lanes code = load(codes + at);
      for (std::size_t unit = 0; unit < kMostUnits; ++unit) {
        // An earlier place wraps round to a large number.
        const auto taken = hn::Lt(hn::Sub(load(&places_.unit[unit][at]), first), wanted);
        code = hn::Add(code, hn::IfThenElseZero(taken, load(&faces_.unit[unit][at])));
      }
      const Lanes used = hn::Add(load(used_ + at), wanted);
      store(code, codes + at);
      store(used, used_ + at);
      if (hn::AllFalse(Tag<Lane>(), hn::Gt(used, load(&places_.unit[kMostUnits - 1][at]))))
        continue;
      for (std::size_t lane = at; lane < at + kLanes<Lane>; ++lane) roll_past_first_block(lane);
    }
  }

 private:
  using Lanes = Vector<Lane>;

  static HWY_INLINE Lanes code_of(Lanes face) {
    const auto table = hn::LoadDup128(Tag<Lane>(), kCodeTable.data());
    const Lanes byte_indices = hn::Add(hn::Mul(face, splat<Lane>(0x0202)), splat<Lane>(0x0100));
    return hn::TableLookupBytes(table, byte_indices);
  }

  // Rarely, rejections leave one block too few dice for the round.
  void roll_past_first_block(std::size_t lane) {
    const int in_block = places_.unit[kMostUnits - 1][lane];
    if (used_[lane] <= in_block) return;
    Stream stream(seed_, first_game_ + offsets[lane], round_, kSides);
    for (int place = 1; place <= used_[lane]; ++place) {
      const Lane code = kFaceCodes[stream.roll()];
      if (place > std::max(in_block, used_[lane] - to_roll[lane]))
        codes[lane] = static_cast<Lane>(codes[lane] + code);
    }
  }

  alignas(16) static constexpr std::array<Lane, 8> kCodeTable{
      kFaceCodes[0], kFaceCodes[1], kFaceCodes[2], kFaceCodes[3],
      kFaceCodes[4], kFaceCodes[5], kFaceCodes[6], 0};

  BlockTile blocks_{};
  FaceTile<Lane> faces_{};   // and then their codes
  FaceTile<Lane> places_{};  // how many dice the units up to each one have given
  alignas(64) Lane used_[kTile] = {};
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
