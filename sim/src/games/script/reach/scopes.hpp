#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// Every scope of a file. A scope is known by its def, lambda, class or comprehension; the top
/// level's is null.
class Scopes {
 public:
  explicit Scopes(const Node& file) { index(file, nullptr); }

  /// The scope whose variable this name is, as seen from `scope`.
  [[nodiscard]] const Node* owner_of(std::string_view name, const Node* scope) const;
  /// The defs of this name anywhere in the file, and the methods of such a class.
  [[nodiscard]] const std::vector<const Node*>& functions_named(std::string_view name) const;
  /// What a name is imported as anywhere in the file, or nothing.
  [[nodiscard]] std::string_view import_named(std::string_view name) const;
  /// Whether anything at the top level binds it.
  [[nodiscard]] bool binds(std::string_view name) const {
    return scopes_.at(nullptr).names.contains(name);
  }

 private:
  struct Scope {
    const Node* outer = nullptr;
    std::set<std::string_view> names;
  };

  void index(const Node& node, const Node* scope);
  void add_scope(const Node& node, const Node* outer);

  std::map<const Node*, Scope> scopes_;
  std::map<std::string_view, std::vector<const Node*>> functions_;
  std::map<std::string_view, std::string_view> imports_;
  std::vector<const Node*> no_functions_;
};

}  // namespace dicesim::script
