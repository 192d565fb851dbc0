// A solver lists a distribution until what is left is too small to move a mean. That remainder may
// still be all of a small chance, such as that of a very long game. So a chance is summed only
// from positive terms, and is given only if the remainder is negligible beside it; a quantile is
// given only if it is the same wherever the remainder lies. Otherwise the game is asked to follow
// its distribution further.

#include "result/figure_exact.hpp"

#include <algorithm>
#include <cmath>

#include "result/row.hpp"
#include "stats/moments.hpp"
#include "stats/rounding.hpp"
#include "stats/wide.hpp"

namespace dicesim {
namespace {

// Sums of probabilities that are this close, relatively, count as equal.
constexpr double kTieWithin = 1e-12;

// The least outcome with at least `level` at or below it, if what is unplaced lies below all the
// outcomes, or above them. The sum runs from the nearer end, where it is small and so precise.
std::optional<Outcome> quantile_of(const Distribution& distribution, Figure::Level level,
                                   bool unplaced_is_low) {
  const std::vector<Chance>& pmf = distribution.pmf;
  const std::uint64_t nearer = std::min(level.part, level.whole - level.part);
  const double share = static_cast<double>(nearer) / static_cast<double>(level.whole);
  const double unplaced = distribution.unplaced + distribution.unlisted;
  CompensatedSum passed;
  if (nearer == level.part) {
    passed.add(unplaced_is_low ? unplaced : 0);
    if (passed.value() >= share) return std::nullopt;
    for (const Chance& chance : pmf) {
      passed.add(chance.probability);
      if (passed.value() >= share * (1 - kTieWithin)) return chance.value;
    }
    return std::nullopt;
  }
  passed.add(distribution.above + (unplaced_is_low ? 0 : unplaced));
  if (passed.value() > share) return std::nullopt;
  for (std::size_t i = pmf.size(); i-- > 0;) {
    passed.add(pmf[i].probability);
    if (passed.value() > share * (1 + kTieWithin)) return pmf[i].value;
  }
  return std::nullopt;
}

std::optional<Outcome> certain_quantile(const Distribution& distribution, Figure::Level level) {
  const std::optional<Outcome> low = quantile_of(distribution, level, true);
  return low == quantile_of(distribution, level, false) ? low : std::nullopt;
}

// A sum of 0 is believed in a gap between outcomes. Beyond the last it may be an underflow.
std::optional<double> certain_chance(const Distribution& distribution, OutcomeRange range) {
  const std::optional<double> chance = distribution.chance(range.low, range.high);
  const std::vector<Chance>& pmf = distribution.pmf;
  const bool is_inside =
      !pmf.empty() && pmf.front().value < range.low && range.high < pmf.back().value;
  return chance == 0 && !is_inside ? std::nullopt : chance;
}

std::optional<OrderStatistics> order_statistics_of(const Row& row, const Exact& exact) {
  return row.exact_order_statistics ? row.exact_order_statistics : order_statistics(exact);
}

// The outcomes that equal a figure's number or word. If none does, `low` is the next above it, and
// `high` the next below.
std::optional<OutcomeRange> outcomes_named(const Figure& figure, const Row& row) {
  if (!row.labels.empty()) {
    if (figure.kind != Figure::Kind::exactly) return std::nullopt;
    const std::optional<Outcome> label = label_named(figure, row.labels);
    // It may be a word that only another row is given.
    const auto is_word = [](const RuleSet::Entry& entry) { return entry.value.is_text(); };
    if (!label && row.computed_labels == 0 && std::ranges::any_of(row.variables, is_word))
      return std::nullopt;
    const Outcome outcome = label.value_or(std::ssize(row.labels));
    return {{outcome, outcome}};
  }
  if (!figure.number) return std::nullopt;
  if (row.is_real) {
    const Outcome bin = bin_of_real(*figure.number);
    return {{bin, bin}};
  }
  if (figure.outcome) return {{*figure.outcome, *figure.outcome}};
  const double number = std::clamp(*figure.number, -0x1p63, std::nextafter(0x1p63, 0));
  return {{static_cast<Outcome>(std::ceil(number)), static_cast<Outcome>(std::floor(number))}};
}

}  // namespace

std::optional<OutcomeRange> range_of(const Figure& figure, const Row& row) {
  std::optional<OutcomeRange> range = outcomes_named(figure, row);
  if (range && figure.kind == Figure::Kind::at_most) range->low = Distribution::kLowest;
  if (range && figure.kind == Figure::Kind::at_least) range->high = Distribution::kHighest;
  return range;
}

std::optional<CounterPlace> counter_place(const Figure& figure, const Row& row) {
  for (std::size_t counter = 0; counter < row.counters.size(); ++counter) {
    for (std::size_t index = 0; index < row.counters[counter].size(); ++index) {
      if (column_name(row.counters[counter], index) == figure.name) return {{counter, index}};
    }
  }
  return std::nullopt;
}

bool applies_to(const Figure& figure, const Row& row) {
  return row.labels.empty() || figure.names_an_outcome() || figure.kind == Figure::Kind::mode ||
         figure.kind == Figure::Kind::counter;
}

ExactFigures::ExactFigures(const Row& row, const Game* game, Budget budget)
    : row_(row), game_(game), budget_(budget) {}

FigureValue ExactFigures::value_of(const Figure& figure) {
  FigureValue found{figure.name};
  if (!row_.exact || !applies_to(figure, row_)) return found;
  const Exact& exact = *row_.exact;
  switch (figure.kind) {
    case Figure::Kind::mean: found.exact = exact.mean; break;
    case Figure::Kind::min: found.exact_outcome = exact.min; break;
    case Figure::Kind::max: found.exact_outcome = exact.max; break;
    case Figure::Kind::quantile: found.exact_outcome = quantile(exact, figure.level); break;
    case Figure::Kind::median:
      if (const auto marks = order_statistics_of(row_, exact)) found.exact = marks->median;
      break;
    case Figure::Kind::mode:
      if (const auto marks = order_statistics_of(row_, exact)) found.exact_outcome = marks->mode;
      break;
    case Figure::Kind::sd:
      if (exact.variance) found.exact = std::sqrt(*exact.variance);
      break;
    case Figure::Kind::at_most:
    case Figure::Kind::at_least:
    case Figure::Kind::exactly:
      if (const auto range = range_of(figure, row_)) found.exact = chance(exact, *range);
      break;
    case Figure::Kind::counter:
      if (const auto place = counter_place(figure, row_)) {
        const std::vector<double> means = exact_counter_means(row_, place->counter);
        if (place->index < means.size()) found.exact = means[place->index];
      }
  }
  if (found.exact_outcome) found.exact = row_.number(*found.exact_outcome);
  if (row_.is_real) found.exact_outcome.reset();
  return found;
}

std::optional<double> ExactFigures::chance(const Exact& exact, OutcomeRange range) {
  const auto bin_of = [&](Outcome bound) {
    return exact.is_real ? bin_of_real(real_of(bound)) : bound;
  };
  const Outcome least = exact.min ? bin_of(*exact.min) : Distribution::kLowest;
  const Outcome most = exact.max ? bin_of(*exact.max) : Distribution::kHighest;
  if (range.high < least || range.low > most || range.low > range.high) return 0;
  if (range.low <= least && range.high >= most) return 1;
  if (exact.pmf.empty()) return std::nullopt;
  if (const auto found = certain_chance(distribution(exact), range)) return found;
  const Outcome through = range.high == Distribution::kHighest ? range.low : range.high;
  return follow_through(exact, through) ? certain_chance(distribution(exact), range) : std::nullopt;
}

std::optional<Outcome> ExactFigures::quantile(const Exact& exact, Figure::Level level) {
  if (level.part == 0) return exact.min;
  if (level.part == level.whole) return exact.max;
  if (exact.pmf.empty()) return std::nullopt;
  if (const auto found = certain_quantile(distribution(exact), level)) return found;
  // Twice as far squares a geometric tail, which takes it below any level that can be typed.
  const Wide further = 2 * Wide{exact.pmf.back().value} - exact.pmf.front().value + 1;
  const auto through = static_cast<Outcome>(std::min<Wide>(further, Distribution::kHighest));
  return follow_through(exact, through) ? certain_quantile(distribution(exact), level)
                                        : std::nullopt;
}

const Distribution& ExactFigures::distribution(const Exact& exact) {
  if (!distribution_) distribution_ = Distribution{.pmf = exact.pmf, .unplaced = exact.tail};
  return *distribution_;
}

bool ExactFigures::follow_through(const Exact& exact, Outcome through) {
  through = std::max(through, exact.pmf.back().value);
  if (game_ == nullptr || (followed_ && through <= *followed_) ||
      (unreachable_ && through >= *unreachable_)) {
    return false;
  }
  std::optional<Distribution> further = game_->distribution_through(through, budget_);
  if (!further) {
    unreachable_ = through;
    return false;
  }
  followed_ = std::max(through, further->through);
  distribution_ = std::move(further);
  return true;
}

void solve_figures(const Request& request, const Game& game, Budget budget, Row& row) {
  ExactFigures exact(row, &game, budget);
  row.figures.clear();
  for (const std::string& name : request.figures) {
    row.figures.push_back(request.exact ? exact.value_of(parse_figure(name)) : FigureValue{name});
  }
}

}  // namespace dicesim
