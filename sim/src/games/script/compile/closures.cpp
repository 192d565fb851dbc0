#include "games/script/compile/closures.hpp"

#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

void add_free_names(const Node& code, NameSet& names) {
  if (code.is(Syntax::name)) names.insert(code.word);
  if (opens_scope(code)) names.merge(free_names(code));
  for_each_part(code, [&](const Node& part, bool inside) {
    if (!inside) add_free_names(part, names);
  });
}

bool holds_lambda(const Node& code) {
  return code.is(Syntax::lambda) || std::ranges::any_of(code.children, holds_lambda);
}

bool makes_closure(const Node& code) {
  return code.is(Syntax::def) || code.is(Syntax::lambda) || is_generator(code);
}

bool shares_anything(const Node& code) {
  return makes_closure(code) || code.is(Syntax::binding) ||
         std::ranges::any_of(code.children, shares_anything);
}

// These have done with the iterators and the functions that they are given when they return.
bool consumes_arguments(std::string_view called) {
  return is_among(called, {"all", "any", "dict", "frozenset", "list", "max", "min", "next", "set",
                           "sorted", "sum", "tuple", ".extend", ".join", ".sort", ".update",
                           "collections.Counter", "functools.reduce", "math.prod"});
}

// Walks the code in the order in which it runs.
class CellFinder {
 public:
  explicit CellFinder(const CalledPath& called) : called_(called) {}

  SharedNames find(const Node& body) {
    note_closures(body, false);
    walk(body, Use::kept);
    for (const std::string_view name : found_.bound_by_walrus) {
      if (in_any_closure_.contains(name)) found_.cells.insert(name);
    }
    return std::move(found_);
  }

 private:
  // What becomes of a value: it may be kept; it is used up at once; or a loop runs over it.
  enum class Use : std::uint8_t { kept, consumed, looped };

  void note_closures(const Node& code, bool is_inner) {
    if (code.is(Syntax::binding)) found_.bound_by_walrus.insert(code[0].word);
    if (code.is(Syntax::global) && is_inner) {
      for (const Node& name : code.children) found_.cells.insert(name.word);
    }
    if (makes_closure(code) && !is_inner) {
      for (const std::string_view name : free_names(code)) {
        in_any_closure_.insert(name);
        if (!is_generator(code) || holds_lambda(code)) found_.captured.insert(name);
      }
    }
    for_each_part(code, [&](const Node& part, bool inside) {
      note_closures(part, is_inner || (inside && makes_closure(code)));
    });
  }

  void bind(const Node& name) {
    if (!only_captures_ && living_.contains(name.word)) found_.cells.insert(name.word);
  }

  // A closure from one round of a loop is alive throughout the next.
  template <class Round>
  void repeat(Round round) {
    if (!std::exchange(only_captures_, true)) {
      round();
      only_captures_ = false;
    }
    round();
  }

  void walk_call(const Node& call, Use use) {
    const std::string called = called_(call);
    if (consumes_arguments(called)) {
      use = Use::consumed;
    } else if (use == Use::looped ? !is_fused_into_loops(call, called)
                                  : !is_among(called, {"enumerate", "filter", "map", "zip"})) {
      use = Use::kept;
    }
    walk(call[0], Use::kept);
    for (std::size_t at = 1; at < call.size(); ++at) {
      // Others, such as a default, may be given back.
      const bool is_named = call[at].is(Syntax::keyword);
      const bool is_used_up = is_named
                                  ? call[at].word == "key" && !is_among(called, {"dict", ".update"})
                                  : at == 1 || is_among(called, {"map", "filter", "zip"});
      const bool is_compared = !is_named && call.size() > 2 && !call[2].is(Syntax::keyword) &&
                               is_among(called, {"min", "max"});
      walk(is_named ? call[at][0] : call[at], is_used_up && !is_compared ? use : Use::kept);
    }
  }

  void walk_comprehension(const Node& node, Use use) {
    if (is_generator(node) &&
        (use == Use::kept || (use == Use::looped && !is_fused_into_loops(node, "")))) {
      walk(node[1][1], Use::kept);
      living_.merge(free_names(node));
      return;
    }
    const bool is_lazy = is_generator(node) && use == Use::looped;
    repeat([&] {
      for (std::size_t at = 1; at < node.size(); ++at) {
        const Node& clause = node[at];
        walk(clause[1], is_lazy ? Use::looped : Use::consumed);
        for_each_target_name(clause[0], [&](const Node& name) { bind(name); });
        for (std::size_t test = 2; test < clause.size(); ++test) walk(clause[test], Use::kept);
      }
      walk(node[0], Use::kept);
    });
  }

  void walk_parts(const Node& code, std::size_t first = 0) {
    for (std::size_t at = first; at < code.size(); ++at) walk(code[at], Use::kept);
  }

  void bind_targets(const Node& code) {
    for (const Node& target : targets_of(code)) {
      walk(target, Use::kept);
      for_each_target_name(target, [&](const Node& name) { bind(name); });
    }
  }

  void walk(const Node& code, Use use) {
    switch (code.kind) {
      case Syntax::def:
      case Syntax::lambda:
        walk(code[0], Use::kept);
        if (use != Use::consumed) living_.merge(free_names(code));
        if (use == Use::consumed) walk(code[1], Use::kept);  // it may return a closure
        if (code.is(Syntax::lambda)) break;
        walk(code[2], Use::kept);
        bind(code);
        break;
      case Syntax::comprehension: walk_comprehension(code, use); break;
      case Syntax::call: walk_call(code, use); break;
      case Syntax::starred: walk(code[0], Use::consumed); break;
      case Syntax::while_: repeat([&] { walk_parts(code); }); break;
      case Syntax::for_:
        walk(code[1], Use::looped);
        repeat([&] {
          bind_targets(code);
          walk_parts(code, 2);
        });
        break;
      case Syntax::assign: {
        const bool unpacks =
            code.size() == 2 && (code[0].is(Syntax::tuple) || code[0].is(Syntax::list));
        walk(code.children.back(), unpacks ? Use::consumed : Use::kept);
        bind_targets(code);
        break;
      }
      default: walk_parts(code, targets_of(code).size()); bind_targets(code);
    }
  }

  const CalledPath& called_;
  SharedNames found_;
  NameSet in_any_closure_;
  NameSet living_;  // captured by a closure that may be alive here
  bool only_captures_ = false;
};

}  // namespace

NameSet free_names(const Node& scope) {
  NameSet names, nonlocal;
  for_each_part(scope, [&](const Node& part, bool inside) {
    if (inside) add_free_names(part, names);
  });
  if (scope.is(Syntax::def)) {
    for (const Node* declaration : declarations_in(scope[1])) {
      for (const Node& name : declaration->children) nonlocal.insert(name.word);
    }
  }
  for_each_local(scope, [&](const Node& binder) {
    if (!nonlocal.contains(binder.word)) names.erase(binder.word);
  });
  return names;
}

SharedNames find_shared_names(const Node& body, const CalledPath& called) {
  return shares_anything(body) ? CellFinder(called).find(body) : SharedNames{};
}

bool is_fused_into_loops(const Node& iterable, std::string_view called) {
  if (is_generator(iterable)) {
    return iterable.size() == 2 && !is_generator(iterable[0]) && !holds_lambda(iterable);
  }
  if (!is_among(called, {"zip", "enumerate", "reversed"}) || iterable.size() == 1) return false;
  for (std::size_t at = 1; at < iterable.size(); ++at) {
    const bool is_start = called == "enumerate" && at == 2 && iterable[at].word == "start";
    if (iterable[at].is(Syntax::starred) || (iterable[at].is(Syntax::keyword) && !is_start)) {
      return false;
    }
  }
  return true;
}

}  // namespace dicesim::script
