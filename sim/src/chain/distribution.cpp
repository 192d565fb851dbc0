// The quick way to a distribution is a LevelWalk, which needs small amounts that are never
// negative. Most chains can be brought to that form. Johnson's reweighting (1977) replaces each
// amount by how much it raises the least total that the game can still end with, which is never
// negative. A total that can fall without limit, but not rise so, is negated first. Then any common
// factor is taken out. What is left (totals that wander both ways, or are far apart) goes to
// sparse_walk.cpp.

#include "chain/distribution.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "chain/bounds.hpp"
#include "chain/level_walk.hpp"
#include "chain/sparse_walk.hpp"

namespace dicesim::chain {
namespace {

/// With a larger amount than this, most of a LevelWalk's levels would be empty. One that ends the
/// game costs only its place in the list of totals.
constexpr std::int64_t kLargestInnerAmount = 1000;
constexpr std::int64_t kLargestFinalAmount = 4'000'000;
/// Too little to show in any chance of 1e-300 or more.
constexpr double kNoTail = 1e-312;
/// Where the tail is scattered, a chance below this joins it, since its own digits are in doubt.
constexpr double kSmallestKept = 1e-18;

// The same chain with other amounts. Its total t stands for the outcome origin + step × t.
struct Lattice {
  MarkovChain chain;
  std::vector<std::int64_t> amounts;
  Wide origin = 0;
  Wide step = 1;
};

// For each node, a number that the rest of the game adds at least, to a total of sign × amounts.
// Amounts that are small and positive already are best left as they are, so then all nodes get the
// same number, which shifts only the final amounts.
std::optional<std::vector<Wide>> potentials(const FundamentalMatrix& matrix, Amounts amounts,
                                            int sign, WorkBudget& budget) {
  constexpr Wide kSmallAmount = 16;
  Wide least_final = Distribution::kHighest;
  for (const Transition& step : matrix.chain().transitions) {
    const Wide amount = sign * Wide{amounts[step.label]};
    if (step.to == kEnd) least_final = std::min(least_final, amount);
    if (is_node(step.to) && (amount < 0 || amount > kSmallAmount)) {
      return least_to_go(matrix.chain(), matrix.components(), amounts, sign, budget);
    }
  }
  return std::vector<Wide>(matrix.chain().nodes(), least_final);
}

// Nothing if the amounts can't be made small and never negative.
std::optional<Lattice> to_lattice(const FundamentalMatrix& matrix, Amounts amounts,
                                  WorkBudget& budget) {
  const MarkovChain& chain = matrix.chain();
  int sign = 1;
  auto least = potentials(matrix, amounts, sign, budget);
  if (!least) least = potentials(matrix, amounts, sign = -1, budget);
  if (!least) return std::nullopt;

  Lattice lattice{chain, {}, sign * (*least)[chain.start]};
  std::int64_t factor = 0;
  for (Node node = 0; node < chain.nodes(); ++node) {
    for (const Transition& step : chain.from(node)) {
      const Wide later = is_node(step.to) ? (*least)[step.to] : 0;
      const Wide rise =
          step.to == kLost ? 0 : sign * Wide{amounts[step.label]} + later - (*least)[node];
      if (rise > Distribution::kHighest) return std::nullopt;
      lattice.amounts.push_back(static_cast<std::int64_t>(rise));
      if (factor != 1) factor = std::gcd(factor, lattice.amounts.back());
    }
  }
  factor = std::max<std::int64_t>(factor, 1);
  lattice.step = Wide{sign} * factor;
  for (std::uint32_t i = 0; i < lattice.amounts.size(); ++i) {
    Transition& step = lattice.chain.transitions[i];
    step.label = i;
    if (factor > 1) lattice.amounts[i] /= factor;
    if (lattice.amounts[i] > (is_node(step.to) ? kLargestInnerAmount : kLargestFinalAmount)) {
      return std::nullopt;
    }
  }
  return lattice;
}

// Walks at least `fewest` levels, and until no more than `tail` lies beyond. Gives the chance of
// each level that it keeps, and last, of all the later ones.
std::vector<double> walk_levels(LevelWalk& walk, std::size_t fewest, double tail,
                                WorkBudget& budget) {
  const auto beyond = [&] {
    const auto later = walk.endings().subspan(std::min(walk.levels(), walk.endings().size()));
    budget.spend(static_cast<double>(later.size()));
    return std::accumulate(later.begin(), later.end(), walk.in_play());
  };
  do {
    walk.advance();
  } while (walk.in_play() > 0 &&
           (walk.levels() < fewest || walk.in_play() > tail || beyond() > tail));

  std::vector<double> chances(walk.endings().begin(), walk.endings().end());
  double rest = walk.in_play();
  if (rest > 0 || walk.lost() > 0) {
    if (rest > 0) chances.resize(std::max(chances.size(), walk.levels()));
    while (chances.size() > std::max<std::size_t>(fewest, 1) && rest + chances.back() <= tail) {
      rest += chances.back();
      chances.pop_back();
    }
  }
  chances.push_back(rest);
  return chances;
}

Distribution walk_lattice(const Lattice& lattice, const FundamentalMatrix& matrix,
                          const Moments& moments, std::optional<Outcome> through,
                          WorkBudget& budget) {
  LevelWalk walk(lattice.chain, matrix.components(), lattice.amounts, matrix.method(), budget);
  const bool rising = lattice.step > 0;
  const auto step = static_cast<double>(lattice.step);
  // A total with a greatest value gets its whole distribution, if that takes little longer.
  const std::span<const Transition> transitions = lattice.chain.transitions;
  std::optional<Outcome> greatest;
  if (std::ranges::find(transitions, kLost, &Transition::to) == transitions.end()) {
    greatest = greatest_total(lattice.chain, matrix.components(), lattice.amounts, budget);
  }
  const bool walks = std::ranges::any_of(transitions, [&](const Transition& next) {
    return is_node(next.to) && lattice.amounts[next.label] > 0;
  });
  const double mean = (moments.mean - static_cast<double>(lattice.origin)) / step;
  const double sd = greatest ? 0 : std::sqrt(moments.variance) / std::abs(step);
  const double likely_levels = mean + (is_wide(mean, sd) ? kGeometricTailSds : kNormalTailSds) * sd;
  if (walks) budget.expect(likely_levels * walk.steps_per_level());

  Wide fewest = 0;
  if (greatest && static_cast<double>(*greatest) < 8 * likely_levels + 1000) fewest = *greatest + 1;
  if (through && rising) fewest = std::max(fewest, (*through - lattice.origin) / lattice.step + 1);
  const std::vector<double> chances =
      walk_levels(walk, static_cast<std::size_t>(std::min<Wide>(fewest, Distribution::kHighest)),
                  through && !rising ? kNoTail : kDistributionTail, budget);

  Distribution found{.unplaced = walk.lost()};
  (rising ? found.above : found.unlisted) += chances.back();
  for (std::size_t level = 0; level + 1 < chances.size(); ++level) {
    const Wide outcome = lattice.origin + lattice.step * static_cast<Wide>(level);
    if (outcome != static_cast<Outcome>(outcome)) {
      found.unplaced += chances[level];
      continue;
    }
    if (chances[level] > 0) found.pmf.push_back({static_cast<Outcome>(outcome), chances[level]});
    if (found.above > 0) {
      found.through =
          static_cast<Outcome>(std::min<Wide>(outcome + lattice.step - 1, Distribution::kHighest));
    }
  }
  if (!rising) std::ranges::reverse(found.pmf);
  return found;
}

}  // namespace

Distribution distribution_of_total(const FundamentalMatrix& matrix, Amounts amounts,
                                   const Moments& moments, std::optional<Outcome> through,
                                   WorkBudget& budget) {
  if (const std::optional<Lattice> lattice = to_lattice(matrix, amounts, budget)) {
    return walk_lattice(*lattice, matrix, moments, through, budget);
  }
  // Here the tail could end anywhere, so it must be small beside even the small chances.
  Distribution found =
      sparse_walk(matrix.chain(), matrix.components(), amounts,
                  through ? kNoTail : kSmallestKept * Distribution::kDoubtfulShare, budget);
  if (through || found.unplaced == 0) return found;
  std::erase_if(found.pmf, [&](const Chance& entry) {
    if (entry.probability >= kSmallestKept) return false;
    found.unlisted += entry.probability;
    return true;
  });
  return found;
}

}  // namespace dicesim::chain
