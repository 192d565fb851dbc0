// The strategy with the highest expected total. The card is a Markov decision process that never
// returns to a state, since each round fills a box. So backward induction solves it: a state's
// value, the points still to come, follows from the values of the states one round later. See
// James Glenn, "An Optimal Strategy for Yahtzee" (2006).
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/card/plan.hpp"

namespace dicesim::card {

/// With rolls left, the dice to keep; otherwise a box.
struct Choice {
  const Hand* kept = nullptr;
  Box box = Box::ones;
  double expected_total = 0;
};

class OptimalStrategy final : public PlannedStrategy {
 public:
  /// Solves the game, in parallel.
  explicit OptimalStrategy(Rules rules, const RunContext& context = {});

  /// Every choice, from the best down. This is plain scalar code, which checks the vector planner.
  [[nodiscard]] std::vector<Choice> rank(const Sheet& sheet, const Faces& faces,
                                         int rolls_left) const;

  [[nodiscard]] std::string name() const override { return "optimal"; }
  [[nodiscard]] Keep keep(const Sheet& sheet, const Faces& faces, int rolls_left) const override;
  [[nodiscard]] Box choose(const Sheet& sheet, const Faces& faces) const override;
  void check_fits(Rules rules) const override;
  void plan(std::span<const State> states, Plan* plans, std::string_view kernel) const override;

 private:
  [[nodiscard]] double value_of_box(State state, std::size_t box, std::size_t roll) const;
  [[nodiscard]] std::array<double, kHands> values_of_keepers(State state, int rolls_left) const;

  Scorer scorer_;

  std::vector<double> state_values_;
};

}  // namespace dicesim::card
