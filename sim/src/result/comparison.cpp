// The difference of two means over the same games has the variance of each, less twice their
// covariance. Where games are set aside the two means are of different games, and only those that
// both kept covary. It is all worked out in exact sums, since nearly everything cancels.

#include "result/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "stats/moments.hpp"
#include "util/fail.hpp"

namespace dicesim {
namespace {

// The chances of above, equal and below are right to this, absolutely.
constexpr double kLargestTailInOdds = 1e-12;

ExactSum count_of(std::uint64_t games) { return ExactSum::of(static_cast<Outcome>(games)); }

ExactSum plus(ExactSum a, const ExactSum& b) {
  a.merge(b);
  return a;
}

RealSums sums_of(const Tally& tally) {
  if (const std::optional<RealSums>& sums = tally.sums()) return *sums;
  RealSums sums;
  for (const Bin& bin : tally.histogram()) {
    sums.values.add(bin.value, bin.count);
    sums.squares.add_product(bin.value, bin.value, bin.count);
  }
  return sums;
}

struct PairedDifference {
  double mean = 0;
  std::optional<double> standard_error;
};

// x is the row's outcome, in n games, and y is the base's, in m.
PairedDifference paired_difference(const Tally& tally, const PairedSums& paired) {
  const RealSums own = sums_of(tally);
  const ExactSum& x = own.values;
  const ExactSum& y = paired.base_values;
  const ExactSum n = count_of(tally.kept());
  const ExactSum m = count_of(paired.base_kept);
  const ExactSum nm = n * m;
  const double mean = (x * m - y * n).over(nm);
  if (tally.kept() < 2 || paired.base_kept < 2) return {mean, {}};

  // The sums of squared deviations, times n and m; and of the products of deviations, times both.
  const ExactSum x_spread = n * own.squares - x * x;
  const ExactSum y_spread = m * paired.base_squares - y * y;
  const ExactSum joint_spread = plus(nm * paired.products, count_of(paired.both_kept) * x * y) -
                                n * y * paired.own - m * x * paired.base;
  const ExactSum variance =
      plus(x_spread * m * m * m, y_spread * n * n * n) - count_of(2) * joint_spread * nm;
  const std::uint64_t games = tally.kept() + paired.base_kept - paired.both_kept;
  return {mean, (variance * count_of(games)).root_over(nm * nm * nm * count_of(games - 1))};
}

std::vector<Chance> chances_of(const Row& row, bool is_exact, bool as_real) {
  std::vector<Chance> chances = is_exact ? row.exact->pmf : std::vector<Chance>();
  for (const Bin& bin : is_exact ? std::vector<Bin>() : row.tally.histogram())
    chances.push_back(
        {bin.value, static_cast<double>(bin.count) / static_cast<double>(row.tally.kept())});
  if (!as_real || row.is_real) return chances;
  for (Chance& chance : chances) chance.value = outcome_of_real(static_cast<double>(chance.value));
  return in_real_bins(chances);
}

// Each is a sum of positive terms, so that a small chance keeps its digits.
double chance_above(const std::vector<Chance>& higher, const std::vector<Chance>& lower) {
  CompensatedSum below;
  CompensatedSum above;
  auto next = lower.begin();
  for (const Chance& chance : higher) {
    for (; next != lower.end() && next->value < chance.value; ++next) below.add(next->probability);
    above.add(chance.probability * below.value());
  }
  return std::min(above.value(), 1.0);
}

Comparison::Odds odds_of(const Row& row, const Row& base, bool is_exact) {
  const bool as_real = row.is_real || base.is_real;
  const std::vector<Chance> own = chances_of(row, is_exact, as_real);
  const std::vector<Chance> other = chances_of(base, is_exact, as_real);
  CompensatedSum equal;
  for (const Chance& chance : own) {
    const auto same = std::ranges::lower_bound(other, chance.value, {}, &Chance::value);
    if (same != other.end() && same->value == chance.value)
      equal.add(chance.probability * same->probability);
  }
  return {chance_above(own, other), std::min(equal.value(), 1.0), chance_above(other, own)};
}

bool has_whole_distribution(const Row& row) {
  return row.exact && !row.exact->pmf.empty() && row.exact->tail <= kLargestTailInOdds;
}

std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<Comparison::Odds> read_odds(const Json& stored, const std::string& prefix) {
  const std::optional<double> above = number_or_null(stored, prefix + "above");
  const std::optional<double> equal = number_or_null(stored, prefix + "equal");
  const std::optional<double> below = number_or_null(stored, prefix + "below");
  if (!above || !equal || !below) return std::nullopt;
  return Comparison::Odds{*above, *equal, *below};
}

}  // namespace

void compare_with(const Row& base, Row& row) {
  if (!row.error.empty() || !base.error.empty() || !row.labels.empty()) return;
  Comparison& found = row.comparison.emplace();
  if (row.exact && row.exact->mean && base.exact && base.exact->mean) {
    const double difference = *row.exact->mean - *base.exact->mean;
    found.exact_difference = std::abs(difference) < kRoundingShare * std::abs(*base.exact->mean)
                                 ? 0
                                 : if_finite(difference);
  }
  if (has_whole_distribution(row) && has_whole_distribution(base))
    found.exact_odds = odds_of(row, base, true);
  if (!row.summary || !base.summary) return;
  found.odds = odds_of(row, base, false);
  const std::optional<PairedSums>& paired = row.tally.paired();
  if (paired && paired->base_kept == 0) return;
  // A row with the base's very rules has no need of pairs.
  const PairedDifference difference =
      paired ? paired_difference(row.tally, *paired) : PairedDifference{0, 0};
  found.difference = if_finite(difference.mean);
  // If either mean's own interval can't rest on its games, nor can this.
  const double half_width = kInterval95 * difference.standard_error.value_or(NAN);
  if (std::isfinite(difference.mean + half_width) && row.interval_note.empty() &&
      base.interval_note.empty())
    found.ci95 = {difference.mean - half_width, difference.mean + half_width};
}

Json comparison_json(const Comparison& comparison) {
  Json json{{"difference", or_null(comparison.difference)},
            {"ci95", or_null(comparison.ci95)},
            {"exact_difference", or_null(comparison.exact_difference)}};
  for (const auto& [prefix, odds] :
       {std::pair(std::string(), comparison.odds), {"exact_", comparison.exact_odds}}) {
    json[prefix + "above"] = odds ? Json(odds->above) : Json();
    json[prefix + "equal"] = odds ? Json(odds->equal) : Json();
    json[prefix + "below"] = odds ? Json(odds->below) : Json();
  }
  return json;
}

void read_comparison(const Json& stored_row, Row& row) {
  if (!stored_row.contains("compare")) return;
  const Json& stored = stored_row["compare"];
  Comparison& read = row.comparison.emplace();
  read.difference = number_or_null(stored, "difference");
  read.exact_difference = number_or_null(stored, "exact_difference");
  if (has_value(stored, "ci95")) {
    const Json& ends = array_member(stored, "ci95");
    if (ends.size() != 2) refuse("\"compare.ci95\" must be a pair");
    read.ci95 = {as_number(ends[0], "ci95"), as_number(ends[1], "ci95")};
  }
  read.odds = read_odds(stored, "");
  read.exact_odds = read_odds(stored, "exact_");
}

std::optional<Difference> comparison_difference(const Json& stored_row, const Row& row,
                                                bool is_complete) {
  if (row.comparison.has_value() != stored_row.contains("compare"))
    return row.comparison ? Difference{"compare", "missing", "there"}
                          : Difference{"compare", "there", "absent"};
  if (!row.comparison) return std::nullopt;
  const Json& stored = stored_row["compare"];
  const Json found = comparison_json(*row.comparison);
  for (const auto& item : found.items()) {
    const std::string& key = item.key();
    const std::string path = "compare." + key;
    if (!stored.contains(key)) return Difference{path, "missing", "there"};
    const bool is_exact = key.starts_with("exact");
    const bool may_be_null = is_exact || key == "ci95" || !is_complete;
    if ((may_be_null && stored[key].is_null()) ||
        (!is_complete && !is_exact && key != "difference"))
      continue;
    // An exact figure is right only beside those that it came from.
    const double scale = !is_exact ? 0
                         : key == "exact_difference" && row.exact
                             ? std::abs(row.exact->mean.value_or(0))
                             : kLargestTailInOdds / kExactTolerance;
    if (auto difference = find_difference({{path, stored[key]}}, {{path, item.value()}},
                                          is_exact ? kExactTolerance : kRewritingTolerance, scale))
      return difference;
  }
  return std::nullopt;
}

}  // namespace dicesim
