#include "games/script/reach/scopes.hpp"

#include "games/script/reach/names.hpp"

namespace dicesim::script {

void Scopes::add_scope(const Node& node, const Node* outer) {
  Scope& scope = scopes_[&node];
  scope.outer = outer;
  const auto add = [&](const Node& binder) { scope.names.insert(binder.word); };
  if (node.is(Syntax::comprehension)) {
    for (std::size_t at = 1; at < node.size(); ++at) for_each_target_name(node[at][0], add);
    return;
  }
  if (!node.is(Syntax::class_)) std::ranges::for_each(node[0].children, add);
  for_each_binder(node[1], add);
  for (const Node* name : global_names_of(node[1])) scope.names.erase(name->word);
}

void Scopes::index(const Node& node, const Node* scope) {
  if (scopes_.empty()) {
    Scope& top = scopes_[nullptr];
    for_each_binder(node, [&](const Node& binder) { top.names.insert(binder.word); });
  }
  if (node.is(Syntax::alias)) imports_[node.word] = node.text;
  if (node.is(Syntax::def)) {
    functions_[node.word].push_back(&node);
    if (scope != nullptr && scope->is(Syntax::class_)) functions_[scope->word].push_back(&node);
  }
  if (node.is(Syntax::def) || node.is(Syntax::lambda) || node.is(Syntax::class_) ||
      node.is(Syntax::comprehension)) {
    add_scope(node, scope);
    scope = &node;
  }
  for (const Node& part : node.children) index(part, scope);
}

const Node* Scopes::owner_of(std::string_view name, const Node* scope) const {
  // A method doesn't see its class's names.
  for (const Node* from = scope; scope != nullptr; scope = scopes_.at(scope).outer) {
    const bool visible = scope == from || !scope->is(Syntax::class_);
    if (visible && scopes_.at(scope).names.contains(name)) break;
  }
  return scope;
}

const std::vector<const Node*>& Scopes::functions_named(std::string_view name) const {
  const auto found = functions_.find(name);
  return found == functions_.end() ? no_functions_ : found->second;
}

std::string_view Scopes::import_named(std::string_view name) const {
  const auto found = imports_.find(name);
  return found == imports_.end() ? "" : found->second;
}

}  // namespace dicesim::script
