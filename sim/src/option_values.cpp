#include "option_values.hpp"

#include <limits>

#include "core/limits.hpp"
#include "simd/kernels.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::option_values {
namespace {

double parse_positive(const Message& what, std::string_view text, std::string_view example) {
  const std::optional<Decimal> number = read_decimal(text);
  if (number && !number->too_long && !is_letter(trim(text).back()) && number->value() > 1e-300 &&
      number->value() < 1e300) {
    return number->value();
  }
  refuse("{} must be a number above 0, such as {}, not {}", what, example, in_quotes(text));
}

}  // namespace

std::uint64_t parse_games(std::string_view text) {
  return parse_whole(option("games"),
                     has_thousands_commas(text) ? replace_all(text, ",", "") : std::string(text), 1,
                     kMaxGames);
}

std::uint64_t parse_seed(std::string_view text) {
  return parse_whole(option("seed"), text, 0, std::numeric_limits<std::uint64_t>::max());
}

std::uint64_t parse_game_index(const Message& what, std::string_view text) {
  return parse_whole(what, text, 0, kMaxGameIndex);
}

Margin parse_margin(std::string_view text) {
  const bool percent = text.ends_with('%');
  if (percent) text.remove_suffix(1);
  return {parse_positive(option("margin"), text, "0.001 or 0.01%"), percent};
}

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() != 2)
    refuse("{} must be I/N, such as 0/4, not {}", option("shard"), in_quotes(text));
  return {parse_whole("the shard's index", parts[0], 0, kMaxGames),
          parse_whole("the number of shards", parts[1], 1, kMaxGames)};
}

double parse_checkpoint_seconds(std::string_view text) {
  return parse_positive(option("checkpoint_every"), text, "30 or 0.5");
}

std::size_t parse_threads(std::string_view text) {
  return parse_whole(option("threads"), text, 1, kMaxThreads);
}

std::vector<std::string> kernel_choices() {
  std::vector<std::string> names = simd::kernel_names();
  names.insert(names.begin(), {std::string(kAutoKernel), std::string(kReferenceKernel)});
  return names;
}

std::string parse_kernel(std::string_view text) {
  const std::vector<std::string> names = kernel_choices();
  return names[choose_name(worded("on this processor, {}", option("kernel")), text, names)];
}

std::vector<std::string> format_names() {
  return {"table", "csv", "json", "classic", "histogram", "svg", "html", "markdown"};
}

std::vector<std::string> chart_names() {
  return {"auto", "curve", "heatmap", "distribution", "cumulative"};
}

ChartKind parse_chart(std::string_view text) {
  return static_cast<ChartKind>(choose_name(option("chart"), text, chart_names()));
}

std::vector<std::uint64_t> parse_rolls(std::string_view text) {
  std::vector<std::uint64_t> faces;
  for (const std::string_view face : split(text, ',')) {
    faces.push_back(parse_whole(worded("a roll in {}", option("rolls")), face, 1,
                                std::numeric_limits<std::int64_t>::max()));
  }
  return faces;
}

}  // namespace dicesim::option_values
