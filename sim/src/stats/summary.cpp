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
  using result_type = OrderStatistics;
  explicit OrderStatisticsAccumulator(acc::dont_care /*unused*/) {}

  template <class Args>
  void operator()(const Args& args) {
    const Bin bin{args[acc::sample], args[acc::weight]};
    if (bin.count > commonest_.count) commonest_ = bin;
    at_or_below_.push_back({bin.value, acc::sum_of_weights(args)});
  }

  [[nodiscard]] result_type result(acc::dont_care /*unused*/) const {
    const std::uint64_t games = at_or_below_.back().count;
    const Wide middle = Wide{at_rank((games + 1) / 2)} + at_rank(games / 2 + 1);
    OrderStatistics found{.median = static_cast<double>(middle) / 2, .mode = commonest_.value};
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
  summary.order_statistics = acc::extract_result<OrderStatisticsFeature>(set);
  if (summary.games > 1) {
    const double variance = sample_variance(histogram, total, summary.games);
    summary.variance = variance;
    summary.sd = std::sqrt(variance);
    summary.se = std::sqrt(variance / games);
  }
  return summary;
}

}  // namespace dicesim
