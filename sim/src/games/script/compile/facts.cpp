#include "games/script/compile/facts.hpp"

#include "games/script/reach/names.hpp"
#include "games/script/syntax/literals.hpp"
#include "games/script/vm/containers.hpp"

namespace dicesim::script {
namespace {

using FactKind = Fact::Kind;

constexpr int kPassesBeforeWidening = 3;
constexpr int kMostPasses = 12;
// A longer top-level list isn't looked through.
constexpr std::size_t kMostItemsRead = 256;

Fact number_within(std::int64_t low, std::int64_t high) {
  const auto is_near = [](std::int64_t bound) {
    return bound > -Fact::kFar / 2 && bound < Fact::kFar / 2;
  };
  return {FactKind::number, is_near(low) ? low : -Fact::kFar, is_near(high) ? high : Fact::kFar};
}

Fact sequence_of(FactKind items, std::int64_t least_length = 0) {
  return {FactKind::sequence, least_length, Fact::kFar, items};
}

FactKind either_kind(FactKind a, FactKind b) {
  if (a == FactKind::unset || b == FactKind::unset) return std::max(a, b);
  return a == b ? a : FactKind::unknown;
}

Fact either_fact(const Fact& a, const Fact& b) {
  if (a.kind == FactKind::unset || b.kind == FactKind::unset)
    return a.kind == FactKind::unset ? b : a;
  if (a.kind != b.kind) return {};
  return {a.kind, std::min(a.low, b.low), std::max(a.high, b.high), either_kind(a.items, b.items)};
}

FactKind kind_of_value(Value value) {
  return value.is_number()      ? FactKind::number
         : value.is(Type::text) ? FactKind::text
                                : FactKind::unknown;
}

Fact fact_of_value(Value value) {
  if (value.is_number()) return number_within(value.number, value.number);
  if (!value.is_list_or_tuple()) return {kind_of_value(value)};
  if (value.items().size() > kMostItemsRead)
    return sequence_of(FactKind::unknown, length_of(value));
  FactKind items = FactKind::unset;
  for (const Value item : value.items()) items = either_kind(items, kind_of_value(item));
  return sequence_of(items, length_of(value));
}

Fact result_of_operator(const Fact& a, std::string_view op, const Fact& b) {
  if (a.kind == FactKind::unset || b.kind == FactKind::unset) return {FactKind::unset};
  if (op == "/" || (op == "**" && (!b.is_number() || b.low < 0))) return {};  // a float
  const bool numbers = a.is_number() && b.is_number();
  if (op == "%" && a.is_text()) return a;
  if (op == "%" && b.is_number() && b.low > 0) return number_within(0, b.high - 1);
  if (op == "+" && numbers) return number_within(a.low + b.low, a.high + b.high);
  if (op == "-" && numbers) return number_within(a.low - b.high, a.high - b.low);
  if (is_among(op, {"+", "*"}) && (a.is_text() || b.is_text())) return {FactKind::text};
  if (is_among(op, {"+", "*"}) && (a.is_sequence() || b.is_sequence())) {
    const FactKind first = a.is_number() ? FactKind::unset : a.item().kind;
    return sequence_of(either_kind(first, b.is_number() ? FactKind::unset : b.item().kind));
  }
  // Only a product can have one operand that is a number and one that isn't.
  const bool is_number = op == "*" ? numbers : a.is_number() || b.is_number();
  return {is_number ? FactKind::number : FactKind::unknown};
}

// Nothing is kept about the items' own items.
FactKind kind_as_item(const Fact& fact) {
  return fact.is_sequence() ? FactKind::unknown : fact.kind;
}

}  // namespace

Facts::Facts(const CompilerInput& input, const Node* def, const std::set<std::string_view>& opaque)
    : input_(input) {
  for (const std::string_view name : opaque) variables_.emplace(name, Fact{});
  if (def == nullptr) return;
  for_each_local(*def, [&](const Node& binder) {
    variables_.emplace(binder.word,
                       Fact{binder.is(Syntax::name) ? FactKind::unset : FactKind::unknown});
  });
  find_exposed((*def)[1]);
  do {
    changed_ = false;
    learn_from((*def)[1]);
  } while (changed_ && ++passes_ < kMostPasses);
  for (auto& entry : variables_) {
    if (changed_) entry.second = {};
  }
}

const Fact* Facts::local(std::string_view name) const {
  for (std::size_t at = inner.size(); at-- > 0;) {
    if (inner[at].first == name) return &inner[at].second;
  }
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : &found->second;
}

std::string Facts::called(const Node& value) const {
  if (!value.is(Syntax::call)) return "";
  const bool is_member = value[0].is(Syntax::attribute);
  const Node& base = is_member ? value[0][0] : value[0];
  std::string member = is_member ? "." + std::string(value[0].word) : "";
  if (!base.is(Syntax::name) || local(base.word) != nullptr) return member;
  const auto meaning = input_.reach.meanings.find(base.word);
  return (meaning == input_.reach.meanings.end() ? std::string(base.word)
                                                 : meaning->second.imported) +
         member;
}

Fact Facts::of_name(const Node& name) const {
  if (const Fact* known = local(name.word)) return *known;
  const auto meaning = input_.reach.meanings.find(name.word);
  if (meaning == input_.reach.meanings.end() || !meaning->second.is_variable() ||
      input_.globals.empty())
    return {};
  return fact_of_value(input_.globals[meaning->second.global]);
}

Fact Facts::of_call(const Node& call) const {
  const std::string name = called(call);
  if (name.empty() || call.size() == 1) return {};
  const Fact first = of(call[1]), last = call.size() == 2 ? first : of(call.children.back());
  if (first.kind == FactKind::unset || last.kind == FactKind::unset) return {FactKind::unset};
  if (name == "dicesim.d" && call.size() == 2) return number_within(1, first.high);
  if (name == "random.randint") return number_within(first.low, last.high);
  if (name == "random.randrange" && call.size() == 2) return number_within(0, first.high - 1);
  if (name == "random.choice") return first.item();
  if (name == "dicesim.pool")
    return sequence_of(FactKind::number,
                       first.is_number() ? std::max<std::int64_t>(first.low, 0) : 0);
  if (name == "range") return sequence_of(FactKind::number);
  if (is_among(name, {"list", "tuple", "sorted", "reversed"}))
    return sequence_of(first.item().kind);
  if (is_among(name, {"str", ".join"})) return {FactKind::text};
  if (is_among(name, {"dicesim.d", "len", "abs", "bool", ".count", ".index"}))
    return number_within(0, Fact::kFar);
  if (is_among(name, {"random.randrange", "int"}) || (name == "sum" && call.size() == 2))
    return {FactKind::number};
  if (!is_among(name, {"min", "max"}) || call.size() > 3) return {};
  return call.size() == 2 ? first.item() : either_fact(first, last);
}

Fact Facts::of(const Node& value) const {
  switch (value.kind) {
    case Syntax::name: return of_name(value);
    case Syntax::integer: {
      const auto number = static_cast<std::int64_t>(
          std::min<std::uint64_t>(*integer_value(value.word), Fact::kFar));
      return number_within(number, number);
    }
    case Syntax::constant: return value.word == "None" ? Fact{} : number_within(0, 1);
    case Syntax::comparison: return number_within(0, 1);
    case Syntax::unary:
      if (value.word == "-") return result_of_operator(number_within(0, 0), "-", of(value[0]));
      return value.word == "not" ? number_within(0, 1) : Fact{FactKind::number};
    case Syntax::string:
    case Syntax::formatted: return {FactKind::text};
    case Syntax::conditional: return either_fact(of(value[0]), of(value[2]));
    case Syntax::binary: {
      Fact left = of(value[0]);
      for (std::size_t at = 1; at < value.size(); ++at)
        left = result_of_operator(left, value[at].joiner, of(value[at]));
      return left;
    }
    case Syntax::tuple:
    case Syntax::list: {
      Fact whole = sequence_of(FactKind::unset);
      for (const Node& part : value.children) {
        whole.items = either_kind(whole.items, kind_as_item(of(part)));
        whole.low += part.is(Syntax::starred) ? 0 : 1;
      }
      return whole;
    }
    case Syntax::comprehension: return value.word == "[" ? sequence_of(FactKind::unknown) : Fact{};
    case Syntax::index: {
      const Fact whole = of(value[0]);
      if (!value[1].is(Syntax::slice)) return whole.item();
      return whole.is_sequence() ? sequence_of(whole.items) : Fact{whole.kind};
    }
    case Syntax::call: return of_call(value);
    default: return {};
  }
}

void Facts::find_exposed(const Node& code) {
  const std::string name = called(code);
  if (name == "print") return;
  const auto is_name = [](const Node& node) { return node.is(Syntax::name); };
  if (code.is(Syntax::name)) exposed_.insert(code.word);
  for (const Node& target : targets_of(code)) {
    // An item that is set, or a list with two names.
    const bool is_plain = !code.is(Syntax::assign) || code.size() == 2;
    if (!is_plain)
      for_each_target_name(target, [&](const Node& part) { exposed_.insert(part.word); });
    for_each_target_item(target, [&](const Node& item) { exposed_.insert(item[0].word); });
  }
  const bool only_reads =
      code.is(Syntax::index) || code.is(Syntax::comparison) || code.is(Syntax::for_) ||
      code.is(Syntax::clause) ||
      (code.is(Syntax::attribute) && is_among(code.word, {"append", "count"})) ||
      (code.size() == 2 && is_among(name, {"len", "sum", "min", "max", "sorted", "random.choice"}));
  for (const Node& part : code.children) {
    const bool is_target = code.is(Syntax::assign) && &part != &code.children.back() &&
                           (part.is(Syntax::name) || (part.is(Syntax::tuple) &&
                                                      std::ranges::all_of(part.children, is_name)));
    if (!is_target && !(only_reads && part.is(Syntax::name))) find_exposed(part);
  }
}

void Facts::learn(const Node& target, Fact fact) {
  if (!target.is(Syntax::name)) {
    for_each_target_name(target, [&](const Node& name) { learn(name, {}); });
    return;
  }
  if (fact.is_sequence() && exposed_.contains(target.word)) fact = sequence_of(FactKind::unknown);
  const auto found = variables_.find(target.word);
  if (found == variables_.end()) return;
  Fact& known = found->second;
  fact = either_fact(known, fact);
  if (passes_ >= kPassesBeforeWidening && known.is_number()) {
    if (fact.low < known.low) fact.low = -Fact::kFar;
    if (fact.high > known.high) fact.high = Fact::kFar;
  }
  changed_ = changed_ || fact != known;
  known = fact;
}

void Facts::learn_assignment(const Node& target, const Node& value) {
  const auto is_group = [](const Node& node) {
    return node.is(Syntax::tuple) &&
           std::ranges::count(node.children, Syntax::starred, &Node::kind) == 0;
  };
  if (!is_group(target) || !is_group(value) || target.size() != value.size())
    return learn(target, of(value));
  for (std::size_t at = 0; at < target.size(); ++at) learn_assignment(target[at], value[at]);
}

void Facts::learn_loop(const Node& target, const Node& iterable) {
  const std::string name = called(iterable);
  if (name == "range" && (iterable.size() == 2 || iterable.size() == 3)) {
    const Fact start = iterable.size() == 2 ? number_within(0, 0) : of(iterable[1]),
               stop = of(iterable.children.back());
    if (start.kind != FactKind::unset && stop.kind != FactKind::unset)
      learn(target, number_within(start.low, stop.high - 1));
  } else if (name == "enumerate" && iterable.size() > 1 && target.is(Syntax::tuple) &&
             target.size() == 2) {
    learn(target[0], {FactKind::number});
    learn(target[1], of(iterable[1]).item());
  } else {
    learn(target, of(iterable).item());
  }
}

void Facts::learn_from(const Node& code) {
  if (code.is(Syntax::assign) && code.children.back().present()) {
    for (const Node& target : targets_of(code)) learn_assignment(target, code.children.back());
  } else if (code.is(Syntax::augmented)) {
    learn(code[0], result_of_operator(of(code[0]), code[1].joiner, of(code[1])));
  } else if (code.is(Syntax::for_)) {
    learn_loop(code[0], code[1]);
  } else if (called(code) == ".append" && code.size() == 2 && of(code[0][0]).is_sequence()) {
    learn(code[0][0], sequence_of(kind_as_item(of(code[1])), Fact::kFar));
  }
  const std::size_t outer = inner.size();
  if (code.is(Syntax::comprehension)) {
    for_each_local(code, [&](const Node& name) { inner.emplace_back(name.word, Fact{}); });
  }
  for (const Node& part : code.children) learn_from(part);
  inner.resize(outer);
}

}  // namespace dicesim::script
