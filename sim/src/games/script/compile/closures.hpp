// Which variables an inner function shares with the function around it.
//
// A closure takes a copy of a variable where nobody could tell, as in flat closures (Cardelli,
// 1984). Only a variable that may be bound again while the closure lives is put in a cell, which
// costs time and stays in the game's states for as long as any of them might read it.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

using NameSet = std::set<std::string_view>;

/// The names from outside that a def, a lambda or a generator expression uses as it runs.
NameSet free_names(const Node& scope);

struct SharedNames {
  NameSet cells;
  NameSet captured;         ///< By a def or a lambda, in a cell or not.
  NameSet bound_by_walrus;  ///< These may change in the middle of an expression.
};

/// "sorted" or ".join" for what a call calls, if that is surely Python's own.
using CalledPath = std::function<std::string(const Node& call)>;

SharedNames find_shared_names(const Node& body, const CalledPath& called);

/// Whether a loop takes the items of this generator expression, `zip` or `enumerate` without
/// making an iterator.
bool is_fused_into_loops(const Node& iterable, std::string_view called);

}  // namespace dicesim::script
