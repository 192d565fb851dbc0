#include "core/rules_json.hpp"

#include "core/schema.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// JSON has no tuples, so one is an object with this key, which can't be the name of anything.
constexpr const char* kTupleKey = "(tuple)";

}  // namespace

Json json_of(const RuleValue& value) {
  if (value.is_none()) return nullptr;
  if (value.is_flag()) return value.flag();
  if (value.is_integer()) return value.integer();
  if (value.is_real()) return value.number();
  if (value.is_text()) return value.as_typed();
  if (value.is_map()) return json_of(value.map());
  Json items = Json::array();
  for (const RuleValue& item : value.list()) items.push_back(json_of(item));
  return value.is_tuple() ? Json{{kTupleKey, std::move(items)}} : items;
}

Json json_of(const RuleSet& rules) {
  Json object = Json::object();
  for (const auto& [name, value] : rules) object[name] = json_of(value);
  return object;
}

RuleValue value_of(const Json& json, std::string_view what) {
  if (json.is_null()) return {};
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number_float()) return json.get<double>();
  if (json.contains(kTupleKey)) return RuleValue::tuple_of(value_of(json[kTupleKey], what).list());
  if (json.is_object()) return RuleValue::map_of(rule_set_of(json, what));
  if (!json.is_array()) return as_integer(json, what);
  RuleValue::List items;
  for (const Json& item : json) items.push_back(value_of(item, what));
  return RuleValue::list_of(std::move(items));
}

RuleSet rule_set_of(const Json& object, std::string_view what) {
  constexpr std::size_t kMostNames = 1000;  // a RuleSet finds a name by looking at each
  if (!object.is_object() || object.size() > kMostNames) {
    refuse("\"{}\" must be an object, with at most {} members", what, kMostNames);
  }
  RuleSet values;
  for (const auto& item : object.items()) {
    values.set(item.key(), value_of(item.value(), printable(item.key())));
  }
  return values;
}

RuleSet read_stored_rules(std::span<const Rule> rules, const Json& stored) {
  RuleSet values = rule_set_of(stored, "rules");
  for (const auto& [name, value] : values) {
    const Rule* rule = find_rule(rules, name);
    if (rule != nullptr && is_stored(*rule)) {
      check_value(*rule, value);
    } else if (!value.is_none()) {
      refuse("it has a rule, {}, that this dicesim doesn't know; a newer version may",
             in_quotes(name));
    }
  }
  for (const Rule& rule : rules) {
    if (rule.if_absent && !values.has(rule.name)) values.set(rule.name, *rule.if_absent);
  }
  return with_defaults(rules, values);
}

}  // namespace dicesim
