#pragma once

#include <memory>
#include <utility>

#include "dicesim/core/game.hpp"

namespace dicesim {

/// A worker that calls play_one(seed, game, tally) for each game in turn.
template <class PlayOne>
std::unique_ptr<Worker> make_reference_worker(PlayOne play_one) {
  class ReferenceWorker final : public Worker {
   public:
    explicit ReferenceWorker(PlayOne play_one) : play_one_(std::move(play_one)) {}
    void play(std::uint64_t seed, GameRange games, Tally& tally) override {
      for (std::uint64_t game = games.first; game < games.end(); ++game) {
        throw_if_stopped();
        play_one_(seed, game, tally);
      }
    }

   private:
    PlayOne play_one_;
  };
  return std::make_unique<ReferenceWorker>(std::move(play_one));
}

}  // namespace dicesim
