// Where each rule of the snake game is declared once: its member of Rules, its option, and its
// words.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/rule_fields.hpp"
#include "dicesim/snake/rules.hpp"

namespace dicesim::snake {

/// Words for a rule's value. `shared` has the other rules, but for those that a sweep varies.
using Words = std::function<std::string(const RuleValue& value, const RuleSet& shared)>;

/// The value goes in the place of `{}`.
Words with_value(std::string pattern, std::string if_none = "");
/// For a rule of words.
Words by_word(std::map<std::string, std::string> texts);

struct Wording {
  Words phrase;    ///< For a title, after "plain rules with".
  Words sentence;  ///< For the rules in full. words.cpp weaves the first rules together instead.
};

// RuleFields finds these two by the namespace of Jump.
RuleValue to_value(Jump jump, const Rule& rule);
void from_value(const RuleValue& value, const Rule& rule, Jump& jump);

class RuleBook {
 public:
  template <class Member>
  void add(Member Rules::* member, Rule rule, Wording wording = {}) {
    wordings_.emplace(rule.name, std::move(wording));
    if (rule.role == Rule::Role::rule) add_check(member, rule);
    fields_.add(member, std::move(rule));
  }
  /// For a rule that isn't a member.
  void add(Rule rule) { fields_.add(std::move(rule)); }

  [[nodiscard]] const RuleFields<Rules>& fields() const { return fields_; }
  /// Blank for a rule that has none.
  [[nodiscard]] Wording wording(const std::string& rule) const;

  /// The name of each rule that differs from its default. A rule of words comes as "name=word".
  [[nodiscard]] std::vector<std::string> changed(const Rules& rules) const;

 private:
  template <class Member>
  void add_check(Member Rules::* member, const Rule& rule) {
    checks_.emplace_back([member, rule, usual = Rules{}.*member](const Rules& rules) {
      if (rules.*member == usual) return std::string();
      if (rule.kind != Rule::Kind::word) return rule.name;
      return rule.name + "=" + to_value(rules.*member, rule).as_typed();
    });
  }

  RuleFields<Rules> fields_;
  std::map<std::string, Wording> wordings_;
  std::vector<std::function<std::string(const Rules&)>> checks_;  // each gives a name, or ""
};

const RuleBook& rule_book();

/// In family_rules.cpp, where a new rule goes.
void declare_family_rules(RuleBook& all);

}  // namespace dicesim::snake
