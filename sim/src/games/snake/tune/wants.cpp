#include "games/snake/tune/wants.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "report/numbers.hpp"
#include "result/figure_exact.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
/// A figure this close to an end of its range, relatively, is on it.
constexpr double kRoundingError = 1e-12;

bool counts_whole_turns(const Figure& figure) {
  return !figure.is_chance() && figure.kind != Figure::Kind::mean &&
         figure.kind != Figure::Kind::sd;
}

// Reading

struct Bound {
  double value = 0;
  double last_digit = 1;  // what the last one that was typed stands for
};

Bound parse_bound(std::string_view want, std::string_view text, const Figure& figure,
                  bool is_percent) {
  if (text.ends_with('%')) {
    is_percent = true;
    text = trim(text.substr(0, text.size() - 1));
  }
  const std::optional<Decimal> number = read_decimal(text);
  if (!number || number->too_long || text.starts_with('.') || !(number->value() < 1e300)) {
    refuse("in the want {}, {} must be a number from 0 up, such as 17, 0.5 or 50%", in_quotes(want),
           in_quotes(text));
  }
  if (is_percent && !figure.is_chance())
    refuse("in the want {}, {} is no chance, so it takes no %", in_quotes(want), figure.name);
  const std::size_t point = std::min(text.find('.'), text.size() - 1);
  const int decimals = std::ranges::any_of(text, is_letter)
                           ? std::max(0, -number->exponent)
                           : static_cast<int>(text.size() - 1 - point);
  Decimal value = *number;
  if (is_percent) value.exponent -= 2;
  if (figure.is_chance() && value.value() > 1) {
    refuse("in the want {}, a chance must be from 0 to 1, or from 0% to 100%", in_quotes(want));
  }
  // A chance is taken to a whole percentage at least.
  const int places = is_percent ? decimals + 2 : std::max(decimals, figure.is_chance() ? 2 : 0);
  return {value.value(), std::pow(10.0, -places)};
}

Want parse_want(const RunPlan& plan, std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view range = trim(text.substr(std::min(equals, text.size() - 1) + 1));
  if (equals == std::string_view::npos || trim(text.substr(0, equals)).empty() || range.empty() ||
      range == ".." || text.find_first_of("<>") != std::string_view::npos) {
    refuse(
        "a want is a figure with a value or a range, such as median=15, median=14..16, q95=..30 or "
        "at-most:20=60%.., not {}",
        in_quotes(text));
  }
  const Figure figure = figures_for(plan, {std::string(text.substr(0, equals))}).front();
  Want want{.figure = figure.name, .is_chance = figure.is_chance()};
  const std::size_t dots = range.find("..");
  if (dots == std::string_view::npos) {
    // No board has a mean of just 30, so a lone value stands for all that round to it.
    const Bound bound = parse_bound(text, range, figure, false);
    const double half = counts_whole_turns(figure) ? 0 : bound.last_digit / 2;
    want.low = std::max(bound.value - half, 0.0);
    want.high = std::min(bound.value + half, want.is_chance ? 1 : kUnbounded);
    return want;
  }
  const std::string_view low = trim(range.substr(0, dots));
  const std::string_view high = trim(range.substr(dots + 2));
  if (!low.empty()) want.low = parse_bound(text, low, figure, high.ends_with('%')).value;
  if (!high.empty()) want.high = parse_bound(text, high, figure, false).value;
  if (want.low && want.high && *want.low > *want.high)
    refuse("the range in the want {} is empty; put its lower end first", in_quotes(text));
  return want;
}

void narrow(Want& want, const Want& also) {
  const Want before = want;
  if (also.low) want.low = std::max(want.low.value_or(0), *also.low);
  if (also.high) want.high = std::min(want.high.value_or(kUnbounded), *also.high);
  if (want.low && want.high && *want.low > *want.high) {
    refuse("the wants contradict each other: {} can't be both {} and {}", want.figure,
           range_text(before), range_text(also));
  }
}

// Measuring

// Lengths go by their logarithm, and chances by their log-odds. A game that is 1% longer moves the
// first by 0.01, and the second by about three times that.
double scaled(double value, bool is_chance) {
  constexpr double kOddsPerLength = 3;
  if (!is_chance) return std::log1p(std::max(value, 0.0));
  const double chance = std::clamp(value, kSmallestChance, 1 - 1e-16);
  return std::log(chance / (1 - chance)) / kOddsPerLength;
}

double chance_of(const Exact& exact, double turns) {
  const auto found = std::ranges::lower_bound(
      exact.pmf, turns, {}, [](const Chance& chance) { return static_cast<double>(chance.value); });
  return found != exact.pmf.end() && static_cast<double>(found->value) == turns ? found->probability
                                                                                : 0;
}

// A figure in whole turns is a step function of the board, which gives a search nothing to follow.
// This places it between `turns - 1` and `turns`, by how near it is to stepping down or up.
double smoothed(const Figure& figure, double turns, const Exact& exact) {
  // With no longest game, all that can help is a shorter one.
  if (std::isinf(turns)) return 1e6 * exact.mean.value_or(1);
  turns = std::floor(turns);
  const double here = chance_of(exact, turns);
  if (here == 0) return turns - 0.5;
  if (figure.kind == Figure::Kind::mode) {
    const double over_last = here - chance_of(exact, turns - 1);
    const double over_both = over_last + here - chance_of(exact, turns + 1);
    return turns - 1 + (over_both > 0 ? over_last / over_both : 0.5);
  }
  const double rarity = 1 - std::log(here);
  if (figure.kind == Figure::Kind::min || figure.level.part == 0) return turns - 1 / rarity;
  if (figure.kind == Figure::Kind::max) return turns - 1 + 1 / rarity;
  double still_needed =
      static_cast<double>(figure.level.part) / static_cast<double>(figure.level.whole);
  for (const Chance& chance : exact.pmf) {
    if (static_cast<double>(chance.value) < turns) still_needed -= chance.probability;
  }
  return turns - 1 + std::clamp(still_needed / here, 0.0, 1.0);
}

bool is_the_longest(const Figure& figure) {
  return figure.kind == Figure::Kind::max ||
         (figure.kind == Figure::Kind::quantile && figure.level.part == figure.level.whole);
}

}  // namespace

std::vector<Want> parse_wants(const RunPlan& plan, const std::vector<std::string>& texts) {
  if (texts.empty()) refuse("tuning needs a want, such as median=14..16 or q95=..30");
  std::vector<Want> wants;
  for (const std::string& list : texts) {
    for (const std::string_view text : split(list, ',')) {
      const Want want = parse_want(plan, trim(text));
      const auto earlier = std::ranges::find(wants, want.figure, &Want::figure);
      if (earlier == wants.end()) {
        wants.push_back(want);
      } else {
        narrow(*earlier, want);
      }
    }
  }
  return wants;
}

std::string range_text(const Want& want) {
  const auto text = [&](double value) {
    return want.is_chance ? significant(100 * value, 12) + "%" : significant(value, 12);
  };
  if (!want.low) return "at most " + text(*want.high);
  if (!want.high) return "at least " + text(*want.low);
  return want.low == want.high ? text(*want.low) : text(*want.low) + " to " + text(*want.high);
}

Gauge::Gauge(std::vector<Want> wants) : wants_(std::move(wants)) {
  for (const Want& want : wants_) {
    Figure& figure = figures_.emplace_back(parse_figure(want.figure));
    figure.is_rate = want.is_chance;
    const bool is_whole = counts_whole_turns(figure);
    Target& target = targets_.emplace_back(Target{-kUnbounded, kUnbounded});
    if (want.low)
      target.low = scaled(is_whole ? std::ceil(*want.low) - 1 : *want.low, want.is_chance);
    if (want.high)
      target.high = scaled(is_whole ? std::floor(*want.high) : *want.high, want.is_chance);
  }
}

Reading Gauge::read(const Game& game, Budget budget) const {
  Row row;
  row.counters = game.counters();
  const Exact& exact = row.exact.emplace(game.solve(budget));
  ExactFigures solved(row, &game, budget);
  Reading reading;
  for (std::size_t i = 0; i < wants_.size(); ++i) {
    const Want& want = wants_[i];
    const Figure& figure = figures_[i];
    std::optional<double> value = solved.value_of(figure).exact;
    if (!value && is_the_longest(figure) && exact.mean) value = kUnbounded;
    if (!value) {
      refuse("tuning solves many boards exactly, so {} is out of reach here: {}", want.figure,
             exact.why_missing.empty() ? "it lies too far into the tail" : exact.why_missing);
    }
    reading.values.push_back(
        {*value, *value >= want.low.value_or(0) * (1 - kRoundingError) &&
                     *value <= want.high.value_or(kUnbounded) * (1 + kRoundingError)});
    reading.positions.push_back(scaled(
        counts_whole_turns(figure) ? smoothed(figure, *value, exact) : *value, want.is_chance));
  }
  return reading;
}

}  // namespace dicesim::snake
