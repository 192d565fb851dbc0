#include "games/script/strategy/facts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/text.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

Json json_of_seen(Value value) {
  if (value.is(Type::integer)) return value.number;
  if (value.is(Type::boolean)) return value.number != 0;
  if (value.is(Type::none)) return nullptr;
  if (value.is(Type::real) && std::isfinite(value.as_real())) return value.as_real();
  if (value.is(Type::text)) return plain_text(value);
  if (!value.is_list_or_tuple() && !value.is_set()) return shown_text(value);
  Json items = Json::array();
  for (const Value item : value.items()) items.push_back(json_of_seen(item));
  return items;
}

Fact::Key key_kind_of(Value value) {
  using Key = Fact::Key;
  if (value.is(Type::real) && !std::isfinite(value.as_real())) return Key::repr;
  if (!value.is_object() || value.is(Type::text)) return Key::itself;
  if (value.is(Type::set)) {
    const auto all_are = [&](Type type) {
      return std::ranges::count(value.items(), type, &Value::type) == std::ssize(value.items());
    };
    return all_are(Type::integer) || all_are(Type::text) ? Key::sorted : Key::none;
  }
  const Class* kind = class_of(value);
  const bool has_repr =
      kind != nullptr
          ? kind->text == Class::Way::fields || (kind->is_enum && kind->text == Class::Way::plain)
          : value.is_in(type_set(Type::list, Type::tuple, Type::dict, Type::range, Type::fraction));
  if (!has_repr) return Key::none;
  Key key = value.is(Type::tuple) && kind == nullptr ? Key::itself : Key::repr;
  for (const Value item : value.items()) {
    const Key of_item = key_kind_of(item);
    key = std::max(key, of_item == Key::sorted ? Key::none : of_item);
  }
  return key;
}

// "(6, 6,)" and "[6,6]" are both "(6,6)".
std::string loosely(std::string_view text) {
  std::string loose;
  for (const char c : text) {
    if (is_space(c) || c == '\'' || c == '"') continue;
    const bool closes = c == ']' || c == '}' || c == ')';
    if (closes && loose.ends_with(',')) loose.pop_back();
    loose += closes ? ')' : c == '[' || c == '{' ? '(' : c;
  }
  return loose;
}

}  // namespace

FactId FactBook::id_of(const SeenValue& seen) {
  const auto [id, is_new] = known_.insert(seen.bytes);
  if (!is_new) return id;
  const Value value = seen.value;
  Fact& fact = facts_.emplace_back(
      Fact{literal_text(value), shown_text(value), json_of_seen(value), {}, key_kind_of(value)});
  if (fact.json.is_number()) fact.number = fact.json.get<double>();
  return id;
}

void FactBook::hand_to(StrategyTable& table) && {
  std::vector<FactId> order(facts_.size()), numbers(facts_.size());
  std::iota(order.begin(), order.end(), FactId{0});
  std::ranges::stable_sort(order,
                           [&](FactId a, FactId b) { return facts_[a].json < facts_[b].json; });
  for (const FactId fact : order) {
    numbers[fact] = static_cast<FactId>(table.facts.size());
    table.facts.push_back(std::move(facts_[fact]));
  }
  for (StrategyRow& row : table.rows) {
    for (FactId& fact : row.seen) fact = numbers[fact];
    for (FactId& fact : row.options) fact = numbers[fact];
  }
}

bool Condition::holds_for(const Fact& fact) const {
  if (fact.number) return Json::parse(text, nullptr, false) == fact.json;
  if (fact.json.is_boolean() || fact.json.is_null())
    return lower_case(text) == lower_case(fact.literal);
  return loosely(text) == loosely(fact.shown) || loosely(text) == loosely(fact.literal);
}

std::vector<Condition> parse_conditions(std::string_view text) {
  std::vector<Condition> conditions;
  int depth = 0;
  for (const std::string_view piece :
       text.empty() ? std::vector<std::string_view>() : split(text, ',')) {
    const std::size_t equals = piece.find('=');
    if (depth > 0) {
      conditions.back().text += "," + std::string(piece);
    } else if (equals != std::string_view::npos) {
      conditions.push_back({std::string(trim(piece.substr(0, equals))),
                            std::string(trim(piece.substr(equals + 1)))});
    } else {
      refuse("{} must be names with values, such as face=4,dice=(6,6,2); {} is not", option("at"),
             in_quotes(piece));
    }
    for (const char c : piece) {
      if (std::string_view("([{").find(c) != std::string_view::npos) ++depth;
      if (std::string_view(")]}").find(c) != std::string_view::npos) --depth;
    }
  }
  return conditions;
}

}  // namespace dicesim::script
