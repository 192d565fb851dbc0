// Which lanes are on one of a list of squares, in places as tables.hpp has them.

#if defined(DICESIM_SNAKE_VECTOR_SQUARE_SET_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_VECTOR_SQUARE_SET_INL_HPP
#undef DICESIM_SNAKE_VECTOR_SQUARE_SET_INL_HPP
#else
#define DICESIM_SNAKE_VECTOR_SQUARE_SET_INL_HPP
#endif

#include <vector>

#include "games/snake/vector/lookups-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

/// In wide lanes, a few squares are compared one by one, and many are looked up a lane at a time.
template <class Lane>
class SquareSet {
 public:
  SquareSet(const Board& board, const std::vector<std::int64_t>& squares) {
    for (const std::int64_t square : squares)
      places_.push_back(static_cast<Lane>(board.size() - square));
    if (places_.size() <= kMostCompared) return;
    is_member_.resize(static_cast<std::size_t>(board.size()) + 1);
    for (const Lane place : places_) is_member_[place] = 1;
  }

  template <std::size_t kCount>
  HWY_INLINE void find(const Strip<Lane, kCount>& places, Mask<Lane> (&found)[kCount]) const {
    if (!is_member_.empty()) return look_up(places, found);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i) found[i] = hn::FirstN(Tag<Lane>(), 0);
    for (const Lane place : places_) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kCount; ++i)
        found[i] = hn::Or(found[i], hn::Eq(places[i], splat<Lane>(place)));
    }
  }

 private:
  /// Comparing a vector with two squares takes about as long as looking up one lane.
  static constexpr std::size_t kMostCompared = 2 * kLanes<Lane>;

  template <std::size_t kCount>
  HWY_INLINE void look_up(const Strip<Lane, kCount>& places, Mask<Lane> (&found)[kCount]) const {
    alignas(64) Lane lanes[kCount * kLanes<Lane>];
    store_strip(places, lanes);
    for (Lane& lane : lanes) lane = is_member_[lane];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i)
      found[i] = hn::Eq(load(lanes + i * kLanes<Lane>), splat<Lane>(1));
  }

  std::vector<Lane> places_;
  std::vector<std::uint8_t> is_member_;  // by place, if they are too many to compare
};

/// In bytes it is a hash table in registers, like HashLookup.
template <>
class SquareSet<std::uint8_t> {
 public:
  using Lane = std::uint8_t;

  SquareSet(const Board& board, const std::vector<std::int64_t>& squares)
      : more_layers_(square_layers(board, squares)), layer_(more_layers_.back()) {
    more_layers_.pop_back();
  }

  template <std::size_t kCount>
  HWY_INLINE void find(const Strip<Lane, kCount>& places, Mask<Lane> (&found)[kCount]) const {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i) found[i] = is_in(layer_, places[i]);
    for (const JumpLayer& layer : more_layers_) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kCount; ++i) found[i] = hn::Or(found[i], is_in(layer, places[i]));
    }
  }

 private:
  static HWY_INLINE Mask<Lane> is_in(const JumpLayer& layer, Vector<Lane> places) {
    const Vector<Lane> slots = hn::And(places, splat<Lane>(JumpLayer::kSlots - 1));
    return hn::Eq(hn::TableLookupBytes(hn::LoadDup128(Tag<Lane>(), layer.from.data()), slots),
                  places);
  }

  std::vector<JumpLayer> more_layers_;
  JumpLayer layer_;
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
