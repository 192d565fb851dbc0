// Plays a batch of games side by side. Each pass gives every game one Philox block, and then
// squeezes out the games that have finished, so lanes stay full however uneven the games are.

#if defined(DICESIM_SIMD_WAVEFRONT_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_SIMD_WAVEFRONT_INL_HPP
#undef DICESIM_SIMD_WAVEFRONT_INL_HPP
#else
#define DICESIM_SIMD_WAVEFRONT_INL_HPP
#endif

#include <numeric>
#include <span>

#include "simd/batches.hpp"
#include "simd/decode-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::simd::HWY_NAMESPACE {

/// The length of a column for `games` games: stages may touch a tile beyond the last.
constexpr std::size_t padded(std::size_t games) { return (games / kTile + 2) * kTile; }

/// Gives a column room for `games` games.
template <class T>
HWY_NOINLINE void make_room(Column<T>& column, std::size_t games) {
  if (column.size() < padded(games)) column.resize(padded(games));
}

/// Gives it room, and sets each of the games to `value`, and up to a vector's worth after them.
template <class T>
HWY_NOINLINE void fill_column(Column<T>& column, std::size_t games, T value) {
  make_room(column, games);
  T* const values = column.data();
  for (std::size_t at = 0; at < games; at += kLanes<T>) store(splat<T>(value), values + at);
}

/// A Machine holds the games' state in columns, and has:
///   Lane, Result                       the types of a face and of a game's result
///   start(games, setup...)             sets the columns up
///   advance(at, games, faces, units)   plays a tile's faces, for the games from column index `at`
///   finished(at)                       a bit for each game of the group at `at`
///   results(at)                        that group's results
///   for_each_column(visit)             shows the data of each column that a game takes along
/// It may also have this shortcut, which returns whether it played the tile:
///   advance_on_blocks(at, games, blocks, decoder)
template <class Machine>
class Wavefront {
 public:
  using Result = Machine::Result;

  template <class... Rules>
  explicit Wavefront(const Rules&... rules) : machine_(rules...) {}

  /// The games must come from for_each_batch(), and be at most 2^16.
  template <class... Setup>
  void start(std::uint64_t first_game, std::size_t games, const Setup&... setup) {
    first_game_ = first_game;
    live_ = games;
    finished_ = 0;
    blocks_ = 0;
    make_room(live_offsets_, games);
    make_room(finished_offsets_, games);
    make_room(results_, games);
    std::iota(live_offsets_.data(), live_offsets_.data() + games, std::uint16_t{0});
    machine_.start(games, setup...);
  }

  void pass(const VectorPhilox& philox, const Decoder& decoder) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < live_; at += kTile) {
      const std::size_t games = std::min(kTile, live_ - at);
      philox.across_games(first_game_, &live_offsets_[at], games, blocks_, block_tile_);
      advance(at, games, decoder);
      for (std::size_t group = at; group < at + games; group += kGroup) kept = squeeze(group, kept);
    }
    live_ = kept;
    ++blocks_;
  }

  /// How many blocks each game that is still going has used.
  [[nodiscard]] std::uint32_t blocks() const { return blocks_; }
  /// Games are named by their offset from the batch's first. These are in rising order.
  [[nodiscard]] std::span<const std::uint16_t> live() const {
    return {live_offsets_.data(), live_};
  }
  [[nodiscard]] std::span<const std::uint16_t> finished() const {
    return {finished_offsets_.data(), finished_};
  }
  /// In the order of finished().
  [[nodiscard]] std::span<const Result> results() const { return {results_.data(), finished_}; }

 private:
  HWY_INLINE void advance(std::size_t at, std::size_t games, const Decoder& decoder) {
    if constexpr (requires { &Machine::advance_on_blocks; }) {
      if (machine_.advance_on_blocks(at, games, block_tile_, decoder)) return;
    }
    decoder.decode(block_tile_, games, faces_);
    machine_.advance(at, games, faces_, decoder.units());
  }

  HWY_INLINE std::size_t squeeze(std::size_t at, std::size_t kept) {
    const std::uint64_t present = ~std::uint64_t{0} >> (kGroup - std::min(kGroup, live_ - at));
    const std::uint64_t done = machine_.finished(at) & present;
    const std::uint64_t going = present ^ done;
    if (done != 0) {
      pack_group(machine_.results(at), done, &results_[finished_]);
      pack_group(&live_offsets_[at], done, &finished_offsets_[finished_]);
      finished_ += static_cast<std::size_t>(std::popcount(done));
    }
    if (going != 0 && (done != 0 || kept != at)) {
      const auto keep = [&](auto* column)
                            HWY_ATTR { pack_group(column + at, going, column + kept); };
      keep(live_offsets_.data());
      machine_.for_each_column(keep);
    }
    return kept + static_cast<std::size_t>(std::popcount(going));
  }

  BlockTile block_tile_{};
  FaceTile<typename Machine::Lane> faces_{};
  Machine machine_;
  Column<std::uint16_t> live_offsets_;
  Column<std::uint16_t> finished_offsets_;
  Column<Result> results_;
  std::uint64_t first_game_ = 0;
  std::size_t live_ = 0;
  std::size_t finished_ = 0;
  std::uint32_t blocks_ = 0;
};

}  // namespace dicesim::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
