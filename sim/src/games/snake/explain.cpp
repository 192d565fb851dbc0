#include "dicesim/snake/explain.hpp"

#include <cmath>

#include "games/snake/dead_ends.hpp"
#include "games/snake/solver.hpp"
#include "util/fail.hpp"

namespace dicesim::snake {
namespace {

constexpr std::int64_t kLargestExplained = 1'000'000;
/// Enough for the twenty jumps of a usual board, with two players.
constexpr double kCaptureRemovalSteps = 3e10;

// A square that is only ever passed through takes the figure of its destination.
std::optional<double> turns_to_go(const Board& board, const Solver& solver, std::int64_t square) {
  if (square == board.rules().start) return solver.mean();  // with any wait to enter
  for (const std::int64_t at : {square, board.destination(square)}) {
    if (at == board.size()) return 0.0;
    const std::uint32_t node = solver.chain().square_nodes[static_cast<std::size_t>(at)];
    if (node != Chain::kNone) return solver.turns_to_go()[node];
  }
  return std::nullopt;
}

void add_turns_to_go(const Board& board, const Solver& solver, Explanation& explanation) {
  for (std::int64_t square = 0; square <= board.size(); ++square) {
    explanation.squares[static_cast<std::size_t>(square)].turns_to_go =
        turns_to_go(board, solver, square);
  }
}

// If players affect each other, a square doesn't tell a game's length, so this solves the game of a
// lone player. One whom only a capture could rescue has no turns to go.
void add_lone_turns_to_go(Rules rules, Explanation& explanation, WorkBudget& budget) {
  rules.players = 1;
  const Board board(std::move(rules), budget.context());
  const Reach reach = explore(board);
  if (!dead_end_of(board, reach)) add_turns_to_go(board, Solver(board, reach, budget), explanation);
}

// Removing a jump uncovers any trap beneath it. A jump to its own square switches a trap off.
std::optional<double> mean_without(const Board& board, std::int64_t from, WorkBudget& budget) {
  Rules rules = board.rules();
  if (std::erase_if(rules.jumps, [&](Jump jump) { return jump.from == from; }) == 0) {
    rules.jumps.push_back({from, from});
  }
  const Board changed(std::move(rules), budget.context());
  const Reach reach = explore(changed);
  if (dead_end_of(changed, reach)) return std::nullopt;
  return Solver(changed, reach, budget).game_mean(budget);
}

std::vector<Explanation::JumpEffect> jumps_and_traps(const Board& board,
                                                     const std::vector<double>& landings) {
  using Kind = Explanation::Kind;
  std::vector<Explanation::JumpEffect> jumps;
  for (std::int64_t from = 0; from < board.size(); ++from) {
    const std::int64_t to = board.destination(from);
    if (to == from) continue;
    const Kind direction = to > from ? Kind::ladder : Kind::snake;
    jumps.push_back({board.has_jump_from(from) ? direction : Kind::trap,
                     {from, to},
                     landings[static_cast<std::size_t>(from)],
                     std::nullopt});
  }
  return jumps;
}

// Each removal is a whole solve. If they don't all fit the budget, none is reported.
void add_means_without(const Board& board, const Solver& solver, Explanation& explanation) {
  constexpr double kStepsPerEdge = 150;  // to build a chain and solve it
  try {
    WorkBudget budget = board.seats_together() > 1
                            ? WorkBudget(kCaptureRemovalSteps, board.context())
                            : WorkBudget(Budget::full, board.context());
    budget.expect(kStepsPerEdge *
                  static_cast<double>(explanation.jumps.size() * solver.chain().landings.size()));
    std::size_t left = explanation.jumps.size();
    for (Explanation::JumpEffect& effect : explanation.jumps) {
      const double before = budget.left();
      effect.mean_without = mean_without(board, effect.jump.from, budget);
      // The rest will cost about as much each. Half of that allows for some that are cheaper.
      budget.expect((before - budget.left()) * static_cast<double>(--left) / 2);
    }
  } catch (const OverBudget&) {
    for (Explanation::JumpEffect& effect : explanation.jumps) effect.mean_without.reset();
    explanation.has_means_without = false;
  }
}

}  // namespace

Explanation explain(const Rules& rules, const RunContext& context) try {
  const Board board(rules, context);
  if (board.size() > kLargestExplained) throw OverBudget();
  const Reach reach = explore(board);
  check_can_end(board, reach);
  WorkBudget budget(Budget::full, context);
  const Solver solver(board, reach, budget);
  if (!std::isfinite(solver.mean())) throw OverBudget();

  const std::vector<double> landings = solver.game_landings(budget);
  Explanation explanation{{}, jumps_and_traps(board, landings)};
  for (const double count : landings) explanation.squares.push_back({count, std::nullopt});
  if (board.seats_together() > 1) {
    add_lone_turns_to_go(rules, explanation, budget);
  } else {
    add_turns_to_go(board, solver, explanation);
  }
  add_means_without(board, solver, explanation);
  return explanation;
} catch (const OverBudget&) {
  refuse_and_advise(
      fmt::format("{} to explain exactly", has_captures(rules)
                                               ? "with captures, this game has too many positions"
                                               : "this board is too large"),
      worded("{} can simulate it", Call{"snake", "analyze"}));
}

}  // namespace dicesim::snake
