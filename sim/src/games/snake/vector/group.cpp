// Plays the same games under one or more sets of rules, the rows, which share their dice.
//
// It is a wavefront (see simd/wavefront-inl.hpp). Each pass makes one Philox block for each seat of
// each game in the batch, turns it into moves, and lets every row play those. A row leaves the
// batch when all of its games are over, and a game leaves when it is over in all rows.

#include "games/snake/vector/group.hpp"

#include <algorithm>
#include <numeric>

#include "games/snake/reference.hpp"
#include "simd/batches.hpp"
#include "simd/config.hpp"

namespace dicesim::snake {
namespace {

using simd::kTile;

// A batch's columns should stay in cache, yet be long enough to keep the lanes full to the end.
constexpr std::size_t kBatchBytes = std::size_t{1536} * 1024;
constexpr std::size_t kSharedBytesPerGame = 8;
constexpr std::size_t kFewestTilesInBatch = 2;
constexpr std::size_t kMostTilesInBatch = 64;

constexpr std::size_t kWidestLane = 4;

// Squeezing copies every column, so it waits until one game in this many is over.
constexpr std::size_t kShareOverToSqueeze = 6;

}  // namespace

RowGroup::RowGroup(std::vector<KernelRules> rows, std::size_t lane_bytes, std::int64_t target)
    : rows_(std::move(rows)),
      batch_(make_vector_batch(rows_.front().board->die(), lane_bytes, target)) {
  std::uint64_t within_limits = kNoTurnLimit;  // these two in units
  std::uint64_t within_counts = kNoTurnLimit;

  std::size_t bytes_per_game = kSharedBytesPerGame;
  std::size_t seats = 0;
  for (const KernelRules& row : rows_) {
    batch_->add_row(*row.board);
    const std::size_t turns = most_turns_for_unit(row.board->rules());
    within_limits = std::min(within_limits, row.max_turns / turns);
    within_counts =
        std::min(within_counts, (batch_->most_turns() - 1) * row.board->seats_together() / turns);
    first_probe_ = std::max(first_probe_, row.max_turns);
    const auto players = static_cast<std::size_t>(row.board->rules().players);
    bytes_per_game += 2 * players * lane_bytes;
    seats = std::max(seats, row.board->racers());
  }
  for (std::size_t seat = 0; seat < seats; ++seat) add_throwers(seat);
  const std::uint64_t units = kBlockBits / unit_bits(rows_.front().board->die().drawn_sides());
  safe_blocks_ = std::min(std::min(within_limits, within_counts) / units, kBlocksPerStream - 1);
  can_widen_ = lane_bytes < kWidestLane && within_counts < within_limits;
  batch_size_ = kTile * std::clamp(kBatchBytes / bytes_per_game / kTile, kFewestTilesInBatch,
                                   kMostTilesInBatch);
  in_order_.resize(batch_size_);
  std::iota(in_order_.begin(), in_order_.end(), std::uint16_t{0});
}

void RowGroup::add_throwers(std::size_t seat) {
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const Rules& rules = rows_[row].board->rules();
    if (seat >= rows_[row].board->racers()) continue;
    const ThrowRules wanted(rules);
    auto thrower = std::ranges::find_if(throwers_, [&](const Thrower& other) {
      return other.seat == seat && other.rules == wanted;
    });
    if (thrower == throwers_.end()) {
      thrower = throwers_.insert(thrower, {seat, wanted});
      batch_->add_thrower(wanted);
    }
    thrower->rows.push_back(row);
  }
}

void RowGroup::play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) {
  seed_ = seed;
  tallies_ = tallies;
  // Batches of one size, so that the last isn't left with too few games.
  const std::uint64_t batches = games.count / batch_size_ + 1;
  const std::size_t size = std::min(batch_size_, (games.count / batches / kTile + 1) * kTile);
  try {
    simd::for_each_batch(games.first, games.count, size,
                         [&](std::uint64_t first, std::size_t count) {
                           play_batch(first, std::span(in_order_).first(count));
                         });
  } catch (...) {
    batch_->flush(tallies);  // or these games would be counted in the next tallies
    throw;
  }
  batch_->flush(tallies);
}

void RowGroup::play_batch(std::uint64_t first_game, std::span<const std::uint16_t> offsets) {
  first_game_ = first_game;
  batch_->start(seed_, first_game, offsets);
  playing_.resize(rows_.size());
  std::iota(playing_.begin(), playing_.end(), std::size_t{0});
  for (Thrower& thrower : throwers_) thrower.playing = thrower.rows;
  simd::ProbeClock clock(first_probe_);
  for (std::uint32_t block = 0; block < safe_blocks_; ++block) {
    pass(block);
    retire_finished_rows();
    if (playing_.empty()) return;
    const std::size_t games = batch_->games().size();
    if (clock.is_due_after(games * playing_.size())) probe(playing_.front());
    if ((games - going_.games.size()) * kShareOverToSqueeze >= games) squeeze();
  }
  for (const std::size_t row : playing_) finish_long_games(row);
}

void RowGroup::pass(std::uint32_t block) {
  const std::size_t games = batch_->games().size();
  going_.games.clear(games);
  going_.rows.assign(rows_.size(), 0);
  batch_->begin_pass(block, playing_);
  for (std::size_t at = 0; at < games; at += kTile) {
    std::size_t next_seat = 0;
    for (std::size_t index = 0; index < throwers_.size(); ++index) {
      const Thrower& thrower = throwers_[index];
      if (thrower.playing.empty()) continue;
      if (thrower.seat >= next_seat) {
        rows_.front().board->context().throw_if_stopped();
        batch_->roll(at, thrower.seat);
        next_seat = thrower.seat + 1;
      }
      batch_->move(index, thrower.playing, going_);
    }
  }
}

void RowGroup::retire_finished_rows() {
  const auto finished = [&](std::size_t row) { return going_.rows[row] == 0; };
  RowList leaving;
  std::ranges::copy_if(playing_, std::back_inserter(leaving), finished);
  if (leaving.empty()) return;
  over_.clear(batch_->games().size());
  over_.invert();
  batch_->count(over_, leaving, tallies_);
  std::erase_if(playing_, finished);
  for (Thrower& thrower : throwers_) std::erase_if(thrower.playing, finished);
}

void RowGroup::squeeze() {
  over_ = going_.games;
  over_.invert();
  batch_->count(over_, playing_, tallies_);
  batch_->keep(going_.games, playing_);
}

// It tries the first game that isn't over, so that an error names the lowest game that fails.
void RowGroup::probe(std::size_t row) {
  const simd::Selection going = batch_->unfinished(row);
  std::size_t lane = 0;
  while (!going.contains(lane)) ++lane;
  play_seeded_game(*rows_[row].board, rows_[row].max_turns, seed_,
                   first_game_ + batch_->games()[lane]);
}

// The games that are left have used so many dice that they could overflow a count, or pass a limit.
void RowGroup::finish_long_games(std::size_t row) {
  over_ = batch_->unfinished(row);
  over_.invert();
  batch_->count(over_, {&row, 1}, tallies_);
  std::vector<std::uint16_t> long_games;
  for (std::size_t lane = 0; const std::uint16_t offset : batch_->games()) {
    if (!over_.contains(lane++)) long_games.push_back(offset);
  }
  if (can_widen_) {
    RowGroup wide({rows_[row]}, kWidestLane, target());
    wide.seed_ = seed_;
    wide.tallies_ = tallies_.subspan(row, 1);
    return wide.play_batch(first_game_, long_games);  // wide lanes leave nothing to flush
  }
  const Board& board = *rows_[row].board;
  for (const std::uint16_t offset : long_games) {
    rows_.front().board->context().throw_if_stopped();
    const std::uint64_t game = first_game_ + offset;
    record(board, play_seeded_game(board, rows_[row].max_turns, seed_, game), game, *tallies_[row]);
  }
}

}  // namespace dicesim::snake
