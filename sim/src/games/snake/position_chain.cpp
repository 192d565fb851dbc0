// Explores a Match, likeliest positions first. Usually that finds them all. But a long run of added
// throws makes a position at each step, so on a large board the rarest are left out.

#include "chain/model.hpp"
#include "games/snake/chain.hpp"
#include "games/snake/process.hpp"

namespace dicesim::snake {
namespace {

/// Exploring goes on until so few games leave what is known.
constexpr double kLostGoal = 1e-24;

void note_positions(const Board& board, MatchProcess& process, const chain::Explorer& explorer,
                    const chain::Automaton& automaton, Chain& result) {
  const Rules& rules = board.rules();
  result.square_nodes.assign(static_cast<std::size_t>(board.size()) + 1, Chain::kNone);
  if (has_captures(rules)) result.movers.resize(result.markov.nodes());
  for (chain::Node state = 0; state < automaton.states(); ++state) {
    const chain::Node node = chain::node_of_state(automaton, state);
    const Position& position = process.position_in(explorer.state(state));
    if (has_captures(rules)) {
      result.movers[node] = static_cast<std::uint8_t>(position.seat);
    } else if (!position.players[0].waits && process.begins_turn(explorer.state(state))) {
      result.square_nodes[static_cast<std::size_t>(position.players[0].square)] = node;
    }
  }
}

}  // namespace

Chain chain_of_positions(const Board& board, WorkBudget& budget) {
  MatchProcess process(board, seats_together(board.rules()), MatchProcess::kLanding);
  chain::Explorer explorer(process, budget);
  chain::explore_until(explorer, kLostGoal, budget);
  if (explorer.surely_lost() > Chain::kMostLost) throw OverBudget();

  const chain::Automaton automaton = explorer.automaton();
  Chain result;
  result.markov = chain::to_markov_chain(automaton);
  result.method = has_captures(board.rules()) ? chain::Method::iterate : chain::Method::cheapest;
  result.is_whole = !explorer.has_unexplored_states();
  for (chain::Transition& step : result.markov.transitions) {
    const std::int64_t landing = automaton.amounts[MatchProcess::kLanding][step.label];
    result.landings.push_back(landing == 0 ? Chain::kNone
                                           : static_cast<std::uint32_t>(landing - 1));
    step.label = static_cast<std::uint32_t>(automaton.amounts[MatchProcess::kTurns][step.label]);
  }
  result.dice.assign(result.markov.nodes(), 1);
  note_positions(board, process, explorer, automaton, result);

  const chain::Components components(result.markov);
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    if (components.is_closed(result.markov, component)) throw EndlessPosition();
  }
  return result;
}

}  // namespace dicesim::snake
