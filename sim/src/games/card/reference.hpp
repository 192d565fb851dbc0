// One game, played the way the rules read. The vector kernel must equal it game for game.
#pragma once

#include <functional>

#include "dicesim/card/card.hpp"
#include "dicesim/random/stream.hpp"

namespace dicesim::card {

/// The dice of one round, from their first roll on.
class RoundDice {
 public:
  RoundDice(std::uint64_t seed, std::uint64_t game, int round);

  [[nodiscard]] const Faces& faces() const { return faces_; }
  [[nodiscard]] int rolls_left() const { return rolls_left_; }
  /// Refuses a third reroll.
  void reroll(const Keep& keep);

 private:
  Stream stream_;
  Faces faces_{};
  int rolls_left_ = 3;
};

/// Sees each decision before it is carried out.
struct Spectator {
  std::function<void(const Sheet&, const RoundDice&, const Keep&)> on_keep;
  std::function<void(const Sheet&, const RoundDice&, Box)> on_score;
};

/// Throws RunError if the strategy chooses a box that it may not.
Sheet play_game(Rules rules, const Strategy& strategy, std::uint64_t seed, std::uint64_t game,
                const Spectator& spectator = {});

/// Where counters_for() puts each count.
inline constexpr std::size_t kBonusCounter = 0;
inline constexpr std::size_t kFirstBoxCounter = 1;
inline constexpr std::size_t kExtraCounter = 14;

void record(const Sheet& sheet, std::uint64_t game, Tally& tally);

}  // namespace dicesim::card
