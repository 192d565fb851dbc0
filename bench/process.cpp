// A user's own game, against the loop that they would write without the library.

#include <benchmark/benchmark.h>

#include <random>

#include "cases.hpp"
#include "dicesim/core/process.hpp"
#include "dicesim/run/simulate.hpp"

namespace dicesim::bench {
namespace {

constexpr int kPigGoal = 100;
constexpr int kPigHoldAt = 20;
/// The default size of a run.
constexpr std::uint64_t kPigGames = 1'000'000;

// The game of docs/examples/pig.cpp.
struct SolitairePig {
  struct State {
    int score = 0;
    int points = 0;
  };

  static Next<State> start() { return Next<State>::roll(6, {}); }

  static Next<State> step(State now, int face) {
    if (face == 1) return Next<State>::roll(6, {now.score, 0}).add(1);
    now.points += face;
    if (now.score + now.points >= kPigGoal) return Next<State>::end().add(1);
    if (now.points >= kPigHoldAt) return Next<State>::roll(6, {now.score + now.points, 0}).add(1);
    return Next<State>::roll(6, now);
  }
};

std::uint64_t plain_pig(std::uint64_t games) {
  std::mt19937 generator(games);
  std::uniform_int_distribution<int> d6(1, 6);
  std::uint64_t turns = 0;
  for (std::uint64_t game = 0; game < games; ++game) {
    for (int score = 0; score < kPigGoal; ++turns) {
      int points = 0;
      do {
        const int face = d6(generator);
        points = face == 1 ? 0 : points + face;
      } while (points > 0 && points < kPigHoldAt && score + points < kPigGoal);
      score += points;
    }
  }
  benchmark::DoNotOptimize(turns);
  return games;
}

std::uint64_t play_pig(const Game& game, std::string_view kernel) {
  return simulate(game,
                  {.games = kPigGames, .seed = 1, .threads = 1, .kernel = std::string(kernel)})
      .tally.games();
}

}  // namespace

void add_process_cases() {
  const std::string plain = "process-pig/plain";
  add_simple_case(plain, "", [] { return plain_pig(kPigGames); });
  for (const std::string_view kernel : {kAutoKernel, kReferenceKernel}) {
    add_case("process-pig/" + std::string(kernel), plain, [kernel] {
      const std::shared_ptr<const Game> game = make_process_game(SolitairePig());
      play_pig(*game, kernel);  // makes the table
      return [game, kernel] { return play_pig(*game, kernel); };
    });
  }
  add_simple_case("process-pig/with-search-and-table", plain,
                  [] { return play_pig(*make_process_game(SolitairePig()), kAutoKernel); });
}

}  // namespace dicesim::bench
