// Ties declared rules to the members of a game's own struct, so that each is named only once. The
// struct's initial values are the defaults.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <type_traits>
#include <vector>

#include "core/schema.hpp"

namespace dicesim {

// How a member becomes a value, and back. A game adds a pair of these for a type of its own.

inline RuleValue to_value(std::integral auto number, const Rule& /*rule*/) { return number; }
template <std::integral Integer>
void from_value(const RuleValue& value, const Rule& /*rule*/, Integer& number) {
  number = static_cast<Integer>(value.integer());
}

inline RuleValue to_value(const std::optional<std::int64_t>& number, const Rule& /*rule*/) {
  return number ? RuleValue(*number) : RuleValue();
}
inline void from_value(const RuleValue& value, const Rule& /*rule*/,
                       std::optional<std::int64_t>& number) {
  number = value.is_none() ? std::nullopt : std::optional(value.integer());
}

inline RuleValue to_value(const std::string& text, const Rule& /*rule*/) {
  return text.empty() ? RuleValue() : RuleValue(RuleValue(text).as_typed());
}
inline void from_value(const RuleValue& value, const Rule& /*rule*/, std::string& text) {
  text = value.is_none() ? "" : value.text();
}

/// The rule's words are in the order of the enumeration.
template <class Enum>
  requires std::is_enum_v<Enum>
RuleValue to_value(Enum choice, const Rule& rule) {
  const auto index = static_cast<std::size_t>(choice);
  return index < rule.words.size() ? RuleValue(rule.words[index]) : RuleValue(index);
}
template <class Enum>
  requires std::is_enum_v<Enum>
void from_value(const RuleValue& value, const Rule& rule, Enum& choice) {
  check_value(rule, value);
  choice = static_cast<Enum>(std::ranges::find(rule.words, value.as_typed()) - rule.words.begin());
}

/// An empty list of numbers is none.
template <class Item>
RuleValue to_value(const std::vector<Item>& items, const Rule& rule) {
  if (std::integral<Item> && items.empty()) return {};
  RuleValue::List values;
  for (const Item& item : items) values.push_back(to_value(item, rule));
  return RuleValue::list_of(std::move(values));
}
template <class Item>
void from_value(const RuleValue& value, const Rule& rule, std::vector<Item>& items) {
  items.resize(value.is_none() ? 0 : value.list().size());
  for (std::size_t i = 0; i < items.size(); ++i) from_value(value.list()[i], rule, items[i]);
}

template <class Rules>
class RuleFields {
 public:
  template <class Member>
  void add(Member Rules::* member, Rule rule) {
    rule.default_value = to_value(Rules{}.*member, rule);
    fields_.push_back({rules_.size(),
                       [member](const Rules& from, const Rule& declared) {
                         return to_value(from.*member, declared);
                       },
                       [member](const RuleValue& value, const Rule& declared, Rules& to) {
                         from_value(value, declared, to.*member);
                       }});
    add(std::move(rule));
  }
  /// For a rule that isn't a member.
  void add(Rule rule) { rules_.push_back(std::move(rule)); }

  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }

  /// The stored rules: the members, and then `others`.
  [[nodiscard]] RuleSet to_rule_set(const Rules& from, RuleSet others = {}) const {
    for (const Field& field : fields_) {
      others.set(rules_[field.rule].name, field.get(from, rules_[field.rule]));
    }
    return with_defaults(rules_, others);
  }

  /// Lays the values over `base`. It checks their types, and check() their ranges.
  [[nodiscard]] Rules from_rule_set(const RuleSet& values, Rules base = {}) const {
    for (const Field& field : fields_) {
      const Rule& rule = rules_[field.rule];
      if (values.has(rule.name)) field.set(values[rule.name], rule, base);
    }
    return base;
  }

  /// Throws RuleError for a number or a word that is out of its declared range.
  void check(const Rules& from) const {
    for (const Field& field : fields_) {
      const Rule& rule = rules_[field.rule];
      if (rule.kind != Rule::Kind::list) check_value(rule, field.get(from, rule));
    }
  }

 private:
  struct Field {
    std::size_t rule;
    std::function<RuleValue(const Rules&, const Rule&)> get;
    std::function<void(const RuleValue&, const Rule&, Rules&)> set;
  };

  std::vector<Rule> rules_;
  std::vector<Field> fields_;
};

}  // namespace dicesim
