// Which names a piece of Python binds, reads and changes, by Python's rules of scope.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// A node that binds a name: a name, a parameter, a def, a class or an import's alias.
using VisitBinder = std::function<void(const Node& binder)>;

/// The names that code binds in the scope where it stands.
void for_each_binder(const Node& code, const VisitBinder& visit);
/// The names in the target of an assignment or a loop.
void for_each_target_name(const Node& target, const VisitBinder& visit);
/// The items, such as `grid[0]`, in such a target.
void for_each_target_item(const Node& target, const VisitBinder& visit);
/// The variables of a def, a lambda, a class or a comprehension, declared `global` or not.
void for_each_local(const Node& scope, const VisitBinder& visit);
/// What a statement assigns to or deletes.
std::span<const Node> targets_of(const Node& node);
/// The `global` and `nonlocal` statements of a body.
std::vector<const Node*> declarations_in(const Node& body);

/// Whether the test holds for the code or any part of it.
bool any_part(const Node& code, const std::function<bool(const Node& part)>& test);

/// Visits the code and all its parts, in the file's order.
void for_each_node(const Node& code, const std::function<void(const Node& part)>& visit);

bool opens_scope(const Node& node);
/// Visits a node's parts, saying whether each is worked out in a scope that the node opens. A
/// default, a decorator and a comprehension's first iterable aren't.
void for_each_part(const Node& node,
                   const std::function<void(const Node& part, bool inside)>& visit);

struct NameUse {
  std::string_view name;
  Position at = 0;
  bool through_alias = false;      ///< As `grid` is changed by `for row in grid: row.append(0)`.
  bool through_attribute = false;  ///< As `deck` is by `deck.cards.pop()`.
  std::string_view method{};       ///< That is called, if any.
};

/// What code does to top-level names, apart from binding them.
struct NameUses {
  std::vector<NameUse> reads;  ///< But for those of names that it is sure to have bound first.
  std::vector<NameUse> later_reads;  ///< By the functions that it makes, whenever they are called.
  std::vector<NameUse> changes;      ///< By setting an item, or with a method; not through calls.
  std::vector<NameUse> calls;        ///< Of their other methods, which a class may have defined.
  std::vector<std::string_view> attributes_read, attributes_set;  ///< Of any object.
};

/// Of a top-level statement as it runs. For a def, that is its defaults and decorators. For a
/// class, it is all but its methods.
NameUses uses_of_statement(const Node& statement);
/// Of a function when it is called.
NameUses uses_of_body(const Node& def);

/// The defs in a class's own block.
std::vector<const Node*> methods_of(const Node& type);
/// Whether Python calls a method of this name without being told to, as it does `__eq__`.
bool is_special_method(std::string_view name);

/// Whether a built-in container has a method of this name that changes it.
bool is_changing_method(std::string_view name);

/// Whether it is `if __name__ == "__main__":`.
bool is_main_guard(const Node& statement);

}  // namespace dicesim::script
