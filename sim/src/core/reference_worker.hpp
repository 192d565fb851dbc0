#pragma once

#include <memory>
#include <utility>

#include "dicesim/core/game.hpp"

namespace dicesim {

/// A worker that calls play_one(seed, game, tally) for each game in turn.
template <class PlayOne>
std::unique_ptr<Worker> make_reference_worker(const RunContext& context, PlayOne play_one) {
  class ReferenceWorker final : public Worker {
   public:
    ReferenceWorker(StopToken stop, PlayOne play_one)
        : stop_(std::move(stop)), play_one_(std::move(play_one)) {}
    void play(std::uint64_t seed, GameRange games, Tally& tally) override {
      for (std::uint64_t game = games.first; game < games.end(); ++game) {
        stop_.throw_if_stopped();
        play_one_(seed, game, tally);
      }
    }

   private:
    StopToken stop_;
    PlayOne play_one_;
  };
  return std::make_unique<ReferenceWorker>(context.stop(), std::move(play_one));
}

}  // namespace dicesim
