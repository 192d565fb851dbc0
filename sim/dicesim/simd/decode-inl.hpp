// From Philox blocks to faces, a row for each unit of the block. A rejected unit is face 0.

#if defined(DICESIM_SIMD_DECODE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_DECODE_INL_HPP
#undef DICESIM_SIMD_DECODE_INL_HPP
#else
#define DICESIM_SIMD_DECODE_INL_HPP
#endif

#include <algorithm>

#include "dicesim/random/die.hpp"
#include "dicesim/simd/philox-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

inline constexpr std::size_t kMostUnits = kBlockBits / 8;

template <class Lane>
struct alignas(64) FaceTile {
  Lane unit[kMostUnits][kTile];
};

/// For dice that are drawn with at most 2^32 sides.
class Decoder {
 public:
  explicit Decoder(const DieShape& die)
      : die_(die),
        bits_(unit_bits(die.drawn_sides())),
        threshold_(low_word(reject_below(die.drawn_sides()))),
        low_faces_(byte_faces(0).data(), ByteTable::kSize),
        high_faces_(byte_faces(ByteTable::kSize).data(), ByteTable::kSize) {}

  [[nodiscard]] std::size_t units() const { return kBlockBits / bits_; }
  [[nodiscard]] bool faces_are_bytes() const { return bits_ == 8 && die_.faces() < 256; }

  /// A face for each unit, in the same order. The die must be fair, and its faces bytes.
  [[nodiscard]] HWY_INLINE Vector<std::uint8_t> faces_in_place(Vector<std::uint8_t> units) const {
    return faces_of<DICESIM_VBMI>(units);
  }

  /// Decodes at least `lanes` lanes. Every face must fit a Lane.
  template <class Lane>
  HWY_NOINLINE void decode(const BlockTile& blocks, std::size_t lanes,
                           FaceTile<Lane>& faces) const {
    if (!faces_are_bytes()) {
      for (std::size_t at = 0; at < lanes; at += kGroup) decode_words(blocks, at, faces);
    } else if (DICESIM_VBMI || die_.loaded()) {
      decode_bytes<true>(blocks, lanes, faces);
    } else {
      decode_bytes<false>(blocks, lanes, faces);
    }
  }

 private:
  using Bytes = Vector<std::uint8_t>;
  using Halves = Vector<std::uint16_t>;

  [[nodiscard]] std::array<std::uint8_t, ByteTable::kSize> byte_faces(std::size_t first) const {
    std::array<std::uint8_t, ByteTable::kSize> faces{};
    for (std::size_t i = 0; i < faces.size() && faces_are_bytes(); ++i) {
      const std::uint64_t drawn = face_of(first + i, die_.drawn_sides(), bits_, threshold_);
      faces[i] = static_cast<std::uint8_t>(die_.face(drawn));
    }
    return faces;
  }

  template <bool kByTable, class Lane>
  HWY_INLINE void decode_bytes(const BlockTile& blocks, std::size_t lanes,
                               FaceTile<Lane>& faces) const {
    const Tag<std::uint16_t> halves;
    for (std::size_t word = 0; word < 4; ++word) {
      for (std::size_t at = 0; at < lanes; at += kLanes<std::uint8_t>) {
        Halves parts[4];
        for (std::size_t i = 0; i < 4; ++i) {
          parts[i] =
              view_as<std::uint16_t>(load(&blocks.word[word][at + i * kLanes<std::uint32_t>]));
        }
        decode_pairs<kByTable>(hn::ConcatEven(halves, parts[1], parts[0]),
                               hn::ConcatEven(halves, parts[3], parts[2]),
                               &faces.unit[4 * word][at], &faces.unit[4 * word + 1][at]);
        decode_pairs<kByTable>(hn::ConcatOdd(halves, parts[1], parts[0]),
                               hn::ConcatOdd(halves, parts[3], parts[2]),
                               &faces.unit[4 * word + 2][at], &faces.unit[4 * word + 3][at]);
      }
    }
  }

  // Each 16-bit lane holds two units of one game.
  template <bool kByTable, class Lane>
  HWY_INLINE void decode_pairs(Halves first, Halves second, Lane* HWY_RESTRICT row,
                               Lane* HWY_RESTRICT next_row) const {
    const Tag<std::uint8_t> bytes;
    const Bytes low = view_as<std::uint8_t>(first);
    const Bytes high = view_as<std::uint8_t>(second);
    store_faces(faces_of<kByTable>(hn::ConcatEven(bytes, high, low)), row);
    store_faces(faces_of<kByTable>(hn::ConcatOdd(bytes, high, low)), next_row);
  }

  template <bool kByTable>
  [[nodiscard]] HWY_INLINE Bytes faces_of(Bytes units) const {
    if constexpr (kByTable) {
      const Bytes top_bit = splat<std::uint8_t>(0x80);
      const Bytes index = DICESIM_VBMI ? units : hn::AndNot(top_bit, units);
      return hn::IfThenElse(hn::TestBit(units, top_bit), high_faces_(index), low_faces_(index));
    } else {
      const Halves sides = splat<std::uint16_t>(die_.faces());
      const Halves both = view_as<std::uint16_t>(units);
      const Halves even = hn::Mul(hn::And(both, splat<std::uint16_t>(0xFF)), sides);
      const Halves odd = hn::Mul(hn::ShiftRight<8>(both), sides);
      const Bytes wholes = zip_bytes(hn::ShiftRight<8>(even), odd);
      const Bytes fractions = zip_bytes(even, hn::ShiftLeft<8>(odd));
      return hn::IfThenZeroElse(hn::Lt(fractions, splat<std::uint8_t>(threshold_)),
                                hn::Add(wholes, splat<std::uint8_t>(1)));
    }
  }

  static HWY_INLINE Bytes zip_bytes(Halves even, Halves odd) {
    return hn::OddEven(view_as<std::uint8_t>(odd), view_as<std::uint8_t>(even));
  }

  template <class Lane>
  static HWY_INLINE void store_faces(Bytes faces, Lane* HWY_RESTRICT row) {
    alignas(64) std::uint8_t narrow[kLanes<std::uint8_t>];
    store(faces, narrow);
    for (std::size_t at = 0; at < kLanes<std::uint8_t>; at += kLanes<Lane>) {
      store(load_widened<Lane>(narrow + at), row + at);
    }
  }

  // Wide and heavily loaded dice. The compiler vectorises these loops.
  template <class Lane>
  void decode_words(const BlockTile& blocks, std::size_t at, FaceTile<Lane>& faces) const {
    const std::uint32_t spare = 32 - bits_;
    const std::uint32_t sides_less_one = low_word(die_.drawn_sides() - 1);
    const std::uint32_t threshold = threshold_ << spare;
    for (std::uint32_t bit = 0; bit < kBlockBits; bit += bits_) {
      std::array<std::uint32_t, kGroup> drawn{};
      for (std::size_t i = 0; i < kGroup; ++i) {
        const std::uint32_t unit = blocks.word[bit / 32][at + i] >> (bit % 32) << spare;
        const std::uint64_t product = std::uint64_t{unit} * sides_less_one + unit;
        drawn[i] = low_word(product) < threshold ? 0 : high_word(product) + 1;
      }
      if (die_.loaded()) apply_weights(drawn);
      Lane* row = &faces.unit[bit / bits_][at];
      for (std::size_t i = 0; i < kGroup; ++i) row[i] = static_cast<Lane>(drawn[i]);
    }
  }

  void apply_weights(std::array<std::uint32_t, kGroup>& drawn) const {
    if (die_.faces() > 100) {
      for (std::uint32_t& number : drawn) number = low_word(die_.face(number));
      return;
    }
    std::array<std::uint32_t, kGroup> faces{};
    for (const std::uint64_t last : die_.last_numbers()) {
      for (std::size_t i = 0; i < kGroup; ++i) faces[i] += drawn[i] > low_word(last) ? 1U : 0U;
    }
    for (std::size_t i = 0; i < kGroup; ++i) drawn[i] = drawn[i] == 0 ? 0 : faces[i] + 1;
  }

  DieShape die_;
  std::uint32_t bits_;
  std::uint32_t threshold_;
  ByteTable low_faces_;
  ByteTable high_faces_;
};

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
