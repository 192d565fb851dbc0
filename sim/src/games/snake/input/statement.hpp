// From terms to the nodes of an outline. No run of terms here is empty, unless it says so.
#pragma once

#include <optional>
#include <vector>

#include "games/snake/input/outline.hpp"
#include "games/snake/input/terms.hpp"

namespace dicesim::snake {

/// Adds the nodes that one statement, or one item of a list, stands for. It may be empty.
void append_statement(Terms terms, std::vector<Node>& nodes);

/// A node with the terms' text, and no name or items.
Node node_over(Terms terms, Node::Form form);
Node bracketed_node(const Term& bracket);
Node unknown_node(Terms terms);
/// What stands after a name and its sign.
Node value_node(Terms terms);
/// The pair that the terms start with, if any.
std::optional<Node> pair_node(Terms terms);
/// The statement as a change to a list of jumps, if it is one.
std::optional<Node> edit_node(Terms terms);

}  // namespace dicesim::snake
