#include "core/lists.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/limits.hpp"
#include "stats/wide.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// Fewer numbers than this are clearer as a list than as a range.
constexpr std::size_t kShortestRange = 4;
constexpr std::size_t kMostValuesInWords = 8;

void add_range(const Message& what, std::string_view range, const ParseValue& parse,
               std::vector<RuleValue>& values) {
  const std::size_t dots = range.find("..");
  const std::size_t colon = std::min(range.find(':', dots), range.size());
  const std::string_view last_text = range.substr(dots + 2, colon - dots - 2);
  if (last_text.starts_with('.'))
    refuse("{} {} has too many dots; a range is like {}", what, in_quotes(range),
           option("", "2..50"));
  const RuleValue first = parse(range.substr(0, dots));
  const RuleValue last = parse(last_text);
  if (!first.is_integer() || !last.is_integer()) {
    refuse("{} {} is not a range of numbers; list words with commas", what, in_quotes(range));
  }
  const auto low = first.integer();
  const auto high = last.integer();
  if (low > high) {
    refuse("{} {} runs backwards; did you mean {}?", what, in_quotes(range),
           option("", fmt::format("{}..{}", high, low)));
  }
  const std::uint64_t step =
      colon == range.size()
          ? 1
          : parse_whole(worded("the step in {}", what), range.substr(colon + 1), 1, kMaxGameIndex);
  for (Wide value = low; value <= high; value += step) {
    if (values.size() == kMaxRuleSets) refuse_too_many_rule_sets();
    values.emplace_back(static_cast<std::int64_t>(value));
  }
}

// No one writes a list with an item such as 000 or 050.
void check_commas(const Message& what, std::string_view text) {
  const std::vector<std::string_view> items = split(text, ',');
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (items[i].size() >= 3 && items[i][0] == '0' && is_digit(items[i][1]) &&
        is_digit(items[i][2])) {
      refuse(
          "in {} {}, a comma separates the values of a list, and never marks thousands; write 1000 "
          "or "
          "1k for 1,000",
          what, in_quotes(text));
    }
  }
}

// How many values from `first` on are whole numbers, evenly spaced upwards.
std::size_t run_length(const std::vector<RuleValue>& values, std::size_t first) {
  const auto step_to = [&](std::size_t i) -> Wide {
    if (i >= values.size() || !values[i].is_integer() || !values[i - 1].is_integer()) return 0;
    return Wide{values[i].integer()} - values[i - 1].integer();
  };
  std::size_t end = first + 1;
  while (step_to(end) > 0 && step_to(end) <= kMaxGameIndex && step_to(end) == step_to(first + 1))
    ++end;
  return end - first;
}

}  // namespace

std::vector<RuleValue> parse_list(const Message& what, std::string_view text, bool takes_list,
                                  const ParseValue& parse) {
  if (!takes_list &&
      (text.find(',') != std::string_view::npos || text.find("..") != std::string_view::npos)) {
    refuse("{} takes one value here, not {}; {}a list needs `sweep` or `solve`", what,
           in_quotes(text),
           has_thousands_commas(text)
               ? fmt::format("write {} without commas, as ", replace_all(text, ",", ""))
               : "");
  }
  check_commas(what, text);
  std::vector<RuleValue> values;
  for (const std::string_view item : split(text, ',')) {
    if (item.find("..") == std::string_view::npos) {
      values.push_back(parse(item));
    } else {
      add_range(what, item, parse, values);
    }
  }
  return values;
}

void refuse_too_many_rule_sets() {
  refuse_and_advise(fmt::format("a sweep has at most {} rule sets", with_commas(kMaxRuleSets)),
                    "take larger steps through its lists, or split it");
}

std::string list_as_typed(const std::vector<RuleValue>& values) {
  std::vector<std::string> items;
  for (std::size_t at = 0; at < values.size();) {
    const std::size_t run = run_length(values, at);
    items.push_back(values[at].as_typed());
    if (run >= kShortestRange) {
      const std::int64_t step = values[at + 1].integer() - values[at].integer();
      items.back() +=
          ".." + values[at + run - 1].as_typed() + (step == 1 ? "" : fmt::format(":{}", step));
    }
    at += run >= kShortestRange ? run : 1;
  }
  return fmt::format("{}", fmt::join(items, ","));
}

std::string list_in_words(const std::vector<RuleValue>& values) {
  const bool is_one_run = values.size() > 2 && run_length(values, 0) == values.size();
  const std::int64_t step = is_one_run ? values[1].integer() - values[0].integer() : 0;
  if (step == 1 || (is_one_run && values.size() >= kShortestRange)) {
    return fmt::format("varies from {} to {}{}", values.front().as_typed(),
                       values.back().as_typed(),
                       step == 1 ? "" : fmt::format(" in steps of {}", step));
  }
  if (values.size() > kMostValuesInWords) return "takes " + counted(values.size(), "value");
  std::vector<std::string> items;
  for (const RuleValue& value : values) items.push_back(value.as_typed());
  return "is " + listed(items, "or");
}

}  // namespace dicesim
