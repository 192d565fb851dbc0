#include "dicesim/snake/kernel.hpp"

#include "dicesim/core/error.hpp"
#include "dicesim/simd/config.hpp"
#include "dicesim/simd/kernels.hpp"
#include "dicesim/snake/reference.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dicesim/snake/kernel.cpp"
#include <hwy/foreach_target.h>

#include "dicesim/simd/count-inl.hpp"
#include "dicesim/snake/machine-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {
namespace {

#if DICESIM_VECTOR_TARGET

constexpr std::size_t kBatch = 64 * kTile;
constexpr std::size_t kWorthCountingApart = 512;

template <class Machine>
class VectorWorker final : public Worker {
 public:
  VectorWorker(const Board& board, std::uint64_t max_turns)
      : wavefront_(board),
        decoder_(board.die()),
        board_(board),
        max_turns_(max_turns),
        safe_blocks_(std::min<std::uint64_t>(max_turns, kUnfinished - 1) / decoder_.units()) {}

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(HWY_TARGET); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    simd::for_each_batch(games.first, games.count, kBatch,
                         [&](std::uint64_t first, std::size_t count) {
                           if (board_.rules().players == 1) {
                             play_alone(seed, {first, count}, tally);
                           } else {
                             play_race(seed, {first, count}, tally);
                           }
                         });
  }

 private:
  using Turns = Machine::Result;
  static constexpr Turns kUnfinished = std::numeric_limits<Turns>::max();

  void play_alone(std::uint64_t seed, GameRange batch, Tally& tally) {
    play_seat(seed, batch, 0);
    // Games that finish in the same pass have few different outcomes, which are quicker to count.
    const auto results = wavefront_.results();
    std::size_t from = 0;
    for (const std::size_t end : pass_ends_) {
      tally_batch(results.subspan(from, end - from), wavefront_.finished().data() + from,
                  batch.first, tally);
      from = end;
    }
    for (const std::uint16_t offset : wavefront_.live()) replay(seed, batch.first + offset, tally);
  }

  // Players don't affect each other, so each seat plays alone, and the first of the quickest wins.
  void play_race(std::uint64_t seed, GameRange batch, Tally& tally) {
    std::vector<Turns> fewest(batch.count, kUnfinished);
    std::vector<Turns> turns(batch.count);
    std::vector<std::uint8_t> winners(batch.count);
    const auto seats = static_cast<std::uint8_t>(board_.rules().players);
    for (std::uint8_t seat = 0; seat < seats; ++seat) {
      play_seat(seed, batch, seat);
      const auto finished = wavefront_.finished();
      for (std::size_t i = 0; i < finished.size(); ++i)
        turns[finished[i]] = wavefront_.results()[i];
      for (const std::uint16_t offset : wavefront_.live()) turns[offset] = 0;  // to be replayed
      for (std::size_t i = 0; i < batch.count; ++i) {
        winners[i] = turns[i] < fewest[i] ? seat : winners[i];
        fewest[i] = std::min(fewest[i], turns[i]);
      }
    }
    for (std::size_t i = 0; i < batch.count; ++i) {
      if (fewest[i] == 0) {
        replay(seed, batch.first + i, tally);
      } else {
        record(board_, {fewest[i], winners[i]}, batch.first + i, tally);
      }
    }
  }

  // Leaves live the games that have used so many dice that they could pass a limit, or overflow.
  void play_seat(std::uint64_t seed, GameRange batch, std::uint32_t seat) {
    const VectorPhilox philox(seed, seat);
    wavefront_.start(batch.first, batch.count);
    pass_ends_.assign(1, 0);
    std::uint64_t blocks_used = 0;
    std::uint64_t next_probe = std::max<std::uint64_t>(max_turns_, 1 << 24);
    while (!wavefront_.live().empty() && wavefront_.blocks() < safe_blocks_) {
      throw_if_stopped();
      if (blocks_used > next_probe) {
        probe(seed, batch.first, batch.first + wavefront_.live().front());
        next_probe *= 4;
      }
      blocks_used += wavefront_.live().size();
      wavefront_.pass(philox, decoder_);
      const std::size_t finished = wavefront_.finished().size();
      if (finished >= pass_ends_.back() + kWorthCountingApart) pass_ends_.push_back(finished);
    }
    pass_ends_.push_back(wavefront_.finished().size());
  }

  // If games are going to pass the limit, one game finds that out far sooner than a whole batch.
  void probe(std::uint64_t seed, std::uint64_t first, std::uint64_t suspect) const {
    try {
      play_seeded_game(board_, max_turns_, seed, suspect);
    } catch (const RunError&) {
      // The error must name the lowest such game.
      for (std::uint64_t game = first; game < suspect; ++game) {
        play_seeded_game(board_, max_turns_, seed, game);
      }
      throw;
    }
  }

  void replay(std::uint64_t seed, std::uint64_t game, Tally& tally) const {
    throw_if_stopped();
    record(board_, play_seeded_game(board_, max_turns_, seed, game), game, tally);
  }

  Wavefront<Machine> wavefront_;
  Decoder decoder_;
  const Board& board_;
  std::uint64_t max_turns_;
  std::uint64_t safe_blocks_;
  std::vector<std::size_t> pass_ends_;  // in the wavefront's results
};

template <class Lookup>
std::unique_ptr<Worker> make_with(const Board& board, std::uint64_t max_turns) {
  if (board.rules().overshoot == Overshoot::stay && !board.rules().extra_move_on) {
    return std::make_unique<VectorWorker<Machine<Lookup, false>>>(board, max_turns);
  }
  return std::make_unique<VectorWorker<Machine<Lookup, true>>>(board, max_turns);
}

std::unique_ptr<Worker> make_worker(const Board& board, const KernelSettings& settings) {
  const std::int64_t widest = std::max(2 * board.size() + 1, highest_throw(board.rules()));
  if (widest > std::numeric_limits<std::int32_t>::max()) return nullptr;
  // Beyond this, too many games would overflow a 16-bit count of turns, and be replayed.
  const bool short_games = settings.dice_per_seat < 12'000;
  if (short_games && widest <= 0xFF) return make_with<TableLookup>(board, settings.max_turns);
  if (!board.rules().jumps.empty()) return make_with<GatherLookup>(board, settings.max_turns);
  if (short_games && widest <= 0xFFFF) {
    return make_with<TrapLookup<std::uint16_t>>(board, settings.max_turns);
  }
  return make_with<TrapLookup<std::uint32_t>>(board, settings.max_turns);
}

#else

std::unique_ptr<Worker> make_worker(const Board& /*board*/, const KernelSettings& /*settings*/) {
  return nullptr;
}

#endif

}  // namespace
}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::snake {

HWY_EXPORT(make_worker);

std::unique_ptr<Worker> make_vector_worker(const Board& board, const KernelSettings& settings,
                                           std::int64_t target) {
  if (target == 0) return nullptr;
  return simd::for_target(HWY_DISPATCH_TABLE(make_worker), target)(board, settings);
}

}  // namespace dicesim::snake
#endif
