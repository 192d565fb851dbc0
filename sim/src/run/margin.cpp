#include "run/margin.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "result/row.hpp"
#include "stats/wide.hpp"
#include "util/fail.hpp"

namespace dicesim {
namespace {

// A game that really has one outcome, but can't be solved, must stop some time.
constexpr double kMostGamesAlike = 1e8;

double width_of(const Exact& exact) {
  return exact.is_real ? real_of(*exact.max) - real_of(*exact.min)
                       : static_cast<double>(Wide{*exact.max} - *exact.min);
}

}  // namespace

std::uint64_t look_at_or_after(std::uint64_t games) {
  for (std::uint64_t scale = 1000;; scale *= 10) {
    for (const std::uint64_t step : {10U, 12U, 15U, 20U, 25U, 30U, 40U, 50U, 60U, 80U}) {
      if (step * scale >= games) return step * scale;
    }
  }
}

double games_needed(Margin margin, double mean, double variance) {
  return variance == 0 ? 0 : variance * std::pow(kInterval95 / half_width(margin, mean), 2);
}

double games_needed(Margin margin, const Exact& exact, const Summary* summary) {
  const bool is_solved = exact.mean && exact.variance;
  const double by_exact = is_solved ? games_needed(margin, *exact.mean, *exact.variance) : 0;
  if (summary == nullptr) return by_exact;
  if (summary->min == summary->max && !is_solved && !is_constant(exact)) {
    // The rule of three: what never came up in n games has a chance below 3/n, at 95%.
    const double gap = exact.min && exact.max && exact.labels.empty() ? width_of(exact) : 1;
    return std::min(3 * gap / half_width(margin, summary->mean), kMostGamesAlike);
  }
  if (summary->is_real && summary->sd && !std::isnormal(summary->variance.value_or(0)))
    return std::max(by_exact,
                    std::pow(kInterval95 * *summary->sd / half_width(margin, summary->mean), 2));
  return std::max(by_exact, games_needed(margin, summary->mean, summary->variance.value_or(0)));
}

Summary summary_for_margin(const Tally& tally) {
  if (!tally.has_labelled_games()) return summarise(tally);
  const std::uint64_t commonest = std::ranges::max(tally.histogram(), {}, &Bin::count).count;
  std::vector<Bin> bins{{0, tally.kept() - commonest}, {1, commonest}};
  if (bins[0].count == 0) bins.erase(bins.begin());
  return summarise(bins);
}

bool has_too_few_kept(const Tally& tally) {
  constexpr std::uint64_t kFewestKept = 100;
  return tally.kept() < std::min(tally.games(), kFewestKept);
}

double games_to_keep(double kept, const Tally& tally) {
  return kept * (static_cast<double>(tally.games()) / static_cast<double>(tally.kept()));
}

bool is_constant(const Exact& exact) {
  return exact.variance == 0 || (exact.min && exact.min == exact.max);
}

void check_reachable(const Request& request, const Exact& exact) {
  if (!request.margin) return;
  const std::optional<double> mean =
      exact.mean || !exact.variance ? exact.mean : exact.unproved.mean;
  if (request.margin->percent && mean &&
      std::abs(*mean) <= 1e-12 * std::sqrt(exact.variance.value_or(0))) {
    refuse_and_advise("the mean is zero, so no percentage of it can be reached",
                      worded("give {} as a number, such as 0.01", option("margin")));
  }
  const double games = games_needed(*request.margin, exact, nullptr) / exact.kept.value_or(1);
  if (!request.games && games > static_cast<double>(kMaxGames)) {
    refuse_and_advise(
        fmt::format("that margin needs about {:.2g} games, and the limit is 1e15", games),
        worded("widen it, or set a cap with {}", option("games")));
  }
}

}  // namespace dicesim
