#include "games/script/reach/names.hpp"

#include <map>
#include <utility>

namespace dicesim::script {
namespace {

// Enough for a zip of several lists. Beyond it, the check of skipped code still refuses a change.
constexpr std::size_t kMaxAliasRoots = 8;

bool is_group(const Node& target) {
  return target.is(Syntax::tuple) || target.is(Syntax::list) || target.is(Syntax::starred);
}

class UseFinder {
 public:
  NameUses found;

  void shadow(std::string_view name, std::vector<NameUse> roots = {}) {
    shadows_[name].push_back(std::move(roots));
    shadowed_.push_back(name);
  }

  void walk_function(const Node& function) {
    const std::size_t outer = shadowed_.size();
    for_each_local(function, [&](const Node& binder) { shadow(binder.word); });
    walk(function[1]);
    unshadow(outer);
  }

  void walk_heading(const Node& definition) {
    walk(definition[0]);
    if (!definition.is(Syntax::lambda)) walk(definition[2]);
  }

  // Its methods don't see the names of its block.
  void walk_class(const Node& type, bool with_methods) {
    walk_heading(type);
    const std::size_t outer = shadowed_.size();
    for (const Node& member : type[1].children) {
      if (member.is(Syntax::def)) {
        shadow(member.word);
        continue;
      }
      walk(member);
      for_each_node(member, [&](const Node& part) {  // as in `throw = roll`
        if (part.is(Syntax::name) && is_shadowed(part.word))
          found.attributes_set.push_back(part.word);
      });
    }
    for (const Node* method : methods_of(type)) {
      if (with_methods) walk_heading(*method);
    }
    unshadow(outer);
    for (const Node* method : methods_of(type)) {
      if (with_methods) walk_later(*method);
    }
  }

  void walk(const Node& node) {
    const std::size_t outer = shadowed_.size();
    switch (node.kind) {
      case Syntax::name:
        if (!is_shadowed(node.word)) {
          (is_later_ ? found.later_reads : found.reads).push_back({node.word, node.at});
        }
        return;
      case Syntax::assign:
        walk(node.children.back());
        if (!node.children.back().present()) return;
        for (const Node& target : targets_of(node)) store(target, roots_of(node.children.back()));
        return;
      case Syntax::augmented:
      case Syntax::del:
        walk_parts(node);
        store(node[0], roots_of(node[0]));
        return;
      case Syntax::for_:
        walk_clause(node, 3);
        unshadow(outer);
        walk(node[3]);
        break;
      case Syntax::comprehension:
        for (std::size_t at = 1; at < node.size(); ++at) walk_clause(node[at], node[at].size());
        walk(node[0]);
        break;
      case Syntax::def:
      case Syntax::lambda:
        walk_heading(node);
        walk_later(node);
        break;
      case Syntax::class_: walk_class(node, true); break;
      case Syntax::attribute:
        found.attributes_read.push_back(node.word);
        if (is_changing_method(node.word)) note_change(node[0], node.word);
        walk(node[0]);
        break;
      case Syntax::expression:
        if (node[0].is(Syntax::call)) note_call(node[0][0]);
        walk(node[0]);
        break;
      default: walk_parts(node);
    }
    unshadow(outer);
  }

 private:
  [[nodiscard]] bool is_shadowed(std::string_view name) const {
    const auto entry = shadows_.find(name);
    return entry != shadows_.end() && !entry->second.empty();
  }

  void unshadow(std::size_t keep) {
    for (; shadowed_.size() > keep; shadowed_.pop_back()) shadows_[shadowed_.back()].pop_back();
  }

  // What a def changes is no part of the statement that makes it.
  void walk_later(const Node& function) {
    const bool was_later = std::exchange(is_later_, true);
    const std::size_t changes = found.changes.size(), calls = found.calls.size();
    walk_function(function);
    is_later_ = was_later;
    if (function.is(Syntax::lambda)) return;
    found.changes.resize(changes);
    found.calls.resize(calls);
  }

  void walk_parts(const Node& node) {
    for (const Node& part : node.children) walk(part);
  }

  // A target, an iterable, and then the parts up to `end`.
  void walk_clause(const Node& clause, std::size_t end) {
    walk(clause[1]);
    store(clause[0], roots_of(clause[1]));
    for (std::size_t at = 2; at < end; ++at) walk(clause[at]);
  }

  // The top-level names whose values an expression is plainly a part of.
  [[nodiscard]] std::vector<NameUse> roots_of(const Node& value) const {
    if (value.is(Syntax::name)) {
      if (is_shadowed(value.word)) return shadows_.at(value.word).back();
      return {{value.word, value.at}};
    }
    if (value.is(Syntax::index) && !value[1].is(Syntax::slice)) return roots_of(value[0]);
    if (value.is(Syntax::attribute)) {
      std::vector<NameUse> roots = roots_of(value[0]);
      for (NameUse& root : roots) root.through_attribute = true;
      return roots;
    }
    if (!value.is(Syntax::call)) return {};
    if (value[0].is(Syntax::attribute) && is_among(value[0].word, {"get", "values", "items"})) {
      return roots_of(value[0][0]);
    }
    std::vector<NameUse> roots;
    if (value[0].is(Syntax::name) && is_among(value[0].word, {"enumerate", "zip", "reversed"})) {
      for (std::size_t at = 1; at < value.size() && roots.size() < kMaxAliasRoots; ++at) {
        for (const NameUse& root : roots_of(value[at])) roots.push_back(root);
      }
    }
    roots.resize(std::min(roots.size(), kMaxAliasRoots));
    return roots;
  }

  void note_change(const Node& object, std::string_view method = "") {
    for (NameUse root : roots_of(object)) {
      root.method = method;
      found.changes.push_back(root);
    }
  }

  void note_call(const Node& callee) {
    if (!callee.is(Syntax::attribute)) return;
    for (NameUse root : roots_of(callee)) {
      root.method = callee.word;
      found.calls.push_back(root);
    }
  }

  void store(const Node& target, std::vector<NameUse> roots) {
    for (NameUse& root : roots) root.through_alias = true;
    if (target.is(Syntax::name)) {
      shadow(target.word, std::move(roots));
    } else if (is_group(target)) {
      for (const Node& part : target.children) store(part, roots);
    } else if (target.is(Syntax::attribute)) {
      found.attributes_set.push_back(target.word);
      note_change(target);
      walk(target[0]);
    } else {
      note_change(target[0]);
      walk_parts(target);
    }
  }

  // For each name that is hidden, innermost last: the top-level names that it is a part of.
  std::map<std::string_view, std::vector<std::vector<NameUse>>> shadows_;
  std::vector<std::string_view> shadowed_;
  bool is_later_ = false;
};

void add_declarations(const Node& code, std::vector<const Node*>& found) {
  if (code.is(Syntax::global)) found.push_back(&code);
  if (opens_scope(code)) return;
  for (const Node& part : code.children) add_declarations(part, found);
}

}  // namespace

std::span<const Node> targets_of(const Node& node) {
  const std::span<const Node> parts = node.children;
  switch (node.kind) {
    case Syntax::assign: return parts.first(parts.size() - 1);
    case Syntax::augmented:
    case Syntax::for_:
    case Syntax::del:
    case Syntax::binding: return parts.first(1);
    default: return {};
  }
}

void for_each_target_name(const Node& target, const VisitBinder& visit) {
  if (target.is(Syntax::name)) visit(target);
  if (!is_group(target)) return;
  for (const Node& part : target.children) for_each_target_name(part, visit);
}

void for_each_target_item(const Node& target, const VisitBinder& visit) {
  if (target.is(Syntax::index)) visit(target);
  if (!is_group(target)) return;
  for (const Node& part : target.children) for_each_target_item(part, visit);
}

void for_each_binder(const Node& code, const VisitBinder& visit) {
  if (code.is(Syntax::def) || code.is(Syntax::class_) || code.is(Syntax::alias)) visit(code);
  for (const Node& target : targets_of(code)) for_each_target_name(target, visit);
  // A `:=` in a comprehension binds outside it.
  for_each_part(code, [&](const Node& part, bool inside) {
    if (!inside || code.is(Syntax::comprehension)) for_each_binder(part, visit);
  });
}

void for_each_local(const Node& scope, const VisitBinder& visit) {
  if (scope.is(Syntax::comprehension)) {
    for (std::size_t at = 1; at < scope.size(); ++at) for_each_target_name(scope[at][0], visit);
    return;
  }
  if (!scope.is(Syntax::class_)) std::ranges::for_each(scope[0].children, visit);
  for_each_binder(scope[1], visit);
}

std::vector<const Node*> declarations_in(const Node& body) {
  std::vector<const Node*> found;
  add_declarations(body, found);
  return found;
}

bool any_part(const Node& code, const std::function<bool(const Node& part)>& test) {
  return test(code) ||
         std::ranges::any_of(code.children, [&](const Node& part) { return any_part(part, test); });
}

void for_each_node(const Node& code, const std::function<void(const Node& part)>& visit) {
  visit(code);
  for (const Node& part : code.children) for_each_node(part, visit);
}

bool opens_scope(const Node& node) {
  return node.is(Syntax::def) || node.is(Syntax::lambda) || node.is(Syntax::class_) ||
         node.is(Syntax::comprehension);
}

void for_each_part(const Node& node,
                   const std::function<void(const Node& part, bool inside)>& visit) {
  if (!node.is(Syntax::comprehension)) {
    for (std::size_t at = 0; at < node.size(); ++at) visit(node[at], at == 1 && opens_scope(node));
    return;
  }
  for (std::size_t clause = 1; clause < node.size(); ++clause) {
    for (const Node& part : node[clause].children) visit(part, &part != &node[1][1]);
  }
  visit(node[0], true);
}

NameUses uses_of_statement(const Node& statement) {
  UseFinder finder;
  if (statement.is(Syntax::def)) {
    finder.walk_heading(statement);
  } else if (statement.is(Syntax::class_)) {
    finder.walk_class(statement, false);
  } else {
    finder.walk(statement);
  }

  return std::move(finder.found);
}

NameUses uses_of_body(const Node& def) {
  UseFinder finder;
  finder.walk_function(def);
  return std::move(finder.found);
}

std::vector<const Node*> methods_of(const Node& type) {
  std::vector<const Node*> methods;
  for (const Node& member : type[1].children) {
    if (member.is(Syntax::def)) methods.push_back(&member);
  }
  return methods;
}

bool is_special_method(std::string_view name) {
  return name.starts_with("__") && name.ends_with("__");
}

bool is_changing_method(std::string_view name) {
  return is_among(name, {"add", "append", "clear", "discard", "extend", "insert", "pop", "popitem",
                         "remove", "reverse", "setdefault", "sort", "update", "__setitem__",
                         "__delitem__"}) ||
         is_among(name, {"appendleft", "extendleft", "popleft", "rotate", "subtract", "fill",
                         "resize"}) ||
         name.ends_with("_update") || (name.starts_with("__i") && name != "__iter__");
}

bool is_main_guard(const Node& statement) {
  if (!statement.is(Syntax::if_)) return false;
  const Node& test = statement[0];
  if (!test.is(Syntax::comparison) || test.size() != 2 || test[1].joiner != "==") return false;
  const std::size_t name = test[0].is(Syntax::name) ? 0 : 1;
  return test[name].word == "__name__" && test[1 - name].text == "__main__";
}

}  // namespace dicesim::script
