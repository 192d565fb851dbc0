// A game with a decision: solitaire Pig, in which the player chooses when to hold. The library
// finds the best play, and then plays and solves the game like any other.

#include <algorithm>
#include <dicesim/core/process.hpp>
#include <iostream>

struct Pig {
  struct State {
    int score = 0;
    int points = 0;  // of this turn
  };
  using Next = dicesim::Next<State>;
  enum Option : std::uint8_t { kRoll, kHold };

  static Next start() { return Next::roll(6, {}); }

  static Next step(State now, int face) {
    if (face == 1) return Next::roll(6, {now.score, 0}).add(1);
    now.points += face;
    if (now.score + now.points >= 100) return Next::end().add(1);
    return Next::choose(2, now).minimize();  // the outcome is the number of turns
  }

  static Next decide(State now, int option) {
    if (option == kRoll) return Next::roll(6, now);
    return Next::roll(6, {now.score + now.points, 0}).add(1);
  }
};

int main() try {
  const dicesim::BestPlay best = dicesim::find_best_play(Pig());
  int fewest_held = 100;
  for (const dicesim::Situation& situation : best.situations) {
    const auto seen = dicesim::unpack<Pig::State>(situation.seen);
    if (seen.score == 0 && situation.best == Pig::kHold) {
      fewest_held = std::min(fewest_held, seen.points);
    }
  }
  std::cout << "Best play takes " << best.mean << " turns, and first holds at " << fewest_held
            << '\n';

  const auto careless = dicesim::make_process_game(Pig(), {.strategy = "random"});
  std::cout << "Random play takes " << careless->solve(dicesim::Budget::full).mean.value_or(0)
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
