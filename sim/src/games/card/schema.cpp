#include "games/card/schema.hpp"

#include "core/rule_fields.hpp"
#include "games/card/names.hpp"

namespace dicesim::card {
namespace {

RuleFields<Rules> declare_rules() {
  RuleFields<Rules> all;
  all.add(&Rules::variant, {.name = "variant",
                            .kind = Rule::Kind::word,
                            .words = {"upper", "yahtzee"},
                            .help = "the card, with six boxes (Ones to Sixes) or all 13",
                            .noun = "the card"});
  all.add(&Rules::joker, {.name = "joker",
                          .kind = Rule::Kind::word,
                          .words = {"forced", "free", "none"},
                          .help = "the rule for a second Yahtzee on the full card",
                          .noun = "the joker rule",
                          .only_with = RuleSet::Entry{"variant", "yahtzee"}});
  all.add({.name = "strategy",
           .kind = Rule::Kind::word,
           .default_value = strategy_names().front(),
           .words = strategy_names(),
           .help = "how to play (simple plays only the upper card)",
           .noun = "the strategy"});
  return all;
}

const RuleFields<Rules>& rule_fields() {
  static const RuleFields<Rules> fields = declare_rules();
  return fields;
}

}  // namespace

const std::vector<Rule>& declared_rules() { return rule_fields().rules(); }

RuleSet to_rule_set(Rules rules, const std::string& strategy) {
  return rule_fields().to_rule_set(rules, {{"strategy", strategy}});
}

Rules from_rule_set(const RuleSet& values) { return rule_fields().from_rule_set(values); }

}  // namespace dicesim::card
