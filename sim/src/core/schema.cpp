#include "core/schema.hpp"

#include <algorithm>

#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

constexpr std::int64_t kWidestRangeInHelp = 1000;

bool has_word(const Rule& rule, std::string_view word) {
  return std::ranges::find(rule.words, word) != rule.words.end();
}

RuleValue parse_as(const Rule& rule, std::string_view text) {
  const Message name = option(rule.name);
  if (rule.kind == Rule::Kind::text) return std::string(text);
  if (rule.kind == Rule::Kind::list) return rule.parse(text, name);
  if (rule.kind == Rule::Kind::word) return rule.words[choose_name(name, text, rule.words)];
  const std::string word = lower_case(trim(text));
  if (has_word(rule, word)) return word == "none" ? RuleValue() : RuleValue(word);
  const Message what =
      rule.words.empty() ? name : worded("{}, unless it is {},", name, listed(rule.words, "or"));
  return parse_integer(what, text, rule.low, rule.high);
}

bool is_valid(const Rule& rule, const RuleValue& value) {
  if (value.is_none()) return rule.default_value.is_none() || has_word(rule, "none");
  switch (rule.kind) {
    case Rule::Kind::text: return value.is_text();
    case Rule::Kind::list:
      if (rule.is_derived && value.is_map() != rule.default_value.is_map()) return false;
      return value.is_list() || value.is_map();
    case Rule::Kind::word: return value.is_text() && has_word(rule, value.text());
    case Rule::Kind::integer: break;
  }
  return value.is_integer() ? rule.low <= value.integer() && value.integer() <= rule.high
                            : value.is_text() && has_word(rule, value.text());
}

}  // namespace

const Rule* find_rule(std::span<const Rule> rules, std::string_view name) {
  const auto found = std::ranges::find(rules, name, &Rule::name);
  return found == rules.end() ? nullptr : &*found;
}

Rule derived_rule(std::string name, RuleValue blank) {
  const auto parse = [](std::string_view text, const Message& what) -> RuleValue {
    refuse("{} can't be {}", what, in_quotes(text));
  };
  return {.name = std::move(name),
          .kind = blank.is_text() ? Rule::Kind::text : Rule::Kind::list,
          .default_value = std::move(blank),
          .parse = parse,
          .is_derived = true};
}

RuleValue parse_value(const Rule& rule, std::string_view text) {
  try {
    return parse_as(rule, text);
  } catch (const InputError& error) {
    throw RuleError(rule.name, error.diagnostic());
  }
}

void check_value(const Rule& rule, const RuleValue& value) {
  if (is_valid(rule, value)) return;
  parse_value(rule, value.as_typed());  // its refusal says what the rule takes
  refuse_rule(rule.name, "has a value of the wrong type, " + in_quotes(value.as_typed()));
}

std::int64_t parse_integer(const Message& what, std::string_view text, std::int64_t low,
                           std::int64_t high) {
  if (low >= 0) {
    return static_cast<std::int64_t>(
        parse_whole(what, text, static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(high)));
  }
  const bool is_negative = trim(text).starts_with('-');
  const std::optional<Decimal> digits = read_decimal(trim(text).substr(is_negative ? 1 : 0));
  const std::optional<std::uint64_t> size = digits ? digits->whole() : std::nullopt;
  if (size && std::in_range<std::int64_t>(*size)) {
    const std::int64_t number = static_cast<std::int64_t>(*size) * (is_negative ? -1 : 1);
    if (low <= number && number <= high) return number;
  }
  refuse("{} must be a whole number from {} to {}, not {}", what, low, high, in_quotes(text));
}

bool applies(const Rule& rule, std::span<const Rule> rules, const RuleSet& values) {
  if (!rule.only_with) return true;
  const auto& [name, wanted] = *rule.only_with;
  const Rule* other = find_rule(rules, name);
  return (values.has(name) || other == nullptr ? values[name] : other->default_value) == wanted;
}

RuleSet with_defaults(std::span<const Rule> rules, const RuleSet& chosen) {
  RuleSet all;
  for (const Rule& rule : rules) {
    if (!is_stored(rule)) continue;
    const RuleValue& value = chosen.has(rule.name) ? chosen[rule.name] : rule.default_value;
    const bool is_none =
        !applies(rule, rules, chosen) || (rule.kind == Rule::Kind::word && value == "none");
    if (rule.is_optional && (is_none || value.is_none())) continue;
    all.set(rule.name, is_none ? RuleValue() : value);
  }
  return all;
}

void refuse_rule(const std::string& rule, const Message& rest, const Message& advice) {
  throw RuleError(rule, {.text = worded("{} {}", option(rule), rest), .advice = advice});
}

std::string noun_of(const Rule& rule) {
  return rule.noun.empty() ? replace_all(rule.name, "_", "-") : rule.noun;
}

std::string placeholder_of(const Rule& rule) {
  return rule.placeholder.empty() ? capitalised(rule.name.substr(0, 1)) : rule.placeholder;
}

std::string help_of(const Rule& rule) {
  std::string help = rule.help.empty() ? noun_of(rule) : rule.help;
  std::vector<std::string> choices = rule.words;
  if (rule.kind == Rule::Kind::integer && rule.high <= kWidestRangeInHelp) {
    choices.insert(choices.begin(), fmt::format("{} to {}", rule.low, rule.high));
  } else if (rule.kind == Rule::Kind::integer && !choices.empty()) {
    choices.insert(choices.begin(), "a number");
  }
  if (!choices.empty()) help += ": " + listed(choices, "or");
  const bool has_default = rule.kind == Rule::Kind::integer || rule.kind == Rule::Kind::word;
  return has_default ? help + "; default " + rule.default_value.as_typed() : help;
}

}  // namespace dicesim
