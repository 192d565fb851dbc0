// What each name means: a variable in a register or a cell, a global, or something imported.

#include "games/script/compile/advice.hpp"
#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

// Whether nothing else can hold the value of this expression, if it is one that can change.
bool makes_new_value(const Node& value) {
  switch (value.kind) {
    case Syntax::name:
    case Syntax::attribute:
    case Syntax::binding:
    case Syntax::boolean:
    case Syntax::conditional: return false;
    case Syntax::index: return value[1].is(Syntax::slice);
    case Syntax::call: return is_among(value[0].word, {"list", "sorted", "set", "copy", "len"});
    default: return true;
  }
}

}  // namespace

FunctionCompiler::Variable FunctionCompiler::new_variable(std::string_view name) {
  const SharedNames& shared = *definition_.shared;
  return {.name = name,
          .where = out_.take(),
          .is_cell = shared.cells.contains(name),
          .is_volatile = shared.bound_by_walrus.contains(name)};
}

void FunctionCompiler::make_cell(Position at, const Variable& variable, bool is_set) {
  if (!variable.is_cell) return;
  out_.emit(at, {.op = Op::construct,
                 .a = variable.where,
                 .b = variable.where,
                 .c = static_cast<Register>(is_set ? 1 : 0),
                 .n = Classes::kCell});
}

void FunctionCompiler::declare_parameters() {
  for (const Capture& capture : definition_.captures) {
    variables_[capture.name] = {capture.name, out_.take(), capture.is_cell, !module_.is_library()};
    variable_names_.emplace_back(capture.name);
    shared_variables_.insert(capture.name);
  }
  for (const Formal& formal : definition_.formals) {
    variables_[formal.name] = {formal.name, out_.take()};
    variable_names_.push_back(formal.name);
    shared_variables_.insert(formal.name);
  }
}

// It is found once, since a closure that the top level has made must fit the game's code too.
void FunctionCompiler::find_cells(const Node& body) {
  if (definition_.shared) return;
  definition_.shared = find_shared_names(body, [&](const Node& call) {
    const Node& callee = call[0];
    const bool is_method = callee.is(Syntax::attribute) && path_of(callee).empty() &&
                           !definitions_.is_declared(callee.word);
    return is_method ? "." + std::string(callee.word) : path_of(callee);
  });
}

// Python would find no such variable before an import, or after a block that may not have run.
void FunctionCompiler::check_imports(const Node& code, std::multiset<std::string_view>& imported) {
  std::vector<std::string_view> here;
  for (const Node& part : code.children) {
    if (part.is(Syntax::import)) {
      for (const Node& alias : part.children) imported.insert(here.emplace_back(alias.word));
      continue;
    }
    const NameSet used = opens_scope(part)       ? free_names(part)
                         : part.is(Syntax::name) ? NameSet{part.word}
                                                 : NameSet{};
    for (const std::string_view name : used) {
      const auto own = own_imports_.find(name);
      if (own != own_imports_.end() && own->second.global == definition_.number &&
          !imported.contains(name)) {
        refuse_at(
            part.at,
            "this may be used before it is imported; move the import to the start of the function");
      }
    }
    if (!opens_scope(part)) check_imports(part, imported);
  }
  for (const std::string_view name : here) imported.erase(imported.find(name));
}

void FunctionCompiler::declare_variables(const Node& scope) {
  std::set<std::string_view> outer;
  for (const Node* declaration : declarations_in(scope[1])) {
    for (const Node& name : declaration->children) outer.insert(name.word);
  }
  std::vector<const Node*> binders;
  bool imports = false;
  for_each_local(scope, [&](const Node& binder) {
    if (!binder.is(Syntax::alias)) {
      own_imports_.erase(binder.word);
      binders.push_back(&binder);
    }
  });
  for_each_local(scope, [&](const Node& alias) {
    if (!alias.is(Syntax::alias)) return;
    Meaning& meaning = own_imports_[alias.word];
    if (meaning.global == definition_.number && !meaning.imported.empty() &&
        meaning.imported != alias.text) {
      refuse_at(alias.at,
                "this function imports something else by that name; use another one here");
    }
    meaning = {.imported = alias.text, .global = definition_.number};  // who imports it
    imports = true;
  });
  std::multiset<std::string_view> imported;
  if (imports) attempt([&] { check_imports(scope[1], imported); });

  const std::size_t parameters = variable_names_.size();
  for (const Node* binder : binders) {
    if (own_imports_.contains(binder->word)) {
      refuse_at(binder->at, "this function imports that name too; use another one here");
    }
    if (outer.contains(binder->word) || variables_.contains(binder->word)) continue;
    variables_[binder->word] = {binder->word, out_.take()};
    variable_names_.emplace_back(binder->word);
  }
  find_cells(scope[1]);
  for (auto& [name, variable] : variables_) {
    variable.is_volatile = definition_.shared->bound_by_walrus.contains(name);
    if (variable.where < definition_.captures.size()) continue;
    variable.is_cell = definition_.shared->cells.contains(name);
    make_cell(scope.at, variable, variable.where < parameters);
  }
  find_shared_variables(scope[1]);
}

void FunctionCompiler::find_shared_variables(const Node& code) {
  const auto share = [&](const Node& name) { shared_variables_.insert(name.word); };
  if (code.is(Syntax::for_) || code.is(Syntax::binding)) for_each_target_name(code[0], share);
  if (code.is(Syntax::assign) &&
      (code.size() != 2 || !code[0].is(Syntax::name) || !makes_new_value(code[1]))) {
    for_each_binder(code, share);
  }
  for (const Node& part : code.children) find_shared_variables(part);
}

const FunctionCompiler::Variable* FunctionCompiler::variable_of(const Node& node) const {
  if ((!node.is(Syntax::name) && !node.is(Syntax::def)) || node.word.empty()) return nullptr;
  for (std::size_t at = inner_.size(); at-- > 0;) {
    if (inner_[at].name == node.word) return &inner_[at];
  }
  const auto variable = variables_.find(node.word);
  return variable == variables_.end() ? nullptr : &variable->second;
}

Register FunctionCompiler::register_of(const Node& node) const {
  if (node.is(Syntax::name) && node.word.empty()) return static_cast<Register>(node.first_token);
  const Variable* variable = variable_of(node);
  return variable == nullptr || variable->is_cell || variable->is_volatile ? kNoRegister
                                                                           : variable->where;
}

const Meaning* FunctionCompiler::meaning_of(const Node& node) const {
  if (!node.is(Syntax::name) || variable_of(node) != nullptr) return nullptr;
  // A comprehension in a class doesn't see that class's names.
  if (const auto found = class_names_.find(node.word);
      inner_.empty() && found != class_names_.end()) {
    return &found->second;
  }
  const auto imported = own_imports_.find(node.word);
  return imported != own_imports_.end() ? &imported->second : module_.meaning_of(node.word);
}

std::string FunctionCompiler::path_of(const Node& node) const {
  const Node* first = &node;
  while (first->is(Syntax::attribute)) first = &(*first)[0];
  if (!first->is(Syntax::name) || variable_of(*first) != nullptr) return "";
  return Definitions::path_of(node, meaning_of(*first), module_);
}

std::string FunctionCompiler::path_called(const Node& node) const {
  return node.is(Syntax::call) ? path_of(node[0]) : "";
}

void FunctionCompiler::refuse_path(const Node& dotted) const {
  const Node* first = &dotted;
  while (first->is(Syntax::attribute)) first = &(*first)[0];
  refuse_at(first->at, advice_on_path(path_of(dotted), meaning_of(*first) != nullptr));
}

std::int32_t FunctionCompiler::add_name(std::string_view name) {
  compilation_.program.names.emplace_back(name);
  return static_cast<std::int32_t>(compilation_.program.names.size() - 1);
}

void FunctionCompiler::check_bound(const Node& name, Register where) {
  out_.emit(name.at, {.op = Op::check_bound, .b = where, .n = add_name(name.word)});
}

void FunctionCompiler::load_global(const Node& name, Register to, std::size_t global) {
  if (input_.globals.empty()) {
    out_.emit(name.at, {.op = Op::load_global, .a = to, .n = static_cast<std::int32_t>(global)});
  } else {
    // One that is newer than the top level's run belongs to code that didn't run there.
    const Value known = global < input_.globals.size() ? input_.globals[global] : Value{};
    load(name.at, to, known);
    if (!known.is(Type::unbound)) return;
  }
  check_bound(name, to);
}

void FunctionCompiler::store_global(Position at, std::size_t global, Register value) {
  out_.emit(at, {.op = Op::store_global, .b = value, .n = static_cast<std::int32_t>(global)});
}

void FunctionCompiler::name_into(const Node& node, Register to) {
  if (node.word.empty()) return out_.move(node.at, to, register_of(node));
  const Variable* variable = variable_of(node);
  if (variable == nullptr) {
    const Meaning* meaning = meaning_of(node);
    if (meaning != nullptr && meaning->is_variable()) return load_global(node, to, meaning->global);
    const auto function = function_at(path_of(node));
    if (!function) refuse_path(node);
    return load(node.at, to, *function);
  }
  if (!variable->bound) refuse_at(node.at, "this is used before its `for`; put that `for` earlier");
  if (variable->is_cell) {
    out_.emit(node.at, {.op = Op::get_attribute,
                        .flag = true,
                        .a = to,
                        .b = variable->where,
                        .n = Classes::kCellContents});
    if (!module_.is_library()) check_bound(node, to);
    return;
  }
  if (variable->is_captured || unsure_.contains(variable->where))
    check_bound(node, variable->where);
  out_.move(node.at, to, variable->where);
}

void FunctionCompiler::store_name(const Node& name, Register value) {
  if (name.word.empty()) return out_.move(name.at, register_of(name), value);
  const Variable* variable = variable_of(name);
  if (variable == nullptr) {
    const Meaning* meaning = meaning_of(name);
    const bool is_top_level = definition_.kind == Definition::Kind::statement ||
                              definition_.kind == Definition::Kind::generator;
    if (!is_top_level) return;  // its `global` has been refused
    if (meaning == nullptr || !meaning->is_variable()) {
      refuse_at(name.at, "this name is a function's or a module's too; use another one here");
    }
    return store_global(name.at, meaning->global, value);
  }
  if (variable->is_cell) {
    note_effect();
    out_.emit(
        name.at,
        {.op = Op::set_attribute, .b = variable->where, .c = value, .n = Classes::kCellContents});
  } else {
    if (variable->is_volatile) note_effect(&name);
    out_.move(name.at, variable->where, value);
  }
  for (Variable& inner : inner_) inner.bound = inner.bound || inner.where == variable->where;
}

}  // namespace dicesim::script
