// The syntax tree of a whole Python file. Forms outside the subset keep just enough to tell which
// names they read and bind. Type hints are dropped, but for those with a call, which end the file
// as one foreign statement.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/script/syntax/source.hpp"

namespace dicesim::script {

/// Each comment lists the node's children, and what its `word` is.
enum class Syntax : std::uint8_t {
  absent,         ///< An optional part that was left out.
  name,           ///< word
  integer,        ///< word, as it is written
  real,           ///< A float or an imaginary number.
  constant,       ///< word: None, True or False
  string,         ///< `text`
  formatted,      ///< An f-string: strings and fields.
  field,          ///< value, format; word: the conversion
  tuple,          ///< items
  list,           ///< items
  set,            ///< items
  dict,           ///< pairs
  pair,           ///< key, value
  starred,        ///< value; word: * or **
  unary,          ///< operand; word: the operator
  binary,         ///< operands, each but the first with its `joiner`
  boolean,        ///< likewise
  comparison,     ///< likewise
  conditional,    ///< value, condition, other value
  call,           ///< function, arguments
  keyword,        ///< value; word: the parameter
  attribute,      ///< object; word
  index,          ///< object, index
  slice,          ///< start, stop, step
  comprehension,  ///< element, clauses; word: the opening bracket, so "(" is a generator
  clause,         ///< target, iterable, conditions
  lambda,         ///< parameters, value
  binding,        ///< target, value: `:=`, `as`, or a name in a pattern
  /// Any other expression or statement: its parts; word: what it is. "raise" has the error and its
  /// cause; "match" has the subject and each "case", which has a pattern, a guard and a block.
  foreign,

  block,       ///< statements
  expression,  ///< value
  /// targets, value; a bare type hint has an absent value. `text`, with a hint in a class: "field",
  /// "ClassVar", "InitVar" or "KW_ONLY"
  assign,
  augmented,   ///< target, value with its `joiner`
  if_,         ///< condition, block, condition, block, ..., and a last block for `else`
  while_,      ///< condition, block, `else` block
  for_,        ///< target, iterable, block, `else` block
  jump,        ///< word: break, continue or pass
  return_,     ///< value
  assert_,     ///< condition, message
  del,         ///< targets
  def,         ///< parameters, block, decorators; word
  parameters,  ///< each parameter
  parameter,   ///< default; word; `joiner`: "/" or "*" if it is only positional or only a keyword
  class_,      ///< bases, block, decorators; word
  import,      ///< aliases
  alias,       ///< word: the name that it binds, or *; `text`: "module" or "module.member"
  global,      ///< names; word: global or nonlocal
};

struct Node {
  Syntax kind = Syntax::absent;
  Position at = 0;  ///< Where a caret points.
  std::string_view word{};
  std::vector<Node> children{};
  std::string text{};
  std::string_view joiner{};  ///< The operator before it.
  Position joiner_at = 0;
  std::uint32_t height = 0;  ///< Bounded by the parser, so that a walk may recurse.
  /// Of a statement: its tokens.
  std::uint32_t first_token = 0, end_token = 0;

  [[nodiscard]] bool is(Syntax wanted) const { return kind == wanted; }
  [[nodiscard]] bool present() const { return kind != Syntax::absent; }
  [[nodiscard]] std::size_t size() const { return children.size(); }
  const Node& operator[](std::size_t index) const { return children[index]; }
};

inline bool is_generator(const Node& node) {
  return node.is(Syntax::comprehension) && node.word == "(";
}

/// The docstring of a file's or a function's block, or null.
inline const Node* docstring_of(const Node& block) {
  const bool has =
      block.size() > 0 && block[0].is(Syntax::expression) && block[0][0].is(Syntax::string);
  return has ? block.children.data() : nullptr;
}

}  // namespace dicesim::script
