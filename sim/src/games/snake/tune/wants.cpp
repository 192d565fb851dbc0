#include "games/snake/tune/wants.hpp"

#include <algorithm>
#include <cmath>

#include "report/numbers.hpp"

#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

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
    refuse("a want is a figure with a value or a range, such as {}, {}, {} or {}, not {}",
           option("", "median=15"), option("", "median=14..16"), option("", "q95=..30"),
           option("", "at-most:20=60%.."), in_quotes(text));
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

}  // namespace dicesim::snake
