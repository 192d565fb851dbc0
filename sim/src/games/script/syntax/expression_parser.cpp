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

Node ExpressionParser::expressions() { return sequence(&ExpressionParser::plain_item); }

Node ExpressionParser::items() { return sequence(&ExpressionParser::item); }

Node ExpressionParser::assigned_value() {
  if (!sees("yield")) return expressions();
  Node all = make(Syntax::foreign, take());
  if (accept("from")) all.text = "from";
  if (!all.text.empty() || sees_expression())
    adopt(all, all.text.empty() ? expressions() : expression());
  return all;
}

void ExpressionParser::read_hint() {
  const auto tokens = tokens_.subspan(next_);
  const std::uint32_t first = next_;
  Node hint = expression();
  const auto written = tokens.first(next_ - first);
  if (std::ranges::find(written, "(", &Token::text) == written.end()) return;
  hints_.at = hint.at;
  adopt(hints_, std::move(hint));
}

Node ExpressionParser::targets() {
  Node found = sequence(&ExpressionParser::target);
  check_target(found);
  return found;
}

Node ExpressionParser::target() {
  const Token& start = peek();
  return accept("*") ? make(Syntax::starred, start, postfixed()) : postfixed();
}

Node ExpressionParser::plain_item() { return sees("*") ? item() : expression(); }

Node ExpressionParser::item() {
  const Token& start = peek();
  return accept("*") ? make(Syntax::starred, start, operation(kBitOr)) : named();
}

Node ExpressionParser::named() {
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

  Node value = operation(kOr);
  if (!accept("if")) return value;
  Node condition = operation(kOr);
  expect("else");
  return make(Syntax::conditional, start, std::move(value), std::move(condition), expression());
}

std::string_view ExpressionParser::next_operator() const {
  if (sees("not") && sees("in", 1)) return "not in";
  if (sees("is") && sees("not", 1)) return "is not";
  return peek().kind == TokenKind::string_text ? "" : peek().written;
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
  if (sees("*")) return argument();
  if (sees(":=", 1)) return named();
  Node first = sees(":") ? Node{} : expression();
  if (!accept(":")) return first;
  Node slice = make(Syntax::slice, start, std::move(first));
  adopt(slice, sees_expression() ? expression() : Node{});
  adopt(slice, accept(":") && sees_expression() ? expression() : Node{});
  return slice;
}

Node ExpressionParser::atom() {
  if (sees_name()) return make(Syntax::name, take());
  if (sees("None") || sees("True") || sees("False")) return make(Syntax::constant, take());
  if (sees(TokenKind::string_start)) return strings();
  if (sees("(") || sees("[") || sees("{")) return display();
  if (sees("...")) return make(Syntax::foreign, take());
  if (!sees(TokenKind::number)) refuse_token("a value");
  const Token& number = take();
  const bool whole = is_integer_literal(number.text);
  if (whole ? !integer_value(number.text) : !is_real_literal(number.text)) {
    source_.refuse_at(number.at, "Python can't read this number; write it like 7, 1_000 or 0xFF");
  }
  return make(whole ? Syntax::integer : Syntax::real, number);
}

// An item of a set, or a pair of a dict.
Node ExpressionParser::entry() {
  const Token& start = peek();
  if (accept("**")) return make(Syntax::starred, start, operation(kBitOr));
  if (sees("*") || sees(":=", 1)) return item();
  Node key = expression();
  if (!accept(":")) return key;
  return make(Syntax::pair, start, std::move(key), expression());
}

Node ExpressionParser::display() {
  const Token& opener = take();
  const std::string_view closer = opener.text == "(" ? ")" : opener.text == "{" ? "}" : "]";
  Node all = closer == ")" && sees("yield") ? assigned_value() : displayed_items(opener, closer);
  expect(closer);
  return all;
}

Node ExpressionParser::displayed_items(const Token& opener, std::string_view closer) {
  const bool round = closer == ")", curly = closer == "}";
  Node all = make(round ? Syntax::tuple : curly ? Syntax::dict : Syntax::list, opener);
  if (sees(closer)) return all;
  Node value = curly ? entry() : item();
  if (sees("for") || sees("async")) return comprehension(opener, std::move(value));
  if (round && sees(")")) {
    if (value.is(Syntax::starred)) refuse_token("','");
    return value;
  }
  const auto is_keyed = [](const Node& one) {
    return one.is(Syntax::pair) || (one.is(Syntax::starred) && one.word == "**");
  };
  if (curly && !is_keyed(value)) all.kind = Syntax::set;
  adopt(all, std::move(value));
  while (accept(",") && !sees(closer)) {
    Node next = curly ? entry() : item();
    if (is_keyed(next) != all.is(Syntax::dict)) {
      source_.refuse_at(next.at, "a dict has only `key: value` pairs, and nothing else has any");
    }
    adopt(all, std::move(next));
  }
  return all;
}

Node ExpressionParser::comprehension(const Token& opener, Node element) {
  Node all = make(Syntax::comprehension, opener, std::move(element));
  while (sees("for") || sees("async")) {
    if (accept("async")) {
      all.kind = Syntax::foreign;
      if (all.word != "(") all.word = "async";
    }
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
