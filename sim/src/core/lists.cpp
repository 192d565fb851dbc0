#include "core/lists.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/limits.hpp"
#include "core/real_ranges.hpp"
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
               bool takes_floats, std::vector<RuleValue>& values) {
  const std::size_t dots = range.find("..");
  const std::size_t colon = std::min(range.find(':', dots), range.size());
  const std::string_view last_text = range.substr(dots + 2, colon - dots - 2);
  if (last_text.starts_with('.'))
    refuse("{} {} has too many dots; a range is like {}", what, in_quotes(range),
           option("", "2..50"));
  const RuleValue first = parse(range.substr(0, dots));
  const RuleValue last = parse(last_text);
  if (!first.is_number() || !last.is_number()) {
    refuse("{} {} is not a range of numbers; list words with commas", what, in_quotes(range));
  }
  const bool are_whole = first.is_integer() && last.is_integer();
  if (are_whole ? first.integer() > last.integer() : first.number() > last.number()) {
    refuse("{} {} runs backwards; did you mean {}?", what, in_quotes(range),
           option("", last.as_typed() + ".." + first.as_typed()));
  }
  const std::string_view step_text = colon == range.size() ? "1" : range.substr(colon + 1);
  if (takes_floats && (!are_whole || parse(step_text).is_real())) {
    const RuleValue step = parse(step_text);
    if (!step.is_number() || step.number() <= 0)
      refuse("the step in {} must be a number above 0, not {}", what, in_quotes(step_text));
    const auto reals =
        real_range(first.number(), last.number(), step.number(), kMaxRuleSets + 1 - values.size());
    if (reals.empty()) refuse("{} {} has more digits than a float holds", what, in_quotes(range));
    values.insert(values.end(), reals.begin(), reals.end());
    if (values.size() > kMaxRuleSets) refuse_too_many_rule_sets();
    return;
  }
  const std::uint64_t step =
      parse_whole(worded("the step in {}", what), step_text, 1, kMaxGameIndex);
  for (Wide value = first.integer(); value <= last.integer(); value += step) {
    if (values.size() == kMaxRuleSets) refuse_too_many_rule_sets();
    values.emplace_back(static_cast<std::int64_t>(value));
  }
}

bool is_in_brackets(std::string_view item) { return trim(item).find_first_of("[(") == 0; }

// A comma within a value in brackets, or within its quotes, doesn't end it.
std::vector<std::string_view> split_values(std::string_view text) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote != 0) {
      at += c == '\\' ? 1 : 0;
      if (c == quote) quote = 0;
    } else if (depth > 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if ((c == '[' || c == '(') && (depth > 0 || is_in_brackets(text.substr(start)))) {
      ++depth;
    } else if ((c == ']' || c == ')') && depth > 0) {
      --depth;
    } else if (c == ',' && depth == 0) {
      items.push_back(text.substr(start, at - start));
      start = at + 1;
    }
  }
  items.push_back(text.substr(start));
  return items;
}

// No one writes a list with an item such as 000 or 050.
void check_commas(const Message& what, std::string_view text,
                  const std::vector<std::string_view>& items) {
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

// Values that a range gives.
struct ValueRun {
  std::size_t length = 1;
  RuleValue step{};
};

// The values from `first` on that are numbers of one kind, evenly spaced upwards.
ValueRun run_from(const std::vector<RuleValue>& values, std::size_t first) {
  if (values[first].is_real()) {
    const auto [length, step] = real_run(std::span(values).subspan(first));
    return {length, step};
  }
  const auto step_to = [&](std::size_t i) -> Wide {
    if (i >= values.size() || !values[i].is_integer() || !values[i - 1].is_integer()) return 0;
    return Wide{values[i].integer()} - values[i - 1].integer();
  };
  std::size_t end = first + 1;
  while (step_to(end) > 0 && step_to(end) <= kMaxGameIndex && step_to(end) == step_to(first + 1))
    ++end;
  return {end - first, static_cast<std::int64_t>(step_to(first + 1))};
}

}  // namespace

std::vector<RuleValue> parse_list(const Message& what, std::string_view text, bool takes_list,
                                  const ParseValue& parse, bool takes_literals) {
  const std::vector<std::string_view> items =
      takes_literals ? split_values(text) : split(text, ',');
  const auto is_range = [&](std::string_view item) {
    return item.find("..") != std::string_view::npos && !(takes_literals && is_in_brackets(item));
  };
  if (!takes_list && (items.size() > 1 || is_range(text))) {
    refuse("{} takes one value here, not {}; {}a list needs `sweep` or `solve`{}", what,
           in_quotes(text),
           has_thousands_commas(text)
               ? fmt::format("write {} without commas, as ", replace_all(text, ",", ""))
               : "",
           takes_literals && items.size() > 1 ? ", or brackets if it is one value" : "");
  }
  check_commas(what, text, items);
  std::vector<RuleValue> values;
  for (const std::string_view item : items) {
    if (is_range(item)) {
      add_range(what, item, parse, takes_literals, values);
    } else {
      values.push_back(parse(item));
    }
  }
  return values;
}

void refuse_too_many_rule_sets() {
  refuse_and_advise(fmt::format("a sweep has at most {} rule sets", with_commas(kMaxRuleSets)),
                    "take larger steps through its lists, or split it");
}

std::string list_as_typed(const std::vector<RuleValue>& values, bool are_arguments) {
  std::vector<std::string> items;
  for (std::size_t at = 0; at < values.size();) {
    const auto [run, step] = run_from(values, at);
    items.push_back(are_arguments ? values[at].as_argument() : values[at].as_typed());
    if (run >= kShortestRange)
      items.back() +=
          ".." + values[at + run - 1].as_typed() + (step == 1 ? "" : ":" + step.as_typed());
    at += run >= kShortestRange ? run : 1;
  }
  return fmt::format("{}", fmt::join(items, ","));
}

std::string list_in_words(const std::vector<RuleValue>& values) {
  const ValueRun run = values.size() > 2 ? run_from(values, 0) : ValueRun{0};
  if (run.length == values.size() && (run.step == 1 || run.length >= kShortestRange)) {
    return fmt::format("varies from {} to {}{}", values.front().as_typed(),
                       values.back().as_typed(),
                       run.step == 1 ? "" : " in steps of " + run.step.as_typed());
  }
  if (values.size() > kMostValuesInWords) return "takes " + counted(values.size(), "value");
  std::vector<std::string> items;
  for (const RuleValue& value : values) items.push_back(value.as_argument());
  return "is " + listed(items, "or");
}

}  // namespace dicesim
