// Making pieces of a syntax tree, and matching them. A piece that is made has the position of the
// text that it stands for, so that an error in it points there.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

Node name_node(std::string_view word, Position at);
Node string_node(std::string text, Position at);
Node assign_node(Node target, Node value);
Node call_node(std::string_view function, Node argument);
/// The statement `list.append(item)`.
Node append_node(Node list, Node item);
Node def_node(std::string_view name, std::vector<Node> parameters, std::vector<Node> body,
              Position at);
/// As an operand that follows this operator, or with "" as one that follows none.
Node joined(std::string_view joiner, Node operand);

/// Visits the code and all its parts, to change them.
void edit_each_node(Node& code, const std::function<void(Node& part)>& edit);
/// Visits each statement with this word, `break` or `continue`, that leaves the block itself.
void edit_jumps(Node& code, std::string_view word, const std::function<void(Node& jump)>& edit);
/// The first such statement, or null.
const Node* find_jump(const Node& code, std::string_view word);
/// The `return` statements of a body, without those of the functions in it.
std::vector<const Node*> returns_in(const Node& body);

/// Whether two expressions are written alike.
bool same_expression(const Node& one, const Node& other);
bool mentions(const Node& code, std::string_view name);
bool is_loop(const Node& node);
/// Whether the statement is just a call of the function or method with this name.
bool is_call_statement(const Node& statement, std::string_view name);
/// Whether it is a number or a string, as it is written.
bool is_literal(const Node& value);
/// The name that `deck.cards[0]` begins with, or null.
const Node* root_of(const Node& value);

/// Each name that an assignment sets, with its value, as far as that is plain to see.
std::vector<std::pair<const Node*, const Node*>> assigned_values(const Node& statement);
/// What the last of these statements that binds the name plainly gives it, or null.
const Node* last_value_of(std::string_view name, const std::vector<Node>& statements);

}  // namespace dicesim::script
