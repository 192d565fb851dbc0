// Explores a Match, likeliest positions first. Usually that finds them all. But a long run of added
// throws makes a position at each step, so on a large board the rarest may be left out.

#include <algorithm>
#include <numeric>

#include "chain/model.hpp"
#include "games/snake/chain.hpp"
#include "games/snake/match.hpp"

namespace dicesim::snake {
namespace {

/// Exploring goes on until so few games leave what is known.
constexpr double kLostGoal = 1e-24;

void note_positions(const Board& board, Match& match, const chain::Explorer& explorer,
                    const chain::Automaton& automaton, Chain& result) {
  const bool is_alone = board.seats_together() == 1;
  result.square_nodes.assign(static_cast<std::size_t>(board.size()) + 1, Chain::kNone);
  if (!is_alone) result.movers.resize(result.markov.nodes());
  for (chain::Node state = 0; state < automaton.states(); ++state) {
    const chain::Node node = chain::node_of_state(automaton, state);
    const Position& position = match.position_in(explorer.state(state));
    const std::int64_t square = position.players[0].square();
    if (!is_alone) {
      result.movers[node] = static_cast<std::uint8_t>(position.seat);
    } else if (explorer.state(state) == match.state_on(square)) {
      result.square_nodes[static_cast<std::size_t>(square)] = node;
    }
  }
}

void explore_positions(chain::Explorer& explorer, Extent extent, WorkBudget& budget) {
  if (extent == Extent::likeliest) {
    chain::explore_until(explorer, kLostGoal, budget);
    if (explorer.surely_lost() > Chain::kMostLost) throw OverBudget();
    return;
  }
  while (explorer.deepen()) {
  }
  if (explorer.has_unexplored_states()) throw OverBudget();
}

}  // namespace

Chain chain_of_positions(const Board& board, Extent extent, WorkBudget& budget) {
  Match match(board, board.seats_together(), Match::Aside::landing);
  chain::Explorer explorer(match, budget);
  explore_positions(explorer, extent, budget);

  const chain::Automaton automaton = explorer.automaton();
  Chain result;
  result.markov = chain::to_markov_chain(automaton);
  result.method = board.seats_together() > 1 ? chain::Method::iterate : chain::Method::cheapest;
  result.is_whole = !explorer.has_unexplored_states();
  for (chain::Transition& step : result.markov.transitions) {
    const std::int64_t landing = automaton.amounts[Match::kAside][step.label];
    result.landings.push_back(landing == 0 ? Chain::kNone
                                           : static_cast<std::uint32_t>(landing - 1));
    step.label = static_cast<std::uint32_t>(automaton.amounts[Match::kTurns][step.label]);
  }
  result.turns.resize(static_cast<std::size_t>(std::ranges::max(automaton.amounts[Match::kTurns])) +
                      1);
  std::iota(result.turns.begin(), result.turns.end(), 0);
  result.dice.assign(result.markov.nodes(), 1);
  note_positions(board, match, explorer, automaton, result);

  if (!chain::Components(result.markov).closed(result.markov).empty()) throw EndlessPosition();
  return result;
}

}  // namespace dicesim::snake
