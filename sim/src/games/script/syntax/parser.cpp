#include "games/script/syntax/parser.hpp"

#include <fmt/format.h>
#include <utility>

#include "games/script/syntax/pattern_parser.hpp"

namespace dicesim::script {
namespace {

class StatementParser : public PatternParser {
 public:
  using PatternParser::PatternParser;

  Node file() {
    Node all = make(Syntax::block, peek());
    while (!sees(TokenKind::end)) read_line(all);
    if (Node hints = take_hints(); hints.size() > 0) add(all, token_index(), std::move(hints));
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

  // `match` is a keyword only on a line that opens a block.
  [[nodiscard]] bool sees_match() const {
    if (!sees("match")) return false;
    std::size_t last = 0;
    while (peek(last + 1).kind != TokenKind::newline) ++last;
    return sees(":", last);
  }

  Node compound() {
    if (sees("@") || sees("def") || sees("class") || (sees("async") && sees("def", 1))) {
      return definition();
    }
    if (sees("if")) return if_statement();
    if (sees("try")) return try_statement();
    if (sees_match()) return match_statement();
    Node outer = sees("async") ? make(Syntax::foreign, take()) : Node{};
    if (outer.present() && !sees("with") && !sees("for")) refuse_token("'def', 'for' or 'with'");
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
      adopt(all, named());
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
    adopt(all, all.is(Syntax::for_) ? expressions() : named());
    adopt(all, block());
    adopt(all, else_block());
    return all;
  }

  // `value as target`, or just the value.
  Node with_item() {
    Node value = expression();
    if (!sees("as")) return value;
    const Token& keyword = take();
    Node name = target();
    check_target(name);
    return make(Syntax::binding, keyword, std::move(name), std::move(value));
  }

  Node try_statement() {
    Node all = make(Syntax::foreign, take());
    adopt(all, block());
    if (!sees("except") && !sees("finally")) refuse_token("'except' or 'finally'");
    const bool takes_groups = sees("*", 1);
    for (bool takes_all = false; !takes_all && accept("except");) {
      if (takes_groups) expect("*");
      takes_all = !takes_groups && sees(":");
      if (!takes_all) adopt(all, expression());
      if (sees(",")) refuse_python_2("write `except ValueError as error:`");
      if (!takes_all && sees("as")) {
        const Token& keyword = take();
        adopt(all, make(Syntax::binding, keyword, make(Syntax::name, expect_name()), Node{}));
      }
      adopt(all, block());
    }
    adopt(all, else_block());
    if (accept("finally")) adopt(all, block());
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
      adopt(all, with_item());
    } while (accept(",") && !(bracketed && sees(")")));
    if (bracketed) expect(")");
    adopt(all, block());
    return all;
  }

  Node match_statement() {
    Node all = make(Syntax::foreign, take());
    adopt(all, items());
    expect(":");
    end_line();
    if (!sees(TokenKind::indent)) refuse_token("an indented block");
    take();
    for (bool takes_all = false; !sees(TokenKind::dedent);) {
      if (takes_all) source().refuse_at(peek().at, "the case above this matches everything");
      Node one = make(Syntax::foreign, peek());
      expect("case");
      adopt(one, case_pattern());
      takes_all = matches_everything(one[0]) && !sees("if");
      adopt(one, accept("if") ? named() : Node{});
      adopt(one, block());
      adopt(all, std::move(one));
    }
    take();
    return all;
  }

  void skip_type_parameters() {
    if (!accept("[")) return;
    do {
      const bool starred = accept("*") || accept("**");
      expect_name();
      if (!starred && accept(":")) expression();
      if (accept("=")) item();
    } while (accept(",") && !sees("]"));
    expect("]");
  }

  Node definition() {
    Node decorators{Syntax::tuple};
    while (accept("@")) {
      adopt(decorators, named());
      end_line();
    }
    if (sees("async") && sees("def", 1)) adopt(decorators, make(Syntax::foreign, take()));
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
      if (accept("->")) read_hint();
    }
    const bool outer = std::exchange(in_class_, is_class);
    adopt(all, block());
    in_class_ = outer;
    adopt(all, std::move(decorators));
    return all;
  }

  void refuse_stars(const Node& target) const {
    if (target.is(Syntax::starred)) source().refuse_at(target.at, "a star can't be used here");
    if (!target.is(Syntax::tuple) && !target.is(Syntax::list)) return;
    for (const Node& part : target.children) refuse_stars(part);
  }

  Node simple() {
    const Token& start = peek();
    if (accept("pass") || accept("break") || accept("continue")) return make(Syntax::jump, start);
    if (accept("return")) {
      return make(Syntax::return_, start, sees_expression() ? expressions() : Node{});
    }
    if (accept("del")) {
      Node deleted = targets();
      refuse_stars(deleted);
      return make(Syntax::del, start, std::move(deleted));
    }
    if (accept("assert")) {
      Node condition = expression();
      return make(Syntax::assert_, start, std::move(condition),
                  accept(",") ? expression() : Node{});
    }
    if (accept("raise")) {
      Node error = sees_expression() ? expression() : Node{};
      if (sees(",")) refuse_python_2("write raise ValueError(\"message\")");
      Node cause = error.present() && accept("from") ? expression() : Node{};
      return make(Syntax::foreign, start, std::move(error), std::move(cause));
    }
    if (accept("global") || accept("nonlocal")) {
      Node all = make(Syntax::global, start);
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
    std::string name(expect_name().text);
    while (accept(".")) name += "." + std::string(expect_name().text);
    return name;
  }

  std::string module_name() {
    std::string dots;
    while (sees(".") || sees("...")) dots += take().text;
    return !dots.empty() && sees("import") ? dots : dots + dotted_name();
  }

  Node import_statement() {
    Node all = make(Syntax::import, peek());
    const std::string from = accept("from") ? module_name() + "." : "";
    expect("import");
    if (!from.empty() && sees("*")) {
      Node alias = make(Syntax::alias, take());
      alias.text = from + "*";
      adopt(all, std::move(alias));
      return all;
    }
    const bool bracketed = !from.empty() && accept("(");
    do {
      Node alias = make(Syntax::alias, peek());
      alias.text = from.empty() ? dotted_name() : from + std::string(expect_name().text);
      if (accept("as")) {
        alias.word = expect_name().text;
      } else if (from.empty()) {
        alias.text = alias.word;  // `import a.b` binds a
      }
      adopt(all, std::move(alias));
    } while (accept(",") && !(bracketed && sees(")")));
    if (bracketed) expect(")");
    return all;
  }

  void check_single_target(const Node& target) const {
    check_target(target);
    if (target.is(Syntax::name) || target.is(Syntax::index) || target.is(Syntax::attribute)) return;
    source().refuse_at(target.at, "only a single name or item can be used here");
  }

  // Of a hint in a class, which a dataclass reads.
  [[nodiscard]] std::string_view kind_of_field() const {
    const std::string_view name = peek(sees(TokenKind::string_start) ? 1
                                       : sees(".", 1)                ? 2
                                                                     : 0)
                                      .text;
    for (const std::string_view special : {"ClassVar", "InitVar", "KW_ONLY"}) {
      if (name.find(special) != std::string_view::npos) return special;
    }
    return "field";
  }

  Node assignment() {
    const Token& start = peek();
    Node value = assigned_value();
    if (is_among(start.text, {"print", "exec"}) && value.is(Syntax::name) && sees_expression()) {
      refuse_python_2(fmt::format("write {}(...), with brackets", start.text));
    }
    if (sees(TokenKind::symbol) && peek().text.size() > 1 && peek().text.ends_with('=') &&
        !sees(":=")) {
      check_single_target(value);
      const Token& sign = take();
      Node amount = assigned_value();
      amount.joiner = sign.text.substr(0, sign.text.size() - 1);
      amount.joiner_at = sign.at;
      return make(Syntax::augmented, start, std::move(value), std::move(amount));
    }
    const bool hinted = accept(":");
    std::string_view field;
    if (hinted) {
      check_single_target(value);
      if (in_class_) field = kind_of_field();
      read_hint();
    }
    if (!hinted && !sees("=")) return make(Syntax::expression, start, std::move(value));
    Node all = make(Syntax::assign, start);
    all.text = field;
    do {
      check_target(value);
      adopt(all, std::move(value));
      value = accept("=") ? assigned_value() : Node{};
    } while (!hinted && sees("="));
    adopt(all, std::move(value));
    return all;
  }

  bool in_class_ = false;
};

}  // namespace

Node parse(const Source& source, std::span<const Token> tokens) {
  return StatementParser(source, tokens).file();
}

}  // namespace dicesim::script
