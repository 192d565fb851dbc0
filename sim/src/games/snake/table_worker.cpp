// Plays from a table of a Match's positions, and so assumes nothing about the rules. Players who
// affect each other share stream 0. Otherwise each seat plays alone on its own stream, and the
// first to need the fewest turns wins. A game that leaves the table, or has used so many dice that
// it could pass a limit, is replayed on the reference.

#include "games/snake/table_worker.hpp"

#include <limits>
#include <map>

#include "dicesim/core/error.hpp"
#include "games/snake/match.hpp"
#include "games/snake/reference.hpp"
#include "simd/batches.hpp"
#include "simd/kernels.hpp"

namespace dicesim::snake {
namespace {

constexpr std::uint32_t kMostTurns = std::numeric_limits<std::int32_t>::max();
/// A table for a longer board would take seconds to make, and lie outside the cache.
constexpr std::int64_t kLongestTabled = 50'000;

class TableWorker final : public Worker {
 public:
  TableWorker(const Board& board, std::uint64_t max_turns,
              const std::shared_ptr<const chain::Table>& table, std::int64_t target)
      : board_(board),
        max_turns_(max_turns),
        most_rounds_(static_cast<std::int64_t>(std::min<std::uint64_t>(max_turns, kMostTurns))) {
    const auto replay = [this](std::uint64_t seed, std::uint64_t game, std::uint32_t /*stream*/,
                               std::span<std::int64_t> results) {
      on_reference(seed, game);
      results[Match::kTurns] = most_rounds_ + 1;
    };
    const auto safe_dice = static_cast<std::uint64_t>(most_rounds_ - 1) / 2;
    kernel_ = chain::make_kernel(table, {target, safe_dice, replay, board.context().stop()});
  }

  [[nodiscard]] bool has_kernel() const { return kernel_ != nullptr; }
  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(kernel_->target()); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    simd::for_each_batch(games.first, games.count, chain::Kernel::kBatch,
                         [&](std::uint64_t first, std::size_t count) {
                           play_streams(seed, {first, count});
                           for (std::size_t offset = 0; offset < count; ++offset) {
                             const std::uint64_t game = first + offset;
                             record(board_,
                                    is_replayed_[offset] ? on_reference(seed, game) : best_[offset],
                                    game, tally);
                           }
                         });
  }

 private:
  // Throws if the game passes a limit. No game of a batch is played there twice.
  Finish on_reference(std::uint64_t seed, std::uint64_t game) {
    if (const auto known = replays_.find(game); known != replays_.end()) return known->second;
    board_.context().throw_if_stopped();
    last_checked_ = game;
    return replays_[game] = play_seeded_game(board_, max_turns_, seed, game);
  }

  void play_streams(std::uint64_t seed, GameRange games) try {
    best_.assign(games.count, {.turns = most_rounds_ + 1});
    is_replayed_.assign(games.count, false);
    replays_.clear();
    for (std::uint32_t stream = 0; stream < board_.racers(); ++stream)
      play_stream(seed, stream, games);
  } catch (const RunError&) {
    // The error must name the lowest game that fails, which may do so on a later stream.
    const std::uint64_t failed = last_checked_;
    for (std::uint64_t game = games.first; game < failed; ++game) on_reference(seed, game);
    throw;
  }

  void play_stream(std::uint64_t seed, std::uint32_t stream, GameRange games) {
    kernel_->play(seed, stream, games);
    const std::span<const std::int64_t> rounds = kernel_->results(Match::kTurns);
    const std::int64_t* const winners =
        board_.seats_together() > 1 ? kernel_->results(Match::kAside).data() : nullptr;
    for (std::size_t offset = 0; offset < rounds.size(); ++offset) {
      if (rounds[offset] > most_rounds_) is_replayed_[offset] = true;
      if (rounds[offset] >= best_[offset].turns) continue;
      best_[offset] = {rounds[offset],
                       winners != nullptr ? static_cast<std::size_t>(winners[offset]) : stream};
    }
  }

  const Board& board_;
  std::uint64_t max_turns_;
  std::int64_t most_rounds_;  // a longer game is replayed
  std::unique_ptr<chain::Kernel> kernel_;
  std::uint64_t last_checked_ = 0;
  std::vector<Finish> best_;  // these two for each game of the batch
  std::vector<bool> is_replayed_;
  std::map<std::uint64_t, Finish> replays_;
};

}  // namespace

std::shared_ptr<const chain::Table> TableWorkers::table() const {
  const std::scoped_lock lock(mutex_);
  if (!table_) {
    const std::size_t seats = board_.seats_together();
    Match match(board_, seats, seats > 1 ? Match::Aside::winner : Match::Aside::none);
    table_ = chain::make_table(match, board_.context());
  }
  return *table_;
}

std::unique_ptr<Worker> TableWorkers::make(std::int64_t target) const {
  if (target == 0 || !throws_fit_lanes(board_.rules()) || board_.size() > kLongestTabled)
    return nullptr;
  auto worker = std::make_unique<TableWorker>(board_, max_turns_, table(), target);
  if (!worker->has_kernel()) return nullptr;
  return worker;
}

}  // namespace dicesim::snake
