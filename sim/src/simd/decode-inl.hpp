// From Philox blocks to faces, a row for each unit of the block. A block tile has a game to each
// 32-bit lane, so its bytes are transposed: each row then has a game to a lane, in the same order.
// A rejected unit is face 0.

#if defined(DICESIM_SIMD_DECODE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_DECODE_INL_HPP
#undef DICESIM_SIMD_DECODE_INL_HPP
#else
#define DICESIM_SIMD_DECODE_INL_HPP
#endif

#include <algorithm>

#include "simd/faces-inl.hpp"
#include "simd/philox-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

inline constexpr std::size_t kMostUnits = kBlockBits / 8;

template <class Lane>
struct alignas(64) FaceTile {
  Lane unit[kMostUnits][kTile];
};

/// A quarter of the words of a vector's worth of byte lanes, in the order that transpose() needs.
HWY_INLINE Vector<std::uint32_t> load_quarter(const std::uint32_t* words, std::size_t quarter) {
#if HWY_TARGET == HWY_AVX2
  // Loading the halves apart saves shuffling across them.
  const hn::Half<Tag<std::uint32_t>> half;
  return hn::Combine(Tag<std::uint32_t>(), hn::LoadU(half, words + 16 + 4 * quarter),
                     hn::LoadU(half, words + 4 * quarter));
#else
  return load(words + quarter * kLanes<std::uint32_t>);
#endif
}

/// rows[i] becomes byte i of every word in the four quarters.
template <class Quarter>
HWY_INLINE void transpose(const Quarter (&quarters)[4], Vector<std::uint8_t> (&rows)[4]) {
  const Tag<std::uint8_t> bytes;
#if DICESIM_X86_NO_AVX512
  alignas(16) static constexpr std::uint8_t kByByte[] = {0, 4, 8,  12, 1, 5, 9,  13,
                                                         2, 6, 10, 14, 3, 7, 11, 15};
  const Tag<std::uint32_t> fours;
  const Tag<std::uint64_t> eights;
  Vector<std::uint32_t> sorted[4];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    sorted[i] = view_as<std::uint32_t>(
        hn::TableLookupBytes(view_as<std::uint8_t>(quarters[i]), hn::LoadDup128(bytes, kByByte)));
  }
  const auto low01 = view_as<std::uint64_t>(hn::InterleaveLower(fours, sorted[0], sorted[1]));
  const auto low23 = view_as<std::uint64_t>(hn::InterleaveLower(fours, sorted[2], sorted[3]));
  const auto high01 = view_as<std::uint64_t>(hn::InterleaveUpper(fours, sorted[0], sorted[1]));
  const auto high23 = view_as<std::uint64_t>(hn::InterleaveUpper(fours, sorted[2], sorted[3]));
  rows[0] = view_as<std::uint8_t>(hn::InterleaveLower(eights, low01, low23));
  rows[1] = view_as<std::uint8_t>(hn::InterleaveUpper(eights, low01, low23));
  rows[2] = view_as<std::uint8_t>(hn::InterleaveLower(eights, high01, high23));
  rows[3] = view_as<std::uint8_t>(hn::InterleaveUpper(eights, high01, high23));
#else
  const Tag<std::uint16_t> halves;
  Vector<std::uint16_t> parts[4];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) parts[i] = view_as<std::uint16_t>(quarters[i]);
  const auto low01 = view_as<std::uint8_t>(hn::ConcatEven(halves, parts[1], parts[0]));
  const auto low23 = view_as<std::uint8_t>(hn::ConcatEven(halves, parts[3], parts[2]));
  const auto high01 = view_as<std::uint8_t>(hn::ConcatOdd(halves, parts[1], parts[0]));
  const auto high23 = view_as<std::uint8_t>(hn::ConcatOdd(halves, parts[3], parts[2]));
  rows[0] = hn::ConcatEven(bytes, low23, low01);
  rows[1] = hn::ConcatOdd(bytes, low23, low01);
  rows[2] = hn::ConcatEven(bytes, high23, high01);
  rows[3] = hn::ConcatOdd(bytes, high23, high01);
#endif
}

/// For dice that are drawn with at most 2^32 sides.
class Decoder {
 public:
  explicit Decoder(const DieShape& die)
      : byte_faces_(die),
        bounds_(die),
        die_(die),
        bits_(unit_bits(die.drawn_sides())),
        faces_are_bytes_(has_byte_faces(die)) {}

  [[nodiscard]] std::size_t units() const { return kBlockBits / bits_; }
  [[nodiscard]] bool faces_are_bytes() const { return faces_are_bytes_; }

  [[nodiscard]] const ByteFaces& byte_faces() const { return byte_faces_; }

  /// A face for each unit, in the same order. The die must be fair, and its faces bytes.
  [[nodiscard]] HWY_INLINE Vector<std::uint8_t> faces_in_place(Vector<std::uint8_t> units) const {
    if (DICESIM_VBMI) return byte_faces_.of<ByteMethod::table>(units);
    return byte_faces_.method() == ByteMethod::steps ? byte_faces_.of<ByteMethod::steps>(units)
                                                     : byte_faces_.drawn(units);
  }

  /// Decodes at least `lanes` lanes. Every face must fit a Lane.
  template <class Lane>
  HWY_NOINLINE void decode(const BlockTile& blocks, std::size_t lanes,
                           FaceTile<Lane>& faces) const {
    if (faces_are_bytes_) {
      switch (byte_faces_.method()) {
        case ByteMethod::steps: return decode_bytes<ByteMethod::steps>(blocks, lanes, faces);
        case ByteMethod::multiply: return decode_bytes<ByteMethod::multiply>(blocks, lanes, faces);
        case ByteMethod::table: return decode_bytes<ByteMethod::table>(blocks, lanes, faces);
      }
    }
    if (!FaceBounds::suit(die_)) return decode_words(blocks, lanes, faces);
    bits_ == 16 ? decode_loaded<std::uint16_t>(blocks, lanes, faces)
                : decode_loaded<std::uint32_t>(blocks, lanes, faces);
  }

 private:
  using Bytes = Vector<std::uint8_t>;

  template <ByteMethod kMethod, class Lane>
  HWY_INLINE void decode_bytes(const BlockTile& blocks, std::size_t lanes,
                               FaceTile<Lane>& HWY_RESTRICT faces) const {
#pragma GCC unroll 1
    for (std::size_t word = 0; word < 4; ++word) {
      for (std::size_t at = 0; at < lanes; at += kLanes<std::uint8_t>) {
        Vector<std::uint32_t> quarters[4];
        Bytes rows[4];
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i) quarters[i] = load_quarter(&blocks.word[word][at], i);
        transpose(quarters, rows);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i) {
          store_faces(byte_faces_.of<kMethod>(rows[i]), &faces.unit[4 * word + i][at]);
        }
      }
    }
  }

  // A loaded die with wide units. Each face is found first, and is then the low byte of its unit.
  template <class Unit, class Lane>
  HWY_INLINE void decode_loaded(const BlockTile& blocks, std::size_t lanes,
                                FaceTile<Lane>& HWY_RESTRICT faces) const {
    constexpr std::size_t kUnitsInWord = 4 / sizeof(Unit);
#pragma GCC unroll 1
    for (std::size_t word = 0; word < 4; ++word) {
      for (std::size_t at = 0; at < lanes; at += kLanes<std::uint8_t>) {
        Vector<Unit> quarters[4];
        Bytes rows[4];
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i) {
          quarters[i] = view_as<Unit>(load_quarter(&blocks.word[word][at], i));
        }
        count_faces<Unit>(bounds_, quarters);
        transpose(quarters, rows);
#pragma GCC unroll 2
        for (std::size_t i = 0; i < kUnitsInWord; ++i) {
          store_faces(rows[i * sizeof(Unit)], &faces.unit[kUnitsInWord * word + i][at]);
        }
      }
    }
  }

  template <class Lane>
  static HWY_INLINE void store_faces(Bytes faces, Lane* HWY_RESTRICT row) {
    alignas(64) std::uint8_t narrow[kLanes<std::uint8_t>];
    store(faces, narrow);
    for (std::size_t at = 0; at < kLanes<std::uint8_t>; at += kLanes<Lane>) {
      store(load_widened<Lane>(narrow + at), row + at);
    }
  }

  // A die with 256 faces or more. The compiler vectorises these loops, apart from the weights.
  template <class Lane>
  void decode_words(const BlockTile& blocks, std::size_t lanes, FaceTile<Lane>& faces) const {
    const std::uint32_t spare = 32 - bits_;
    const std::uint32_t sides_less_one = low_word(die_.drawn_sides() - 1);
    const std::uint32_t threshold = bounds_.threshold << spare;
    for (std::size_t at = 0; at < lanes; at += kGroup) {
      for (std::uint32_t bit = 0; bit < kBlockBits; bit += bits_) {
        std::array<std::uint32_t, kGroup> drawn{};
        for (std::size_t i = 0; i < kGroup; ++i) {
          const std::uint32_t unit = blocks.word[bit / 32][at + i] >> (bit % 32) << spare;
          const std::uint64_t product = std::uint64_t{unit} * sides_less_one + unit;
          drawn[i] = low_word(product) < threshold ? 0 : high_word(product) + 1;
        }
        if (die_.loaded()) {
          for (std::uint32_t& number : drawn) number = low_word(die_.face(number));
        }
        Lane* row = &faces.unit[bit / bits_][at];
        for (std::size_t i = 0; i < kGroup; ++i) row[i] = static_cast<Lane>(drawn[i]);
      }
    }
  }

  ByteFaces byte_faces_;
  FaceBounds bounds_;
  DieShape die_;
  std::uint32_t bits_;
  bool faces_are_bytes_;
};

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
