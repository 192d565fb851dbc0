// The wavefront machine that plays a Table. A lane holds a game's row, and a step gathers one entry
// for each lane. The entries of a block are summed as they are, and only then taken apart into
// fields.

#if defined(DICESIM_CHAIN_MACHINE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_CHAIN_MACHINE_INL_HPP
#undef DICESIM_CHAIN_MACHINE_INL_HPP
#else
#define DICESIM_CHAIN_MACHINE_INL_HPP
#endif

#include "chain/table.hpp"
#include "simd/wavefront-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::chain::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)
using simd::Column;

/// Each field's sum, for the games that have finished, in the wavefront's order.
using FinishedSums = std::vector<Column<std::uint32_t>>;

class TableMachine {
 public:
  using Lane = std::uint8_t;
  using Result = std::uint32_t;  ///< The row that a game finished in.

  explicit TableMachine(const Table& table)
      : table_(table),
        low_classes_(table.class_of_byte.data(), ByteTable::kSize),
        high_classes_(&table.class_of_byte[ByteTable::kSize], ByteTable::kSize),
        sums_(table.fields.size()) {}

  void start(std::size_t games, FinishedSums* finished_sums) {
    fill_column(rows_, games, table_.start_row);
    for (Column<Word>& column : sums_) fill_column(column, games, Word{0});
    if (table_.layout == Layout::faces) {
      fill_column(units_, games, Word{0});
      fill_column(unit_bytes_, games, Word{0});
    }
    finished_sums->resize(sums_.size());
    for (Column<Word>& column : *finished_sums) make_room(column, games);
    finished_sums_ = finished_sums;
    finished_ = 0;
  }

  /// If the table has only one die, the decoder must be that die's.
  bool advance_on_blocks(std::size_t at, std::size_t games, const BlockTile& blocks,
                         const Decoder& decoder) {
    // Lanes past the last game hold leftovers, which must not be used as rows.
    std::fill(&rows_[at + games], &rows_[at + kTile], Table::kEndRow);
    for (std::size_t lane = 0; lane < games; lane += kChunk) {
      switch (table_.layout) {
        case Layout::bytes: play<Layout::bytes>(at, lane, blocks, decoder); break;
        case Layout::byte_pairs: play<Layout::byte_pairs>(at, lane, blocks, decoder); break;
        case Layout::faces: play<Layout::faces>(at, lane, blocks, decoder); break;
      }
    }
    for (std::size_t lane = 0; lane < games; lane += kGroup) note_finished(at + lane, games - lane);
    return true;
  }

  /// Never called: the machine decodes its own bytes.
  void advance(std::size_t /*at*/, std::size_t /*games*/, const FaceTile<Lane>& /*faces*/,
               std::size_t /*units*/) {}

  [[nodiscard]] std::uint64_t finished(std::size_t at) const { return done_[at % kTile / kGroup]; }
  [[nodiscard]] const Result* results(std::size_t at) const { return &rows_[at]; }

  template <class Visit>
  HWY_INLINE void for_each_column(Visit visit) {
    visit(rows_.data());
    for (Column<Word>& column : sums_) visit(column.data());
    if (table_.layout != Layout::faces) return;
    visit(units_.data());
    visit(unit_bytes_.data());
  }

 private:
  using Word = std::uint32_t;
  using Words = Vector<Word>;
  static constexpr std::size_t kChunk = kInFlight * kLanes<Word>;
  static_assert(kTile % kChunk == 0);

  static HWY_INLINE Words gather(const Word* entries, Words index) {
    return hn::GatherIndex(Tag<Word>(), entries, view_as<std::int32_t>(index));
  }

  // What a word of a block adds to the row for each step, from the lowest bits up.
  template <Layout kLayout>
  [[nodiscard]] HWY_INLINE Words symbols_of(Words word, const Decoder& decoder) const {
    if constexpr (kLayout == Layout::faces) return word;
    const auto bytes = view_as<std::uint8_t>(word);
    auto classes = bytes;
    if (table_.only_die) {
      classes = decoder.faces_in_place(bytes);
    } else {
      const auto top_bit = splat<std::uint8_t>(0x80);
      const auto index = hn::AndNot(top_bit, bytes);
      classes =
          hn::IfThenElse(hn::TestBit(bytes, top_bit), high_classes_(index), low_classes_(index));
    }
    if constexpr (kLayout == Layout::bytes) return view_as<Word>(classes);
    const auto pairs = view_as<std::uint16_t>(classes);
    return view_as<Word>(
        hn::Add(hn::And(pairs, splat<std::uint16_t>(0xFF)),
                hn::Mul(hn::ShiftRight<8>(pairs), splat<std::uint16_t>(table_.classes))));
  }

  // Adds a byte to each lane's unit, which is kept at the top of 32 bits whatever its width. Gives
  // the entry for the face; or the one that stays put, if the unit is unfinished or rejected.
  HWY_INLINE Words entry_for_byte(Words row, Words byte, std::size_t at) {
    const Word* const entries = table_.words[0].data();
    const Words sides = gather(entries, row);
    const Words unit = hn::Or(hn::ShiftRight<8>(load(&units_[at])), hn::ShiftLeft<24>(byte));
    const Words bytes = hn::Add(load(&unit_bytes_[at]), splat<Word>(1));
    const Words width = hn::IfThenElse(
        hn::Gt(sides, splat<Word>(0x10000)), splat<Word>(4),
        hn::IfThenElse(hn::Gt(sides, splat<Word>(0x100)), splat<Word>(2), splat<Word>(1)));
    const Mask<Word> is_whole = hn::Eq(bytes, width);
    store(hn::IfThenZeroElse(is_whole, unit), &units_[at]);
    store(hn::IfThenZeroElse(is_whole, bytes), &unit_bytes_[at]);

    const auto odd_lanes = [](Words words) HWY_ATTR {
      return view_as<Word>(hn::ShiftRight<32>(view_as<std::uint64_t>(words)));
    };
    const Words high = hn::OddEven(view_as<Word>(hn::MulEven(odd_lanes(unit), odd_lanes(sides))),
                                   odd_lanes(view_as<Word>(hn::MulEven(unit, sides))));
    const Mask<Word> is_rejected = hn::Lt(hn::Mul(unit, sides), gather(entries + 1, row));
    const Words face =
        hn::IfThenElseZero(hn::AndNot(is_rejected, is_whole), hn::Add(high, splat<Word>(1)));
    return hn::Add(hn::Add(row, splat<Word>(Table::kDieEntries)), face);
  }

  // Takes a chunk of lanes through a block, or until all of its games are over.
  template <Layout kLayout>
  HWY_NOINLINE void play(std::size_t tile, std::size_t lane, const BlockTile& blocks,
                         const Decoder& decoder) {
    constexpr int kSymbolBits = kLayout == Layout::byte_pairs ? 16 : 8;
    const std::size_t at = tile + lane;
    const Word* const entries = table_.words[0].data();
    const auto row_bits = static_cast<int>(table_.row_bits);
    const Words row_mask = splat<Word>((1U << table_.row_bits) - 1);
    Words rows[kInFlight];
    Words sums[kInFlight];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      rows[i] = load(&rows_[at + i * kLanes<Word>]);
      sums[i] = splat<Word>(0);
    }
    std::size_t steps = 0;
    for (const auto& word : blocks.word) {
      Words symbols[kInFlight];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kInFlight; ++i) {
        symbols[i] = symbols_of<kLayout>(load(&word[lane + i * kLanes<Word>]), decoder);
      }
      Words any_rows = splat<Word>(0);
      for (int bit = 0; bit < 32; bit += kSymbolBits, ++steps) {
        any_rows = splat<Word>(0);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kInFlight; ++i) {
          const Words symbol = hn::And(symbols[i], splat<Word>((1U << kSymbolBits) - 1));
          symbols[i] = hn::ShiftRight<kSymbolBits>(symbols[i]);
          const Words index = kLayout == Layout::faces
                                  ? entry_for_byte(rows[i], symbol, at + i * kLanes<Word>)
                                  : hn::Add(rows[i], symbol);
          store(index, &taken_[steps][i * kLanes<Word>]);
          const Words entry = gather(entries, index);
          rows[i] = hn::And(entry, row_mask);
          sums[i] = hn::Add(sums[i], hn::ShiftRightSame(entry, row_bits));
          any_rows = hn::Or(any_rows, rows[i]);
        }
      }
      if (hn::AllTrue(Tag<Word>(), hn::Eq(any_rows, splat<Word>(Table::kEndRow)))) break;
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kInFlight; ++i) {
      store(rows[i], &rows_[at + i * kLanes<Word>]);
      store(sums[i], &word_sums_[i * kLanes<Word>]);
    }
    add_fields(at, steps);
  }

  // Word 0's sums are ready. Any other word is gathered now, from the entries that were taken.
  HWY_INLINE void add_fields(std::size_t at, std::size_t steps) {
    std::size_t word = 0;
    for (std::size_t number = 0; number < sums_.size(); ++number) {
      const Field& field = table_.fields[number];
      if (field.word != word) sum_word(word = field.word, steps);
      const Words mask = splat<Word>((1U << field.bits) - 1);
      const Words lowest = splat<Word>(field.lowest * static_cast<std::int32_t>(steps));
      Word* const column = &sums_[number][at];
      for (std::size_t lane = 0; lane < kChunk; lane += kLanes<Word>) {
        const Words sum = hn::And(
            hn::ShiftRightSame(load(&word_sums_[lane]), static_cast<int>(field.shift)), mask);
        store(hn::Add(load(column + lane), hn::Add(sum, lowest)), column + lane);
      }
    }
  }

  HWY_NOINLINE void sum_word(std::size_t word, std::size_t steps) {
    for (std::size_t lane = 0; lane < kChunk; lane += kLanes<Word>) {
      Words sum = splat<Word>(0);
      for (std::size_t step = 0; step < steps; ++step) {
        sum = hn::Add(sum, gather(table_.words[word].data(), load(&taken_[step][lane])));
      }
      store(sum, &word_sums_[lane]);
    }
  }

  HWY_INLINE void note_finished(std::size_t at, std::size_t games) {
    const std::uint64_t present = ~std::uint64_t{0} >> (kGroup - std::min(kGroup, games));
    const std::uint64_t done =
        (equal_bits(&rows_[at], Table::kEndRow) | equal_bits(&rows_[at], table_.replay_row)) &
        present;
    done_[at % kTile / kGroup] = done;
    if (done == 0) return;
    for (std::size_t field = 0; field < sums_.size(); ++field) {
      pack_group(&sums_[field][at], done, &(*finished_sums_)[field][finished_]);
    }
    finished_ += static_cast<std::size_t>(std::popcount(done));
  }

  const Table& table_;
  ByteTable low_classes_;
  ByteTable high_classes_;

  Column<Word> rows_;
  std::vector<Column<Word>> sums_;  // for each field
  Column<Word> units_;              // these two only for Layout::faces
  Column<Word> unit_bytes_;

  alignas(64) Word taken_[kMostUnits][kChunk] = {};  // the entry of each step of a chunk
  alignas(64) Word word_sums_[kChunk] = {};
  std::array<std::uint64_t, kTile / kGroup> done_{};
  FinishedSums* finished_sums_ = nullptr;
  std::size_t finished_ = 0;
};

}  // namespace dicesim::chain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
