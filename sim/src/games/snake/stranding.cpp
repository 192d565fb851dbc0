// Most family rules change only when a player moves, and not where they can get to. But undoing a
// turn or going back to the start can strand a player or rescue one, and so can captures. For those
// rules the positions themselves are searched, for a set that no throw leads out of. If there are
// too many to search, the board's graph decides, and the limit on turns guards against the rest.

#include "games/snake/stranding.hpp"

#include "chain/components.hpp"
#include "chain/explorer.hpp"
#include "games/snake/process.hpp"
#include "games/snake/throws.hpp"

namespace dicesim::snake {
namespace {

/// A few tenths of a second.
constexpr double kSearchSteps = 4e8;
/// Players who could each finish alone hold each other up for ever only if their moves are forced.
/// There are few positions then.
constexpr double kForcedMoveSteps = 1e7;

struct Findings {
  std::optional<std::int64_t> dead_end;
  bool is_complete = false;
};

Findings search_positions(const Board& board, std::size_t seats, double steps) {
  MatchProcess process(board, seats);
  WorkBudget budget(steps, board.context());
  chain::Explorer explorer(process, budget);
  while (explorer.deepen()) {
  }
  const chain::Automaton automaton = explorer.automaton();
  const chain::MarkovChain graph = chain::to_markov_chain(automaton);
  const chain::Components components(graph);
  Findings findings{.dead_end = {}, .is_complete = !explorer.has_unexplored_states()};
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    if (!components.is_closed(graph, component)) continue;
    for (const chain::Node node : components.members(component)) {
      const Position& position =
          process.position_in(explorer.state(chain::node_of_state(automaton, node)));
      findings.dead_end =
          std::max(findings.dead_end.value_or(0), position.players[position.seat].square);
    }
  }
  return findings;
}

// A capture leaves one player on a square. So someone can always move on, if the squares that
// strand a player are fewer than the players.
bool has_too_few_dead_ends(const Board& board, const Reach& reach) {
  std::int64_t dead_ends = 0;
  for (std::size_t square = 0; square + 1 < reach.squares.size(); ++square) {
    if (reach.squares[square] && !reach.origins[square]) ++dead_ends;
  }
  return dead_ends > 0 && dead_ends < board.rules().players &&
         reach.origins[static_cast<std::size_t>(board.rules().start)];
}

std::optional<std::int64_t> dead_end_alone(const Board& board, const Reach& reach) {
  const ThreeInARow penalty = board.rules().three_in_a_row;
  if (penalty != ThreeInARow::undo && penalty != ThreeInARow::start) return reach.dead_end;
  const Findings findings = search_positions(board, 1, kSearchSteps);
  return findings.dead_end || findings.is_complete ? findings.dead_end : reach.dead_end;
}

}  // namespace

std::optional<std::int64_t> family_dead_end(const Board& board, const Reach& reach) {
  const Rules& rules = board.rules();
  if (rules.enter_on && !can_throw(rules, *rules.enter_on)) return rules.start;
  const std::optional<std::int64_t> alone = dead_end_alone(board, reach);
  if (!has_captures(rules)) return alone;
  const Findings findings =
      search_positions(board, seats_together(rules), alone ? kSearchSteps : kForcedMoveSteps);
  if (findings.dead_end || findings.is_complete) return findings.dead_end;
  return has_too_few_dead_ends(board, reach) ? std::nullopt : alone;
}

}  // namespace dicesim::snake
