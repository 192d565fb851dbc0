#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/dice/pool.hpp"
#include "games/dice/refusal.hpp"
#include "stats/wide.hpp"

namespace dicesim::dice {

enum class Op : std::uint8_t {
  constant,
  dice,  // its operand is the number of dice
  negate,
  abs,
  add,  // from here on there are two operands
  subtract,
  multiply,
  divide,
  floor,
  ceil,
  round,
  min,
  max,
  less,  // from here on, comparisons
  at_most,
  greater,
  at_least,
  equal,
  unequal,
};

inline bool is_binary(Op op) { return op >= Op::add; }
inline bool is_division(Op op) { return op >= Op::divide && op <= Op::round; }
inline bool is_comparison(Op op) { return op >= Op::less; }

struct Node {
  Op op = Op::constant;
  Value constant = 0;
  Pool pool{};
  std::size_t first = 0;  ///< The first node of its subexpression.
  std::size_t begin = 0;  ///< Its part of the text.
  std::size_t end = 0;
};

/// The 13 of `13 (3d8)`, as a rulebook prints an average before its dice.
struct StatedAverage {
  Value value = 0;
  std::size_t node = 0;   ///< What is in the brackets.
  std::size_t begin = 0;  ///< The number's part of the text.
  std::size_t end = 0;
  std::size_t bracket = 0;
};

/// Nodes are in postfix order, so nothing that walks them recurses.
struct Expression {
  std::string text;  ///< As typed, but with plain ASCII operators.
  std::vector<Node> nodes;
  std::vector<std::string> notes;  ///< Where other tools would read it differently.
  std::vector<StatedAverage> averages;
  /// Of the first explosion or reroll that no face can match. The nodes leave it out.
  std::optional<Refusal> idle_modifier{};

  [[nodiscard]] std::size_t root() const { return nodes.size() - 1; }
  /// The operands of a node. The only operand of a unary one is `right`.
  [[nodiscard]] static std::size_t right(std::size_t node) { return node - 1; }
  [[nodiscard]] std::size_t left(std::size_t node) const { return nodes[node - 1].first - 1; }
  [[nodiscard]] std::string text_of(std::size_t node) const {
    return text.substr(nodes[node].begin, nodes[node].end - nodes[node].begin);
  }
};

/// Checks the grammar only. For an error to show a user, call make_formula(), which checks
/// rewrites.
Expression parse(std::string_view text);

/// The text that parse() keeps.
std::string plain_notation(std::string_view text);

/// The exact result of an operator. A unary one ignores `a`, and a divisor must not be 0.
Wide apply_wide(Op op, Wide a, Wide b);

/// These throw RunError for a result that passes 64 bits, or a division by 0.
Value apply(Op op, Value a, Value b);
Value checked(Wide total);

}  // namespace dicesim::dice
