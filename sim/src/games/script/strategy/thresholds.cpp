#include "games/script/strategy/thresholds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kMostThresholdsTold = 12;
/// A variable is told of if it explains this share of the situations.
constexpr double kLeastExplained = 0.1;

// Where the best option is another than in the row before.
std::vector<std::size_t> changes_in(const StrategyRows& along) {
  std::vector<std::size_t> changes;
  for (std::size_t at = 1; at < along.size(); ++at) {
    if (along[at]->best_fact() != along[at - 1]->best_fact()) changes.push_back(at);
  }
  return changes;
}

// A word is an order by itself, but a number isn't.
std::string as_order(const Fact& option) {
  return option.json.is_string() ? option.shown : "take " + option.shown;
}

// Of rows in order along the place. It is empty unless they change once at most, between two
// values.
std::string rule_along(const StrategyTable& table, const StrategyRows& along, std::size_t place) {
  const std::vector<std::size_t> changes = changes_in(along);
  if (changes.empty()) return "always " + as_order(table.facts[along[0]->best_fact()]);
  const StrategyRow &below = *along[changes[0] - 1], &above = *along[changes[0]];
  if (changes.size() > 1 || below.seen[place] == above.seen[place]) return "";
  return fmt::format(
      "{} when `{}` is at least {}, and otherwise {}", as_order(table.facts[above.best_fact()]),
      table.questions[above.question].names[place], table.facts[above.seen[place]].shown,
      as_order(table.facts[below.best_fact()]));
}

// Neighbouring groups that have one rule.
struct RuleSpan {
  const StrategyRow* first = nullptr;
  const StrategyRow* last = nullptr;
  std::string rule;
  double frequency = 0;
};

// A span has no gaps, since a value that best play never meets may have another rule.
bool is_next(const StrategyTable& table, FactId before, FactId after) {
  const Fact &low = table.facts[before], &high = table.facts[after];
  return low.number && high.number && *high.number == *low.number + 1;
}

// The places, but for `place`, at which the rows differ.
std::vector<std::size_t> varying_places(const StrategyRows& rows, std::size_t place) {
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < rows[0]->seen.size(); ++at) {
    const auto differs = [&](const StrategyRow* row) { return row->seen[at] != rows[0]->seen[at]; };
    if (at != place && std::ranges::any_of(rows, differs)) places.push_back(at);
  }
  return places;
}

std::string span_in_words(const StrategyTable& table, const RuleSpan& span, std::size_t place,
                          const std::vector<std::size_t>& others) {
  std::string where = table.seen_in_words(*span.first, place);
  if (span.first != span.last) {
    where = fmt::format("{} from {} to {}", table.questions[span.first->question].names[others[0]],
                        table.facts[span.first->seen[others[0]]].shown,
                        table.facts[span.last->seen[others[0]]].shown);
  }
  std::vector<std::string> options;
  for (const FactId option : span.first->options) options.push_back(table.facts[option].shown);
  if (others.empty()) where = "the options " + listed(options, "and");
  return fmt::format("With {}, {}.", where, span.rule);
}

}  // namespace

std::optional<std::size_t> threshold_place(const StrategyTable& table, const StrategyRows& rows) {
  std::optional<std::size_t> best;
  double most = kLeastExplained * static_cast<double>(rows.size());
  for (std::size_t place = 0; !rows.empty() && place < rows[0]->seen.size(); ++place) {
    const auto is_number = [&](const StrategyRow* row) {
      return table.facts[row->seen[place]].json.is_number();
    };
    if (!std::ranges::all_of(rows, is_number)) continue;
    // Each change is a sentence to read, so long runs count for more than short ones.
    double explained = 0;
    for (const StrategyRows& group : grouped_along(rows, place)) {
      const std::size_t changes = changes_in(group).size();
      if (changes > 0) explained += (changes == 1 ? 1 : -1) * static_cast<double>(group.size() - 1);
    }
    if (explained <= most) continue;
    most = explained;
    best = place;
  }
  return best;
}

std::vector<std::string> thresholds_in_words(const StrategyTable& table, const StrategyRows& rows) {
  if (rows.size() > 1 && options_in(rows, true).size() == 1) {
    return {capitalised(rule_along(table, rows, 0)) + "."};
  }
  const std::optional<std::size_t> place = threshold_place(table, rows);
  if (!place) return {};
  StrategyRows all = rows;
  std::ranges::stable_sort(all, {}, [&](const StrategyRow* row) { return row->seen[*place]; });
  if (const std::string rule = rule_along(table, all, *place); !rule.empty()) {
    return {capitalised(rule) + "."};
  }

  const std::vector<std::size_t> others = varying_places(rows, *place);
  std::vector<RuleSpan> spans;
  for (const StrategyRows& group : grouped_along(rows, *place)) {
    const std::string rule = rule_along(table, group, *place);
    if (spans.empty() || spans.back().rule != rule || others.size() != 1 ||
        !is_next(table, spans.back().last->seen[others[0]], group[0]->seen[others[0]])) {
      spans.push_back({group[0], group[0], rule});
    }
    spans.back().last = group[0];
    for (const StrategyRow* row : group) spans.back().frequency += row->frequency;
  }
  const std::size_t count = spans.size();
  std::erase_if(spans, [](const RuleSpan& span) { return span.rule.empty(); });
  std::vector<std::size_t> told(spans.size());
  std::iota(told.begin(), told.end(), std::size_t{0});
  std::ranges::stable_sort(told, std::greater(),
                           [&](std::size_t at) { return spans[at].frequency; });
  told.resize(std::min(told.size(), kMostThresholdsTold));
  std::ranges::sort(told);
  std::vector<std::string> sentences;
  for (const std::size_t at : told) {
    sentences.push_back(span_in_words(table, spans[at], *place, others));
  }
  if (told.size() < count) {
    sentences.push_back(fmt::format("That leaves {} that {} rarer, or not so simple.",
                                    counted(count - told.size(), "case"),
                                    count - told.size() == 1 ? "is" : "are"));
  }
  return sentences;
}

}  // namespace dicesim::script
