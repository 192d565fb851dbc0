// The game's classes, objects and closures, as skipped code sees them. The walk knows no types, so
// attributes of one name count as one, and a call may be of any method with that name.

#include "games/script/reach/effects.hpp"
#include "games/script/reach/names.hpp"
#include "games/script/reach/skipped_walker.hpp"

namespace dicesim::script {
namespace {

// Whether the code makes a function that could change something which it wasn't called with: a
// variable from outside it, or the object or the arguments that it was bound to.
bool makes_changing_function(const Node& code, const Effects& effects) {
  const auto is_changing = [&](const Node& part) {
    return part.is(Syntax::attribute) &&
           (is_changing_method(part.word) || effects.changes_its_object(part.word));
  };
  return any_part(code, [&](const Node& part) {
    if (part.is(Syntax::global) || name_called(part) == "partial") return true;
    if (part.is(Syntax::def) || part.is(Syntax::lambda)) return !uses_of_body(part).changes.empty();
    return std::ranges::any_of(std::span(part.children).subspan(part.is(Syntax::call) ? 1 : 0),
                               is_changing);
  });
}

// As in `type(self).count = 1`.
bool is_class_of_object(const Node& value) {
  return name_called(value) == "type" || (value.is(Syntax::name) && value.word == "cls") ||
         (value.is(Syntax::attribute) && value.word == "__class__");
}

}  // namespace

void SkippedWalker::note_needed_code() {
  const Effects effects(file_);
  for (const Node* statement : reach_.statements) {
    closures_change_ = closures_change_ || makes_changing_function(*statement, effects);
    if (!statement->is(Syntax::class_)) continue;
    classes_.push_back(statement);
    aliases_.variable(nullptr, statement->word).at_any_time = kItself;
    for_each_local(*statement, [&](const Node& binder) { their_variables_.insert(binder.word); });
    for (const Node* method : methods_of(*statement)) {
      their_methods_.emplace(method->word, method);
    }
  }
  const auto add_defs = [&](const Node& part) {
    if (part.is(Syntax::def)) game_code_.insert(&part);
  };
  for (const Node* definition : reach_.game_functions) {
    if (definition->is(Syntax::def)) for_each_node(*definition, add_defs);
  }
  for (const auto& [name, method] : their_methods_) {
    if (reach_.needs_method(*method)) for_each_node(*method, add_defs);
  }
}

void SkippedWalker::note_needed_class(const Node& type) {
  for (const Node& member : type[1].children) {
    if (member.is(Syntax::assign)) {
      const Sharing value = walk_made_value(member.children.back());
      for_each_binder(member,
                      [&](const Node& name) { aliases_.learn(attributes_[name.word], value); });
    }
    if (!member.is(Syntax::def)) continue;
    for (const Node& parameter : member[0].children) {
      pass(member, {&parameter, 1}, walk_made_value(parameter[0]));
    }
    if (is_special_method(member.word) && member.word != "__init__") {
      use_function(member, nullptr, true);
    }
  }
}

// What a needed expression gives: all of it that can change is the game's.
Sharing SkippedWalker::walk_made_value(const Node& value) {
  spend(value, 1);
  if (value.is(Syntax::name)) return aliases_.read(variable(value.word));
  if (value.is(Syntax::call) && is_among(name_called(value), {"auto", "field", "range"})) return 0;
  if (value.is(Syntax::call) || value.is(Syntax::attribute)) return kAllShared;
  Sharing parts = 0;
  for (const Node& part : value.children) parts |= walk_made_value(part);
  switch (value.kind) {
    case Syntax::tuple: return list_holding(parts);
    case Syntax::list:
    case Syntax::set:
    case Syntax::dict:
    case Syntax::comprehension: return kItself | kNoNumber | list_holding(parts);
    default: return parts;
  }
}

// One that isn't called here: a field, a property, or a method that is kept for later.
Sharing SkippedWalker::read_attribute(const Node& attribute, Sharing object) {
  const auto slot = shared_.find({&kAnyObject, attribute.word});
  if (slot != shared_.end()) return (object != 0 ? slot->second : 0) | attributes_[attribute.word];
  if (!classes_.empty()) return item_in(object) | attributes_[attribute.word];
  escape(attribute, item_in(object));
  return 0;
}

void SkippedWalker::store_attribute(const Node& target, Sharing value) {
  const bool is_shared = (walk_object(target) & kItself) != 0;
  const std::string path = scopes_.path_of(target, scope_);
  const std::string module = path.substr(0, path.find('.'));
  const bool is_needed_module = std::ranges::any_of(reach_.meanings, [&](const auto& entry) {
    const std::string& imported = entry.second.imported;
    return !module.empty() && imported.substr(0, imported.find('.')) == module;
  });
  spend(target, module.empty() ? 0 : reach_.meanings.size());
  if (is_dice_module(module) || is_needed_module || (is_shared && classes_.empty())) {
    complain(target, "change a module", "");
  }
  const bool is_of_class = their_variables_.contains(target.word) && is_class_of_object(target[0]);
  const bool is_field = their_variables_.contains(target.word);  // a dataclass compares them
  const bool matters = reach_.read_attributes.contains(target.word) ||
                       is_special_method(target.word) ||
                       (is_field && needed_class(target[0]) == nullptr && !is_of_class);
  if (matters && (is_shared || is_of_class)) change(target, kItself);
  aliases_.learn(attributes_[target.word], value);
  escape(target, value);
}

void SkippedWalker::use_methods(const Node& attribute, Sharing object) {
  const auto [first, end] = their_methods_.equal_range(attribute.word);
  for (auto entry = first; entry != end; ++entry) {
    const Node& method = *entry->second;
    const bool is_static =
        any_part(method[2], [](const Node& one) { return one.word == "staticmethod"; });
    if (method[0].size() > 0 && !is_static) pass(method, {&method[0][0], 1}, object);
    use_function(method, nullptr, true);
  }
}

// One that isn't known by its name: a closure, a bound method or an object.
void SkippedWalker::call_value(const Node& callee, Sharing value) {
  if (closures_change_) change(callee, value);
  if (value != 0) use_methods({Syntax::attribute, callee.at, "__call__"}, value);
}

const Node* SkippedWalker::needed_class(const Node& value) const {
  if (!value.is(Syntax::name)) return nullptr;
  const Functions binders = scopes_.binders_of(value, scope_);
  const bool is_one = binders.size() == 1 && binders[0]->is(Syntax::class_);
  return is_one && needed_.contains(binders[0]) ? binders[0] : nullptr;
}

// A class without an `__init__` inherits one, or keeps the arguments in its fields.
void SkippedWalker::construct(const Node& call, const Node& type) {
  std::vector<const Node*> makers = methods_of(type);
  std::erase_if(makers, [](const Node* method) { return method->word != "__init__"; });
  if (makers.empty()) {
    const auto [first, end] = their_methods_.equal_range("__init__");
    for (auto entry = first; entry != end; ++entry) makers.push_back(entry->second);
    const Sharing given = walk_parts(call, 1);
    spend(call, given == 0 ? 0 : their_variables_.size());
    for (const std::string_view field : their_variables_) {
      if (given == 0) break;
      aliases_.learn(attributes_[field], given);
    }
  }
  call_own(call, makers, true);
}

}  // namespace dicesim::script
