#include "games/script/syntax/parser.hpp"

#include "games/script/syntax/expression_parser.hpp"

namespace dicesim::script {
namespace {

class StatementParser : public ExpressionParser {
 public:
  using ExpressionParser::ExpressionParser;

  Node file() {
    Node all = make(Syntax::block, peek());
    while (!sees(TokenKind::end)) read_line(all);
    return all;
  }

 private:
  void add(Node& parent, std::uint32_t first_token, Node statement) const {
    statement.first_token = first_token;
    statement.end_token = token_index();
    adopt(parent, std::move(statement));
  }

  // One compound statement, or a line of simple ones.
  void read_line(Node& parent) {
    if (sees(TokenKind::indent)) {
      source().refuse_at(peek().at, "this line is indented, but no line above opens a block");
    }
    const std::uint32_t first = token_index();
    if (Node statement = compound(); statement.present()) {
      add(parent, first, std::move(statement));
    } else {
      read_simple_line(parent);
    }
  }

  void read_simple_line(Node& parent) {
    do {
      const std::uint32_t first = token_index();
      add(parent, first, simple());
    } while (accept(";") && !sees(TokenKind::newline));
    end_line();
  }

  void end_line() {
    if (!sees(TokenKind::newline)) refuse_token("the end of the line");
    take();
  }

  Node block() {
    Node all = make(Syntax::block, peek());
    expect(":");
    if (!sees(TokenKind::newline)) {
      read_simple_line(all);
      return all;
    }
    take();
    if (!sees(TokenKind::indent)) refuse_token("an indented block");
    take();
    while (!sees(TokenKind::dedent)) read_line(all);
    take();
    return all;
  }

  Node else_block() { return accept("else") ? block() : Node{Syntax::block}; }

  // `match` and `case` are keywords only on a line that opens a block.
  [[nodiscard]] bool sees_match() const {
    if (!sees("match") && !sees("case")) return false;
    int depth = 0;
    for (std::size_t ahead = 1; peek(ahead).kind != TokenKind::newline; ++ahead) {
      if (sees("(", ahead) || sees("[", ahead) || sees("{", ahead)) ++depth;
      if (sees(")", ahead) || sees("]", ahead) || sees("}", ahead)) --depth;
      if (depth == 0 && (sees("=", ahead) || sees("lambda", ahead))) return false;
      if (depth == 0 && sees(":", ahead)) return ahead > 1;
    }
    return false;
  }

  Node compound() {
    if (sees("@") || sees("def") || sees("class") || (sees("async") && sees("def", 1))) {
      return definition();
    }
    if (sees("if")) return if_statement();
    if (sees("try")) return try_statement();
    if (sees_match()) return match_statement();
    Node outer = sees("async") ? make(Syntax::foreign, take()) : Node{};
    Node statement;
    if (sees("with")) {
      statement = with_statement();
    } else if (sees("while") || sees("for")) {
      statement = loop();
    }
    if (!outer.present()) return statement;
    adopt(outer, std::move(statement));
    return outer;
  }

  Node if_statement() {
    Node all = make(Syntax::if_, take());
    do {
      adopt(all, item());
      adopt(all, block());
    } while (accept("elif"));
    adopt(all, else_block());
    return all;
  }

  Node loop() {
    const Token& keyword = take();
    Node all = make(keyword.text == "for" ? Syntax::for_ : Syntax::while_, keyword);
    if (all.is(Syntax::for_)) {
      adopt(all, targets());
      expect("in");
    }
    adopt(all, expressions());
    adopt(all, block());
    adopt(all, else_block());
    return all;
  }

  // `value as target`, or just the value.
  Node maybe_named() {
    Node value = item();
    if (!sees("as")) return value;
    const Token& keyword = take();
    return make(Syntax::binding, keyword, expression(), std::move(value));
  }

  Node try_statement() {
    Node all = make(Syntax::foreign, take());
    adopt(all, block());
    while (accept("except") || accept("else") || accept("finally")) {
      if (!sees(":")) adopt(all, maybe_named());
      adopt(all, block());
    }
    return all;
  }

  // Whether a `with` has brackets around all of its items.
  [[nodiscard]] bool sees_bracketed_items() const {
    if (!sees("(")) return false;
    int depth = 1;
    for (std::size_t ahead = 1; depth > 0; ++ahead) {
      if (sees("as", ahead)) return true;
      depth += sees("(", ahead) ? 1 : sees(")", ahead) ? -1 : 0;
    }
    return false;
  }

  Node with_statement() {
    Node all = make(Syntax::foreign, take());
    const bool bracketed = sees_bracketed_items() && accept("(");
    do {
      adopt(all, maybe_named());
    } while (accept(",") && !sees(")"));
    if (bracketed) expect(")");
    adopt(all, block());
    return all;
  }

  // A pattern isn't parsed. Any plain name in it is taken to be bound.
  Node match_statement() {
    Node all = make(Syntax::foreign, take());
    if (all.word == "match") adopt(all, expressions());
    for (int depth = 0; depth > 0 || (!sees(":") && !sees("if"));) {
      if (sees(TokenKind::newline)) refuse_token("':'");
      if (sees("(") || sees("[") || sees("{")) ++depth;
      if (sees(")") || sees("]") || sees("}")) --depth;
      const bool member = accept(".");
      const bool bound = !member && sees_name() && !sees("(", 1) && !sees(".", 1) && !sees("=", 1);
      const Token& token = take();
      if (bound) adopt(all, make(Syntax::binding, token, make(Syntax::name, token), Node{}));
    }
    if (accept("if")) adopt(all, item());
    adopt(all, block());
    return all;
  }

  void skip_type_parameters() {
    if (!sees("[")) return;
    int depth = 0;
    do {
      depth += sees("[") ? 1 : sees("]") ? -1 : 0;
      take();
    } while (depth > 0);
  }

  Node definition() {
    Node decorators{Syntax::tuple};
    while (accept("@")) {
      adopt(decorators, item());
      end_line();
    }
    if (sees("async")) adopt(decorators, make(Syntax::foreign, take()));
    const bool is_class = accept("class");
    if (!is_class) expect("def");
    Node all = make(is_class ? Syntax::class_ : Syntax::def, expect_name());
    skip_type_parameters();
    if (is_class) {
      Node bases{Syntax::tuple};
      if (accept("(")) read_arguments(bases);
      adopt(all, std::move(bases));
    } else {
      expect("(");
      adopt(all, parameters(")"));
      if (accept("->")) expression();
    }
    adopt(all, block());
    adopt(all, std::move(decorators));
    return all;
  }

  Node simple() {
    const Token& start = peek();
    if (accept("pass") || accept("break") || accept("continue")) return make(Syntax::jump, start);
    if (accept("return")) {
      return make(Syntax::return_, start, sees_expression() ? expressions() : Node{});
    }
    if (accept("del")) return make(Syntax::del, start, targets());
    if (accept("assert")) {
      Node condition = expression();
      return make(Syntax::assert_, start, std::move(condition),
                  accept(",") ? expression() : Node{});
    }
    if (accept("raise")) {
      Node error = sees_expression() ? expression() : Node{};
      return make(Syntax::foreign, start, std::move(error), accept("from") ? expression() : Node{});
    }
    if (accept("global") || accept("nonlocal")) {
      Node all = make(start.text == "global" ? Syntax::global : Syntax::foreign, start);
      do {
        adopt(all, make(Syntax::name, expect_name()));
      } while (accept(","));
      return all;
    }
    if (sees("import") || sees("from")) return import_statement();
    if (sees("type") && peek(1).kind == TokenKind::name && (sees("=", 2) || sees("[", 2))) {
      take();
      Node name = make(Syntax::name, expect_name());
      skip_type_parameters();
      expect("=");
      return make(Syntax::assign, start, std::move(name),
                  make(Syntax::foreign, start, expression()));
    }
    return assignment();
  }

  std::string dotted_name() {
    std::string name;
    while (sees(".") || sees("...")) name += take().text;
    if (!name.empty() && sees("import")) return name;
    name += expect_name().text;
    while (accept(".")) name += "." + std::string(expect_name().text);
    return name;
  }

  Node import_statement() {
    Node all = make(Syntax::import, peek());
    const std::string from = accept("from") ? dotted_name() + "." : "";
    expect("import");
    const bool bracketed = accept("(");
    do {
      Node alias = make(Syntax::alias, peek());
      alias.text = from + (accept("*") ? "*" : dotted_name());
      if (accept("as")) {
        alias.word = expect_name().text;
      } else if (from.empty()) {
        alias.text = alias.word;  // `import a.b` binds a
      }
      adopt(all, std::move(alias));
    } while (accept(",") && !sees(")"));
    if (bracketed) expect(")");
    return all;
  }

  Node assignment() {
    const Token& start = peek();
    Node value = expressions();
    if (sees(TokenKind::symbol) && peek().text.size() > 1 && peek().text.ends_with('=')) {
      check_target(value);
      const Token& sign = take();
      Node amount = expressions();
      amount.joiner = sign.text.substr(0, sign.text.size() - 1);
      amount.joiner_at = sign.at;
      return make(Syntax::augmented, start, std::move(value), std::move(amount));
    }
    const bool hinted = accept(":");
    if (hinted) expression();
    if (!hinted && !sees("=")) return make(Syntax::expression, start, std::move(value));
    Node all = make(Syntax::assign, start);
    do {
      check_target(value);
      adopt(all, std::move(value));
      value = accept("=") ? expressions() : Node{};
    } while (sees("="));
    adopt(all, std::move(value));
    return all;
  }
};

}  // namespace

Node parse(const Source& source, std::span<const Token> tokens) {
  return StatementParser(source, tokens).file();
}

}  // namespace dicesim::script
