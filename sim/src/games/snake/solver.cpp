// One player's figures are those of a Markov chain, with a turn as the amount. Players who don't
// affect each other race, and that follows from one player's distribution: a seat wins in round t
// if it finishes in turn t, the seats before it need more than t turns, and the seats after it need
// at least t. Otherwise the chain holds all the players, and is the whole game.

#include "games/snake/solver.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "chain/bounds.hpp"
#include "chain/level_walk.hpp"
#include "chain/moments.hpp"
#include "stats/moments.hpp"

namespace dicesim::snake {
namespace {

using chain::LevelWalk;

constexpr double kDoubtfulShare = Distribution::kDoubtfulShare;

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

Race race_of(Outcome first, std::span<const double> chances, std::size_t players) {
  std::vector<double> playing(chances.size() + 1);
  std::partial_sum(chances.rbegin(), chances.rend(), playing.rbegin() + 1);
  Race race{{.through = first - 1}, std::vector<double>(players)};
  for (std::size_t turn = 0; turn < chances.size(); ++turn) {
    add_round(race, {chances[turn], playing[turn], playing[turn + 1]});
  }
  return race;
}

Solver::Solver(const Board& board, const Reach& reach, WorkBudget& budget, Extent extent)
    : players_(static_cast<std::size_t>(board.rules().players)), racers_(board.racers()) {
  if (board.shortcuts().chain_of_squares) {
    solve_chain(chain_of_squares(board, reach, budget), budget);
    return;
  }
  if (extent == Extent::likeliest && board.shortcuts().board_graph) {
    solve_chain(chain_of_positions(board, Extent::likeliest, budget), budget);
    if (chain_.is_whole || can_neglect_lost_games(reach)) return;
  }
  solve_chain(chain_of_positions(board, Extent::whole, budget), budget);
}

void Solver::solve_chain(Chain made, WorkBudget& budget) {
  matrix_.reset();
  chain_ = std::move(made);
  matrix_.emplace(chain_.markov, chain_.method, budget);
  turns_to_go_ = chain::means_to_go(*matrix_, chain_.turns);
  lost_ = 0;
}

// However few the lost games are, they might go on to squares from which a game takes an age. They
// don't if every square that a move can land on is landed on far more often than a game is lost:
// the turns to go from each are then known.
bool Solver::can_neglect_lost_games(const Reach& reach) {
  const std::vector<double> visits = matrix_->expected_visits();
  for (chain::Node node = 0; node < visits.size(); ++node) {
    for (const chain::Transition& step : chain_.markov.from(node)) {
      if (step.to == chain::kLost) lost_ += visits[node] * step.probability;
    }
  }
  const std::vector<double> landings = landings_of(visits);
  for (std::size_t square = 0; square < landings.size(); ++square) {
    if (reach.landings[square] && !(lost_ < kDoubtfulShare * landings[square])) return false;
  }
  return lost_ <= Chain::kMostLost && lost_ * longest_lost_game() <= kDoubtfulShare * mean();
}

// It has had its turns so far, and has the rest to come, with their spread.
double Solver::longest_lost_game() const { return 3 * std::ranges::max(turns_to_go_); }

double Solver::doubt_in_variance() const {
  return chain_.is_whole ? 0 : lost_ * longest_lost_game() * longest_lost_game();
}

double Solver::variance() const {
  if (!variance_) variance_ = chain::variance_of_total(*matrix_, chain_.turns, turns_to_go_);
  return *variance_;
}

double Solver::mean_dice() const {
  return matrix_->expected_totals([&](chain::Node node, const chain::Transition& /*step*/) {
    return chain_.dice[node];
  })[chain_.markov.start];
}

std::optional<Outcome> Solver::fewest_turns(WorkBudget& budget) const {
  if (chain_.fewest_turns || !chain_.is_whole) return chain_.fewest_turns;
  return chain::least_total(chain_.markov, matrix_->components(), chain_.turns, budget);
}

std::optional<Outcome> Solver::most_turns(WorkBudget& budget) const {
  if (chain_.can_stall) return std::nullopt;
  return chain::greatest_total(chain_.markov, matrix_->components(), chain_.turns, budget);
}

std::vector<double> Solver::wins_by_mover() const {
  std::vector<CompensatedSum> wins(players_);
  const std::vector<double> visits = matrix_->expected_visits();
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
  LevelWalk walk(chain_.markov, matrix_->components(), chain_.turns, matrix_->method(), budget);
  budget.expect(likely_turns * walk.steps_per_level());

  Race race{{.through = 0, .above = 1, .unplaced = doubt_in_chances()},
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

std::vector<double> Solver::game_landings(WorkBudget& budget) const {
  if (racers_ == 1) return landings_of(matrix_->expected_visits());
  std::vector<double> visits(chain_.markov.nodes());
  follow_race(budget, 0, &visits);
  return landings_of(visits);
}

std::vector<double> Solver::landings_of(std::span<const double> visits) const {
  std::vector<double> landings(chain_.square_nodes.size());
  for (std::size_t node = 0; node < visits.size(); ++node) {
    for (std::size_t at = chain_.markov.first[node]; at < chain_.markov.first[node + 1]; ++at) {
      if (chain_.landings[at] == Chain::kNone) continue;
      landings[chain_.landings[at]] += visits[node] * chain_.markov.transitions[at].probability;
    }
  }
  return landings;
}

}  // namespace dicesim::snake
