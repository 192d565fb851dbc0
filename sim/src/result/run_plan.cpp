#include "result/run_plan.hpp"

#include <algorithm>

#include "core/combinations.hpp"
#include "util/fail.hpp"

namespace dicesim {

RunPlan plan_of(Header header, std::vector<RuleSet> rules) {
  const auto shared = std::make_shared<const std::vector<RuleSet>>(std::move(rules));
  RunPlan plan{std::move(header), shared->size(),
               [shared](std::size_t row) { return (*shared)[row]; }};
  plan.variables_at = variables_by_row(plan);
  return plan;
}

std::function<RuleSet(std::size_t row)> variables_by_row(const RunPlan& plan) {
  const std::vector<Axis>& axes = plan.header.request.axes;
  if (std::ranges::none_of(axes, &Axis::is_variable)) return RunPlan().variables_at;
  const auto combinations =
      std::make_shared<const Combinations>(Combinations::of_stored(plan.game(), axes, plan.rows));
  return [combinations](std::size_t row) { return combinations->at(row).variables; };
}

RunPlan plan_of(const Document& document) {
  std::vector<RuleSet> rules;
  for (const Row& row : document.rows) rules.push_back(row.rules);
  rules.insert(rules.end(), document.pending.begin(), document.pending.end());
  if (!document.header.game || rules.empty()) refuse("the document is empty");
  return plan_of(document.header, std::move(rules));
}

std::vector<std::string> varying_rules(const RunPlan& plan) {
  const RuleSet first = plan.rules_at(0);
  std::vector<std::string> names;
  for (std::size_t row = 1; row < plan.rows; ++row) {
    for (const auto& [name, value] : plan.rules_at(row)) {
      if (value != first[name] && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

}  // namespace dicesim
