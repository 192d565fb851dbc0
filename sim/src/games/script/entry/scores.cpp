#include "games/script/entry/scores.hpp"

#include <fmt/format.h>

#include "games/script/entry/nodes.hpp"
#include "games/script/reach/effects.hpp"

namespace dicesim::script {
namespace {

bool is_number(const Node& value, std::string_view digit) {
  return (value.is(Syntax::integer) && value.word == digit) ||
         (value.is(Syntax::real) && value.word.starts_with(digit) &&
          is_among(value.word.substr(1), {".", ".0"}));
}

// `counts[key]` itself, or `counts.get(key, 0)`.
bool is_old_value(const Node& value, const Node& target) {
  return same_expression(value, target) ||
         (target.is(Syntax::index) && name_called(value) == "get" && value.size() == 3 &&
          value[0].is(Syntax::attribute) && same_expression(value[0][0], target[0]) &&
          same_expression(value[1], target[1]) && is_number(value[2], "0"));
}

// What the statement adds to its target, with its sign. It is absent if it does anything else.
Node amount_added_by(const Node& statement) {
  if (statement.is(Syntax::augmented))
    return is_among(statement[1].joiner, {"+", "-"}) ? statement[1] : Node{};
  if (!statement.is(Syntax::assign) || statement.size() != 2 || !statement[1].is(Syntax::binary))
    return {};
  Node sum = statement[1];
  if (!is_among(sum[1].joiner, {"+", "-"})) return {};
  const auto old = std::ranges::find_if(sum.children, [&](const Node& term) {
    return term.joiner != "-" && is_old_value(term, statement[0]);
  });
  if (old == sum.children.end()) return {};
  if (sum.size() == 2) return old == sum.children.begin() ? sum[1] : joined("+", sum[0]);
  *old = joined(old->joiner, {Syntax::integer, old->at, "0"});
  return joined("+", std::move(sum));
}

std::optional<Score> as_addition(const Node& statement) {
  Node amount = amount_added_by(statement);
  if (!amount.present()) return std::nullopt;
  const Node& target = statement[0];
  if (amount.is(Syntax::list) && amount.size() == 1)
    return Score{Score::Kind::append, target, amount[0]};
  if (target.is(Syntax::index) && amount.joiner == "+" && is_number(amount, "1")) {
    if (!target[0].is(Syntax::index) || is_literal(target[0][1]))
      return Score{Score::Kind::count, target[0], target[1]};
    return Score{Score::Kind::count,
                 target[0][0],
                 {Syntax::tuple, target.at, "", {target[0][1], target[1]}}};
  }
  return Score{Score::Kind::add, target, std::move(amount)};
}

// The test `key in counts`, in any spelling, and whether it is turned round. It may be null.
std::pair<const Node*, bool> key_test(const Node& condition) {
  if (condition.is(Syntax::unary) && condition.word == "not") {
    const auto [test, is_negated] = key_test(condition[0]);
    return {test, !is_negated};
  }
  const bool is_test = condition.is(Syntax::comparison) && condition.size() == 2 &&
                       is_among(condition[1].joiner, {"in", "not in"});
  return {is_test ? &condition : nullptr, is_test && condition[1].joiner != "in"};
}

// Whether the block is just `counts[key] = digit`, for the dict and the key of the test.
bool starts_count(const Node& block, const Node& test, std::string_view digit) {
  if (block.size() != 1 || !block[0].is(Syntax::assign) || !block[0][0].is(Syntax::index))
    return false;
  const bool has_keys = name_called(test[1]) == "keys" && test[1][0].is(Syntax::attribute);
  return is_number(block[0][1], digit) && same_expression(block[0][0][1], test[0]) &&
         same_expression(block[0][0][0], has_keys ? test[1][0][0] : test[1]);
}

std::optional<Score> as_tested_count(const Node& statement) {
  const auto [test, is_negated] = key_test(statement[0]);
  if (statement.size() != 3 || test == nullptr) return std::nullopt;
  const Node& old = statement[is_negated ? 2 : 1];
  const Node& fresh = statement[is_negated ? 1 : 2];
  if (old.size() != 1 || !starts_count(fresh, *test, "1")) return std::nullopt;
  std::optional<Score> score = as_addition(old[0]);
  const bool agrees =
      score && score->kind == Score::Kind::count && same_expression(old[0][0], fresh[0][0]);
  return agrees ? score : std::nullopt;
}

// `trial`, or `trial - 1`.
bool is_near_index(const Node& value, std::string_view index) {
  const bool is_shifted = value.is(Syntax::binary) && value.size() == 2 && is_literal(value[1]) &&
                          is_among(value[1].joiner, {"+", "-"});
  const Node& name = is_shifted ? value[0] : value;
  return name.is(Syntax::name) && name.word == index;
}

std::optional<Score> as_any_score(const Node& statement, std::string_view index) {
  if (statement.is(Syntax::if_)) return as_tested_count(statement);
  const std::string_view method = statement.is(Syntax::expression) ? name_called(statement[0]) : "";
  if (is_among(method, {"append", "add", "extend", "update"}) && statement[0].size() == 2 &&
      statement[0][0].is(Syntax::attribute)) {
    return Score{method == "append" ? Score::Kind::append : Score::Kind::other, statement[0][0][0],
                 statement[0][1]};
  }
  if (statement.is(Syntax::assign) && statement.size() == 2) {
    const Node &target = statement[0], &value = statement[1];
    if (name_called(value) == "append" && value.size() == 3 && same_expression(value[1], target)) {
      return Score{Score::Kind::append, target, value[2]};  // numpy's
    }
    if (target.is(Syntax::index) && is_near_index(target[1], index))
      return Score{Score::Kind::append, target[0], value};
  }
  return as_addition(statement);
}

// For each way out of a statement, how often the counted statements may have run in it.
struct Exits {
  unsigned next = 0, broken = 0, continued = 0;
};

unsigned one_after_another(unsigned first, unsigned second) {
  if (first == 0 || second == 0) return 0;
  const unsigned both_run = first > kNever && second > kNever ? kOften : 0;
  return ((first & kNever) != 0 ? second : 0) | ((second & kNever) != 0 ? first : 0) | both_run;
}

Exits exits_of(const Node& code, const std::function<bool(const Node&)>& is_counted) {
  if (is_counted(code)) return {kOnce};
  if (code.is(Syntax::jump) && code.word != "pass")
    return code.word == "break" ? Exits{0, kNever} : Exits{0, 0, kNever};
  if (code.is(Syntax::foreign) && code.word == "raise") return {};
  if (is_loop(code)) {
    const Exits body = exits_of(code[code.size() - 2], is_counted);
    const Exits after = exits_of(code.children.back(), is_counted);
    const unsigned passes =
        (body.next | body.continued) > kNever ? kNever | kOnce | kOften : kNever;
    const bool is_endless =
        code.is(Syntax::while_) && is_literal(code[0]) && is_among(code[0].word, {"True", "1"});
    return {one_after_another(passes, body.broken | (is_endless ? 0 : after.next)),
            one_after_another(passes, after.broken), one_after_another(passes, after.continued)};
  }
  // A block runs each of its parts, an `if` one of them, and a `match` perhaps none.
  const bool is_block = code.is(Syntax::block);
  Exits all{code.is(Syntax::if_) ? 0 : kNever};
  for (const Node& part : code.children) {
    if (!is_block && !part.is(Syntax::block)) continue;
    const Exits one = exits_of(part, is_counted);
    const unsigned before = is_block ? all.next : kNever;
    all.broken |= one_after_another(before, one.broken);
    all.continued |= one_after_another(before, one.continued);
    all.next = is_block ? one_after_another(before, one.next) : all.next | one.next;
  }
  return all;
}

}  // namespace

std::optional<Score> as_score(const Node& statement, std::string_view index) {
  std::optional<Score> score = as_any_score(statement, index);
  if (!score || root_of(score->place) == nullptr) return std::nullopt;
  while (text_of_place(score->place).empty()) {
    Node parts{Syntax::tuple, statement.at, "", {joined("", std::move(score->value))}};
    if (score->place.is(Syntax::index))
      parts.children.insert(parts.children.begin(), score->place[1]);
    score = Score{Score::Kind::other, score->place[0], std::move(parts)};
  }
  return score;
}

const Node* place_made_ready_by(const Node& statement) {
  if (is_call_statement(statement, "setdefault") && statement[0].size() == 3) {
    const Node& call = statement[0];
    return call[0].is(Syntax::attribute) && is_number(call[2], "0") ? call[0].children.data()
                                                                    : nullptr;
  }
  if (!statement.is(Syntax::if_) || statement.size() != 3 || statement[2].size() > 0)
    return nullptr;
  const auto [test, is_negated] = key_test(statement[0]);
  return is_negated && test != nullptr && starts_count(statement[1], *test, "0")
             ? statement[1][0][0].children.data()
             : nullptr;
}

std::string text_of_place(const Node& value) {
  if (value.is(Syntax::name)) return std::string(value.word);
  const bool is_keyed = value.is(Syntax::index) && is_literal(value[1]);
  const std::string whole = is_keyed || value.is(Syntax::attribute) ? text_of_place(value[0]) : "";
  if (whole.empty()) return "";
  if (!is_keyed) return fmt::format("{}.{}", whole, value.word);
  return fmt::format("{}[{}]", whole, value[1].is(Syntax::string) ? value[1].text : value[1].word);
}

unsigned times_run(const Node& body, const std::function<bool(const Node& statement)>& is_counted) {
  const Exits exits = exits_of(body, is_counted);
  return exits.next | exits.continued;
}

}  // namespace dicesim::script
