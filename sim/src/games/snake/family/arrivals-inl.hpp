// Looks up LaneRules::arrivals: in registers for lanes of a byte, and otherwise with a gather.

#if defined(DICESIM_SNAKE_FAMILY_ARRIVALS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SNAKE_FAMILY_ARRIVALS_INL_HPP
#undef DICESIM_SNAKE_FAMILY_ARRIVALS_INL_HPP
#else
#define DICESIM_SNAKE_FAMILY_ARRIVALS_INL_HPP
#endif

#include "games/snake/family/lane_rules.hpp"
#include "simd/lanes-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

template <class Lane>
struct Arrival {
  Vector<Lane> player;
  Mask<Lane> rolls_again;
};

template <class Lane>
class Arrivals;

template <>
class Arrivals<std::uint8_t> {
 public:
  using Lane = std::uint8_t;

  explicit Arrivals(const LaneRules& rules)
      : players_(table_of(rules, 0)),
        top_bytes_(table_of(rules, kTopByteShift)),
        has_roll_again_(!rules.board.rules().roll_again.empty()) {}

  HWY_INLINE Arrival<Lane> operator()(Vector<Lane> landings) const {
    const Vector<Lane> top_bytes = has_roll_again_ ? top_bytes_(landings) : splat<Lane>(0);
    return {players_(landings),
            hn::TestBit(top_bytes, splat<Lane>(LaneRules::kRollAgain >> kTopByteShift))};
  }

 private:
  static constexpr unsigned kTopByteShift = 24;

  static ByteTable table_of(const LaneRules& rules, unsigned shift) {
    std::array<Lane, ByteTable::kSize> bytes{};
    for (std::size_t square = 0; square < rules.arrivals.size(); ++square) {
      bytes[square] = static_cast<Lane>(rules.arrivals[square] >> shift);
    }
    return {bytes.data(), rules.arrivals.size()};
  }

  ByteTable players_;
  ByteTable top_bytes_;
  bool has_roll_again_;
};

template <>
class Arrivals<std::uint32_t> {
 public:
  using Lane = std::uint32_t;

  explicit Arrivals(const LaneRules& rules) : table_(rules.arrivals.data()) {}

  HWY_INLINE Arrival<Lane> operator()(Vector<Lane> landings) const {
    const Vector<Lane> entries =
        hn::GatherIndex(Tag<Lane>(), table_, view_as<std::int32_t>(landings));
    const Vector<Lane> roll_again = splat<Lane>(LaneRules::kRollAgain);
    return {hn::AndNot(roll_again, entries), hn::TestBit(entries, roll_again)};
  }

 private:
  const Lane* table_;
};

}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
