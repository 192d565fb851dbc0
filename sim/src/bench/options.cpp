#include "bench/options.hpp"

#include <optional>

#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::bench {
namespace {

constexpr double kMinute = 60;
constexpr double kHour = 60 * kMinute;
constexpr double kShortestDuration = 0.1;
constexpr double kLongestDuration = 168 * kHour;

// Without the `k` or `M` of a count, which would be misread as a unit here.
std::optional<double> bare_number(std::string_view text) {
  const std::optional<Decimal> number = read_decimal(text);
  if (!number || number->too_long || is_letter(trim(text).back())) return std::nullopt;
  return number->value();
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

}  // namespace

double parse_duration(std::string_view text) {
  std::string_view number = trim(text);
  double unit = 1;
  if (take_suffix(number, "h")) {
    unit = kHour;
  } else if (take_suffix(number, "m") || take_suffix(number, "min")) {
    unit = kMinute;
  } else {
    take_suffix(number, "s");
  }
  const double seconds = bare_number(number).value_or(0) * unit;
  if (seconds < kShortestDuration || seconds > kLongestDuration)
    refuse("--duration must be from 0.1s to 168h, such as 30s or 10m, not {}", in_quotes(text));
  return seconds;
}

double parse_tolerance(std::string_view text) {
  std::string_view number = trim(text);
  const double whole = take_suffix(number, "%") ? 100 : 1;
  const double share = bare_number(number).value_or(whole) / whole;
  if (share >= 1)
    refuse("--tolerance must be a percentage below 100%, such as 5%, not {}", in_quotes(text));
  return share;
}

}  // namespace dicesim::bench
