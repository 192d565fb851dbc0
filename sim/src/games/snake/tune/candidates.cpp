// To first order, sending the players who land on a square somewhere else changes the mean by the
// landings there, times the difference in turns to go. This is the perturbation formula for a
// Markov chain's fundamental matrix, without the term for players who come back.

#include "games/snake/tune/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "dicesim/core/error.hpp"
#include "dicesim/snake/explain.hpp"

namespace dicesim::snake {
namespace {

/// Beyond this, a sample of the changes stands for them all, and a round of predictions stays
/// quick.
constexpr std::uint64_t kMostCandidates = 200'000;
/// An estimate below this may be all error.
constexpr double kLeastUsefulGrowth = 1e-4;
/// A first-order estimate of the mean could be negative, so it keeps at least this share of it.
constexpr double kLeastShareOfMean = 0.05;

// A player who stayed on a jump's start, or where no one comes, would fare like one just ahead.
void fill_in_turns_to_go(const Rules& rules, std::vector<Explanation::Square>& squares) {
  for (const Jump jump : rules.jumps) {
    if (jump.from != jump.to && jump.from != rules.start)
      squares[static_cast<std::size_t>(jump.from)].turns_to_go.reset();
  }
  double ahead = 0;
  for (auto& square : std::views::reverse(squares)) {
    ahead = square.turns_to_go.value_or(ahead);
    square.turns_to_go = ahead;
  }
}

}  // namespace

std::vector<double> estimate_growth(Rules rules, std::span<const Change> changes,
                                    const RunContext& context) {
  rules.players = 1;
  std::vector<Explanation::Square> squares;
  try {
    squares = explain(rules, context).squares;
  } catch (const InputError&) {
    return std::vector<double>(changes.size());
  }
  fill_in_turns_to_go(rules, squares);
  const auto at = [&](std::int64_t square) { return squares[static_cast<std::size_t>(square)]; };
  // The turns that are added if those who land on a square go to `now`, and not to `before`.
  const auto redirect = [&](std::int64_t landing, std::int64_t before, std::int64_t now) {
    return at(landing).landings * (*at(now).turns_to_go - *at(before).turns_to_go);
  };
  std::vector<double> growth;
  for (const Change& change : changes) {
    const auto [from, to] = change.jump;
    const double turns = change.kind == Change::Kind::move_from
                             ? redirect(from, to, from) + redirect(change.square, change.square, to)
                             : redirect(from, to, change.square);
    growth.push_back(
        std::log(std::max(1 + turns / *at(rules.start).turns_to_go, kLeastShareOfMean)));
  }
  return growth;
}

Candidates::Candidates(const TuningProblem& problem, const RunContext& context)
    : problem_(problem),
      changes_(problem.changes.sample(kMostCandidates)),
      growth_(estimate_growth(problem.rules, changes_, context)),
      effects_(problem.targets.size(), std::vector<double>(changes_.size())) {}

std::vector<Plan> Candidates::singles() const {
  std::vector<Plan> plans;
  for (const Change& change : changes_) {
    if (problem_.changes.allows({change})) plans.push_back({change});
  }
  return plans;
}

std::vector<Plan> Candidates::strongest(std::size_t count) const {
  std::vector<Plan> plans;
  for (const double sign : {1, -1}) {
    Shortlist<Plan> list(count / 2);
    for (std::size_t i = 0; i < size(); ++i) {
      if (problem_.changes.allows({changes_[i]}))
        list.offer({sign * growth_[i], changes_[i].distance()}, {changes_[i]});
    }
    std::ranges::move(list.best(), std::back_inserter(plans));
  }
  return plans;
}

void Candidates::learn(const Trials& trials) {
  std::vector<const Trial*> solved;
  for (const Change& change : changes_) solved.push_back(trials.find({change}));
  for (std::size_t want = 0; want < effects_.size(); ++want) {
    const double unchanged = trials.find({})->positions[want];
    std::vector<double> ratios;
    for (std::size_t i = 0; i < size(); ++i) {
      if (solved[i] != nullptr && std::abs(growth_[i]) > kLeastUsefulGrowth)
        ratios.push_back((solved[i]->positions[want] - unchanged) / growth_[i]);
    }
    std::ranges::sort(ratios);
    const double median = ratios.empty() ? 0 : ratios[ratios.size() / 2];
    for (std::size_t i = 0; i < size(); ++i) {
      effects_[want][i] =
          solved[i] != nullptr ? solved[i]->positions[want] - unchanged : median * growth_[i];
    }
  }
}

}  // namespace dicesim::snake
