// Searches the positions a turn at a time, and depth first within a turn. A long run of added
// throws then finds the end after few of them.

#include "games/snake/shortest_game.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "chain/explorer.hpp"
#include "games/snake/match.hpp"

namespace dicesim::snake {

Outcome shortest_game(const Board& board, WorkBudget& budget) {
  Match process(board, board.seats_together());
  chain::Step step;
  step.reset(process.results());
  process.start(step);
  const std::uint64_t sides = step.sides;
  std::map<Outcome, std::vector<chain::State>> by_turns_ended{{0, {step.state}}};
  chain::StateSet searched;
  for (auto& [turns, waiting] : by_turns_ended) {
    while (!waiting.empty()) {
      const chain::State state = std::move(waiting.back());
      waiting.pop_back();
      if (!searched.insert(state).second) continue;
      for (std::uint64_t face = 1; face <= sides; face = std::max(face, step.same_up_to) + 1) {
        step.reset(process.results());
        process.take(state, face, step);
        // Each step keeps a state, so it is priced to bound the memory too.
        constexpr double kPriceForMemory = 10;
        budget.spend(kPriceForMemory * chain::price_of(step));
        if (step.kind == chain::Step::Kind::end) return turns + step.amounts[Match::kTurns];
        by_turns_ended[turns + step.amounts[Match::kTurns]].push_back(step.state);
      }
    }
  }
  throw OverBudget();  // no game ends, which make_game() refuses
}

}  // namespace dicesim::snake
