// Chunks shrink as the epoch goes on, each a fixed share of the work that is left (guided
// self-scheduling: Polychronopoulos and Kuck, 1987). The early ones are large, so there are few,
// and the last are small, so the threads finish together.

#include "run/threads/epoch.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/limits.hpp"
#include "dicesim/core/run_context.hpp"
#include "stats/wide.hpp"

namespace dicesim {
namespace {

// A chunk is this many times smaller than one thread's share of what is left, so a core that is up
// to this much slower than the rest doesn't hold them up.
constexpr double kChunksPerShare = 4;

double work_per_game(const Slice& slice) {
  double work = 0;
  for (const SliceRow& row : slice.rows) work += work_per_game(*row.game);
  return work;
}

// A group's rows share the cost of starting a batch, and a smaller one leaves less to wait for.
double smallest_chunk(const Slice& slice) {
  constexpr std::size_t kMostDivisor = 8;
  return static_cast<double>(slice.rows.front().game->cost().batch) /
         static_cast<double>(std::min(slice.rows.size(), kMostDivisor));
}

std::unique_ptr<GroupWorker> make_group_worker(const Slice& slice, std::string_view kernel) {
  std::vector<const Game*> group;
  for (const SliceRow& row : slice.rows) group.push_back(row.game.get());
  return group.front()->make_group_worker(group, kernel);
}

}  // namespace

double work_per_game(const Game& game) {
  const double dice = game.cost().dice_per_game;
  return dice >= 1 ? std::min(dice, 1e15) : 1;
}

GameRange share_of(GameRange games, std::uint64_t index, std::uint64_t count) {
  const auto before = [&](std::uint64_t part) {
    return static_cast<std::uint64_t>(Wide{games.count} * part / count);
  };
  return {games.first + before(index), before(index + 1) - before(index)};
}

Epoch::Epoch(std::uint64_t seed, std::span<const Slice> slices, RunContext context,
             std::size_t threads)
    : seed_(seed), slices_(slices), context_(std::move(context)) {
  double work_left = 0;
  for (const Slice& slice : slices)
    work_left += work_per_game(slice) * static_cast<double>(slice.games.count);
  const double work_per_thread = work_left / static_cast<double>(threads);
  for (std::size_t index = 0; index < slices.size(); ++index) {
    const Slice& slice = slices[index];
    for (std::size_t member = 0; member < slice.rows.size(); ++member)
      places_.push_back({index, member});
    const double each = work_per_game(slice);
    // A worker is slower on less than its batch, but an idle thread is slower still.
    const double batch =
        std::max(1.0, std::ceil(std::min(smallest_chunk(slice), work_per_thread / each)));
    for (GameRange rest = slice.games; rest.count > 0;) {
      const double share =
          threads == 1 ? work_left : work_left / static_cast<double>(threads) / kChunksPerShare;
      const double size = batch * std::max(1.0, std::round(share / each / batch));
      const bool takes_all = size + batch / 2 >= static_cast<double>(rest.count);
      const std::uint64_t count = takes_all ? rest.count : static_cast<std::uint64_t>(size);
      chunks_.push_back({index, {rest.first, count}, nullptr});
      rest = {rest.first + count, rest.count - count};
      work_left -= each * static_cast<double>(count);
    }
  }
  lowest_failure_ = chunks_.size();
}

void Epoch::play(Slot& slot) {
  slot.tallies.clear();
  // A chunk after one that failed can't hold the lowest game that fails.
  for (std::size_t index = next_chunk_++; index < lowest_failure_; index = next_chunk_++) {
    context_.throw_if_stopped();
    try {
      play_chunk(chunks_[index], slot);
    } catch (const Stopped&) {
      throw;
    } catch (...) {
      chunks_[index].failure = current_failure();
      std::size_t lowest = lowest_failure_;
      while (index < lowest && !lowest_failure_.compare_exchange_weak(lowest, index)) {
      }
    }
  }
}

void Epoch::play_chunk(const Chunk& chunk, Slot& slot) const {
  const Slice& slice = slices_[chunk.slice];
  if (slot.rows != slice.rows) {
    slot.worker.reset();  // before the games that it refers to
    slot.group_worker.reset();
    slot.rows.clear();
    if (slice.rows.size() == 1)
      slot.worker = slice.rows.front().game->make_worker(context_.kernel());
    if (slice.rows.size() > 1) slot.group_worker = make_group_worker(slice, context_.kernel());
    slot.rows = slice.rows;
  }
  std::vector<Tally>& tallies =
      slot.tallies.try_emplace(chunk.slice, slice.rows.size()).first->second;
  if (slot.worker) {
    slot.worker->play(seed_, chunk.games, tallies.front());
  } else if (slot.group_worker) {
    std::vector<Tally*> each;
    for (Tally& tally : tallies) each.push_back(&tally);
    slot.group_worker->play(seed_, chunk.games, each);
  } else {
    for (std::size_t row = 0; row < tallies.size(); ++row) {
      slice.rows[row].game->make_worker(context_.kernel())->play(seed_, chunk.games, tallies[row]);
    }
  }
}

RowResult Epoch::collect(std::size_t row, std::span<Slot> slots) const {
  const Place place = places_[row];
  RowResult result;
  if (lowest_failure_ < chunks_.size() && chunks_[lowest_failure_].slice == place.slice) {
    result.failure = chunks_[lowest_failure_].failure;
  }
  for (Slot& slot : slots) {
    const auto played = slot.tallies.find(place.slice);
    if (played != slot.tallies.end()) result.add(std::exchange(played->second[place.member], {}));
  }
  return result;
}

void RowResult::add(const Tally& more) {
  try {
    if (!failure) tally.merge(more);
  } catch (const std::length_error&) {
    failure = current_failure();
  }
}

}  // namespace dicesim
