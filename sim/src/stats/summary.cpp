#include "dicesim/stats/summary.hpp"

#include <boost/accumulators/accumulators.hpp>
#include <boost/accumulators/statistics/max.hpp>
#include <boost/accumulators/statistics/min.hpp>
#include <boost/accumulators/statistics/stats.hpp>
#include <boost/accumulators/statistics/sum.hpp>
#include <boost/accumulators/statistics/weighted_variance.hpp>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "stats/rounding.hpp"
#include "stats/wide.hpp"

namespace dicesim {
namespace {

namespace acc = boost::accumulators;

// The sum of all outcomes, which can pass 64 bits.
class TotalAccumulator : public acc::accumulator_base {
 public:
  using result_type = Wide;
  explicit TotalAccumulator(acc::dont_care /*unused*/) {}
  template <class Args>
  void operator()(const Args& args) {
    total_ += Wide{args[acc::sample]} * args[acc::weight];
  }
  [[nodiscard]] result_type result(acc::dont_care /*unused*/) const { return total_; }

 private:
  Wide total_ = 0;
};

// Boost's own median and quantiles are estimates. These are exact, for samples in rising order.
class OrderStatisticsAccumulator : public acc::accumulator_base {
 public:
  using result_type = const OrderStatisticsAccumulator&;
  explicit OrderStatisticsAccumulator(acc::dont_care /*unused*/) {}

  template <class Args>
  void operator()(const Args& args) {
    const Bin bin{args[acc::sample], args[acc::weight]};
    if (bin.count > commonest_.count) commonest_ = bin;
    at_or_below_.push_back({bin.value, acc::sum_of_weights(args)});
  }

  [[nodiscard]] result_type result(acc::dont_care /*unused*/) const { return *this; }

  [[nodiscard]] OrderStatistics order_statistics(bool is_real) const {
    const std::uint64_t games = at_or_below_.back().count;
    const Outcome low = at_rank((games + 1) / 2);
    const Outcome high = at_rank(games / 2 + 1);
    OrderStatistics found{
        .median = is_real ? midpoint_of_bins(low, high) : static_cast<double>(Wide{low} + high) / 2,
        .mode = commonest_.value};
    for (std::size_t i = 0; i < kQuantilePercents.size(); ++i) {
      const Wide rank = (Wide{games} * kQuantilePercents[i] + 99) / 100;
      found.quantiles[i] = at_rank(static_cast<std::uint64_t>(rank));
    }
    return found;
  }

 private:
  [[nodiscard]] Outcome at_rank(std::uint64_t rank) const {
    return std::partition_point(at_or_below_.begin(), at_or_below_.end(),
                                [&](const Bin& bin) { return bin.count < rank; })
        ->value;
  }

  Bin commonest_;
  std::vector<Bin> at_or_below_;
};

struct TotalFeature : acc::depends_on<> {
  using impl = boost::mpl::always<TotalAccumulator>;
};
struct OrderStatisticsFeature : acc::depends_on<acc::tag::sum_of_weights> {
  using impl = boost::mpl::always<OrderStatisticsAccumulator>;
};

// Deviations are taken in integers, from the whole number nearest the mean, so no digits cancel.
double sample_variance(std::span<const Bin> histogram, Wide total, std::uint64_t games) {
  const Wide centre = (2 * total + (total < 0 ? -Wide{games} : games)) / (2 * Wide{games});
  acc::accumulator_set<double, acc::stats<acc::tag::lazy_weighted_variance>, double> spread;
  for (const Bin& bin : histogram) {
    spread(static_cast<double>(bin.value - centre), acc::weight = static_cast<double>(bin.count));
  }
  return acc::weighted_variance(spread) * static_cast<double>(games) /
         static_cast<double>(games - 1);
}

}  // namespace

Summary summarise(std::span<const Bin> histogram) {
  if (histogram.empty()) throw std::invalid_argument("there are no games to summarise");
  using Features = acc::stats<acc::tag::min, acc::tag::max, TotalFeature, OrderStatisticsFeature>;
  acc::accumulator_set<Outcome, Features, std::uint64_t> set;
  for (const Bin& bin : histogram) set(bin.value, acc::weight = bin.count);

  Summary summary;
  summary.games = acc::sum_of_weights(set);
  const auto games = static_cast<double>(summary.games);
  const Wide total = acc::extract_result<TotalFeature>(set);
  summary.mean = static_cast<double>(total) / games;
  summary.min = acc::min(set);
  summary.max = acc::max(set);
  summary.mean_above_min = static_cast<double>(total - Wide{summary.min} * summary.games) / games;
  summary.order_statistics =
      acc::extract_result<OrderStatisticsFeature>(set).order_statistics(false);
  if (summary.games > 1) {
    const double variance = sample_variance(histogram, total, summary.games);
    summary.variance = variance;
    summary.sd = std::sqrt(variance);
    summary.se = std::sqrt(variance / games);
  }
  return summary;
}

Summary summarise(const Tally& tally) {
  if (!tally.is_real()) return summarise(tally.histogram());
  const std::vector<Bin> histogram = tally.histogram();
  if (histogram.empty()) throw std::invalid_argument("there are no games to summarise");
  acc::accumulator_set<Outcome, acc::stats<OrderStatisticsFeature>, std::uint64_t> set;
  for (const Bin& bin : histogram) set(bin.value, acc::weight = bin.count);

  const RealSums& sums = *tally.sums();
  const ExactSum games = ExactSum::of(static_cast<Outcome>(tally.kept()));
  Summary summary{
      .games = tally.kept(),
      .mean = sums.values.over(games),
      .min = tally.min().value,
      .max = tally.max().value,
      .order_statistics = acc::extract_result<OrderStatisticsFeature>(set).order_statistics(true),
      .variance = {},
      .sd = {},
      .se = {},
      .is_real = true};
  summary.mean_above_min = (sums.values - games * ExactSum::of(real_of(summary.min))).over(games);
  if (summary.games == 1) return summary;
  const ExactSum spread = games * sums.squares - sums.values * sums.values;
  const ExactSum pairs = games * games - games;
  const auto if_finite = [](double value) {
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  };
  summary.variance = if_finite(spread.over(pairs));
  summary.sd = if_finite(spread.root_over(pairs));
  summary.se = if_finite(spread.root_over(pairs * games));
  return summary;
}

}  // namespace dicesim
