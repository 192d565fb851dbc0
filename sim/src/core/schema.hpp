// What follows from the declaration of a rule: reading and checking its values, and its help.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "dicesim/core/rules.hpp"

namespace dicesim {

/// Null if there is none.
const Rule* find_rule(std::span<const Rule> rules, std::string_view name);

/// A rule that the game works out: text, a list or values by name, as `blank` is. Tables and CSV
/// give each of the values by name a column of its own.
Rule derived_rule(std::string name, RuleValue blank);

/// Whether each row of a result holds it.
inline bool is_stored(const Rule& rule) {
  return rule.role == Rule::Role::rule || rule.role == Rule::Role::label;
}

/// These throw RuleError. For a rule of words, "none" is kept as a word.
RuleValue parse_value(const Rule& rule, std::string_view text);
void check_value(const Rule& rule, const RuleValue& value);

/// A whole number that may be negative, or an InputError that calls it `what`.
std::int64_t parse_integer(const Message& what, std::string_view text, std::int64_t low,
                           std::int64_t high);

/// Whether `only_with` lets the rule apply beside these values, or else the defaults.
bool applies(const Rule& rule, std::span<const Rule> rules, const RuleSet& values);

/// Every stored rule in the declared order, with the chosen value or else its default.
RuleSet with_defaults(std::span<const Rule> rules, const RuleSet& chosen);

/// Throws a RuleError whose text is the rule's name and then `rest`.
[[noreturn]] void refuse_rule(const std::string& rule, const Message& rest,
                              const Message& advice = {});

/// "the last square"
std::string noun_of(const Rule& rule);
std::string placeholder_of(const Rule& rule);
std::string help_of(const Rule& rule);

}  // namespace dicesim
