#include "result/run_plan.hpp"

#include <algorithm>

#include "core/combinations.hpp"
#include "util/fail.hpp"

namespace dicesim {

Outline outline_of(Header header, std::vector<RuleSet> rules) {
  const auto shared = std::make_shared<const std::vector<RuleSet>>(std::move(rules));
  Outline outline{std::move(header), shared->size(),
                  [shared](std::size_t row) { return (*shared)[row]; }};
  outline.variables_at = variables_by_row(outline);
  return outline;
}

std::function<RuleSet(std::size_t row)> variables_by_row(const Outline& outline) {
  const std::vector<Axis>& axes = outline.header.request.axes;
  if (std::ranges::none_of(axes, &Axis::is_variable)) return Outline().variables_at;
  const auto combinations = std::make_shared<const Combinations>(
      Combinations::of_stored(outline.game(), axes, outline.rows));
  return [combinations](std::size_t row) { return combinations->at(row).variables; };
}

Outline outline_of(const Document& document) {
  std::vector<RuleSet> rules;
  for (const Row& row : document.rows) rules.push_back(row.rules);
  rules.insert(rules.end(), document.pending.begin(), document.pending.end());
  if (!document.header.game || rules.empty()) refuse("the document is empty");
  return outline_of(document.header, std::move(rules));
}

std::vector<std::string> varying_rules(const Outline& outline) {
  const RuleSet first = outline.rules_at(0);
  std::vector<std::string> names;
  for (std::size_t row = 1; row < outline.rows; ++row) {
    for (const auto& [name, value] : outline.rules_at(row)) {
      if (value != first[name] && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

}  // namespace dicesim
