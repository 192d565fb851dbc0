#include "games/script/syntax/pattern_parser.hpp"

#include <set>

#include "util/text.hpp"

namespace dicesim::script {

bool matches_everything(const Node& pattern) {
  if (pattern.is(Syntax::binding) || pattern.is(Syntax::boolean)) {
    return matches_everything(pattern.children.back());
  }
  return !pattern.present();
}

Node PatternParser::case_pattern() {
  captured_.clear();
  Node whole = sequence_pattern(peek(), "");
  std::set<std::string_view> names;
  for (const Token* name : captured_) {
    if (!names.insert(name->text).second) source().refuse_at(name->at, "this name is bound twice");
  }
  return whole;
}

Node PatternParser::capture(Node matched) {
  if (sees("_")) refuse_token("a name");
  const Token& name = *captured_.emplace_back(&expect_name());
  return make(Syntax::binding, name, make(Syntax::name, name), std::move(matched));
}

Node PatternParser::pattern() {
  const std::size_t before = captured_.size();
  const auto names_bound = [&] {
    std::multiset<std::string_view> names;
    for (std::size_t at = before; at < captured_.size(); ++at) names.insert(captured_[at]->text);
    return names;
  };
  Node whole = closed_pattern();
  if (sees("|")) whole = make(Syntax::boolean, peek(), std::move(whole));
  while (sees("|")) {
    const Position bar = take().at;
    if (matches_everything(whole)) {
      source().refuse_at(bar, "the pattern before this matches everything");
    }
    const auto names = names_bound();
    captured_.resize(before);
    adopt(whole, closed_pattern());
    if (names != names_bound()) source().refuse_at(bar, "these patterns bind different names");
  }
  return accept("as") ? capture(std::move(whole)) : whole;
}

// Of a complex number it keeps the imaginary part, which is enough to refuse it by.
Node PatternParser::number_pattern() {
  const auto sees_imaginary = [&] {
    return peek().text.ends_with('j') || peek().text.ends_with('J');
  };
  const Token& start = peek();
  const bool is_negative = accept("-");
  if (!sees(TokenKind::number)) refuse_token("a number");
  const bool is_imaginary = sees_imaginary();
  Node number = atom();
  if (!is_imaginary && (accept("+") || accept("-"))) {
    if (!sees(TokenKind::number) || !sees_imaginary()) refuse_token("a number");
    return atom();
  }
  return is_negative ? make(Syntax::unary, start, std::move(number)) : number;
}

// A literal or a dotted name, if there is one.
Node PatternParser::value_pattern() {
  if (sees("-") || sees(TokenKind::number)) return number_pattern();
  if (sees(TokenKind::string_start) || sees("None") || sees("True") || sees("False")) {
    Node literal = atom();
    if (literal.is(Syntax::formatted)) source().refuse_at(literal.at, "an f-string is no pattern");
    return literal;
  }
  if (!sees_name() || !sees(".", 1)) return {};
  Node dotted = atom();
  while (accept(".")) dotted = make(Syntax::attribute, expect_name(), std::move(dotted));
  return dotted;
}

Node PatternParser::closed_pattern() {
  if (accept("_")) return {};
  if (sees_name() && sees("(", 1)) return class_pattern(atom());
  if (Node value = value_pattern(); value.present()) {
    return value.is(Syntax::attribute) && sees("(") ? class_pattern(std::move(value)) : value;
  }
  if (sees("(")) return sequence_pattern(take(), ")");
  if (sees("[")) return sequence_pattern(take(), "]");
  return sees("{") ? mapping_pattern(take()) : capture();
}

// With no closer, it ends at the guard or the colon. One item without a comma is just that item.
Node PatternParser::sequence_pattern(const Token& start, std::string_view closer) {
  Node all = make(Syntax::list, start);
  bool has_star = false, has_comma = false;
  while (closer.empty() ? !has_comma || !(sees(":") || sees("if")) : !sees(closer)) {
    if (!has_star && sees("*")) {
      has_star = true;
      const Token& star = take();
      adopt(all, make(Syntax::starred, star, accept("_") ? Node{} : capture()));
    } else {
      adopt(all, pattern());
    }
    if (!accept(",")) break;
    has_comma = true;
  }
  if (has_star && !has_comma && closer != "]") refuse_token("','");
  if (!closer.empty()) expect(closer);
  if (all.size() == 1 && !has_comma && closer != "]") return std::move(all.children[0]);
  return all;
}

Node PatternParser::mapping_pattern(const Token& opener) {
  Node all = make(Syntax::dict, opener);
  while (!sees("}")) {
    const Token& start = peek();
    if (accept("**")) {
      adopt(all, make(Syntax::starred, start, capture()));
      accept(",");
      break;
    }
    Node key = value_pattern();
    if (!key.present()) refuse_token("a literal or a dotted name");
    expect(":");
    adopt(all, make(Syntax::pair, start, std::move(key), pattern()));
    if (!accept(",")) break;
  }
  expect("}");
  return all;
}

Node PatternParser::class_pattern(Node named) {
  Node all = make(Syntax::call, take(), std::move(named));
  std::set<std::string_view> keywords;
  while (!sees(")")) {
    if (!keywords.empty() || sees("=", 1)) {
      const Token& name = expect_name();
      if (!keywords.insert(name.text).second) source().refuse_at(name.at, "this is given twice");
      expect("=");
      adopt(all, make(Syntax::keyword, name, pattern()));
    } else {
      adopt(all, pattern());
    }
    if (!accept(",")) break;
  }
  expect(")");
  return all;
}

}  // namespace dicesim::script
