// Best play in Pig for two, against value iteration written for that game alone. The items are
// situations, so the two goals show how the cost grows.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "cases.hpp"
#include "dicesim/core/process.hpp"
#include "dicesim/script/script.hpp"
#include "games/script/bundled/bundled.hpp"
#include "run/threads/executor.hpp"

namespace dicesim::bench {
namespace {

/// Value iteration stops at this change, which gives about the digits that the solver promises.
constexpr double kSettledChance = 1e-12;

// As Neller and Presser (2004) do it: the pairs of scores in falling order of their sum, each until
// it settles. It uses the game's symmetry, which the library doesn't know of.
class PlainPigDuel {
 public:
  explicit PlainPigDuel(std::size_t goal) : goal_(goal), wins_(goal * goal * (goal + 6), 1) {
    for (std::size_t sum = 2 * goal - 1; sum-- > 0;) {
      for (std::size_t mine = sum < goal ? 0 : sum - goal + 1; 2 * mine <= sum; ++mine) {
        while (sweep(mine, sum - mine) + sweep(sum - mine, mine) > kSettledChance) {
        }
      }
    }
  }

  [[nodiscard]] double first_wins() const { return wins_[0]; }

 private:
  double* turn(std::size_t mine, std::size_t theirs) {
    return &wins_[(mine * goal_ + theirs) * (goal_ + 6)];
  }

  // Gives the change at the start of the turn.
  double sweep(std::size_t mine, std::size_t theirs) {
    double* by_points = turn(mine, theirs);
    const double before = by_points[0], bust = 1 - *turn(theirs, mine);
    for (std::size_t points = goal_ - mine; points-- > 0;) {
      double roll = bust;
      for (std::size_t face = 2; face <= 6; ++face) roll += by_points[points + face];
      by_points[points] = std::max(roll / 6, points == 0 ? 0 : 1 - *turn(theirs, mine + points));
    }
    return std::abs(by_points[0] - before);
  }

  std::size_t goal_;
  std::vector<double> wins_;  // for the player to move
};

struct PigDuel {
  using State = std::array<std::uint8_t, 4>;  // my score, theirs, my points, my seat
  int goal = 100;

  static Next<State> start() { return Next<State>::roll(6, {}); }
  static Next<State> pass(State now, int score) {
    return Next<State>::roll(6, {now[1], static_cast<std::uint8_t>(score), 0, now[3] == 0});
  }
  [[nodiscard]] Next<State> step(State now, int face) const {
    if (face == 1) return pass(now, now[0]);
    now[2] = static_cast<std::uint8_t>(now[2] + face);
    if (now[0] + now[2] >= goal) return Next<State>::end().add(1 - now[3]);
    return Next<State>::choose(2, now).minimize(now[3] == 1);
  }
  static Next<State> decide(State now, int option) {
    return option == 0 ? Next<State>::roll(6, now) : pass(now, now[0] + now[2]);
  }
};

// On one thread, and checked against the plain answer.
void add_duel(const std::string& kind, int goal, const std::function<double()>& first_wins) {
  const std::string prefix = "pig-duel-" + std::to_string(goal) + "/";
  add_case(prefix + kind, kind == "plain" ? "" : prefix + "plain", [=] {
    const auto size = static_cast<std::uint64_t>(goal);
    return [=, expected = PlainPigDuel(size).first_wins()] {
      double found = 0;
      make_thread_pool(1)->for_each(1, [&](std::size_t /*only*/) { found = first_wins(); });
      if (std::abs(found - expected) > 1e-9) throw std::logic_error(prefix + kind + " is wrong");
      return size * size * (size + 1) / 2;
    };
  });
}

}  // namespace

void add_decision_cases() {
  for (const int goal : {50, 100}) {
    add_duel("plain", goal,
             [goal] { return PlainPigDuel(static_cast<std::size_t>(goal)).first_wins(); });
    add_duel("struct", goal, [goal] { return find_best_play(PigDuel{goal}).mean; });
    add_duel("script", goal, [goal] {
      const auto game = script::make_game(script::find_bundled_game("pig_duel")->source,
                                          {.arguments = {{"goal", goal}}});
      return game->solve(Budget::quick).mean.value_or(0);
    });
  }
}

}  // namespace dicesim::bench
