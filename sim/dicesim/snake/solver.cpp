#include "dicesim/snake/solver.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dicesim::snake {
namespace {

double power(double base, std::size_t exponent) {
  double product = 1;
  for (std::size_t i = 0; i < exponent; ++i) product *= base;
  return product;
}

// Where one player may be, after each turn.
class Spread {
 public:
  Spread(const Chain& chain, Allowance& allowance)
      : chain_(chain),
        within_turn_(chain, Elimination::Until::end_of_turn, allowance),
        chances_(chain.nodes()),
        visits_(chain.nodes()) {
    chances_[chain.start()] = 1;
  }

  // The constant pays for storing the turn's probability.
  [[nodiscard]] double steps_per_turn() const {
    return static_cast<double>(chain_.edge_count() + within_turn_.entries() + 2 * chain_.nodes()) +
           1000;
  }

  // Returns the chance of finishing in this turn.
  double take_turn() {
    visits_.swap(chances_);
    within_turn_.count_visits(visits_);
    std::ranges::fill(chances_, 0);
    double finishing = 0;
    for (std::size_t node = 0; node < visits_.size(); ++node) {
      // Smaller numbers are slow, and far too small to report.
      if (visits_[node] < std::numeric_limits<double>::min()) continue;
      for (const Chain::Edge& edge : chain_.edges(node)) {
        if (edge.ends_turn == 0) continue;
        (edge.to == Chain::kNone ? finishing : chances_[edge.to]) +=
            visits_[node] * edge.probability;
      }
    }
    return finishing;
  }

  [[nodiscard]] double still_playing() const {
    double sum = 0;
    for (const double chance : chances_) sum += chance;
    return sum;
  }
  [[nodiscard]] const std::vector<double>& last_visits() const { return visits_; }

 private:
  const Chain& chain_;
  Elimination within_turn_;
  std::vector<double> chances_;
  std::vector<double> visits_;
};

}  // namespace

Solver::Solver(const Board& board, const Reach& reach, Allowance& allowance)
    : players_(static_cast<std::size_t>(board.rules().players)),
      chain_(board, reach, allowance),
      elimination_(chain_, Elimination::Until::end_of_game, allowance),
      turns_to_go_(expected_total(
          [](std::size_t /*node*/, const Chain::Edge& edge) { return edge.ends_turn; })) {}

template <class Reward>
std::vector<double> Solver::expected_total(Reward reward) const {
  std::vector<double> totals(chain_.nodes());
  for (std::size_t node = 0; node < totals.size(); ++node) {
    for (const Chain::Edge& edge : chain_.edges(node)) {
      totals[node] += edge.probability * reward(node, edge);
    }
  }
  elimination_.total_rewards(totals);
  return totals;
}

double Solver::variance() const {
  const auto later = [&](const Chain::Edge& edge) {
    return edge.to == Chain::kNone ? 0 : turns_to_go_[edge.to];
  };
  const double square = expected_total([&](std::size_t /*node*/, const Chain::Edge& edge) {
    return edge.ends_turn * (1 + 2 * later(edge));
  })[chain_.start()];
  // E[T²] - mean² is accurate for a wide spread. For a narrow one it cancels, and the sum of each
  // step's squared surprise doesn't; that in turn would cancel when the mean is astronomical.
  if (mean() * mean() < 0.9 * square) return square - mean() * mean();
  return expected_total([&](std::size_t node, const Chain::Edge& edge) {
    const double surprise = edge.ends_turn + (later(edge) - turns_to_go_[node]);
    return surprise * surprise;
  })[chain_.start()];
}

double Solver::mean_moves() const {
  return expected_total([&](std::size_t node, const Chain::Edge& /*edge*/) {
    return chain_.is_origin(node) ? 0 : 1;
  })[chain_.start()];
}

Race Solver::race(Allowance& allowance) const {
  const double sd = std::sqrt(variance());
  // A wide spread has a geometric tail, which is long, but which more players shorten.
  const double likely_turns =
      sd > mean() / 4 ? (mean() + 30 * sd) / static_cast<double>(players_) : mean() + 8 * sd;
  allowance.expect(likely_turns * static_cast<double>(chain_.edge_count()));
  Spread spread(chain_, allowance);
  allowance.expect(likely_turns * spread.steps_per_turn());

  // With several players the moments come from this distribution, so its tail must weigh nothing.
  const double longest_to_go = std::ranges::max(turns_to_go_);
  const auto tail_matters = [&](double tail, std::int64_t turn) {
    const double reach = static_cast<double>(turn) + 3 * longest_to_go;
    return players_ == 1 ? tail > 1e-15 : tail * reach * reach > 1e-16;
  };
  Race race{{}, 1, std::vector<double>(players_), std::vector<double>(chain_.nodes())};
  double before = 1;
  for (std::int64_t turn = 1; tail_matters(race.tail, turn); ++turn) {
    allowance.spend(spread.steps_per_turn());
    const double finishing = spread.take_turn();
    const double after = spread.still_playing();
    double seats_playing = 0;
    for (std::size_t seat = 0; seat < players_; ++seat) {
      const double others_playing = power(after, seat) * power(before, players_ - 1 - seat);
      race.win_rates[seat] += finishing * others_playing;
      seats_playing += others_playing;
    }
    for (std::size_t node = 0; node < race.visits.size(); ++node) {
      race.visits[node] += seats_playing * spread.last_visits()[node];
    }
    const double ending = finishing * seats_playing;
    if (ending >= kSmallestChance) race.pmf.push_back({turn, ending});
    race.tail = power(after, players_);
    before = after;
  }
  return race;
}

double Solver::game_mean(Allowance& allowance) const {
  return players_ == 1 ? mean() : moments_of(race(allowance).pmf).mean;
}

std::vector<double> Solver::game_visits(Allowance& allowance) const {
  if (players_ > 1) return race(allowance).visits;
  std::vector<double> visits(chain_.nodes());
  visits[chain_.start()] = 1;
  elimination_.count_visits(visits);
  return visits;
}

Exact solve(const Board& board, const Reach& reach, Budget budget) {
  Exact exact;
  exact.min = reach.fewest_turns;
  const bool alone = board.rules().players == 1;
  try {
    Allowance allowance(budget);
    exact.why_missing = "the board has too many squares, jumps or throws to solve";
    const Solver solver(board, reach, allowance);
    exact.max = solver.chain().most_turns();
    if (!std::isfinite(solver.mean())) {
      exact.why_missing = "the mean is too large for floating point";
      return exact;
    }
    if (alone) {
      exact.mean = solver.mean();
      const double variance = exact.min == exact.max ? 0 : solver.variance();
      if (std::isfinite(variance)) exact.variance = variance;
    }
    exact.why_missing = "the games are too long to follow turn by turn";
    Race race = solver.race(allowance);
    if (!alone) {
      const Moments moments = moments_of(race.pmf);
      exact.mean = moments.mean;
      exact.variance = moments.variance;
      exact.counter_means["win_rates"] = std::move(race.win_rates);
    }
    exact.pmf = std::move(race.pmf);
    exact.tail = race.tail;
    exact.why_missing.clear();
  } catch (const OverBudget&) {
    // What was found stands, and why_missing names the stage that didn't fit.
  }
  return exact;
}

}  // namespace dicesim::snake
