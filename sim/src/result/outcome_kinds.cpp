#include "result/outcome_kinds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "stats/moments.hpp"

namespace dicesim {
namespace {

template <class Change>
void change_exact_outcomes(Row& row, Change change) {
  Exact& exact = *row.exact;
  for (Chance& chance : exact.pmf) chance.value = change(chance.value);
  for (auto* bound : {&exact.min, &exact.max, &exact.unproved.min, &exact.unproved.max}) {
    if (*bound) *bound = change(**bound);
  }
}

void set_computed_labels(Row& row, const std::vector<std::string>& words) {
  row.labels.resize(row.labels.size() - row.computed_labels);
  row.labels.insert(row.labels.end(), words.begin(), words.end());
  row.computed_labels = words.size();
}

void agree_on_labels(Row& row) {
  const std::size_t listed = row.labels.size() - row.computed_labels;
  row.tally.reserve_labels(row.exact ? row.exact->labels : std::vector<std::string>(), listed);
  const std::vector<std::string> words = row.tally.labels();
  set_computed_labels(row, words);
  if (!row.exact || row.exact->labels == words) return;
  const auto renumbered = [&](Outcome outcome) {
    const auto place = static_cast<std::size_t>(outcome);
    if (place < listed) return outcome;
    const auto found =
        std::ranges::lower_bound(words, row.exact->labels[place - listed], ResultOrder());
    return static_cast<Outcome>(listed) + (found - words.begin());
  };
  change_exact_outcomes(row, renumbered);
  for (FigureValue& figure : row.figures) {
    if (!figure.exact_outcome) continue;
    figure.exact_outcome = renumbered(*figure.exact_outcome);
    figure.exact = static_cast<double>(*figure.exact_outcome);
  }
  row.exact->labels = words;
}

}  // namespace

void take_exact_outcomes(Row& row) {
  if (!row.exact) return;
  row.is_real = row.exact->is_real;
  if (!row.labels.empty()) set_computed_labels(row, row.exact->labels);
}

void agree_on_outcomes(Row& row) {
  if (!row.labels.empty()) return agree_on_labels(row);
  row.is_real = false;
  if (row.tally.is_real() || (row.exact && row.exact->is_real)) make_real(row);
}

void make_real(Row& row) {
  row.is_real = true;
  if (row.tally.kept() > 0) row.tally.make_real();
  if (!row.exact || row.exact->is_real) return;
  change_exact_outcomes(row,
                        [](Outcome whole) { return outcome_of_real(static_cast<double>(whole)); });
  row.exact->pmf = in_real_bins(row.exact->pmf);
  row.exact->is_real = true;
  for (FigureValue& figure : row.figures) figure.exact_outcome.reset();
}

Json outcome_json(Outcome outcome, bool is_real) {
  return is_real ? Json(real_of(outcome)) : Json(outcome);
}

Json outcome_json(const std::optional<Outcome>& outcome, bool is_real) {
  return outcome ? outcome_json(*outcome, is_real) : Json();
}

Outcome as_outcome(const Json& value, std::string_view what, bool is_real) {
  return is_real ? outcome_of_real(as_number(value, what)) : as_integer(value, what);
}

std::string outcome_digits(Outcome outcome, bool is_real) {
  if (!is_real) return fmt::to_string(outcome);
  const std::string digits = fmt::to_string(real_of(outcome));
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

}  // namespace dicesim
