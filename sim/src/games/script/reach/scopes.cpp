#include "games/script/reach/scopes.hpp"

#include "games/script/reach/names.hpp"

namespace dicesim::script {

Scopes::Scopes(const Node& file) {
  for_each_binder(file, [&](const Node& binder) { add_binder(binder, nullptr); });
  index(file, nullptr);
}

// Imports come first, for path_of().
void Scopes::add_binder(const Node& binder, const Node* scope) {
  const Node* owner = owner_of(binder.word, scope);
  std::vector<const Node*>& binders = variables_[{owner, binder.word}];
  binders.push_back(&binder);
  if (binder.is(Syntax::alias)) std::swap(binders.front(), binders.back());
  if (owner != nullptr && owner->is(Syntax::class_)) attributes_[binder.word].push_back(&binder);
}

void Scopes::add_scope(const Node& node, const Node* outer) {
  Scope& scope = scopes_[&node];
  scope.outer = outer;
  std::vector<const Node*> binders;
  for_each_local(node, [&](const Node& binder) {
    binders.push_back(&binder);
    scope.names.insert(binder.word);
  });
  if (node.is(Syntax::def) || node.is(Syntax::class_)) {
    for (const Node* declaration : declarations_in(node[1])) {
      for (const Node& name : declaration->children) {
        scope.names.erase(name.word);
        if (declaration->word == "global") scope.globals.insert(name.word);
      }
    }
  }
  for (const Node* binder : binders) add_binder(*binder, &node);
}

void Scopes::index(const Node& node, const Node* scope) {
  for (const Node& target : targets_of(node)) {
    if (target.is(Syntax::attribute)) attributes_[target.word].push_back(&target);
  }
  if (opens_scope(node)) add_scope(node, scope);
  for_each_part(node, [&](const Node& part, bool inside) { index(part, inside ? &node : scope); });
}

const Node* Scopes::owner_of(std::string_view name, const Node* scope) const {
  for (const Node* from = scope; scope != nullptr; scope = scopes_.at(scope).outer) {
    if (scope != from && scope->is(Syntax::class_)) continue;  // a method doesn't see its names
    if (scopes_.at(scope).globals.contains(name)) return nullptr;
    if (scopes_.at(scope).names.contains(name)) break;
  }
  return scope;
}

std::span<const Node* const> Scopes::binders_of(const Node& value, const Node* scope) const {
  const auto found_in = [](const auto& map, const auto& key) {
    const auto found = map.find(key);
    return found == map.end() ? std::span<const Node* const>() : std::span(found->second);
  };
  if (value.is(Syntax::attribute)) return found_in(attributes_, value.word);
  if (!value.is(Syntax::name)) return {};
  return found_in(variables_, std::pair(owner_of(value.word, scope), value.word));
}

std::string Scopes::path_of(const Node& value, const Node* scope) const {
  if (value.is(Syntax::attribute)) {
    const std::string base = path_of(value[0], scope);
    return base.empty() ? "" : base + "." + std::string(value.word);
  }
  if (!value.is(Syntax::name)) return "";
  const auto binders = binders_of(value, scope);
  if (binders.empty()) return std::string(value.word);
  constexpr std::string_view kBuiltins = "builtins.";
  const std::string& path = binders[0]->text;
  return binders[0]->is(Syntax::alias)
             ? path.substr(path.starts_with(kBuiltins) ? kBuiltins.size() : 0)
             : "";
}

}  // namespace dicesim::script
