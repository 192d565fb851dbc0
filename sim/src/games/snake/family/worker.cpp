// With captures all the players share stream 0. Otherwise each seat plays alone on its own stream,
// and the first to need the fewest turns wins. A stream is played from a table of the positions, or
// on the family machine. A game that leaves the table, or has used so many dice that it could pass
// a limit, is replayed on the reference.

#include "games/snake/family/worker.hpp"

#include <array>
#include <limits>

#include "dicesim/core/error.hpp"
#include "games/snake/family/kernel.hpp"
#include "games/snake/process.hpp"
#include "games/snake/reference.hpp"
#include "simd/batches.hpp"
#include "simd/kernels.hpp"

namespace dicesim::snake {
namespace {

constexpr std::uint32_t kMostTurns = std::numeric_limits<std::int32_t>::max();
/// A die ends at most its own turn, and one that is then missed.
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

  /// Throws if the game passes a limit.
  void check_on_reference(std::uint64_t seed, std::uint64_t game) {
    throw_if_stopped();
    last_checked_ = game;
    play_seeded_game(board_, max_turns_, seed, game);
  }

 private:
  [[nodiscard]] std::uint32_t players() const {
    return static_cast<std::uint32_t>(board_.rules().players);
  }

  void play_streams(std::uint64_t seed) try {
    fewest_turns_.assign(games_.count, kMostTurns);
    best_stream_.assign(games_.count, 0);
    is_replayed_.assign(games_.count, false);
    for (std::uint32_t stream = 0; stream < players() / seats_together(board_.rules()); ++stream) {
      play_stream(seed, stream, games_,
                  std::span(fewest_turns_).first(stream == 0 ? 0 : games_.count));
    }
  } catch (const RunError&) {
    // The error must name the lowest game that fails, which may do so on a later stream.
    const std::uint64_t failed = last_checked_;
    for (std::uint64_t game = games_.first; game < failed; ++game) {
      check_on_reference(seed, game);
    }
    throw;
  }

  void count_batch(std::uint64_t seed, Tally& tally) const {
    const auto turns_in_round = static_cast<std::uint32_t>(seats_together(board_.rules()));
    std::array<std::int64_t, kMaxPlayers> wins{};
    for (std::size_t offset = 0; offset < games_.count; ++offset) {
      const std::uint64_t game = games_.first + offset;
      if (is_replayed_[offset]) [[unlikely]] {
        throw_if_stopped();
        record(board_, play_seeded_game(board_, max_turns_, seed, game), game, tally);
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
        check_on_reference(seed, games.first + progress.live.front());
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

// For one player at a time.
class TableWorker final : public FamilyWorker {
 public:
  TableWorker(const Board& board, std::uint64_t max_turns,
              const std::shared_ptr<const chain::Table>& table, std::int64_t target)
      : FamilyWorker(board, max_turns) {
    const auto replay = [this](std::uint64_t seed, std::uint64_t game, std::uint32_t /*stream*/,
                               std::span<std::int64_t> results) {
      check_on_reference(seed, game);
      note_replay(game);
      results[MatchProcess::kTurns] = kMostTurns;
    };
    kernel_ = chain::make_kernel(table, {target, safe_dice(), replay});
  }

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(kernel_->target()); }

 protected:
  void play_stream(std::uint64_t seed, std::uint32_t stream, GameRange games,
                   std::span<const std::uint32_t> /*to_beat*/) override {
    kernel_->play(seed, stream, games);
    const std::span<const std::int64_t> turns = kernel_->results(MatchProcess::kTurns);
    for (std::size_t offset = 0; offset < turns.size(); ++offset) {
      note_finish(offset, stream, static_cast<std::uint32_t>(turns[offset] - 1));
    }
  }

 private:
  std::unique_ptr<chain::Kernel> kernel_;
};

}  // namespace

FamilyWorkers::FamilyWorkers(const Board& board, std::uint64_t max_turns)
    : lanes_(board), max_turns_(max_turns) {}

// In lanes of a byte the machine keeps up with a table, and needs no exploring. With captures, a
// table is too large for the cache.
std::shared_ptr<const chain::Table> FamilyWorkers::table() const {
  const Board& board = lanes_.board;
  if (lanes_.fits_bytes || has_captures(board.rules()) || board.size() > kLongestTabled) return {};
  const std::scoped_lock lock(mutex_);
  if (!table_) {
    MatchProcess process(board, 1);
    table_ = chain::make_table(process, board.context());
  }
  return *table_;
}

std::unique_ptr<Worker> FamilyWorkers::make(std::int64_t target) const {
  std::unique_ptr<FamilyKernel> machine = make_family_kernel(lanes_, target);
  if (!machine) return nullptr;
  if (const std::shared_ptr<const chain::Table> positions = table()) {
    return std::make_unique<TableWorker>(lanes_.board, max_turns_, positions, target);
  }
  return std::make_unique<MachineWorker>(lanes_.board, max_turns_, std::move(machine));
}

}  // namespace dicesim::snake
