#pragma once

#include <span>
#include <utility>

#include "games/script/syntax/tokenizer.hpp"
#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// The half of the parser that reads tokens and expressions.
class ExpressionParser {
 public:
  ExpressionParser(const Source& source, std::span<const Token> tokens)
      : source_(source), tokens_(tokens) {}

 protected:
  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] std::uint32_t token_index() const { return next_; }
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  /// Whether that token is this keyword or symbol.
  [[nodiscard]] bool sees(std::string_view text, std::size_t ahead = 0) const;
  [[nodiscard]] bool sees(TokenKind kind) const { return peek().kind == kind; }
  [[nodiscard]] bool sees_name() const;
  [[nodiscard]] bool sees_expression() const;
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& expect_name();
  [[noreturn]] void refuse_token(std::string_view expected) const;
  [[noreturn]] void refuse_python_2(std::string_view advice) const;

  void adopt(Node& parent, Node child) const;
  template <class... Children>
  [[nodiscard]] Node make(Syntax kind, const Token& token, Children... children) const {
    Node node{kind, token.at, token.text};
    (adopt(node, std::move(children)), ...);
    return node;
  }

  /// One expression, or a tuple without brackets.
  Node expressions();
  /// The same, or a `yield`.
  Node assigned_value();
  Node expression();
  /// The same, or `name := value`.
  Node named();
  /// The same, or `*value`.
  Node item();
  /// Those with commas between them.
  Node items();
  Node atom();
  /// One target of an assignment, perhaps with a star.
  Node target();
  /// Reads a type hint, and keeps it only if working it out could do anything.
  void read_hint();
  /// The hints that were kept.
  Node take_hints() { return std::move(hints_); }
  /// The targets of a `for` or a `del`.
  Node targets();
  /// Refuses what can't be assigned to.
  void check_target(const Node& target) const;
  /// Reads up to and including the closing bracket.
  void read_arguments(Node& call);
  /// Reads up to and including `closer`.
  Node parameters(std::string_view closer);

 private:
  class Nested;
  using Reader = Node (ExpressionParser::*)();

  Node sequence(Reader reader);
  Node plain_item();
  Node operation(int lowest);
  [[nodiscard]] std::string_view next_operator() const;
  Node prefixed(int lowest);
  Node parameter(std::string_view closer, const Token& start);
  Node postfixed();
  Node subscript();
  Node argument();
  Node display();
  Node displayed_items(const Token& opener, std::string_view closer);
  void check_parameters(const Node& all) const;
  Node entry();
  Node comprehension(const Token& opener, Node element);
  Node strings();
  void read_string_pieces(Node& whole, std::string_view prefix);
  void read_field(Node& whole, std::string_view prefix);

  const Source& source_;
  std::span<const Token> tokens_;
  std::uint32_t next_ = 0;
  int depth_ = 0;
  Node hints_{Syntax::foreign, 0, "hint"};
};

}  // namespace dicesim::script
