#include "dicesim/core/rule_value.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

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

// A float that is whole has a point, since 1e16 is read as a whole number.
std::string real_as_typed(double real) {
  const bool could_be_whole = real == std::floor(real) && std::abs(real) <= 0x1p63;
  return could_be_whole ? fmt::format("{:.1f}", real) : fmt::format("{}", real);
}

std::string item_as_argument(const RuleValue& item) {
  if (!item.is_text()) return item.as_argument();
  const std::string word = item.as_typed();
  const std::string lower = lower_case(word);
  const bool is_plain = !word.empty() && std::ranges::all_of(word, is_letter) && lower != "none" &&
                        lower != "true" && lower != "false";
  return is_plain ? word : '"' + replace_all(replace_all(word, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

RuleValue RuleValue::tuple_of(List items) {
  RuleValue made = list_of(std::move(items));
  made.is_tuple_ = true;
  return made;
}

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

double RuleValue::number() const {
  expect_kind(is_number(), *this, "a number");
  return is_real() ? std::get<double>(value_) : static_cast<double>(integer());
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
  if (is_real()) return real_as_typed(number());
  if (is_text()) return printable(text());
  if (is_list()) return parts_as_typed(list(), ",");
  std::vector<std::string> members;
  for (const auto& [name, value] : map())
    members.push_back(printable(name) + "=" + value.as_typed());
  return fmt::format("{}", fmt::join(members, " "));
}

std::string RuleValue::as_argument() const {
  if (!is_list()) return as_typed();
  std::vector<std::string> items;
  for (const RuleValue& item : list()) items.push_back(item_as_argument(item));
  if (!is_tuple()) return "[" + join(items, ",") + "]";
  return "(" + join(items, ",") + (items.size() == 1 ? ",)" : ")");
}

bool RuleValue::operator==(const RuleValue& other) const {
  if (is_tuple_ != other.is_tuple_) return false;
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
