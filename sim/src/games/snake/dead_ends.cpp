// A dead end is a set of positions that no throw leads out of, and chain/ can search a Match for
// one. But the board's graph decides far sooner, for the rules that it accepts. Most family rules
// change only when a player moves, and not where they can get to. Undoing a turn or going back to
// the start can strand a player or rescue one, and so can captures, so for those the positions are
// searched if there is any doubt, and the graph decides only if they are too many. The limit on
// turns guards the rest.

#include "games/snake/dead_ends.hpp"

#include "chain/components.hpp"
#include "chain/explorer.hpp"
#include "games/snake/match.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/throws.hpp"
#include "util/fail.hpp"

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
  Match process(board, seats);
  WorkBudget budget(steps, board.context());
  chain::Explorer explorer(process, budget);
  while (explorer.deepen()) {
  }
  const chain::Automaton automaton = explorer.automaton();
  const chain::MarkovChain graph = chain::to_markov_chain(automaton);
  Findings findings{.dead_end = {}, .is_complete = !explorer.has_unexplored_states()};
  for (const chain::Node node : chain::Components(graph).closed(graph)) {
    const Position& position =
        process.position_in(explorer.state(chain::node_of_state(automaton, node)));
    findings.dead_end =
        std::max(findings.dead_end.value_or(0), position.players[position.seat].square());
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
  if (!third_sends_back(board.rules()) || can_end_without_extra_moves(board, reach))
    return reach.dead_end;
  const Findings findings = search_positions(board, 1, kSearchSteps);
  return findings.dead_end || findings.is_complete ? findings.dead_end : reach.dead_end;
}

// Those of the changes after which every game ends, as options.
Message changes_that_work(const Board& board, const RuleSet& changes) {
  Message working;
  for (const auto& [name, value] : changes) {
    const Board changed(from_rule_set({{name, value}}, board.rules()), board.context());
    if (dead_end_of(changed, explore(changed))) continue;
    working += worded("{}{}", working.empty() ? "" : " or ", option(name, value));
  }
  return working;
}

RuleSet family_rules_off() {
  RuleSet changes;
  for (const Rule& rule : declared_rules()) {
    if (rule.if_absent) changes.set(rule.name, rule.default_value);
  }
  return changes;
}

Message way_out(const Board& board, std::int64_t dead_end) {
  const Rules& rules = board.rules();
  const PossibleThrows throws = possible_throws(rules);
  if (throws.plain.empty() && !throws.extra_move) {
    return worded("Every throw adds another, so no move is ever made: try {}",
                  option("add_throw_on", {}));
  }
  if (rules.enter_on && !can_throw(rules, *rules.enter_on)) {
    return worded("These dice can't throw the {} that enters the game: try {}", *rules.enter_on,
                  option("enter_on", "max"));
  }
  if (!board.shortcuts().board_graph) {
    const Message working = changes_that_work(board, family_rules_off());
    if (!working.empty()) return worded("These rules together leave no way on: try {}", working);
  }
  if (has_captures(rules) && !changes_that_work(board, {{"capture", "none"}}).empty()) {
    return worded("The players can't escape each other's captures: try {}", option("capture", {}));
  }
  if (rules.three_in_a_row != ThreeInARow::none &&
      !changes_that_work(board, {{"three_in_a_row", "stop"}}).empty()) {
    return worded("The only way on needs three extra-move throws in a row: try {}",
                  option("three_in_a_row", "stop"));
  }
  const Message working = changes_that_work(board, {{"overshoot", "bounce"}, {"overshoot", "win"}});
  if (!working.empty()) return worded("No throw can finish it exactly: try {}", working);
  return fmt::format(
      "No throw gets past the snakes or traps after square {}: remove one, or use a larger die",
      dead_end);
}

}  // namespace

std::optional<std::int64_t> dead_end_of(const Board& board, const Reach& reach) {
  if (!board.shortcuts().board_graph) {
    return search_positions(board, board.seats_together(), kSearchSteps).dead_end;
  }
  const Rules& rules = board.rules();
  if (rules.enter_on && !can_throw(rules, *rules.enter_on)) return rules.start;
  const std::optional<std::int64_t> alone = dead_end_alone(board, reach);
  if (!has_captures(rules)) return alone;
  const Findings findings =
      search_positions(board, board.seats_together(), alone ? kSearchSteps : kForcedMoveSteps);
  if (findings.dead_end || findings.is_complete) return findings.dead_end;
  return has_too_few_dead_ends(board, reach) ? std::nullopt : alone;
}

void check_can_end(const Board& board, const Reach& reach) {
  const std::optional<std::int64_t> dead_end = dead_end_of(board, reach);
  if (!dead_end) return;
  refuse("a game could go on for ever: from square {} a player can never reach square {}. {}",
         *dead_end, board.size(), way_out(board, *dead_end));
}

}  // namespace dicesim::snake
