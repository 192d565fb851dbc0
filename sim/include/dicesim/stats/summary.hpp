#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "dicesim/stats/tally.hpp"

namespace dicesim {

/// The quantiles that are reported, in percent.
inline constexpr std::array<int, 5> kQuantilePercents{5, 25, 75, 95, 99};

/// The 95% interval is the mean, plus or minus this many standard errors.
inline constexpr double kInterval95 = 1.96;

/// The places in a distribution that describe its shape.
struct OrderStatistics {
  double median = 0;
  Outcome mode = 0;  ///< The smallest, on a tie.
  std::array<Outcome, kQuantilePercents.size()> quantiles{};
};

/// The statistics of the games played. None is an estimate of the sample.
struct Summary {
  std::uint64_t games = 0;  ///< Without any that were set aside.
  double mean = 0;
  Outcome min = 0;
  Outcome max = 0;
  OrderStatistics order_statistics;
  /// The sample variance (n - 1), its root and the standard error; absent for one game.
  std::optional<double> variance, sd, se;
  /// The mean less `min`. It keeps the digits that `mean` rounds away when outcomes are huge.
  double mean_above_min = 0;
  /// Whether its outcomes stand for floats, which real_of() gives.
  bool is_real = false;
};

/// `histogram` is in rising order, and holds at least one game.
Summary summarise(std::span<const Bin> histogram);
/// It must have kept at least one game.
Summary summarise(const Tally& tally);

}  // namespace dicesim
