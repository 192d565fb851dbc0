#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// Every scope of a file. A scope is known by its def, lambda, class or comprehension; the top
/// level's is null.
class Scopes {
 public:
  explicit Scopes(const Node& file);

  /// The scope whose variable this name is, as seen from `scope`.
  [[nodiscard]] const Node* owner_of(std::string_view name, const Node* scope) const;
  /// What binds a name. Attributes of one name count as one, whatever their objects.
  [[nodiscard]] std::span<const Node* const> binders_of(const Node& value, const Node* scope) const;
  /// "random.choice" for what is imported, the name itself for a built-in, or else nothing.
  [[nodiscard]] std::string path_of(const Node& value, const Node* scope) const;

 private:
  struct Scope {
    const Node* outer = nullptr;
    std::set<std::string_view> names, globals;
  };

  void index(const Node& node, const Node* scope);
  void add_scope(const Node& node, const Node* outer);
  void add_binder(const Node& binder, const Node* scope);

  std::map<const Node*, Scope> scopes_;
  std::map<std::pair<const Node*, std::string_view>, std::vector<const Node*>> variables_;
  std::map<std::string_view, std::vector<const Node*>> attributes_;
};

}  // namespace dicesim::script
