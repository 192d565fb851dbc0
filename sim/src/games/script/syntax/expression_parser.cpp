#include "games/script/syntax/expression_parser.hpp"

#include <fmt/format.h>

#include "games/script/syntax/literals.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// How tightly operators bind.
enum Level : std::uint8_t {
  kNoOperator,
  kOr,
  kAnd,
  kNot,
  kComparison,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kSum,
  kProduct,
  kSign
};

Level level_of(std::string_view text) {
  if (text == "or") return kOr;
  if (text == "and") return kAnd;
  if (is_among(text, {"<", ">", "<=", ">=", "==", "!=", "in", "not in", "is", "is not"})) {
    return kComparison;
  }
  if (text == "|") return kBitOr;
  if (text == "^") return kBitXor;
  if (text == "&") return kBitAnd;
  if (text == "<<" || text == ">>") return kShift;
  if (text == "+" || text == "-") return kSum;
  return is_among(text, {"*", "/", "//", "%", "@"}) ? kProduct : kNoOperator;
}

Syntax chain_kind(Level level) {
  if (level == kComparison) return Syntax::comparison;
  return level < kComparison ? Syntax::boolean : Syntax::binary;
}

}  // namespace

// Bounds the parser's own recursion. The tokenizer has bounded brackets, but not `- - - x`.
class ExpressionParser::Nested {
 public:
  explicit Nested(ExpressionParser& parser) : depth_(parser.depth_) {
    if (++depth_ > 3 * kMaxNesting) {
      parser.source_.refuse_at(parser.peek().at,
                               fmt::format("this is nested more than {} deep", kMaxNesting));
    }
  }
  ~Nested() { --depth_; }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;

 private:
  int& depth_;
};

Node ExpressionParser::sequence(Reader reader) {
  const Token& start = peek();
  Node first = (this->*reader)();
  if (!sees(",")) return first;
  Node tuple = make(Syntax::tuple, start, std::move(first));
  while (accept(",") && (sees_expression() || sees(":"))) {
    if (sees(":") && reader != &ExpressionParser::subscript) break;
    adopt(tuple, (this->*reader)());
  }
  return tuple;
}

Node ExpressionParser::expressions() { return sequence(&ExpressionParser::item); }

Node ExpressionParser::targets() {
  Node found = sequence(&ExpressionParser::target);
  check_target(found);
  return found;
}

Node ExpressionParser::target() {
  const Token& start = peek();
  return accept("*") ? make(Syntax::starred, start, postfixed()) : postfixed();
}

Node ExpressionParser::item() {
  const Token& start = peek();
  if (accept("*") || accept("**")) return make(Syntax::starred, start, expression());
  if (!sees(":=", 1)) return expression();
  Node name = make(Syntax::name, expect_name());
  const Token& sign = take();
  return make(Syntax::binding, sign, std::move(name), expression());
}

Node ExpressionParser::expression() {
  const Nested nested(*this);
  const Token& start = peek();
  if (accept("lambda")) {
    Node names = parameters(":");
    return make(Syntax::lambda, start, std::move(names), expression());
  }
  if (accept("yield")) {
    accept("from");
    return make(Syntax::foreign, start, sees_expression() ? expressions() : Node{});
  }
  Node value = operation(kOr);
  if (!accept("if")) return value;
  Node condition = operation(kOr);
  expect("else");
  return make(Syntax::conditional, start, std::move(value), std::move(condition), expression());
}

std::string_view ExpressionParser::next_operator() const {
  if (sees("not") && sees("in", 1)) return "not in";
  if (sees("is") && sees("not", 1)) return "is not";
  return peek().text;
}

// Precedence climbing. Operators of one level make one flat node, so a long sum isn't deep.
Node ExpressionParser::operation(int lowest) {
  const Token& start = peek();
  Node left = prefixed(lowest);
  for (Level level = level_of(next_operator()); level >= lowest;
       level = level_of(next_operator())) {
    left = make(chain_kind(level), start, std::move(left));
    while (level_of(next_operator()) == level) {
      const std::string_view joiner = next_operator();
      const Position at = take().at;
      if (joiner == "not in" || joiner == "is not") take();
      Node right = operation(level + 1);
      right.joiner = joiner;
      right.joiner_at = at;
      adopt(left, std::move(right));
    }
  }
  return left;
}

Node ExpressionParser::prefixed(int lowest) {
  const Token& start = peek();
  if ((lowest <= kNot && accept("not")) || accept("-") || accept("+") || accept("~")) {
    const Nested nested(*this);
    return make(Syntax::unary, start, operation(start.text == "not" ? kNot : kSign));
  }
  Node base = accept("await") ? make(Syntax::foreign, start, postfixed()) : postfixed();
  if (!sees("**")) return base;
  const Nested nested(*this);
  const Token& sign = take();
  Node exponent = operation(kSign);
  exponent.joiner = sign.text;
  exponent.joiner_at = sign.at;
  return make(Syntax::binary, start, std::move(base), std::move(exponent));
}

Node ExpressionParser::postfixed() {
  const Token& start = peek();
  Node value = atom();
  while (true) {
    if (accept("(")) {
      value = make(Syntax::call, start, std::move(value));
      read_arguments(value);
    } else if (accept("[")) {
      value = make(Syntax::index, start, std::move(value), sequence(&ExpressionParser::subscript));
      expect("]");
    } else if (accept(".")) {
      value = make(Syntax::attribute, expect_name(), std::move(value));
    } else {
      return value;
    }
  }
}

Node ExpressionParser::subscript() {
  const Token& start = peek();
  Node first = sees(":") ? Node{} : item();
  if (!accept(":")) return first;
  Node slice = make(Syntax::slice, start, std::move(first));
  adopt(slice, sees_expression() ? expression() : Node{});
  adopt(slice, accept(":") && sees_expression() ? expression() : Node{});
  return slice;
}

void ExpressionParser::read_arguments(Node& call) {
  const Token& opener = tokens_[next_ - 1];
  bool after_keyword = false;
  while (!sees(")")) {
    if (sees_name() && sees("=", 1)) {
      const Token& name = take();
      take();
      adopt(call, make(Syntax::keyword, name, expression()));
      after_keyword = true;
    } else {
      if (after_keyword && !sees("*") && !sees("**")) refuse_token("a keyword, as in name=value");
      Node value = item();
      if (sees("for") || sees("async")) value = comprehension(opener, std::move(value));
      adopt(call, std::move(value));
    }
    if (!accept(",")) break;
  }
  expect(")");
}

Node ExpressionParser::parameters(std::string_view closer) {
  Node all = make(Syntax::parameters, peek());
  std::string_view only;
  while (!sees(closer)) {
    const Token& start = peek();
    const bool starred = accept("*") || accept("**");
    if (starred) only = "*";
    if (accept("/")) {
      for (Node& earlier : all.children) earlier.joiner = "/";
    } else if (!starred || sees_name()) {
      Node parameter = make(Syntax::parameter, expect_name());
      if (closer != ":" && accept(":")) item();
      adopt(parameter, accept("=") ? expression() : Node{});
      parameter.joiner = only;
      if (starred) parameter.text = start.text;
      adopt(all, std::move(parameter));
    }
    if (!accept(",")) break;
  }
  expect(closer);
  return all;
}

Node ExpressionParser::atom() {
  if (sees_name()) return make(Syntax::name, take());
  if (sees("None") || sees("True") || sees("False")) return make(Syntax::constant, take());
  if (sees(TokenKind::string_start)) return strings();
  if (sees("(") || sees("[") || sees("{")) return display();
  if (sees("...")) return make(Syntax::foreign, take());
  if (!sees(TokenKind::number)) refuse_token("a value");
  const Token& number = take();
  if (!is_integer_literal(number.text)) return make(Syntax::real, number);
  if (!integer_value(number.text)) {
    source_.refuse_at(number.at, "Python can't read this number; write it like 7, 1_000 or 0xFF");
  }
  return make(Syntax::integer, number);
}

// An item of a set, or a pair of a dict.
Node ExpressionParser::entry() {
  const Token& start = peek();
  Node key = item();
  if (!accept(":")) return key;
  return make(Syntax::pair, start, std::move(key), expression());
}

Node ExpressionParser::display() {
  const Token& opener = take();
  const bool round = opener.text == "(";
  const bool curly = opener.text == "{";
  const std::string_view closer = round ? ")" : curly ? "}" : "]";
  Node all = make(round ? Syntax::tuple : curly ? Syntax::dict : Syntax::list, opener);
  while (!sees(closer)) {
    Node value = curly ? entry() : item();
    const bool keyed = value.is(Syntax::pair) || (value.is(Syntax::starred) && value.word == "**");
    if (all.size() == 0 && (sees("for") || sees("async"))) {
      all = comprehension(opener, std::move(value));
      break;
    }
    if (all.size() == 0 && round && sees(")")) {
      all = std::move(value);
      break;
    }
    if (all.size() == 0 && curly && !keyed) all.kind = Syntax::set;
    if (keyed != all.is(Syntax::dict)) {
      source_.refuse_at(value.at, "a dict has only `key: value` pairs, and nothing else has any");
    }
    adopt(all, std::move(value));
    if (!accept(",")) break;
  }
  expect(closer);
  return all;
}

Node ExpressionParser::comprehension(const Token& opener, Node element) {
  Node all = make(Syntax::comprehension, opener, std::move(element));
  while (sees("for") || sees("async")) {
    if (sees("async")) all.kind = Syntax::foreign;
    accept("async");
    Node clause = make(Syntax::clause, peek());
    expect("for");
    adopt(clause, targets());
    expect("in");
    adopt(clause, operation(kOr));
    while (accept("if")) adopt(clause, operation(kOr));
    if (all.size() > kMaxNesting) source_.refuse_at(clause.at, "there are too many `for`s here");
    adopt(all, std::move(clause));
  }
  return all;
}

}  // namespace dicesim::script
