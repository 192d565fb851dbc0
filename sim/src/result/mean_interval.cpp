#include "result/mean_interval.hpp"

#include <cmath>

#include "result/compare.hpp"
#include "stats/interval.hpp"

namespace dicesim {
namespace {

std::array<double, 2> around(double mean, double half_width) {
  return {mean - half_width, mean + half_width};
}

}  // namespace

bool lacks_interval(const Tally& tally, const Summary& summary) {
  return (summary.is_real || summary.min < 0 || summary.max > 1) &&
         has_heavy_tail(tally.histogram(), summary);
}

void derive_interval(Row& row) {
  row.half_width.reset();
  row.interval_note.clear();
  if (!row.summary || !row.summary->se || !row.labels.empty()) return;
  const Summary& summary = *row.summary;
  const std::optional<double> variance = row.exact ? row.exact->variance : std::nullopt;
  if (variance && understates_variance(summary, *variance)) {
    row.half_width = kInterval95 * std::sqrt(*variance / static_cast<double>(summary.games));
    row.interval_note =
        "The games played vary less than the game does, since rare outcomes came up too seldom. So "
        "the mean's interval uses the exact variance.";
  } else if (!variance && lacks_interval(row.tally, summary)) {
    row.interval_note =
        "The mean has no interval: a few extreme games hold most of the variance, so games yet to "
        "come could move it far.";
  } else {
    row.half_width = kInterval95 * *summary.se;
  }
}

std::optional<std::array<double, 2>> mean_interval(const Row& row) {
  if (!row.half_width) return std::nullopt;
  return around(row.summary->mean, *row.half_width);
}

bool is_interval_of(const Json& stored, const Row& row) {
  if (!row.summary || !row.summary->se || !row.labels.empty()) return stored.is_null();
  const Summary& summary = *row.summary;
  if (stored.is_null()) return lacks_interval(row.tally, summary);
  const auto is = [&](double half_width, double tolerance, double scale) {
    return !find_difference(stored, around(summary.mean, half_width), tolerance, scale);
  };
  const double plain = kInterval95 * *summary.se;
  return is(plain, kRewritingTolerance, 0) ||
         (row.half_width > plain && is(*row.half_width, kExactTolerance, *row.half_width));
}

}  // namespace dicesim
