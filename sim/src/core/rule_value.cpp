#include "dicesim/core/rule_value.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

void expect_kind(bool is_right, const RuleValue& value, std::string_view kind) {
  if (!is_right) refuse("{} stands where a rule needs {}", in_quotes(value.as_typed()), kind);
}

std::string parts_as_typed(const RuleValue::List& items, std::string_view separator) {
  std::vector<std::string> texts;
  for (const RuleValue& item : items) {
    texts.push_back(item.is_list() ? parts_as_typed(item.list(), ":") : item.as_typed());
  }
  return fmt::format("{}", fmt::join(texts, separator));
}

}  // namespace

RuleValue RuleValue::list_of(List items) {
  RuleValue made;
  made.value_ = std::make_shared<const List>(std::move(items));
  return made;
}

RuleValue RuleValue::map_of(RuleSet members) {
  RuleValue made;
  made.value_ = std::make_shared<const RuleSet>(std::move(members));
  return made;
}

bool RuleValue::flag() const {
  expect_kind(is_flag(), *this, "true or false");
  return std::get<bool>(value_);
}

std::int64_t RuleValue::integer() const {
  expect_kind(is_integer(), *this, "a whole number");
  return std::get<std::int64_t>(value_);
}

const std::string& RuleValue::text() const {
  expect_kind(is_text(), *this, "text");
  return std::get<std::string>(value_);
}

const RuleValue::List& RuleValue::list() const {
  expect_kind(is_list(), *this, "a list");
  return *std::get<SharedList>(value_);
}

const RuleSet& RuleValue::map() const {
  expect_kind(is_map(), *this, "values by name");
  return *std::get<SharedMap>(value_);
}

std::string RuleValue::as_typed() const {
  if (is_none()) return "none";
  if (is_flag()) return flag() ? "true" : "false";
  if (is_integer()) return std::to_string(integer());
  if (is_text()) return printable(text());
  if (is_list()) return parts_as_typed(list(), ",");
  std::vector<std::string> members;
  for (const auto& [name, value] : map())
    members.push_back(printable(name) + "=" + value.as_typed());
  return fmt::format("{}", fmt::join(members, " "));
}

bool RuleValue::operator==(const RuleValue& other) const {
  if (value_ == other.value_) return true;
  if (is_list() && other.is_list()) return list() == other.list();
  return is_map() && other.is_map() && map() == other.map();
}

bool RuleSet::has(std::string_view name) const {
  return std::ranges::find(entries_, name, &Entry::name) != entries_.end();
}

const RuleValue& RuleSet::operator[](std::string_view name) const {
  static const RuleValue none;
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? none : found->value;
}

void RuleSet::set(std::string_view name, RuleValue value) {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found == entries_.end()) {
    entries_.push_back({std::string(name), std::move(value)});
  } else {
    found->value = std::move(value);
  }
}

void RuleSet::update(const RuleSet& other) {
  for (const Entry& entry : other) set(entry.name, entry.value);
}

void RuleSet::erase(std::string_view name) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.name == name; });
}

}  // namespace dicesim
