#include "chain/decisions/option_values.hpp"

#include <limits>

#include "chain/decisions/full_view.hpp"
#include "util/fail.hpp"

namespace dicesim::chain {
namespace {

/// Where best play never goes, what the player can't see is weighed as if players made this many
/// mistakes. It is small, but a hundred mistakes in a row still have a chance that a double holds.
constexpr double kSlip = 0.01;
constexpr double kWeighingSteps = 3e10;

}  // namespace

OptionValues::OptionValues(const SolvedGame& game, bool slips, const RunContext& context) try
    : is_covered_(game.strategy->situations.size()) {
  for (std::uint32_t situation = 0; situation < is_covered_.size(); ++situation) {
    first_.push_back(first_.back() +
                     SituationKey::from_bytes(game.strategy->situations[situation]).options);
  }
  values_.resize(first_.back());
  WorkBudget budget(kWeighingSteps, context);
  frequencies_ = cover(game, traffic_under(game.graph, game.solution.policy, 0, budget));
  if (slips) cover(game, traffic_under(game.graph, game.solution.policy, kSlip, budget));
} catch (const OverBudget&) {
  refuse("the game is too large to find how often each situation comes up");
}

// Works out the situations that the traffic newly covers, and gives the visits to them.
std::vector<double> OptionValues::cover(const SolvedGame& game, const Traffic& traffic) {
  const auto counts = [&](Node node) {
    return game.situations[node] != kNoSituation && !is_covered_[game.situations[node]] &&
           traffic.visits[node] >= std::numeric_limits<double>::min();
  };
  std::vector<double> visits(is_covered_.size());
  for (Node node = 0; node < game.graph.nodes(); ++node) {
    if (counts(node)) visits[game.situations[node]] += traffic.visits[node];
  }
  for (Node node = 0; node < game.graph.nodes(); ++node) {
    if (!counts(node)) continue;
    const double share = traffic.visits[node] / visits[game.situations[node]];
    const double so_far = traffic.added[node] / traffic.visits[node];
    std::size_t at = first_[game.situations[node]];
    for (const Transition& option : game.graph.chain.from(node)) {
      const bool has_value = !is_barred(option) && option.to != kLost &&
                             (option.to == kEnd || !game.is_unsettled[option.to]);
      values_[at++] += has_value
                           ? share * (so_far + worth_of(option, game.graph, game.solution).value)
                           : std::numeric_limits<double>::quiet_NaN();
    }
  }
  for (std::size_t situation = 0; situation < visits.size(); ++situation) {
    if (visits[situation] > 0) is_covered_[situation] = true;
  }
  return visits;
}

}  // namespace dicesim::chain
