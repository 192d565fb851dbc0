#include "result/exact_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/game_types.hpp"
#include "result/figure_exact.hpp"
#include "result/outcome_kinds.hpp"
#include "result/reading.hpp"
#include "result/row.hpp"
#include "result/writing.hpp"

namespace dicesim {
namespace {

constexpr double kMeanTolerance = 1e-12;
// A variance is a difference, and one probability a long product, so they gather more rounding.
constexpr double kFigureTolerance = 2e-11;
constexpr double kProbabilityTolerance = 1e-9;
constexpr double kLargestTail = 1e-12;

std::optional<Difference> differs(const std::string& path, const Json& stored, const Json& found,
                                  double tolerance, double scale = 0) {
  return find_difference({{path, stored}}, {{path, found}}, tolerance, scale);
}

// Where outcomes of both signs cancel, the mean's rounding error is on the scale of their spread.
double scale_of_mean(const Exact& exact) {
  const bool has_one_sign = exact.min.value_or(-1) >= 0 || exact.max.value_or(1) <= 0;
  return has_one_sign ? 0 : std::sqrt(exact.variance.value_or(0));
}

// A solver may fail to prove a bound whose chance is too small for its distribution to show.
bool is_beyond_distribution(const Exact& exact, const Json& bound) {
  return exact.pmf.empty() || exact.tail > 0 ||
         (bound != exact.pmf.front().value && bound != exact.pmf.back().value);
}

// A bound that this solver can't prove is borne out if the distribution ends there, and not by a
// cut.
bool ends_distribution(const Exact& exact, const std::string& key, const Json& bound) {
  if (exact.pmf.empty()) return false;
  return key == "min" ? bound == exact.pmf.front().value
                      : bound == exact.pmf.back().value && exact.tail == 0;
}

std::optional<Difference> statistics_difference(const Json& stored, const Row& row) {
  const Json found = row_figures(row)["exact"];
  for (const auto& item : found.items()) {
    const std::string& key = item.key();
    if (key == "note" || !stored.contains(key)) continue;
    const bool is_bound = key == "min" || key == "max";
    // Files were once written without a note on a variance that rare games could move.
    const bool is_spread = key == "variance" || key == "sd";
    const bool is_excused = has_value(stored, "note") || (is_spread && row.exact->tail > 0) ||
                            (is_bound && is_beyond_distribution(*row.exact, item.value()));
    if (stored[key].is_null() && is_excused) continue;
    if (is_bound && item.value().is_null() && ends_distribution(*row.exact, key, stored[key]))
      continue;
    auto difference = key == "mean"
                          ? differs("exact.mean", stored[key], item.value(), kMeanTolerance,
                                    scale_of_mean(*row.exact))
                          : differs("exact." + key, stored[key], item.value(), kFigureTolerance);
    if (difference) return difference;
  }
  return std::nullopt;
}

// What only one of them lists must fit in the other's tail. The smallest chances may lack terms
// that underflowed.
std::optional<Difference> distribution_difference(const Exact& stored, const Exact& found) {
  if (stored.pmf.empty() && (found.pmf.empty() || !stored.why_missing.empty())) return std::nullopt;
  if (stored.tail > std::max(kLargestTail, 2 * found.tail)) {
    return differs("exact.tail", stored.tail, found.tail, 0);
  }
  std::map<Outcome, std::pair<double, double>> both;
  for (const Chance& chance : stored.pmf) both[chance.value].first = chance.probability;
  for (const Chance& chance : found.pmf) both[chance.value].second = chance.probability;
  double room_in_stored = stored.tail * (1 + kProbabilityTolerance);
  double room_in_found = found.tail * (1 + kProbabilityTolerance);
  for (const auto& [outcome, chances] : both) {
    const auto [before, now] = chances;
    if (before == 0 || now == 0) {
      double& room = before == 0 ? room_in_stored : room_in_found;
      room -= std::max(0.0, before + now - 2 * kSmallestChance);
      if (room >= 0) continue;
    } else if (std::abs(before - now) <= kProbabilityTolerance * now + kSmallestChance) {
      continue;
    }
    return differs(fmt::format("exact.pmf, outcome {}", outcome_digits(outcome, found.is_real)),
                   before, now, 0);
  }
  return std::nullopt;
}

std::optional<Difference> z_difference(const Row& stored, const Row& found) {
  const Exact& exact = *stored.exact;
  if (!exact.mean || !exact.variance) return differs("z", or_null(stored.z), nullptr, 0);
  if (*exact.variance <= 0 || !found.summary)
    return differs("z", or_null(stored.z), or_null(found.z), 0);
  // z magnifies the error that is allowed in the exact mean.
  const double standard_error =
      std::sqrt(*exact.variance / static_cast<double>(found.summary->games));
  const double scale = 1 + (std::abs(*exact.mean) + scale_of_mean(exact)) / standard_error;
  if ((!stored.z || !found.z) && scale * kMeanTolerance > 1) return std::nullopt;
  return differs("z", or_null(stored.z), or_null(found.z), 2 * kMeanTolerance, scale);
}

std::optional<Difference> details_difference(const Json& stored, const Details& details) {
  const Json found = details.to_json();
  for (const auto& item : found.items()) {
    if (!stored.contains(item.key())) return Difference{item.key(), "missing", "there"};
    if (auto difference = differs(item.key(), stored[item.key()], item.value(), kFigureTolerance)) {
      return difference;
    }
  }
  return std::nullopt;
}

}  // namespace

Row with_unproved_figures(const Json& stored, Row row) {
  if (!row.exact || !has_value(stored, "exact") || !stored["exact"].is_object()) return row;
  Exact& exact = *row.exact;
  const auto fill = [&](const char* key, auto& value, const auto& unproved) {
    if (!value && has_value(stored["exact"], key)) value = unproved;
  };
  fill("mean", exact.mean, exact.unproved.mean);
  fill("variance", exact.variance, exact.unproved.variance);
  fill("min", exact.min, exact.unproved.min);
  fill("max", exact.max, exact.unproved.max);
  if (row.summary) row.z = z_score(*row.summary, exact);
  if (std::ranges::all_of(row.figures,
                          [](const FigureValue& one) { return one.exact.has_value(); }))
    return row;

  Row followed = row;
  followed.exact->tail = 0;
  ExactFigures figures(followed);
  for (FigureValue& figure : row.figures) {
    if (figure.exact) continue;
    const FigureValue found = figures.value_of(parse_figure(figure.name));
    figure.exact = found.exact;
    figure.exact_outcome = found.exact_outcome;
  }
  return row;
}

std::optional<Difference> solved_difference(const Json& stored, const Row& row, Verb verb) {
  if (!row.exact) {
    for (const char* key : {"exact", "z"}) {
      if (has_value(stored, key)) return Difference{key, "there", "absent"};
    }
    return std::nullopt;
  }
  Row read;
  read.counters = row.counters;
  try {
    read_exact(stored, verb, read);
  } catch (const InputError& error) {
    return Difference{"exact", error.what(), ""};
  }
  if (!read.exact) return Difference{"exact", "missing", "there"};
  std::optional<Difference> difference = statistics_difference(stored["exact"], row);
  if (!difference) {
    difference = simulates(verb) ? z_difference(read, row)
                                 : distribution_difference(*read.exact, *row.exact);
  }
  if (!difference && row.details) difference = details_difference(stored, *row.details);
  return difference;
}

}  // namespace dicesim
