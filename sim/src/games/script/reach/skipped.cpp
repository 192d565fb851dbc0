#include "games/script/reach/skipped.hpp"

#include <fmt/format.h>

#include "games/script/reach/names.hpp"
#include "games/script/reach/skipped_walker.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// Nodes visited, over all passes. A file of 1 MB has room for twenty passes.
constexpr std::size_t kMaxVisits = 10'000'000;

bool makes_container(const Node& value) {
  return value.is(Syntax::list) || value.is(Syntax::dict) || value.is(Syntax::set) ||
         value.is(Syntax::tuple) || value.is(Syntax::comprehension);
}

// Whether each item is a pair that begins with a key or a count.
bool gives_keyed_pairs(const Node& iterable) {
  if (!iterable.is(Syntax::call)) return false;
  const Node& callee = iterable[0];
  if (callee.is(Syntax::attribute)) return callee.word == "items";
  if (!callee.is(Syntax::name) || iterable.size() == 1) return false;
  return callee.word == "enumerate" ||
         (is_among(callee.word, {"sorted", "list"}) && gives_keyed_pairs(iterable[1]));
}

}  // namespace

void SkippedWalker::run() {
  for (const auto& [where, sharing] : shared_) {
    if (where.first != nullptr) continue;
    Aliases::Variable& guarded = aliases_.variable(nullptr, where.second);
    guarded.at_any_time = sharing;
    guarded.is_alias = 1;
  }
  note_needed_code();
  do {
    function_ = scope_ = nullptr;
    aliases_.in_block(false, [&] {
      for (const Node* type : classes_) note_needed_class(*type);
      for (const Node& statement : std::span(file_.children).first(reach_.statements_seen)) {
        if (!needed_.contains(&statement)) walk(statement);
      }
    });
    for (std::size_t done = 0; done < called_.size();) walk_function(*called_[done++]);
  } while (aliases_.learnt());
  refusals_.throw_if_any();
}

void SkippedWalker::complain(const Node& where, std::string_view deed, const Message& advice) {
  if (function_ != nullptr && uses_.at(function_).is_checked == 0) return;
  if (!lines_refused_.insert(source_.line_number(where.at)).second) return;
  Diagnostic problem = source_.point_at(
      where.at, fmt::format("code that is skipped could {} that the game needs", deed));
  problem.advice = advice;
  refusals_.add(std::move(problem));
}

void SkippedWalker::change(const Node& where, Sharing value) {
  if ((value & kItself) == 0) return;
  complain(where, "change a value", "if the game should see that, do it plainly at the top level");
}

// The game's functions are in the subset, where a value is never out of sight for long.
void SkippedWalker::escape(const Node& where, Sharing value) {
  if (value == 0 || game_code_.contains(function_)) return;
  complain(where, "change a value", "if this only reads it, give it a copy.deepcopy() of it");
}

void SkippedWalker::refuse_reflection(const Node& where) { complain(where, "rebind any name", ""); }

void SkippedWalker::spend(const Node& where, std::size_t visits) {
  visits_ += visits;
  if (visits_ <= kMaxVisits) return;
  source_.refuse_at(where.at, "the skipped code is too tangled to check; move it to a new file");
}

// A class's variable holds nothing shared, and until it is set its name means the global.
Aliases::Variable& SkippedWalker::variable(std::string_view name) {
  const Node* owner = scopes_.owner_of(name, scope_);
  return aliases_.variable(owner != nullptr && owner->is(Syntax::class_) ? nullptr : owner, name);
}

Sharing SkippedWalker::walk_parts(const Node& node, std::size_t first) {
  Sharing all = 0;
  for (std::size_t at = first; at < node.size(); ++at) all |= walk(node[at]);
  return all;
}

Sharing SkippedWalker::walk_operands(const Node& node) {
  const Sharing all = walk_parts(node);
  aliases_.learn(operands_, all);
  return all;
}

Sharing SkippedWalker::walk(const Node& node) {
  spend(node, 1);
  switch (node.kind) {
    case Syntax::name: return walk_name(node);
    case Syntax::string:
      if (is_reflective_attribute(node.text)) refuse_reflection(node);
      return 0;
    case Syntax::attribute: return read_attribute(node, walk_object(node));
    case Syntax::index: {
      aliases_.learn(operands_, walk(node[1]));
      const Sharing whole = walk(node[0]);
      return node[1].is(Syntax::slice) ? shallow_copy(whole) : item_in(whole);
    }
    case Syntax::tuple:
    case Syntax::list: return list_holding(walk_parts(node));
    case Syntax::dict: return dict_holding(walk_parts(node));
    case Syntax::pair: walk(node[0]); return walk(node[1]);
    case Syntax::starred:
      return node.word == "*" ? looped_from(walk(node[0])) : item_in(walk(node[0]));
    case Syntax::binary: {
      const Sharing operands = walk_operands(node);
      return node[0].is(Syntax::string) ? 0 : shallow_copy(operands);
    }
    case Syntax::boolean:
    case Syntax::slice:
    case Syntax::keyword: return walk_parts(node);
    case Syntax::comparison: walk_operands(node); return 0;
    case Syntax::set:
    case Syntax::unary:
    case Syntax::formatted:
    case Syntax::field: walk_parts(node); return 0;
    case Syntax::conditional: walk(node[1]); return walk(node[0]) | walk(node[2]);
    case Syntax::call: return walk_call(node);
    case Syntax::comprehension: {
      const Sharing item = walk_inside(node);
      return node[0].is(Syntax::pair) ? dict_holding(item) : list_holding(item);
    }
    case Syntax::lambda: escape(node, walk_inside(node)); return 0;
    case Syntax::binding: {
      const Sharing value = walk(node[1]);
      store(node[0], value, false);
      return value;
    }
    default: walk_statement(node); return 0;
  }
}

Sharing SkippedWalker::walk_name(const Node& name) {
  const std::string path = scopes_.path_of(name, scope_);
  if (is_reflective_name(path)) refuse_reflection(name);
  const auto binders = scopes_.binders_of(name, scope_);
  spend(name, binders.size() / 64);
  for (const Node* binder : binders) {
    if (binder->is(Syntax::def)) escape(name, use_function(*binder, nullptr, false));
  }
  return aliases_.read(variable(name.word)) | (is_dice_module(path) ? kItself : 0);
}

// What is shared has a built-in type or a needed class, so every way to change it is known.
Sharing SkippedWalker::walk_object(const Node& attribute) {
  const Sharing object = walk(attribute[0]);
  if (is_reflective_attribute(attribute.word) ||
      is_reflective_name(scopes_.path_of(attribute, scope_))) {
    refuse_reflection(attribute);
  }
  if (is_changing_method(attribute.word)) change(attribute, object);
  if (attribute.word.starts_with("__") ? !is_among(attribute.word, {"__version__", "__name__"})
                                       : attribute.word.starts_with('_') && classes_.empty()) {
    escape(attribute, object);
  }
  use_methods(attribute, object);
  return object;
}

// A lambda, a class or a comprehension.
Sharing SkippedWalker::walk_inside(const Node& node) {
  const bool loops = node.is(Syntax::comprehension);
  const Sharing iterable = loops ? walk(node[1][1]) : 0;
  if (!loops) define(node);
  const Node* outer = std::exchange(scope_, &node);
  Sharing value = 0;
  aliases_.in_block(node.is(Syntax::lambda) || is_generator(node), [&] {
    for (std::size_t at = 1; loops && at < node.size(); ++at) {
      walk_clause(node[at], at == 1 ? iterable : walk(node[at][1]));
      walk_parts(node[at], 2);
    }
    value = walk(node[loops ? 0 : 1]);
  });
  scope_ = outer;
  return value;
}

void SkippedWalker::walk_clause(const Node& clause, Sharing iterable) {
  const Node& target = clause[0];
  const Sharing item = looped_from(iterable);
  if (target.is(Syntax::tuple) && target.size() == 2 && gives_keyed_pairs(clause[1]) &&
      !target[0].is(Syntax::starred) && !target[1].is(Syntax::starred)) {
    store(target[0], 0, true);
    store(target[1], item_in(item), true);
  } else {
    store(target, item, true);
  }
}

void SkippedWalker::walk_statement(const Node& node) {
  switch (node.kind) {
    case Syntax::block: aliases_.in_block(false, [&] { walk_parts(node); }); break;
    case Syntax::expression:
    case Syntax::if_:
    case Syntax::while_:
    case Syntax::import: walk_parts(node); break;
    case Syntax::for_: {
      const Sharing iterable = walk(node[1]);
      aliases_.in_block(false, [&] {
        walk_clause(node, iterable);
        walk(node[2]);
      });
      walk(node[3]);
      break;
    }
    case Syntax::assign: {
      const Node& source = node.children.back();
      const Sharing value = walk(source);
      for (const Node& target : targets_of(node)) {
        if (source.present())
          store(target, value, true, node.size() == 2 && makes_container(source));
      }
      break;
    }
    case Syntax::augmented: walk_augmented(node); break;
    case Syntax::del: store(node[0], 0, false); break;
    case Syntax::assert_:
      walk(node[0]);
      escape(node[1], walk(node[1]));
      break;
    case Syntax::return_: walk_return(node); break;
    case Syntax::def: define(node); break;
    case Syntax::class_: walk_inside(node); break;
    case Syntax::alias: check_rebinding(node); break;
    case Syntax::global: break;
    default:
      for (const Node& part : node.children) escape(part, walk(part));
  }
}

void SkippedWalker::walk_augmented(const Node& node) {
  const Node &target = node[0], &amount = node[1];
  const Sharing old = walk(target), more = walk(amount);
  aliases_.learn(operands_, more);
  // A dict may hold numbers beside lists, and a game adds to its own copy of such a number.
  const bool is_arithmetic =
      (amount.joiner != "*" && (amount.is(Syntax::integer) || amount.is(Syntax::real))) ||
      (game_code_.contains(function_) && (old & kNoNumber) == 0 && !makes_container(amount));
  const bool is_a_score =
      target.is(Syntax::attribute) && !reach_.read_attributes.contains(target.word);
  if (!is_arithmetic && !is_a_score) change(node, old);
  put_into(target, shallow_copy(more));
  store(target, 0, false, true);
}

// The top level's own bindings were checked when the reach was found.
void SkippedWalker::check_rebinding(const Node& binder) {
  if (scope_ != nullptr && reach_.needed_names.contains(binder.word) &&
      scopes_.owner_of(binder.word, scope_) == nullptr) {
    const auto meaning = reach_.meanings.find(binder.word);
    const bool can_be_set = binder.is(Syntax::name) &&
                            (meaning == reach_.meanings.end() || meaning->second.is_variable());
    complain(binder, fmt::format("rebind {}, a name", in_quotes(binder.word)),
             can_be_set ? worded("give it a value with {}",
                                 dicesim::variable(std::string(binder.word), {"VALUE"}))
                        : "use another name here");
  }
}

// `always` if it has run whenever the rest of its block does.
void SkippedWalker::store(const Node& target, Sharing value, bool always, bool is_new) {
  if (target.is(Syntax::name)) {
    check_rebinding(target);
    const Node* owner = scopes_.owner_of(target.word, scope_);
    if (owner != nullptr && owner->is(Syntax::class_)) return escape(target, value);
    Aliases::Variable& stored = variable(target.word);
    aliases_.learn(stored.is_alias, is_new ? 0 : 1);
    always&& owner == scope_ ? aliases_.assign(stored, target, value)
                             : aliases_.learn(stored.at_any_time, value);
  } else if (target.is(Syntax::index)) {
    aliases_.learn(operands_, walk(target[1]));
    change(target, walk(target[0]));
    put_into(target[0], target[1].is(Syntax::slice) ? shallow_copy(value) : list_holding(value));
  } else if (target.is(Syntax::attribute)) {
    store_attribute(target, value);

  } else {
    const Sharing item = target.is(Syntax::starred) ? list_holding(value) : looped_from(value);
    for (const Node& part : target.children) store(part, item, always);
  }
}

// A container can be followed only from the one variable that it was made for.
void SkippedWalker::put_into(const Node& container, Sharing more) {
  if (more == 0) return;
  if (container.is(Syntax::attribute)) aliases_.learn(attributes_[container.word], more);
  if (!container.is(Syntax::name)) return escape(container, more);
  Aliases::Variable& holder = variable(container.word);
  const auto binders = scopes_.binders_of(container, scope_);
  const Node* owner = scopes_.owner_of(container.word, scope_);
  if (holder.is_alias != 0 || binders.empty() || !binders[0]->is(Syntax::name) ||
      (owner != nullptr && owner->is(Syntax::class_))) {
    escape(container, more);
  }
  aliases_.learn(holder.at_any_time, more);
}

void check_skipped_code(const Source& source, const Node& file, const Reach& reach,
                        const SharedVariables& shared) {
  SkippedWalker(source, file, reach, shared).run();
}

}  // namespace dicesim::script
