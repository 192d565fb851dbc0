// The birthday estimate: if states from different games are drawn from about N equally likely ones,
// about one pair in N is a match. Only the middle third of each game counts, since games share
// their openings, and often their endings, however many states lie between.

#include "chain/sample.hpp"

#include <algorithm>
#include <random>

#include "chain/explorer.hpp"

namespace dicesim::chain {
namespace {

/// A longer game is cut short, so that there are many games to compare.
constexpr std::size_t kLongestSample = 600;
/// After this many matches, more would not change the verdict.
constexpr double kEnoughMatches = 1000;

}  // namespace

double estimate_states(Process& process, double steps, WorkBudget& budget) {
  std::mt19937_64 dice;  // NOLINT(bugprone-random-generator-seed): the verdict must repeat
  Step step;
  StateSet states;
  std::vector<double> games_through;  // for each state
  std::vector<std::uint32_t> path;
  double sampled = 0;
  double pairs = 0;
  double matches = 0;
  double spent = 0;
  while (spent < steps && matches < kEnoughMatches) {
    budget.context().throw_if_stopped();
    path.clear();
    step.reset(process.results());
    process.start(step);
    spent += price_of(step);
    while (step.kind == Step::Kind::roll && path.size() < kLongestSample && spent < steps) {
      path.push_back(states.insert(step.state).first);
      const std::uint64_t face = dice() % step.sides + 1;
      step.reset(process.results());
      process.take(states[path.back()], face, step);
      spent += price_of(step);
    }
    const auto third = static_cast<std::ptrdiff_t>(path.size() / 3);
    std::vector<std::uint32_t> middle(path.begin() + third, path.end() - third);
    std::ranges::sort(middle);
    middle.erase(std::unique(middle.begin(), middle.end()), middle.end());
    games_through.resize(states.size());
    for (const std::uint32_t state : middle) matches += games_through[state]++;
    pairs += sampled * static_cast<double>(middle.size());
    sampled += static_cast<double>(middle.size());
  }
  budget.spend(std::min(spent, steps));
  return pairs / (matches + 1);
}

}  // namespace dicesim::chain
