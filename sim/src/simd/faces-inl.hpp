// The face that each random unit means, lane by lane. A unit times the number of sides has the face
// in its high half, and is rejected if the low half is too small (Lemire, 2019). A rejected unit
// is face 0. For most dice there is a shorter way to the same answer.

#if defined(DICESIM_SIMD_FACES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_FACES_INL_HPP
#undef DICESIM_SIMD_FACES_INL_HPP
#else
#define DICESIM_SIMD_FACES_INL_HPP
#endif

#include "simd/face_tables.hpp"
#include "simd/lanes-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

enum class ByteMethod {
  steps,     ///< By ByteSteps.
  multiply,  ///< As it is defined. A loaded die then looks up the number that was drawn.
  table,     ///< By looking up all 256 units: three instructions with VBMI, and fifty without.
};

/// For a die whose units and faces are both bytes. Of any other die it holds nothing useful.
class ByteFaces {
 public:
  explicit ByteFaces(const DieShape& die) : ByteFaces(die, faces_of_bytes(die)) {}

  [[nodiscard]] ByteMethod method() const {
    if (DICESIM_VBMI) return ByteMethod::table;
    if (steps_.fits) return ByteMethod::steps;
    return loaded_ && sides_ >= ByteTable::kSize ? ByteMethod::table : ByteMethod::multiply;
  }

  template <ByteMethod kMethod>
  [[nodiscard]] HWY_INLINE Vector<std::uint8_t> of(Vector<std::uint8_t> units) const {
    if constexpr (kMethod == ByteMethod::steps) return by_steps(units);
    if constexpr (kMethod == ByteMethod::multiply) {
      return loaded_ ? weighted_(drawn(units)) : drawn(units);
    }
    const Bytes top_bit = splat<std::uint8_t>(0x80);
    const Bytes index = DICESIM_VBMI ? units : hn::AndNot(top_bit, units);
    return hn::IfThenElse(hn::TestBit(units, top_bit), high_(index), low_(index));
  }

  /// The number that each unit draws, which for a fair die is its face.
  [[nodiscard]] HWY_INLINE Vector<std::uint8_t> drawn(Vector<std::uint8_t> units) const {
    const Halves sides = splat<std::uint16_t>(sides_);
    const Halves both = view_as<std::uint16_t>(units);
    const Halves even = hn::Mul(hn::And(both, splat<std::uint16_t>(0xFF)), sides);
    const Halves odd = hn::Mul(hn::ShiftRight<8>(both), sides);
    const Bytes wholes = zip_bytes(hn::ShiftRight<8>(even), odd);
    const Bytes fractions = zip_bytes(even, hn::ShiftLeft<8>(odd));
    return hn::IfThenZeroElse(hn::Lt(fractions, splat<std::uint8_t>(threshold_)),
                              hn::Add(wholes, splat<std::uint8_t>(1)));
  }

 private:
  using Bytes = Vector<std::uint8_t>;
  using Halves = Vector<std::uint16_t>;

  ByteFaces(const DieShape& die, const FaceTable& faces)
      : low_(faces.data(), ByteTable::kSize),
        high_(&faces[ByteTable::kSize], ByteTable::kSize),
        weighted_(faces_of_numbers(die).data(),
                  std::min<std::uint64_t>(die.drawn_sides() + 1, ByteTable::kSize)),
        steps_(faces),
        sides_(low_word(die.drawn_sides())),
        threshold_(low_word(reject_below(die.drawn_sides()))),
        loaded_(die.loaded()) {}

  [[nodiscard]] HWY_INLINE Bytes by_steps(Bytes units) const {
    const Bytes run = hn::ShiftRight<4>(units);
    // A unit and its run's entry have the same top bit, so the quicker, signed comparison serves.
    const auto past_step =
        hn::Gt(view_as<std::int8_t>(units), view_as<std::int8_t>(entry(steps_.last_unit, run)));
    const Bytes faces = count_where<std::uint8_t>(hn::RebindMask(Tag<std::uint8_t>(), past_step),
                                                  entry(steps_.face, run));
    return hn::IfThenZeroElse(hn::Eq(units, entry(steps_.rejected, run)), faces);
  }

  static HWY_INLINE Bytes entry(const ByteSteps::Table& table, Bytes index) {
    return hn::TableLookupBytes(hn::LoadDup128(Tag<std::uint8_t>(), table.data()), index);
  }

  static HWY_INLINE Bytes zip_bytes(Halves even, Halves odd) {
    return hn::OddEven(view_as<std::uint8_t>(odd), view_as<std::uint8_t>(even));
  }

  ByteTable low_;
  ByteTable high_;
  ByteTable weighted_;
  ByteSteps steps_;
  std::uint32_t sides_;
  std::uint32_t threshold_;
  bool loaded_;
};

/// Replaces a loaded die's units of 16 or 32 bits with their faces, by counting the bounds passed.
template <class Unit, std::size_t kCount>
HWY_INLINE void count_faces(const FaceBounds& die, Vector<Unit> (&units)[kCount]) {
  // Flipping the top bit lets a signed comparison, which is quicker, stand for an unsigned one.
  using Signed = std::make_signed_t<Unit>;
  constexpr std::uint32_t kTopBit = 1U << (8 * sizeof(Unit) - 1);
  Vector<Signed> flipped[kCount];
  Vector<Signed> faces[kCount];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kCount; ++i) {
    flipped[i] = view_as<Signed>(hn::Xor(units[i], splat<Unit>(kTopBit)));
    faces[i] = splat<Signed>(die.first_face);
  }
  for (const std::uint32_t last_unit : die.last_units) {
    const Vector<Signed> bound = splat<Signed>(last_unit ^ kTopBit);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i) {
      faces[i] = count_where<Signed>(hn::Gt(flipped[i], bound), faces[i]);
    }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kCount; ++i) {
    const Vector<Unit> fraction = hn::Mul(units[i], splat<Unit>(die.sides));
    const auto kept = hn::Eq(hn::Max(fraction, splat<Unit>(die.threshold)), fraction);
    units[i] = hn::IfThenElseZero(kept, view_as<Unit>(faces[i]));
  }
}

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
