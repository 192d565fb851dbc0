// Players who affect each other share stream 0. Otherwise each seat plays alone on its own stream,
// and the first to need the fewest turns wins. A stream is played from a table of the positions, or
// on the family machine. A game that leaves the table, or has used so many dice that it could pass
// a limit, is replayed on the reference.

#include "games/snake/family/worker.hpp"

#include <array>
#include <limits>
#include <map>

#include "dicesim/core/error.hpp"
#include "games/snake/family/kernel.hpp"
#include "games/snake/match.hpp"
#include "games/snake/reference.hpp"
#include "simd/batches.hpp"
#include "simd/kernels.hpp"

namespace dicesim::snake {
namespace {

constexpr std::uint32_t kMostTurns = std::numeric_limits<std::int32_t>::max();
/// On the family machine, a die ends at most its own turn, and one that is then missed.
constexpr std::uint64_t kMostTurnsForDie = 2;
/// A table for a longer board would take seconds to make, and lie outside the cache.
constexpr std::int64_t kLongestTabled = 50'000;

class FamilyWorker : public Worker {
 public:
  FamilyWorker(const Board& board, std::uint64_t max_turns)
      : board_(board), max_turns_(max_turns) {}

  void play(std::uint64_t seed, GameRange games, Tally& tally) final {
    simd::for_each_batch(games.first, games.count, chain::Kernel::kBatch,
                         [&](std::uint64_t first, std::size_t count) {
                           games_ = {first, count};
                           play_streams(seed);
                           count_batch(seed, tally);
                         });
  }

 protected:
  /// It must tell of each game, by note_finish() or note_replay().
  virtual void play_stream(std::uint64_t seed, std::uint32_t stream, GameRange games,
                           std::span<const std::uint32_t> to_beat) = 0;

  /// `turns` are those of all the stream's players before the winning one.
  void note_finish(std::size_t offset, std::uint32_t stream, std::uint32_t turns) {
    best_stream_[offset] = turns < fewest_turns_[offset] ? stream : best_stream_[offset];
    fewest_turns_[offset] = std::min(fewest_turns_[offset], turns);
  }
  void note_replay(std::uint64_t game) { is_replayed_[game - games_.first] = true; }

  /// A game that has used no more dice than this is within every limit.
  [[nodiscard]] std::uint64_t safe_dice() const {
    return (std::min<std::uint64_t>(max_turns_, kMostTurns) - 1) / kMostTurnsForDie;
  }

  void throw_if_stopped() const { board_.context().throw_if_stopped(); }

  /// Throws if the game passes a limit. No game of a batch is played there twice.
  Finish on_reference(std::uint64_t seed, std::uint64_t game) {
    if (const auto known = finishes_.find(game); known != finishes_.end()) return known->second;
    throw_if_stopped();
    last_checked_ = game;
    const Finish finish = play_seeded_game(board_, max_turns_, seed, game);
    finishes_.emplace(game, finish);
    return finish;
  }

 private:
  [[nodiscard]] std::uint32_t players() const {
    return static_cast<std::uint32_t>(board_.rules().players);
  }

  void play_streams(std::uint64_t seed) try {
    fewest_turns_.assign(games_.count, kMostTurns);
    best_stream_.assign(games_.count, 0);
    is_replayed_.assign(games_.count, false);
    finishes_.clear();
    for (std::uint32_t stream = 0; stream < board_.racers(); ++stream) {
      play_stream(seed, stream, games_,
                  std::span(fewest_turns_).first(stream == 0 ? 0 : games_.count));
    }
  } catch (const RunError&) {
    // The error must name the lowest game that fails, which may do so on a later stream.
    const std::uint64_t failed = last_checked_;
    for (std::uint64_t game = games_.first; game < failed; ++game) {
      on_reference(seed, game);
    }
    throw;
  }

  void count_batch(std::uint64_t seed, Tally& tally) {
    const auto turns_in_round = static_cast<std::uint32_t>(board_.seats_together());
    std::array<std::int64_t, kMaxPlayers> wins{};
    for (std::size_t offset = 0; offset < games_.count; ++offset) {
      const std::uint64_t game = games_.first + offset;
      if (is_replayed_[offset]) [[unlikely]] {
        record(board_, on_reference(seed, game), game, tally);
        continue;
      }
      const std::uint32_t turns = fewest_turns_[offset];
      ++wins[best_stream_[offset] + turns % turns_in_round];
      tally.add(turns / turns_in_round + 1, game);
    }
    for (std::size_t seat = 0; players() > 1 && seat < players(); ++seat) {
      tally.count(seat, wins[seat]);
    }
  }

  const Board& board_;
  std::uint64_t max_turns_;
  std::uint64_t last_checked_ = 0;
  GameRange games_;  // the batch, and then a value for each of its games
  std::vector<std::uint32_t> fewest_turns_;
  std::vector<std::uint32_t> best_stream_;
  std::vector<bool> is_replayed_;
  std::map<std::uint64_t, Finish> finishes_;  // of those that the reference has played
};

class MachineWorker final : public FamilyWorker {
 public:
  MachineWorker(const Board& board, std::uint64_t max_turns, std::unique_ptr<FamilyKernel> kernel)
      : FamilyWorker(board, max_turns),
        kernel_(std::move(kernel)),
        safe_blocks_(safe_dice() / (kBlockBits / unit_bits(board.die().drawn_sides()))) {}

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(kernel_->target()); }

 protected:
  void play_stream(std::uint64_t seed, std::uint32_t stream, GameRange games,
                   std::span<const std::uint32_t> to_beat) override {
    FamilyKernel::Progress progress = kernel_->start(games, to_beat);
    simd::ProbeClock clock;
    for (std::uint64_t block = 0; !progress.live.empty() && block < safe_blocks_; ++block) {
      throw_if_stopped();
      if (clock.is_due_after(progress.live.size())) {
        on_reference(seed, games.first + progress.live.front());
      }
      progress = kernel_->pass(seed, stream);
    }
    for (const std::uint16_t offset : progress.live) note_replay(games.first + offset);
    for (std::size_t i = 0; i < progress.finished.size(); ++i) {
      note_finish(progress.finished[i], stream, progress.turns[i]);
    }
  }

 private:
  std::unique_ptr<FamilyKernel> kernel_;
  std::uint64_t safe_blocks_;
};

// It assumes nothing about the rules.
class TableWorker final : public FamilyWorker {
 public:
  TableWorker(const Board& board, std::uint64_t max_turns,
              const std::shared_ptr<const chain::Table>& table, std::int64_t target)
      : FamilyWorker(board, max_turns),
        seats_(static_cast<std::int64_t>(board.seats_together())),
        most_rounds_(static_cast<std::int64_t>(
            std::min<std::uint64_t>(max_turns, kMostTurns / board.seats_together()))) {
    const auto replay = [this](std::uint64_t seed, std::uint64_t game, std::uint32_t /*stream*/,
                               std::span<std::int64_t> results) {
      on_reference(seed, game);
      results[Match::kTurns] = most_rounds_ + 1;
    };
    kernel_ = chain::make_kernel(table, {target, safe_dice(), replay, board.context().stop()});
  }

  [[nodiscard]] bool has_kernel() const { return kernel_ != nullptr; }
  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(kernel_->target()); }

 protected:
  void play_stream(std::uint64_t seed, std::uint32_t stream, GameRange games,
                   std::span<const std::uint32_t> /*to_beat*/) override {
    kernel_->play(seed, stream, games);
    const std::span<const std::int64_t> rounds = kernel_->results(Match::kTurns);
    const std::int64_t* const winners =
        seats_ > 1 ? kernel_->results(Match::kAside).data() : nullptr;
    for (std::size_t offset = 0; offset < rounds.size(); ++offset) {
      if (rounds[offset] > most_rounds_) [[unlikely]] {
        note_replay(games.first + offset);
        continue;
      }
      const std::int64_t winner = winners != nullptr ? winners[offset] : 0;
      note_finish(offset, stream,
                  static_cast<std::uint32_t>((rounds[offset] - 1) * seats_ + winner));
    }
  }

 private:
  std::int64_t seats_;
  std::int64_t most_rounds_;  // a longer game is replayed
  std::unique_ptr<chain::Kernel> kernel_;
};

}  // namespace

FamilyWorkers::FamilyWorkers(const Board& board, std::uint64_t max_turns)
    : board_(board), max_turns_(max_turns) {}

const LaneRules& FamilyWorkers::lanes() const {
  const std::scoped_lock lock(mutex_);
  if (!lanes_) lanes_.emplace(board_);
  return *lanes_;
}

std::shared_ptr<const chain::Table> FamilyWorkers::table() const {
  const std::scoped_lock lock(mutex_);
  if (!table_) {
    const std::size_t seats = board_.seats_together();
    Match match(board_, seats, seats > 1 ? Match::Aside::winner : Match::Aside::none);
    table_ = chain::make_table(match, board_.context());
  }
  return *table_;
}

std::unique_ptr<Worker> FamilyWorkers::make(std::int64_t target) const {
  if (target == 0 || !throws_fit_lanes(board_.rules())) return nullptr;
  const bool has_machine = board_.shortcuts().family_machine;
  // In lanes of a byte the machine keeps up with a table, and needs no exploring. A table of
  // several players is too large for the cache.
  const bool prefers_machine = has_machine && (lanes().fits_bytes || board_.seats_together() > 1);
  if (!prefers_machine && board_.size() <= kLongestTabled) {
    auto worker = std::make_unique<TableWorker>(board_, max_turns_, table(), target);
    if (worker->has_kernel()) return worker;
  }
  std::unique_ptr<FamilyKernel> machine =
      has_machine ? make_family_kernel(lanes(), target) : nullptr;
  if (!machine) return nullptr;
  return std::make_unique<MachineWorker>(board_, max_turns_, std::move(machine));
}

}  // namespace dicesim::snake
