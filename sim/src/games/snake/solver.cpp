// One player's figures are those of a Markov chain, with a turn as the amount. Players who don't
// affect each other race, and that follows from one player's distribution: a seat wins in round t
// if it finishes in turn t, the seats before it need more than t turns, and the seats after it need
// at least t. With captures the chain holds all the players, and is the whole game.

#include "games/snake/solver.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "chain/bounds.hpp"
#include "chain/level_walk.hpp"
#include "chain/moments.hpp"
#include "games/snake/shortest_game.hpp"
#include "stats/moments.hpp"

namespace dicesim::snake {
namespace {

using chain::LevelWalk;

/// With several players the moments come from the distribution. Its tail may add this much to them.
constexpr double kNegligibleMoment = 1e-16;

double power(double base, std::size_t exponent) {
  double product = 1;
  for (std::size_t i = 0; i < exponent; ++i) product *= base;
  return product;
}

// One player's chances in one turn.
struct Turn {
  double finishing = 0;
  double before = 0;  // of being still in the game, before the turn and after it
  double after = 0;
};

// The turns that were played from the levels of the walk's latest block.
std::array<Turn, LevelWalk::kBlock> latest_turns(const LevelWalk& walk) {
  std::array<Turn, LevelWalk::kBlock> turns;
  const std::span<const double> finishing = walk.endings().last(turns.size());
  double playing = walk.in_play();
  for (std::size_t i = turns.size(); i-- > 0; playing = turns[i].before) {
    turns[i] = {finishing[i], playing + finishing[i], playing};
  }
  return turns;
}

// Gives how many seats get to take this turn, on average, per unit of one player's chance to.
double add_round(Race& race, const Turn& turn) {
  const std::size_t players = race.win_rates.size();
  double seats_playing = 0;
  for (std::size_t seat = 0; seat < players; ++seat) {
    const double others_playing = power(turn.after, seat) * power(turn.before, players - 1 - seat);
    race.win_rates[seat] += turn.finishing * others_playing;
    seats_playing += others_playing;
  }
  const double ending = turn.finishing * seats_playing;
  ++race.rounds.through;
  if (ending > 0) race.rounds.pmf.push_back({race.rounds.through, ending});
  race.rounds.above = power(turn.after, players);
  return seats_playing;
}

}  // namespace

Solver::Solver(const Board& board, const Reach& reach, WorkBudget& budget)
    : players_(static_cast<std::size_t>(board.rules().players)),
      racers_(players_ / seats_together(board.rules())),
      chain_(has_family_rules(board.rules()) ? chain_of_positions(board, budget)
                                             : chain_of_squares(board, reach, budget)),
      matrix_(chain_.markov, chain_.method, budget),
      turns_to_go_(chain::means_to_go(matrix_, Chain::kTurns)) {
  if (chain_.is_whole) return;
  lost_ = matrix_.expected_totals([](chain::Node /*node*/, const chain::Transition& step) {
    return step.to == chain::kLost ? 1 : 0;
  })[chain_.markov.start];
  if (!(lost_ <= Chain::kMostLost)) throw OverBudget();
}

double Solver::variance() const {
  if (!variance_) variance_ = chain::variance_of_total(matrix_, Chain::kTurns, turns_to_go_);
  return *variance_;
}

double Solver::mean_dice() const {
  return matrix_.expected_totals([&](chain::Node node, const chain::Transition& /*step*/) {
    return chain_.dice[node];
  })[chain_.markov.start];
}

std::optional<Outcome> Solver::fewest_turns(WorkBudget& budget) const {
  if (chain_.fewest_turns || !chain_.is_whole) return chain_.fewest_turns;
  return chain::least_total(chain_.markov, matrix_.components(), Chain::kTurns, budget);
}

std::optional<Outcome> Solver::most_turns(WorkBudget& budget) const {
  return chain::greatest_total(chain_.markov, matrix_.components(), Chain::kTurns, budget);
}

std::vector<double> Solver::wins_by_mover() const {
  std::vector<CompensatedSum> wins(players_);
  const std::vector<double> visits = matrix_.expected_visits();
  for (chain::Node node = 0; node < visits.size(); ++node) {
    for (const chain::Transition& step : chain_.markov.from(node)) {
      if (step.to == chain::kEnd) wins[chain_.movers[node]].add(visits[node] * step.probability);
    }
  }
  std::vector<double> rates(players_);
  std::ranges::transform(wins, rates.begin(), &CompensatedSum::value);
  return rates;
}

Race Solver::follow_race(WorkBudget& budget, Outcome through, std::vector<double>* visits) const {
  const double sd = std::sqrt(variance());
  // More players shorten a geometric tail.
  const double likely_turns =
      chain::is_wide(mean(), sd)
          ? (mean() + chain::kGeometricTailSds * sd) / static_cast<double>(racers_)
          : mean() + chain::kNormalTailSds * sd;
  budget.expect(likely_turns * static_cast<double>(chain_.markov.transitions.size()));
  LevelWalk walk(chain_.markov, matrix_.components(), Chain::kTurns, matrix_.method(), budget);
  budget.expect(likely_turns * walk.steps_per_level());

  Race race{{.through = 0, .above = 1, .unplaced = lost_ * static_cast<double>(racers_)},
            std::vector<double>(racers_)};
  const double longest_to_go = std::ranges::max(turns_to_go_);
  const auto goes_on = [&] {
    const double tail = race.rounds.above;
    if (race.rounds.through < through) return tail > 0;
    const double reach = static_cast<double>(race.rounds.through + 1) + 3 * longest_to_go;
    return racers_ == 1 ? tail > chain::kDistributionTail
                        : tail * reach * reach > kNegligibleMoment;
  };
  std::vector<double> seats_playing;
  while (goes_on()) {
    walk.advance();
    seats_playing.clear();
    for (const Turn& turn : latest_turns(walk)) {
      if (goes_on()) seats_playing.push_back(add_round(race, turn));
    }
    for (chain::Node node = 0; visits != nullptr && node < visits->size(); ++node) {
      (*visits)[node] += walk.weighted_visits(node, seats_playing);
    }
  }
  return race;
}

Race Solver::race(WorkBudget& budget, Outcome through) const {
  return follow_race(budget, through, nullptr);
}

double Solver::game_mean(WorkBudget& budget) const {
  return racers_ == 1 ? mean() : moments_of(race(budget).rounds.pmf).mean;
}

std::vector<double> Solver::game_visits(WorkBudget& budget) const {
  if (racers_ == 1) return matrix_.expected_visits();
  std::vector<double> visits(chain_.markov.nodes());
  follow_race(budget, 0, &visits);
  return visits;
}

Exact solve(const Board& board, const Reach& reach, Budget effort) {
  Exact exact;
  const Rules& rules = board.rules();
  if (!has_family_rules(rules)) exact.min = reach.fewest_turns;
  try {
    WorkBudget budget(effort, board.context());
    exact.why_missing = has_captures(rules)
                            ? "with captures, the players have too many positions to solve"
                            : "the board has too many squares, jumps or throws to solve";
    const Solver solver(board, reach, budget);
    exact.min = solver.fewest_turns(budget);
    const std::optional<Outcome> most_turns = solver.most_turns(budget);
    if (solver.chain().is_whole) exact.max = most_turns;
    if (!std::isfinite(solver.mean())) {
      exact.why_missing = "the mean is too large for floating point";
      return exact;
    }
    if (solver.racers() == 1) {
      exact.mean = solver.mean();
      const double variance = exact.min && exact.min == exact.max ? 0 : solver.variance();
      if (std::isfinite(variance)) exact.variance = variance;
    }
    if (has_captures(rules)) exact.counter_means["win_rates"] = solver.wins_by_mover();
    if (!solver.chain().is_whole) {
      // Beside a distribution, a bound that is absent means that there is none.
      exact.why_missing = "the board has too many positions to find the shortest and longest games";
      if (most_turns) return exact;
      exact.min = shortest_game(board, budget);
    }
    exact.why_missing = "the games are too long to follow turn by turn";
    Race race = solver.race(budget);
    race.rounds.store_in(exact);
    if (solver.racers() > 1) {
      const Moments moments = moments_of(exact.pmf);
      exact.mean = moments.mean;
      exact.variance = moments.variance;
      exact.counter_means["win_rates"] = std::move(race.win_rates);
    }
    exact.why_missing.clear();
  } catch (const EndlessPosition&) {
    exact.why_missing = "some throws lead to a game that can never end";
  } catch (const OverBudget&) {
    // What was found stands, and why_missing names the stage that didn't fit.
  }
  return exact;
}

}  // namespace dicesim::snake
