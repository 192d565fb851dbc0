#include "result/identity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "core/combinations.hpp"
#include "core/rules_json.hpp"
#include "core/schema.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

RuleSet identity_at(const RunPlan& plan, std::size_t row, const RunContext& context) {
  RuleSet rules = plan.rules_at(row);
  for (const Rule& rule : plan.game().rules()) {
    if (rule.role == Rule::Role::label) rules.erase(rule.name);
  }
  return plan.game().identity(std::move(rules), plan.header.request.setup, context);
}

// It names a rule as the user gave it, and not as identity() rewrote it.
std::optional<Difference> row_difference(const RunPlan& first, std::size_t first_row,
                                         const RunPlan& second, std::size_t second_row,
                                         const RunContext& context) {
  const RuleSet one = identity_at(first, first_row, context);
  const RuleSet other = identity_at(second, second_row, context);
  if (one == other) return std::nullopt;
  const RuleSet given = first.rules_at(first_row);
  const RuleSet other_given = second.rules_at(second_row);
  for (const auto& [name, value] : given) {
    if (one[name] == other[name]) continue;
    const std::string path = "rules." + name;
    const auto found =
        find_difference({{path, json_of(value)}}, {{path, json_of(other_given[name])}});
    if (found) return found;
  }
  return Difference{"rules", "one thing", "another"};
}

struct DistinctRows {
  std::vector<std::size_t> rows;   // the first with each identity
  std::vector<std::size_t> place;  // of each row's identity among those
};

DistinctRows distinct_rows(const RunPlan& plan, bool joins_repeats) {
  const RunContext context;  // so that the rows share what is read for them
  DistinctRows distinct;
  std::unordered_map<std::string, std::size_t> seen;
  for (std::size_t row = 0; row < plan.rows; ++row) {
    std::size_t place = distinct.rows.size();
    if (joins_repeats) {
      place =
          seen.try_emplace(json_of(identity_at(plan, row, context)).dump(), place).first->second;
    }
    if (place == distinct.rows.size()) distinct.rows.push_back(row);
    distinct.place.push_back(place);
  }
  return distinct;
}

}  // namespace

RowMatch match_rows(const RunPlan& first, const RunPlan& second) {
  const auto header = [](const RunPlan& of) {
    return Json{{"game", of.game().name()},
                {"seed", std::to_string(of.header.seed)},
                {"joint", join(of.header.request.setup.joint, ",")},
                {"compare", of.header.request.setup.base.has_value()}};
  };
  RowMatch match{find_difference(header(first), header(second)), {}};
  if (match.difference) return match;
  const DistinctRows one = distinct_rows(first, first.rows != second.rows);
  const DistinctRows other = distinct_rows(second, first.rows != second.rows);
  if (one.rows.size() != other.rows.size()) {
    match.difference = {"number of rule sets", std::to_string(first.rows),
                        std::to_string(second.rows)};
  }
  const RunContext context;
  for (std::size_t i = 0; !match.difference && i < one.rows.size(); ++i) {
    match.difference = row_difference(first, one.rows[i], second, other.rows[i], context);
  }
  if (match.difference) return match;
  for (const std::size_t place : other.place) match.rows.push_back(one.rows[place]);
  return match;
}

std::uint64_t identity_hash(const RunPlan& plan) {
  const RunContext context;
  std::size_t hash = 0;
  boost::hash_combine(hash, plan.game().name());
  boost::hash_combine(hash, plan.header.seed);
  boost::hash_combine(hash, plan.header.first_game);
  for (std::size_t row = 0; row < plan.rows; ++row)
    boost::hash_combine(hash, json_of(identity_at(plan, row, context)).dump());
  return hash;
}

RuleSet looser_limits(RuleSet limits, const RuleSet& other) {
  for (const auto& [name, value] : other) {
    if (limits.has(name)) limits.set(name, std::max(limits[name].integer(), value.integer()));
  }
  return limits;
}

std::optional<Difference> sweep_difference(const RunPlan& plan) {
  const std::vector<Axis>& axes = plan.header.request.axes;
  if (axes.empty()) return std::nullopt;
  const GameType& type = plan.game();
  const Combinations combinations = Combinations::of_stored(type, axes, plan.rows);
  const std::vector<std::string> varying = varying_rules(plan);
  for (std::size_t row = 0; row < plan.rows; ++row) {
    const RuleSet rules = plan.rules_at(row);
    RuleSet implied;
    try {
      implied = type.implied_rules(combinations.at(row), rules, varying);
    } catch (const InputError& error) {
      return Difference{fmt::format("results[{}].rules", row),
                        fmt::format("nothing ({})", error.what()), json_of(rules).dump()};
    }
    for (const auto& [name, value] : implied) {
      const Rule* rule = find_rule(type.rules(), name);
      const bool is_shown =
          rule != nullptr && is_stored(*rule) && applies(*rule, type.rules(), rules);
      if (is_shown && value.as_typed() != rules[name].as_typed()) {
        return Difference{fmt::format("results[{}].rules.{}", row, name), value.as_typed(),
                          rules[name].as_typed()};
      }
    }
  }
  return std::nullopt;
}

}  // namespace dicesim
