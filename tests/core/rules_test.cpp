#include "core/rules_json.hpp"
#include "core/schema.hpp"
#include "core/shell_spelling.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

std::vector<Rule> sample_rules() {
  return {{.name = "hold_at", .default_value = 20, .low = -5, .high = 99, .words = {"none"}},
          {.name = "bust",
           .kind = Rule::Kind::word,
           .default_value = "turn",
           .words = {"turn", "game", "none"},
           .if_absent = RuleValue()}};
}

TEST(Rule, ReadsItsValuesAndWritesItsHelp) {
  const std::vector<Rule> rules = sample_rules();
  EXPECT_EQ(parse_value(rules[0], " -5"), RuleValue(-5));
  EXPECT_EQ(parse_value(rules[0], "NONE"), RuleValue());
  EXPECT_EQ(parse_value(rules[1], "Game"), RuleValue("game"));
  EXPECT_EQ(help_of(rules[0]), "hold-at: -5 to 99 or none; default 20");
}

TEST(Rule, IsNamedInAnErrorAsTheFrontEndSpellsIt) {
  try {
    check_value(sample_rules()[0], 100);
    FAIL();
  } catch (const RuleError& error) {
    const std::string rest = ", unless it is none, must be a whole number from -5 to 99, not '100'";
    EXPECT_EQ(error.what(), "hold_at" + rest);
    EXPECT_EQ(ShellSpelling()(error.diagnostic()), "--hold-at" + rest);
  }
}

TEST(StoredRules, ThatAreOptionalAreLeftOutWhereTheyAreNone) {
  const std::vector<Rule> rules{{.name = "coach", .kind = Rule::Kind::text, .is_optional = true}};
  EXPECT_EQ(json_of(read_stored_rules(rules, {{"coach", nullptr}})).dump(), "{}");
  EXPECT_EQ(json_of(read_stored_rules(rules, {{"coach", "Al"}})).dump(), R"({"coach":"Al"})");
}

TEST(StoredRules, ThatAreAbsentTakeTheirDeclaredValues) {
  EXPECT_EQ(json_of(read_stored_rules(sample_rules(), Json::object())).dump(),
            R"({"hold_at":20,"bust":null})");
}

TEST(StoredRules, AreChecked) {
  const auto reading = [](const char* text) {
    return refusal([&] { read_stored_rules(sample_rules(), parse_json(text)); });
  };
  EXPECT_THAT(reading(R"({"hold_at":"7"})"), HasSubstr("wrong type"));
  EXPECT_THAT(reading(R"({"hold_at":1.5})"), HasSubstr("whole number"));
  EXPECT_THAT(reading(R"({"bust":"all"})"), HasSubstr("turn, game or none"));
  EXPECT_THAT(reading(R"({"sixes":2})"), HasSubstr("doesn't know"));
  EXPECT_EQ(reading(R"({"sixes":null})"), "accepted");
}

TEST(RuleValue, GoesThroughJsonAndBack) {
  const Json json = parse_json(R"({"a":[[1,38],[16,6]],"b":{"x":true,"y":null},"c":"word"})");
  const RuleSet values = rule_set_of(json, "rules");
  EXPECT_EQ(json_of(values), json);
  EXPECT_EQ(values, rule_set_of(json, "rules"));
  EXPECT_EQ(values["a"].as_typed(), "1:38,16:6");
}

}  // namespace
}  // namespace dicesim::testing
