// The parser's steps over the arguments of a call, and the parameters of a function.

#include <set>

#include "games/script/syntax/expression_parser.hpp"

namespace dicesim::script {

Node ExpressionParser::argument() {
  const Token& start = peek();
  if (accept("*") || accept("**")) return make(Syntax::starred, start, expression());
  if (!sees_name() || !sees("=", 1)) return named();
  take();
  take();
  return make(Syntax::keyword, start, expression());
}

void ExpressionParser::read_arguments(Node& call) {
  const Token& opener = tokens_[next_ - 1];
  std::set<std::string_view> keywords;  // with "**", if that was met
  while (!sees(")")) {
    const bool is_named = sees("**") || (sees_name() && sees("=", 1));
    if (!is_named && (sees("*") ? keywords.contains("**") : !keywords.empty())) {
      refuse_token("a keyword, as in name=value");
    }
    Node value = argument();
    if (is_named && !keywords.insert(value.word).second && value.word != "**") {
      source_.refuse_at(value.at, "this argument is given twice");
    }
    if (!is_named && call.is(Syntax::call) && (sees("for") || sees("async"))) {
      value = comprehension(opener, std::move(value));
      if (call.size() > 1 || !sees(")"))
        source_.refuse_at(value[0].at, "this generator needs brackets of its own");
    }
    adopt(call, std::move(value));
    if (!accept(",")) break;
  }
  expect(")");
}

// `start` is its star, if it has one.
Node ExpressionParser::parameter(std::string_view closer, const Token& start) {
  Node found = make(Syntax::parameter, expect_name());
  if (start.kind == TokenKind::symbol) found.text = start.text;
  if (closer != ":" && accept(":")) {
    if (found.text == "*") accept("*");
    read_hint();
  }
  adopt(found, found.text.empty() && accept("=") ? expression() : Node{});
  return found;
}

void ExpressionParser::check_parameters(const Node& all) const {
  std::set<std::string_view> names;
  bool needs_default = false;
  for (const Node& one : all.children) {
    if (!names.insert(one.word).second) source_.refuse_at(one.at, "two parameters have this name");
    if (needs_default && one.joiner != "*" && !one[0].present()) {
      source_.refuse_at(one.at, "this needs a default, since the parameter before it has one");
    }
    needs_default = one[0].present();
  }
}

Node ExpressionParser::parameters(std::string_view closer) {
  Node all = make(Syntax::parameters, peek());
  std::string_view only;
  while (!sees(closer)) {
    const Token& start = peek();
    if (only.empty() && all.size() > 0 && all[0].joiner.empty() && accept("/")) {
      for (Node& earlier : all.children) earlier.joiner = "/";
    } else if (only.empty() && sees("*") && sees(",", 1)) {
      only = take().text;
      if (peek(1).kind != TokenKind::name) refuse_token("a name");
    } else {
      if ((only.empty() && accept("*")) || accept("**")) only = "*";
      Node found = parameter(closer, start);
      found.joiner = only;
      adopt(all, std::move(found));
    }
    if (!accept(",") || start.text == "**") break;
  }
  expect(closer);
  check_parameters(all);
  return all;
}

}  // namespace dicesim::script
