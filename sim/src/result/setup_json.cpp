#include "result/setup_json.hpp"

#include "core/rules_json.hpp"
#include "core/schema.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

std::string titles_key(const Rule& label) { return label.name + "_titles"; }
std::string added_key(const std::string& list) { return "added_" + list; }

std::map<std::string, std::string> texts_by_name(const Json& object, std::string_view what) {
  std::map<std::string, std::string> texts;
  for (const auto& [name, text] : rule_set_of(object, what)) {
    if (!text.is_text()) refuse("\"{}\" must hold only text", what);
    texts[name] = text.text();
  }
  return texts;
}

}  // namespace

Json setup_json(const GameType& type, const Setup& setup) {
  Json json = json_of(setup.limits);
  for (const Rule& rule : type.rules()) {
    if (rule.role == Rule::Role::label && !setup.titles.empty())
      json[titles_key(rule)] = setup.titles;
  }
  for (const auto& [name, list] : setup.added) json[added_key(name)] = json_of(list);
  if (!setup.source_name.empty()) json[type.declaration().operand] = setup.source_name;
  if (!setup.joint.empty()) json["joint"] = setup.joint;
  if (setup.base) json["compare"] = true;
  if (setup.is_conditional) json["given"] = true;
  return json;
}

Setup read_setup(const GameType& type, const Json& request, const Json& sources, bool plays_games) {
  Setup setup;
  for (const Rule& rule : type.rules()) {
    const auto checked = [&](const std::string& key) {
      RuleValue value = value_of(request[key], key);
      check_value(rule, value);
      return value;
    };
    if (rule.role == Rule::Role::limit && plays_games) {
      setup.limits.set(rule.name, has_value(request, rule.name)
                                      ? checked(rule.name)
                                      : rule.if_absent.value_or(rule.default_value));
    } else if (rule.role == Rule::Role::label && has_value(request, titles_key(rule))) {
      setup.titles = texts_by_name(request[titles_key(rule)], titles_key(rule));
    } else if (rule.kind == Rule::Kind::list && has_value(request, added_key(rule.name))) {
      setup.added.set(rule.name, checked(added_key(rule.name)));
    } else if (rule.name == type.declaration().operand && has_value(request, rule.name)) {
      setup.source_name = checked(rule.name).as_typed();
    }
  }
  setup.is_conditional = request.contains("given") && flag_member(request, "given");
  if (request.contains("joint")) {
    const RuleValue names = value_of(request["joint"], "joint");
    for (const RuleValue& name : names.list()) setup.joint.push_back(printable(name.text()));
    if (setup.joint.size() != 2) refuse("\"joint\" must name two results");
  }
  if (request.contains("compare") && flag_member(request, "compare")) setup.base.emplace();
  if (!sources.is_null()) setup.sources = texts_by_name(sources, "sources");
  return setup;
}

}  // namespace dicesim
