#include "games/script/syntax/pattern_parser.hpp"

#include <set>

#include "util/text.hpp"

namespace dicesim::script {

bool PatternParser::read_case_pattern(Node& parent) {
  captured_.clear();
  const bool matches_all = sequence_pattern("");
  std::set<std::string_view> names;
  for (const Token* name : captured_) {
    if (!names.insert(name->text).second) source().refuse_at(name->at, "this name is bound twice");
    adopt(parent, make(Syntax::binding, *name, make(Syntax::name, *name), Node{}));
  }
  return matches_all;
}

void PatternParser::capture() {
  if (sees("_")) refuse_token("a name");
  captured_.push_back(&expect_name());
}

bool PatternParser::pattern() {
  const std::size_t before = captured_.size();
  const auto names_bound = [&] {
    std::multiset<std::string_view> names;
    for (std::size_t at = before; at < captured_.size(); ++at) names.insert(captured_[at]->text);
    return names;
  };
  bool matches_all = closed_pattern();
  while (sees("|")) {
    const Position bar = take().at;
    if (matches_all) source().refuse_at(bar, "the pattern before this matches everything");
    const auto names = names_bound();
    captured_.resize(before);
    matches_all = closed_pattern();
    if (names != names_bound()) source().refuse_at(bar, "these patterns bind different names");
  }
  if (accept("as")) capture();
  return matches_all;
}

// A literal or a dotted name, if there is one.
bool PatternParser::read_value() {
  const auto number = [&](bool must_be_imaginary) {
    const bool imaginary = peek().text.ends_with('j') || peek().text.ends_with('J');
    if (!sees(TokenKind::number) || (must_be_imaginary && !imaginary)) refuse_token("a number");
    atom();
    return imaginary;
  };
  if (accept("-") || sees(TokenKind::number)) {
    if (!number(false) && (accept("+") || accept("-"))) number(true);
  } else if (sees(TokenKind::string_start) || sees("None") || sees("True") || sees("False")) {
    const Node literal = atom();
    if (literal.is(Syntax::formatted)) source().refuse_at(literal.at, "an f-string is no pattern");
  } else if (sees_name() && sees(".", 1)) {
    do {
      expect_name();
    } while (accept("."));
    if (accept("(")) class_arguments();
  } else {
    return false;
  }
  return true;
}

bool PatternParser::closed_pattern() {
  if (accept("_")) return true;
  if (read_value()) return false;
  if (accept("(")) return sequence_pattern(")");
  if (accept("[")) {
    sequence_pattern("]");
  } else if (accept("{")) {
    mapping_pattern();
  } else if (sees_name() && sees("(", 1)) {
    take();
    take();
    class_arguments();
  } else {
    capture();
    return true;
  }
  return false;
}

// With no closer, it ends at the guard or the colon. One item without a comma is just that item.
bool PatternParser::sequence_pattern(std::string_view closer) {
  bool matches_all = false, has_star = false, has_comma = false;
  while (closer.empty() ? !has_comma || !(sees(":") || sees("if")) : !sees(closer)) {
    if (!has_star && accept("*")) {
      has_star = true;
      if (!accept("_")) capture();
    } else {
      matches_all = pattern();
    }
    if (!accept(",")) break;
    has_comma = true;
  }
  if (has_star && !has_comma && closer != "]") refuse_token("','");
  if (!closer.empty()) expect(closer);
  return matches_all && !has_comma;
}

void PatternParser::mapping_pattern() {
  while (!sees("}")) {
    if (accept("**")) {
      capture();
      accept(",");
      break;
    }
    if (!read_value()) refuse_token("a literal or a dotted name");
    expect(":");
    pattern();
    if (!accept(",")) break;
  }
  expect("}");
}

void PatternParser::class_arguments() {
  std::set<std::string_view> keywords;
  while (!sees(")")) {
    if (!keywords.empty() || sees("=", 1)) {
      const Token& name = expect_name();
      if (!keywords.insert(name.text).second) source().refuse_at(name.at, "this is given twice");
      expect("=");
    }
    pattern();
    if (!accept(",")) break;
  }
  expect(")");
}

}  // namespace dicesim::script
