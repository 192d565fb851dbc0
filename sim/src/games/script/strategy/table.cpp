#include "games/script/strategy/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <unordered_set>

#include "chain/decisions/evaluation.hpp"
#include "util/text.hpp"

namespace dicesim::script {

double StrategyRow::cost(std::size_t option) const {
  const bool is_tied =
      std::abs(values[option] - values[best]) <= chain::kTie * std::abs(values[best]);
  return is_tied ? 0 : std::abs(values[option] - values[best]);
}

bool StrategyTable::has_two_sides() const {
  return std::ranges::any_of(questions, &Question::minimize) &&
         !std::ranges::all_of(questions, &Question::minimize);
}

std::span<const StrategyRow> StrategyTable::rows_of(std::uint32_t question) const {
  const auto found = std::ranges::equal_range(rows, question, {}, &StrategyRow::question);
  return {found.begin(), found.end()};
}

StrategyRows StrategyTable::listed_rows() const {
  const bool meets_any = std::ranges::any_of(rows, &StrategyRow::is_met);
  StrategyRows listed;
  for (const StrategyRow& row : rows) {
    if (meets_any ? row.is_met() : !row.values.empty()) listed.push_back(&row);
  }
  return listed;
}

std::string StrategyTable::seen_in_words(const StrategyRow& row,
                                         std::optional<std::size_t> left_out) const {
  std::vector<std::string> parts;
  for (std::size_t place = 0; place < row.seen.size(); ++place) {
    if (place == left_out) continue;
    parts.push_back(questions[row.question].names[place] + "=" + facts[row.seen[place]].shown);
  }
  return join(parts, ", ");
}

std::string StrategyTable::question_in_words(std::uint32_t question) const {
  const char* side = questions[question].minimize ? "minimizes" : "maximizes";
  return fmt::format("Line {}{}", questions[question].line,
                     has_two_sides() ? fmt::format(", for the side that {}", side) : "");
}

StrategyRows rows_asking(const StrategyRows& rows, std::uint32_t question) {
  StrategyRows asking;
  std::ranges::copy_if(rows, std::back_inserter(asking),
                       [&](const StrategyRow* row) { return row->question == question; });
  return asking;
}

std::vector<FactId> options_in(const StrategyRows& rows, bool only_best) {
  std::vector<FactId> options;
  std::unordered_set<FactId> known;
  for (const StrategyRow* row : rows) {
    for (const FactId option : row->options) {
      if (only_best && option != row->best_fact()) continue;
      if (known.insert(option).second) options.push_back(option);
    }
  }
  return options;
}

std::vector<StrategyRows> grouped_along(StrategyRows rows, std::size_t place) {
  const auto order_of_rest = [&](const StrategyRow* one, const StrategyRow* other) {
    for (std::size_t at = 0; at < one->seen.size(); ++at) {
      if (at != place && one->seen[at] != other->seen[at]) return one->seen[at] <=> other->seen[at];
    }
    return one->options <=> other->options;
  };
  std::ranges::sort(rows, [&](const StrategyRow* one, const StrategyRow* other) {
    const auto order = order_of_rest(one, other);
    return std::is_eq(order) ? one->seen[place] < other->seen[place] : std::is_lt(order);
  });
  std::vector<StrategyRows> groups;
  for (const StrategyRow* row : rows) {
    if (groups.empty() || std::is_neq(order_of_rest(groups.back()[0], row))) groups.emplace_back();
    groups.back().push_back(row);
  }
  return groups;
}

}  // namespace dicesim::script
