#include "games/dice/patterns.hpp"

#include <algorithm>
#include <map>

#include "core/combinations.hpp"
#include "games/dice/expression.hpp"
#include "games/dice/formula.hpp"
#include "games/dice/refusal.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::dice {
namespace {

bool is_variable_name(const std::string& name) {
  return !name.empty() && is_letter(name[0]) && name != "expression" &&
         std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
}

// An expression that is wrong for these values may be right for others, so that is left to its row.
Expression parsed_or_blank(const std::string& expression) {
  try {
    return parse(expression);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

void check_each_stands_alone(const std::vector<std::string>& operands) {
  for (std::size_t i = 1; i < operands.size(); ++i) {
    if (plain_notation(operands[i]).find_first_of("+-*/<>=!") != 0) continue;
    refuse(
        "{} starts with an operator, but each argument is an expression of its own; quote the "
        "whole, as "
        "{}, or put a separate one in brackets",
        in_quotes(operands[i]), in_quotes(join(operands, " ")));
  }
}

std::string fill_in(std::string pattern, const RuleSet& variables, std::vector<std::string>* used) {
  for (std::size_t open = pattern.find('{'); open != std::string::npos;
       open = pattern.find('{', open + 1)) {
    const std::size_t close = pattern.find('}', open);
    if (close == std::string::npos) refuse_at(pattern, open, "this brace is never closed");
    const std::string name = lower_case(trim(pattern.substr(open + 1, close - open - 1)));
    if (!is_variable_name(name)) continue;  // the parser knows what other tools mean by braces
    if (!variables.has(name))
      refuse_and_advise(in_quotes("{" + name + "}") + " has no values",
                        worded("give them as in {}", variable(name, {3, 4, 5, 6, 7, 8, 9, 10})));
    if (used != nullptr) used->push_back(name);
    pattern.replace(open, close - open + 1, variables[name].as_typed());
  }
  return pattern;
}

void check_variables(const Axis& patterns, std::vector<Axis>& axes, const RunContext& context) {
  RuleSet first_values;
  for (Axis& axis : axes) {
    if (!axis.is_variable) continue;
    axis.name = lower_case(axis.name);
    if (!is_variable_name(axis.name)) {
      refuse("{} needs a name such as n, and {} is not a name", variable(""), in_quotes(axis.name));
    }
    if (first_values.has(axis.name)) refuse("{} is given twice", variable(axis.name));
    first_values.set(axis.name, axis.values.at(0));
  }
  std::vector<std::string> used;
  for (const RuleValue& pattern : patterns.values) {
    for (const std::string& found :
         parsed_or_blank(fill_in(pattern.text(), first_values, &used)).notes)
      context.note({.text = found});
  }
  for (const auto& given : first_values) {
    if (std::ranges::count(used, given.name) > 0) continue;
    refuse_and_advise(worded("{} is never used", variable(given.name)),
                      fmt::format("write {{{}}} in the expression, within quotes", given.name));
  }
}

void check_modifiers_can_match(const GameType& type, const std::vector<Axis>& axes,
                               const RunContext& context) {
  struct Found {
    std::string idle;  // the first expression with such a modifier
    bool has_other = false;
  };
  std::map<std::string, Found> by_pattern;
  const Combinations combinations(type, axes);
  for (std::size_t row = 0; row < combinations.size(); ++row) {
    const Combination combination = combinations.at(row);
    const std::string& pattern = combination.rules[type.declaration().operand].text();
    if (pattern.find_first_of("!rR") == std::string::npos) continue;
    const Expression expression = parsed_or_blank(fill_in(pattern, combination.variables));
    Found& found = by_pattern[pattern];
    if (expression.idle_modifier && found.idle.empty()) found.idle = expression.text;
    found.has_other = found.has_other || (!expression.idle_modifier && !expression.nodes.empty());
  }
  for (const auto& [pattern, found] : by_pattern) {
    if (found.idle.empty()) continue;
    if (!found.has_other) make_formula(found.idle, context);  // refuses it, with rewrites
    context.note(remark("in {}, {}, so there it changes nothing", in_quotes(found.idle),
                        parse(found.idle).idle_modifier->reason));
  }
}

}  // namespace dicesim::dice
