// Joins the stages of the snake kernel: Philox blocks, faces, moves, and the rows that play them.
// This file is compiled once for each instruction set.

#include <algorithm>

#include "games/snake/vector/batch.hpp"
#include "simd/config.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/snake/vector/batch_kernel.cpp"
#include <hwy/foreach_target.h>

#include "games/snake/vector/row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {
namespace {

#if DICESIM_VECTOR_TARGET

template <class Lane>
class LaneBatch final : public VectorBatch {
 public:
  explicit LaneBatch(const DieShape& die) : decoder_(die) {}

  void add_row(const Board& board) override {
    rows_.push_back(std::make_unique<Row<Lane>>(board));
    const std::size_t turns_in_block = decoder_.units() * most_turns_for_unit(board.rules());
    blocks_in_a_byte_ = std::min(blocks_in_a_byte_, (0xFF - 1) / turns_in_block);
  }
  void add_thrower(const ThrowRules& rules) override {
    throwers_.push_back(std::make_unique<MoveMaker<Lane>>(rules));
  }

  [[nodiscard]] std::int64_t target() const override { return HWY_TARGET; }
  [[nodiscard]] std::uint64_t most_turns() const override {
    return std::numeric_limits<Turns<Lane>>::max();
  }

  void start(std::uint64_t seed, std::uint64_t first_game,
             std::span<const std::uint16_t> games) override {
    seed_ = seed;
    over_.first_game = first_game;
    live_ = games.size();
    make_room(offsets_, live_);
    make_room(over_.offsets, live_);
    make_room(over_.outcomes, live_);
    make_room(over_.byte_outcomes, live_);
    std::ranges::copy(games, offsets_.begin());
    for (const auto& row : rows_) row->start(live_);
    for (const auto& thrower : throwers_) thrower->start(live_);
  }

  [[nodiscard]] std::span<const std::uint16_t> games() const override {
    return {offsets_.data(), live_};
  }

  void begin_pass(std::uint32_t blocks, std::span<const std::size_t> rows) override {
    block_ = blocks;
    if constexpr (sizeof(Lane) == 1) {
      if (blocks == 0 || blocks % blocks_in_a_byte_ != 0) return;
      for (const std::size_t row : rows) rows_[row]->carry_turns(live_);
    }
  }

  void roll(std::size_t at, std::size_t seat) override {
    tile_ = at;
    seat_ = seat;
    const VectorPhilox philox(seed_, static_cast<std::uint32_t>(seat));
    philox.across_games(over_.first_game, &offsets_[at], games_in_tile(at), block_, blocks_);
    decoder_.decode(blocks_, games_in_tile(at), faces_);
  }

  void move(std::size_t thrower, std::span<const std::size_t> rows, Unfinished& going) override {
    const std::size_t units = decoder_.units();
    const std::size_t all = games_in_tile(tile_);
    GoingGames<Lane> going_games(tile_, all, rows.size(), going.games);
    for (std::size_t lane = 0; lane < all; lane += MoveTile<Lane>::kGames) {
      const std::size_t games = std::min(MoveTile<Lane>::kGames, all - lane);
      throwers_[thrower]->make(faces_, lane, units, tile_ + lane, games, moves_);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i + 1 < rows.size()) rows_[rows[i + 1]]->prefetch(seat_, tile_ + lane);
        Row<Lane>& row = *rows_[rows[i]];
        row.play(seat_, moves_, units, tile_ + lane, games);
        if (lane + games < all || !row.is_last_seat(seat_)) continue;
        if (row.find_going(going_games)) going.rows[rows[i]] = 1;
      }
    }
    going_games.finish();
  }

  [[nodiscard]] simd::Selection unfinished(std::size_t row) override {
    simd::Selection games;
    games.clear(live_);
    for (std::size_t at = 0; at < live_; at += kTile) {
      GoingGames<Lane> going(at, games_in_tile(at), 1, games);
      rows_[row]->find_going(going);
      going.finish();
    }
    return games;
  }

  void count(const simd::Selection& over, std::span<const std::size_t> rows,
             std::span<Tally* const> tallies) override {
    over_.lanes.select(over, sizeof(Lane) == 1 && rows.size() > 1);
    pack_selected(over, offsets_.data(), over_.offsets.data());
    for (const std::size_t row : rows) rows_[row]->count(over_, *tallies[row]);
  }

  void flush(std::span<Tally* const> tallies) override {
    for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row]->flush(*tallies[row]);
  }

  void keep(const simd::Selection& games, std::span<const std::size_t> rows) override {
    kept_.select(games, sizeof(Lane) == 1);
    for (const std::size_t row : rows) rows_[row]->keep(kept_);
    for (const auto& thrower : throwers_) thrower->keep(kept_);
    live_ = pack_selected(games, offsets_.data(), offsets_.data());
  }

 private:
  [[nodiscard]] std::size_t games_in_tile(std::size_t at) const {
    return std::min(kTile, live_ - at);
  }

  BlockTile blocks_{};
  FaceTile<Lane> faces_{};
  MoveTile<Lane> moves_{};
  Decoder decoder_;
  std::vector<std::unique_ptr<Row<Lane>>> rows_;
  std::vector<std::unique_ptr<MoveMaker<Lane>>> throwers_;
  simd::Column<std::uint16_t> offsets_;
  GamesOver<Lane> over_;
  Packer kept_;
  std::size_t blocks_in_a_byte_ = 0xFF;  // so many can't overflow a byte of turns
  std::uint64_t seed_ = 0;
  std::uint32_t block_ = 0;
  std::size_t live_ = 0;
  std::size_t tile_ = 0;  // the first game of the last roll
  std::size_t seat_ = 0;  // and whose dice those were
};

std::unique_ptr<VectorBatch> make_batch(const DieShape& die, std::size_t lane_bytes) {
  if (lane_bytes == 1) return std::make_unique<LaneBatch<std::uint8_t>>(die);

  if (lane_bytes == 2) return std::make_unique<LaneBatch<std::uint16_t>>(die);
  return std::make_unique<LaneBatch<std::uint32_t>>(die);
}

#else

std::unique_ptr<VectorBatch> make_batch(const DieShape& /*die*/, std::size_t /*lane_bytes*/) {
  return nullptr;
}

#endif

}  // namespace
}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::snake {

HWY_EXPORT(make_batch);

std::unique_ptr<VectorBatch> make_vector_batch(const DieShape& die, std::size_t lane_bytes,
                                               std::int64_t target) {
  return simd::for_target(HWY_DISPATCH_TABLE(make_batch), target)(die, lane_bytes);
}

}  // namespace dicesim::snake
#endif
