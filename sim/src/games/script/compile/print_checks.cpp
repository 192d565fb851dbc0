#include "games/script/compile/print_checks.hpp"

#include <span>

#include "games/script/vm/format.hpp"

namespace dicesim::script {
namespace {

bool never_fails(const Fact& left, std::string_view op, const Fact& right) {
  if (left.is_text())
    return op == "+" ? right.is_text() : op == "%" || (op == "*" && right.is_number());
  if (!left.is_number() || !right.is_number()) return false;
  if (op == "//" || op == "%") return right.low > 0 || right.high < 0;
  return is_among(op, {"+", "-", "*", "&", "|", "^"}) || (op != "/" && right.low >= 0);
}

class CheckFinder {
 public:
  CheckFinder(Facts& facts, const PrintSurroundings& around) : facts_(facts), around_(around) {}

  std::vector<Node> checks_in(const Node& value) {
    std::vector<Node> outer = std::exchange(checks_, {});
    check(value);
    return std::exchange(checks_, std::move(outer));
  }

 private:
  void check(const Node& value) {
    switch (value.kind) {
      case Syntax::absent:
      case Syntax::integer:
      case Syntax::real:
      case Syntax::constant:
      case Syntax::string: break;
      case Syntax::name:
        if (!is_inner(value.word) && around_.may_be_unbound(value)) checks_.push_back(value);
        break;
      case Syntax::tuple:
      case Syntax::list:
      case Syntax::slice:
      case Syntax::formatted: check_parts(value); break;
      case Syntax::starred:
        facts_.of(value[0]).is_sequence()
            ? check(value[0])
            : checks_.push_back({Syntax::list, value.at, "", {value}});
        break;
      case Syntax::field: check_field(value); break;
      case Syntax::unary:
        check_parts_if(value.word == "not" || facts_.of(value[0]).is_number(), value);
        break;
      case Syntax::binary: check_arithmetic(value); break;
      case Syntax::comparison: check_comparison(value); break;
      case Syntax::boolean: are_safe(value, 1) ? check(value[0]) : checks_.push_back(value); break;
      case Syntax::conditional: check_choice(value); break;
      case Syntax::index: check_parts_if(has_item(value[0], value[1]), value); break;
      case Syntax::comprehension:
        is_safe_loop(value, false) ? check(value[1][1]) : checks_.push_back(value);
        break;
      case Syntax::call: check_call(value); break;
      default: checks_.push_back(value);
    }
  }

  [[nodiscard]] bool is_inner(std::string_view name) const {
    return std::ranges::any_of(facts_.inner,
                               [&](const auto& inner) { return inner.first == name; });
  }

  void check_parts(const Node& value, std::size_t first = 0) {
    for (std::size_t at = first; at < value.size(); ++at) check(value[at]);
  }
  void check_parts_if(bool is_safe, const Node& value, std::size_t first = 0) {
    is_safe ? check_parts(value, first) : checks_.push_back(value);
  }
  bool are_safe(const Node& value, std::size_t first) {
    return std::ranges::all_of(std::span(value.children).subspan(first),
                               [&](const Node& part) { return checks_in(part).empty(); });
  }

  // An expression of the same type, which reads as little as it can.
  Node sample(const Node& value) {
    const Fact fact = facts_.of(value);
    if (!fact.is_number() && !fact.is_text())
      return value.is(Syntax::binary) ? with_samples(value) : value;
    check(value);
    return {.kind = fact.is_number() ? Syntax::integer : Syntax::string,
            .at = value.at,
            .word = "0",
            .joiner = value.joiner,
            .joiner_at = value.joiner_at};
  }

  Node with_samples(Node chain) {
    if (chain[1].joiner == "**") return chain;  // its base may be at fault, as in 0 ** -1
    for (std::size_t at = 0; at < chain.size(); ++at) {
      if (at == 0 || !is_among(chain[at].joiner, {"/", "//", "%", "<<", ">>"})) {
        chain.children[at] = sample(chain[at]);
      }
    }
    return chain;
  }

  void check_arithmetic(const Node& chain) {
    // An operator that never fails keeps the type of its left side.
    const Fact left = facts_.of(chain[0]);
    const bool is_safe = std::ranges::all_of(
        std::span(chain.children).subspan(1),
        [&](const Node& right) { return never_fails(left, right.joiner, facts_.of(right)); });
    is_safe ? check_parts(chain) : checks_.push_back(with_samples(chain));
  }

  void check_comparison(const Node& chain) {
    bool is_safe = are_safe(chain, 2);  // the later operands may not be worked out
    for (std::size_t at = 1; at < chain.size(); ++at) {
      const Fact left = facts_.of(chain[at - 1]), right = facts_.of(chain[at]);
      const std::string_view op = chain[at].joiner;
      if (op.ends_with("in")) {
        is_safe = is_safe && right.is_sequence();
      } else if (op[0] == '<' || op[0] == '>') {
        is_safe = is_safe && left.kind == right.kind && (left.is_number() || left.is_text());
      }
    }
    if (!is_safe) return checks_.push_back(chain.size() == 2 ? with_samples(chain) : chain);
    check(chain[0]);
    check(chain[1]);
  }

  void check_choice(const Node& choice) {
    Node first{Syntax::tuple, choice.at, "", checks_in(choice[0])};
    Node second{Syntax::tuple, choice.at, "", checks_in(choice[2])};
    if (first.size() == 0 && second.size() == 0) return check(choice[1]);
    checks_.push_back(
        {Syntax::conditional, choice.at, "", {std::move(first), choice[1], std::move(second)}});
  }

  void check_field(const Node& field) {
    const Node& format = field[1];
    if (format.size() == 0) return check(field[0]);
    const bool is_fixed = format.size() == 1 && format[0].is(Syntax::string);
    const bool suits_numbers = is_fixed && suits_format(Type::integer, format[0].text);
    const Fact fact = field.word.empty() ? facts_.of(field[0]) : Fact{Fact::Kind::text};
    if (fact.is_number() ? suits_numbers
                         : fact.is_text() && is_fixed && suits_format(Type::text, format[0].text)) {
      return check(field[0]);
    }
    if (!field.word.empty()) check(field[0]);
    // What is taken for a number may be a float, which has formats of its own.
    const bool may_sample = suits_numbers || !fact.is_number();
    Node shown = !field.word.empty() ? Node{Syntax::string, field.at}
                 : may_sample        ? sample(field[0])
                                     : field[0];
    checks_.push_back({Syntax::field,
                       field.at,
                       suits_numbers ? kSuitsNumbers : "",
                       {std::move(shown), is_fixed ? format[0] : format}});
  }

  [[nodiscard]] std::int64_t least_length(const Node& sequence) const {
    const bool has_one = sequence.is(Syntax::name) && sequence.word == around_.just_appended &&
                         !is_inner(sequence.word);
    return std::max<std::int64_t>(facts_.of(sequence).low, has_one ? 1 : 0);
  }

  [[nodiscard]] bool has_item(const Node& sequence, const Node& index) const {
    if (!facts_.of(sequence).is_sequence()) return false;
    if (index.is(Syntax::slice)) {
      const Fact step = facts_.of(index[2]);
      return (!index[2].present() || step.low > 0 || step.high < 0) &&
             std::ranges::all_of(index.children, [&](const Node& part) {
               return !part.present() || facts_.of(part).is_number();
             });
    }
    const Fact place = facts_.of(index);
    return place.is_number() && place.low >= -least_length(sequence) &&
           place.high < least_length(sequence);
  }

  // Whether nothing but its iterable can fail.
  bool is_safe_loop(const Node& loop, bool must_give_text) {
    const Node& clause = loop[1];
    const Fact iterable = facts_.of(clause[1]);
    if (loop.size() > 2 || loop.word == "{" || !clause[0].is(Syntax::name) ||
        !iterable.is_sequence())
      return false;
    facts_.inner.emplace_back(clause[0].word, iterable.item());
    const bool is_safe = are_safe(clause, 2) && checks_in(loop[0]).empty() &&
                         (!must_give_text || facts_.of(loop[0]).is_text());
    facts_.inner.pop_back();
    return is_safe;
  }

  [[nodiscard]] bool takes_argument(std::string_view function, const Node& argument) const {
    const Fact fact = facts_.of(argument);
    if (is_among(function, {"str", "bool"})) return !argument.is(Syntax::keyword);
    if (is_among(function, {"abs", "int", "range"})) return fact.is_number();
    if (is_among(function, {"len", "list", "tuple"})) return fact.is_sequence();
    return fact.item().is_number() &&
           (is_among(function, {"sum", "sorted"}) ||
            (is_among(function, {"min", "max"}) && least_length(argument) > 0));
  }

  void check_call(const Node& call) {
    const std::string name = facts_.called(call);
    if (name == "reversed") {
      if (call.size() == 2 && facts_.of(call[1]).is_sequence()) return check(call[1]);
      return checks_.push_back(
          {Syntax::list, call.at, "", {{Syntax::starred, call.at, "*", {call}}}});
    }
    if (is_among(name, {"min", "max"}) && call.size() == 3) {
      return check_parts_if(facts_.of(call[1]).is_number() && facts_.of(call[2]).is_number(), call,
                            1);
    }
    if (call.size() != 2 || !is_among(name, {".join", ".count"})) {
      return check_parts_if(call.size() == 2 && takes_argument(name, call[1]), call, 1);
    }
    const Fact object = facts_.of(call[0][0]);
    const bool loops = call[1].is(Syntax::comprehension);
    if (name == ".count" ? !object.is_sequence() || loops
                         : !object.is_text() || !(loops ? is_safe_loop(call[1], true)
                                                        : facts_.of(call[1]).item().is_text())) {
      return checks_.push_back(call);
    }
    check(call[0][0]);
    check(loops ? call[1][1][1] : call[1]);
  }

  Facts& facts_;
  const PrintSurroundings& around_;
  std::vector<Node> checks_;
};

// Where little is certain, all is worked out but the text itself.
void add_whole_checks(const Node& shown, std::string_view conversion,
                      const PrintSurroundings& around, std::vector<Node>& checks) {
  if (shown.is(Syntax::string) || shown.is(Syntax::integer) || shown.is(Syntax::constant)) return;
  if (shown.is(Syntax::formatted)) {
    for (const Node& piece : shown.children) {
      if (!piece.is(Syntax::field)) continue;
      if (piece[1].size() == 0) {
        add_whole_checks(piece[0], piece.word, around, checks);
      } else {
        checks.push_back({Syntax::formatted, piece.at, "", {piece}});
      }
    }
    return;
  }
  const Node value = shown.is(Syntax::starred) ? Node{Syntax::list, shown.at, "", {shown}} : shown;
  if (around.has_risky_text && shown.is(Syntax::starred)) {
    checks.push_back({Syntax::field, shown.at, "*", {value, Node{}}});
  } else if (around.has_risky_text) {
    checks.push_back({Syntax::field, shown.at, conversion, {value, Node{}}});
  } else if (!shown.is(Syntax::name) || around.may_be_unbound(shown)) {
    checks.push_back(value);
  }
}

}  // namespace

std::vector<Node> checks_for(const Node& argument, Facts& facts, const PrintSurroundings& around) {
  if (around.has_special_methods || around.has_risky_text) {
    std::vector<Node> checks;
    add_whole_checks(argument, "s", around, checks);
    return checks;
  }
  return CheckFinder(facts, around).checks_in(argument);
}

}  // namespace dicesim::script
