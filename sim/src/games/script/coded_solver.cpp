// In a coded shape a game's result is wholly in its last step. So the chance of a result is that of
// taking such a step: the expected visits to each state, times the chance of the step from there.
// The figures then come from that list, with the true values of floats, which are rounded last.
//
// Games that leave what was explored are in no list. A mean or a variance is given only if those
// couldn't move it, even with results far beyond any that were seen. A min or a max needs them all.

#include "games/script/coded_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "chain/solve.hpp"
#include "dicesim/core/distribution.hpp"
#include "stats/moments.hpp"
#include "stats/rounding.hpp"

namespace dicesim::script {
namespace {

// How many times the largest known result a lost game is taken to reach; and the same where
// exploring can go no further, and no game was seen to pass a limit.
constexpr double kFarReach = 0x1p32;
constexpr double kLastReach = 16;

using ResultChances = std::map<GameResult, CompensatedSum, ResultOrder>;

struct Endings {
  ResultChances chances;
  bool has_floats = false;
  double lost = 0;
};

Endings endings_of(const chain::Model& model, const ResultReader& reader, std::size_t member) {
  const std::vector<std::int64_t>& codes = model.automaton().amounts[member];
  Endings endings{{}, false, model.is_whole() ? 0 : std::max(model.lost(), chain::kLeastMeasured)};
  for (const auto& [label, chance] : last_steps(model.chain(), model.visits())) {
    const GameResult result = reader.shape().codes->at(codes[label]);
    endings.has_floats = endings.has_floats || std::holds_alternative<double>(result);
    endings.chances[result].add(chance.value());
  }
  return endings;
}

// With the true values, in rising order. It gives `exact` the kind of its outcomes.
std::vector<Chance> true_chances(const Endings& endings, std::size_t listed, Exact& exact) {
  exact.is_real = endings.has_floats;
  std::vector<Chance> chances;
  for (const auto& [result, chance] : endings.chances) {
    if (const auto* word = std::get_if<std::string>(&result)) {
      chances.push_back({static_cast<Outcome>(listed + exact.labels.size()), chance.value()});
      exact.labels.push_back(*word);
    } else {
      chances.push_back(
          {exact.is_real ? outcome_of_real(number_of(result)) : std::get<Outcome>(result),
           chance.value()});
    }
  }
  return chances;
}

void add_moments(std::vector<Chance> chances, double lost, double reach, Exact& exact) {
  // Games too rare to measure are as good as lost.
  std::erase_if(chances, [&](const Chance& one) {
    return lost > 0 && one.probability < chain::kLeastMeasured;
  });
  Moments moments = moments_of(chances, exact.is_real);
  double size = 0;
  double largest = 0;
  for (const Chance& chance : chances) {
    const double value = std::abs(number_of(chance.value, exact.is_real));
    size += chance.probability * value;
    largest = std::max(largest, value);
  }
  if (std::abs(moments.mean) < kRoundingShare * size) moments.mean = 0;
  const auto is_settled = [&](double scale, double doubt) {
    return std::isfinite(scale) && (lost == 0 || doubt < Distribution::kDoubtfulShare * scale);
  };
  const double far = largest * reach;
  if (is_settled(size, lost * far) && std::isfinite(moments.mean)) exact.mean = moments.mean;
  const bool fits = std::isnormal(moments.variance) || chances.size() == 1;
  if (fits && is_settled(moments.variance, lost * far * far)) exact.variance = moments.variance;
  if (!fits) {
    exact.why_missing = "the variance is beyond the range of floating point";
  } else if (lost > 0) {
    exact.why_missing = fmt::format("the {} on games too rare or too long to follow",
                                    !exact.mean       ? "mean depends"
                                    : !exact.variance ? "variance depends"
                                                      : "min and the max depend");
  }
}

Exact exact_at(const chain::Depth& depth, const ResultReader& reader, std::size_t member,
               double reach) {
  const Endings endings = endings_of(*depth.model, reader, member);
  Exact exact;
  exact.kept = depth.model->kept();
  std::vector<Chance> chances = true_chances(endings, reader.labels().size(), exact);
  if (exact.labels.size() > Tally::kMaxLabels) {
    exact.labels.clear();
    exact.why_missing = "the labels are too many to list";
    return exact;
  }
  if (endings.lost == 0) {
    exact.min = chances.front().value;
    exact.max = chances.back().value;
  }
  if (!reader.shape().members[member].is_label) add_moments(chances, endings.lost, reach, exact);
  if (depth.limit && !exact.why_missing.empty())
    exact.why_missing = chain::limit_in_words(*depth.limit);
  Distribution distribution{.pmf = exact.is_real ? in_real_bins(chances) : std::move(chances),
                            .unplaced = endings.lost};
  distribution.store_in(exact);
  return exact;
}

struct Settled {
  const chain::Depth* depth = nullptr;  // null if the game has none, or has a defect
  double reach = kFarReach;
  bool has_moments = true;
};

// The first depth that settles the figures of these members, or else the deepest.
Settled settle(chain::Exploration& exploration, const ResultReader& reader,
               const std::vector<std::size_t>& members, const RunContext& context) {
  const auto has_moments = [&](const chain::Depth& depth, double reach) {
    return std::ranges::all_of(members, [&](std::size_t member) {
      if (reader.shape().members[member].is_label || depth.model->is_whole()) return true;
      const Exact exact = exact_at(depth, reader, member, reach);
      return exact.mean && exact.variance;
    });
  };
  const chain::Depth* deepest = nullptr;
  for (std::size_t index = 0; const chain::Depth* depth = exploration.depth(index, context);
       ++index) {
    deepest = depth;
    if (exploration.is_boundless() && has_moments(*depth, kFarReach)) return {depth};
  }
  if (deepest == nullptr || exploration.obstacle().is_defect) return {};
  const double reach = deepest->limit ? kFarReach : kLastReach;
  return {deepest, reach, has_moments(*deepest, reach)};
}

}  // namespace

Exact solve_coded(chain::Exploration& exploration, const ResultReader& reader, std::size_t member,
                  const RunContext& context) {
  const Settled found = settle(exploration, reader, {member}, context);
  return found.depth == nullptr ? chain::unsolved(exploration.obstacle())
                                : exact_at(*found.depth, reader, member, found.reach);
}

std::vector<PairChance> solve_pairs(chain::Exploration& exploration, const ResultReader& reader,
                                    MemberPair members, const RunContext& context) {
  const Settled found = settle(exploration, reader, {members.first, members.second}, context);
  if (found.depth == nullptr || !found.has_moments) return {};
  const chain::Model& model = *found.depth->model;
  std::map<ResultOrder::Pair, CompensatedSum, ResultOrder> chances;
  for (const auto& [label, chance] : last_steps(model.chain(), model.visits())) {
    const auto result = [&, at = label](std::size_t member) {
      return reader.shown(reader.shape().codes->at(model.automaton().amounts[member][at]), member);
    };
    chances[{result(members.first), result(members.second)}].add(chance.value());
  }
  if (chances.size() > Tally::kMaxPairs) return {};
  // A chance that the lost games could change is left out, as in a distribution.
  const double least = std::max(model.lost() / Distribution::kDoubtfulShare, kSmallestChance);
  std::vector<PairChance> pairs;
  for (const auto& [pair, chance] : chances) {
    if (chance.value() >= least) pairs.push_back({pair, chance.value()});
  }
  return pairs;
}

}  // namespace dicesim::script
