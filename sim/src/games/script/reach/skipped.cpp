#include "games/script/reach/skipped.hpp"

#include <fmt/format.h>

#include <utility>

#include "games/script/reach/names.hpp"
#include "games/script/reach/scopes.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// Nodes visited, over all passes. A file of 1 MB has room for twenty passes.
constexpr std::size_t kMaxVisits = 10'000'000;

const Node& base_of(const Node& value) {
  const Node* base = &value;
  while (base->is(Syntax::attribute) || base->is(Syntax::index)) base = base->children.data();
  return *base;
}

class SharingTracker {
 public:
  SharingTracker(const Source& source, const Node& file, const Reach& reach)
      : source_(source), file_(file), reach_(reach), scopes_(file) {}

  void run(const std::map<std::string_view, Sharing>& shared) {
    for (const auto& [name, sharing] : shared) variables_[{nullptr, name}] = sharing;
    const std::set<const Node*> needed(reach_.statements.begin(), reach_.statements.end());
    while (std::exchange(learnt_, false)) {
      for (const Node& statement : file_.children) {
        walk_in(nullptr, statement, !needed.contains(&statement));
      }
      for (std::size_t done = 0; done < called_.size();) {
        const Node* function = called_[done++];
        walk_in(function, (*function)[1], suspects_.contains(function));
      }
    }
  }

 private:
  void walk_in(const Node* scope, const Node& code, bool suspect) {
    scope_ = scope;
    suspect_ = suspect;
    walk(code);
  }

  void raise(Sharing& known, Sharing more) {
    learnt_ = learnt_ || either(known, more) != known;
    known = either(known, more);
  }

  // Attributes of one name are one variable, whatever their objects.
  Sharing& attribute(std::string_view name) { return variables_[{&file_, name}]; }
  Sharing& result_of(const Node* function) { return variables_[{function, ""}]; }
  Sharing& variable(std::string_view name) {
    const Node* owner = scopes_.owner_of(name, scope_);
    return owner != nullptr && owner->is(Syntax::class_) ? attribute(name)
                                                         : variables_[{owner, name}];
  }

  [[nodiscard]] bool is_needed(const Node& name) const {
    return name.is(Syntax::name) && reach_.needed_names.contains(name.word) &&
           scopes_.owner_of(name.word, scope_) == nullptr;
  }

  void complain(const Node& where, std::string_view deed) const {
    if (!suspect_) return;
    source_.refuse_at(where.at,
                      fmt::format("this code is skipped, but it could {} that the game needs; make "
                                  "that value at the top level, and work on a copy here",
                                  deed));
  }
  void note_change(const Node& where, Sharing sharing) const {
    if ((sharing & kItself) != 0) complain(where, "change a top-level value");
  }

  // What a game's function changes by itself is found when the game is played.
  void note_use(const Node* function, Sharing given) {
    if (met_.insert(function).second) called_.push_back(function);
    if (suspect_ && (given != 0 || !reach_.game_functions.contains(function))) {
      learnt_ = suspects_.insert(function).second || learnt_;
    }
  }

  Sharing walk_parts(const Node& node, std::size_t first = 0) {
    Sharing all = 0;
    for (std::size_t at = first; at < node.size(); ++at) all = either(all, walk(node[at]));
    return all;
  }

  Sharing walk(const Node& node) {
    if (++visits_ > kMaxVisits) {
      source_.refuse_at(node.at, "the skipped code is too tangled to check; move it to a new file");
    }
    switch (node.kind) {
      case Syntax::name: use_functions(node.word); return variable(node.word);
      case Syntax::attribute: return walk_attribute(node, walk(node[0]));
      case Syntax::index:
        walk(node[1]);
        return node[1].is(Syntax::slice) ? sharing_of_copy(walk(node[0]))
                                         : sharing_of_item(walk(node[0]));
      case Syntax::tuple:
      case Syntax::list:
      case Syntax::set:
      case Syntax::dict: return sharing_of_holder(walk_parts(node));
      case Syntax::starred: return sharing_of_item(walk(node[0]));
      case Syntax::binary: return sharing_of_copy(walk_parts(node));
      case Syntax::comparison:
      case Syntax::unary:
      case Syntax::formatted: walk_parts(node); return 0;
      case Syntax::conditional: walk(node[1]); return either(walk(node[0]), walk(node[2]));
      case Syntax::call: return walk_call(node);
      case Syntax::comprehension: return sharing_of_holder(walk_inside(node, 1, 0));
      case Syntax::lambda: define(node); return walk_inside(node, 2, 1);
      case Syntax::def: define(node); return 0;
      case Syntax::class_: walk(node[0]); return walk_inside(node, 2, 1);
      default: return walk_statement(node);
    }
  }

  Sharing walk_statement(const Node& node) {
    if (node.is(Syntax::for_) || node.is(Syntax::clause)) {
      store(node[0], sharing_of_item(walk(node[1])));
      return walk_parts(node, 2);
    }
    if (node.is(Syntax::assign) || node.is(Syntax::binding)) {
      const Sharing value = walk(node.children.back());
      for (std::size_t at = 0; at + 1 < node.size(); ++at) store(node[at], value);
      return value;
    }
    if (node.is(Syntax::augmented)) note_change(node, walk(node[0]));
    const Sharing parts = walk_parts(node);
    if (node.is(Syntax::augmented) || node.is(Syntax::del)) store(node[0], sharing_of_copy(parts));
    if (node.is(Syntax::return_)) raise(result_of(scope_), parts);
    if (node.word == "yield") raise(result_of(scope_), either(parts, sharing_of_holder(parts)));
    if (node.is(Syntax::alias) && scope_ != nullptr) check_rebinding(node);
    return parts;
  }

  // Walks the parts from `first` on and then the part `last`, within the node's own scope.
  Sharing walk_inside(const Node& node, std::size_t first, std::size_t last) {
    const Node* outer = std::exchange(scope_, &node);
    walk_parts(node, first);
    const Sharing value = walk(node[last]);
    scope_ = outer;
    return value;
  }

  void define(const Node& function) {
    for (const Node& parameter : function[0].children) {
      raise(variables_[{&function, parameter.word}], walk(parameter[0]));
    }
    if (!function.is(Syntax::def)) return;
    if (scope_ != nullptr) check_rebinding(function);
    walk(function[2]);
    if (function[2].size() > 0) note_use(&function, 0);  // a decorator may call it
  }

  void use_functions(std::string_view name) {
    visits_ += scopes_.functions_named(name).size();
    for (const Node* function : scopes_.functions_named(name)) note_use(function, 0);
  }

  Sharing walk_attribute(const Node& node, Sharing object) {
    if (is_changing_method(node.word)) note_change(node, object);
    use_functions(node.word);
    return either(attribute(node.word), sharing_of_item(object));
  }

  // The top level's own bindings were checked when the reach was found.
  void check_rebinding(const Node& binder) const {
    if (scopes_.owner_of(binder.word, scope_) == nullptr &&
        reach_.needed_names.contains(binder.word)) {
      complain(binder, fmt::format("rebind {}, a name", in_quotes(binder.word)));
    }
  }

  void store(const Node& target, Sharing value) {
    if (target.is(Syntax::name)) {
      if (scope_ != nullptr) check_rebinding(target);
      raise(variable(target.word), value);
    } else if (target.is(Syntax::index)) {
      note_change(target, walk(target[0]));
      hold(target[0],
           target[1].is(Syntax::slice) ? sharing_of_copy(value) : sharing_of_holder(value));
    } else if (target.is(Syntax::attribute)) {
      const Node& base = base_of(target);
      if (is_needed(base) || scopes_.import_named(base.word) == "builtins") {
        complain(target, "change a function or a module");
      }
      raise(attribute(target.word), value);
    } else {
      const Sharing item =
          target.is(Syntax::starred) ? sharing_of_holder(value) : sharing_of_item(value);
      for (const Node& part : target.children) store(part, item);
    }
  }

  // Notes that a container has come to hold something shared.
  void hold(const Node& container, Sharing sharing) {
    if (container.is(Syntax::name)) raise(variable(container.word), sharing);
    if (container.is(Syntax::attribute)) raise(attribute(container.word), sharing);
    if (container.is(Syntax::index)) hold(container[0], sharing_of_holder(sharing));
  }

  void pass_to_all(const Node* function, Sharing given) {
    note_use(function, given);
    for (const Node& parameter : (*function)[0].children) {
      raise(variables_[{function, parameter.word}],
            parameter.text.empty() ? given : sharing_of_holder(given));
    }
  }

  // An argument goes to its own parameter where that is plain to see, and otherwise to all.
  void pass(const Node* function, const Node& call, std::size_t at, Sharing given) {
    const Node& parameters = (*function)[0];
    const bool plain = call[0].is(Syntax::name) && call[0].word == function->word &&
                       at <= parameters.size() && parameters[at - 1].text.empty() &&
                       !call[at].is(Syntax::keyword) && !call[1].is(Syntax::starred) &&
                       !call[at].is(Syntax::starred);
    visits_ += parameters.size();
    if (plain) {
      note_use(function, given);
      raise(variables_[{function, parameters[at - 1].word}], given);
    } else {
      pass_to_all(function, given);
    }
  }

  void check_reflection(const Node& call) const {
    const std::string_view name = call[0].word;
    if (!call[0].is(Syntax::name) || scopes_.binds(name)) return;
    const bool top_names = name == "globals" || (is_among(name, {"vars", "locals"}) &&
                                                 call.size() == 1 && scope_ == nullptr);
    if (top_names || is_among(name, {"exec", "eval"}) ||
        (is_among(name, {"setattr", "delattr"}) && call.size() > 1 && is_needed(call[1]))) {
      complain(call, "rebind any name");
    }
  }

  Sharing walk_argument(const Node& argument) {
    // As in timeit(..., globals=globals()) and format(**locals()), which only read.
    const bool lends_names = (argument.is(Syntax::keyword) || argument.is(Syntax::starred)) &&
                             argument[0].is(Syntax::call) && argument[0].size() == 1 &&
                             is_among(argument[0][0].word, {"globals", "locals", "vars"});
    return lends_names ? 0 : walk(argument);
  }

  Sharing walk_call(const Node& call) {
    check_reflection(call);
    const Node& callee = call[0];
    const bool is_method = callee.is(Syntax::attribute);
    const Sharing object = walk(is_method ? callee[0] : callee);
    if (is_method) walk_attribute(callee, object);
    const std::vector<const Node*>& own = scopes_.functions_named(callee.word);
    Sharing first = 0, others = 0, result = 0;
    for (std::size_t at = 1; at < call.size(); ++at) {
      const Sharing given = walk_argument(call[at]);
      (at == 1 ? first : others) |= given;
      for (const Node* function : own) pass(function, call, at, given);
    }
    for (const Node* function : own) result = either(result, result_of(function));
    pass_to_callbacks(call, sharing_of_item(either(first, others)));
    if (!own.empty() && !is_method) return result;
    return either(either(result, is_method ? 0 : object),
                  call_library(call, object, first, others));
  }

  // As in map(fill, rows).
  void pass_to_callbacks(const Node& call, Sharing item) {
    for (std::size_t at = 1; at < call.size() && item != 0; ++at) {
      const Node& value = call[at].is(Syntax::keyword) ? call[at][0] : call[at];
      if (value.is(Syntax::lambda)) pass_to_all(&value, item);
      if (!value.is(Syntax::name)) continue;
      for (const Node* function : scopes_.functions_named(value.word)) pass_to_all(function, item);
    }
  }

  Sharing call_library(const Node& call, Sharing object, Sharing first, Sharing others) {
    const Node& callee = call[0];
    const Node& base = base_of(callee);
    const std::string_view imported = base.is(Syntax::name) ? scopes_.import_named(base.word) : "";
    const Sharing given = either(first, others);
    if (callee.is(Syntax::attribute) && imported.empty() &&
        !is_among(base.word, {"list", "dict", "set"})) {
      if (changes_its_argument(callee.word)) note_change(call, first);
      if (is_changing_method(callee.word)) {
        const bool takes_items = callee.word == "extend" || callee.word == "update";
        hold(callee[0], takes_items ? sharing_of_copy(given) : sharing_of_holder(given));
      }
      return sharing_of_result(callee.word, object, given);
    }
    const bool built_in = base.is(Syntax::name) && !scopes_.binds(base.word) &&
                          scopes_.owner_of(base.word, scope_) == nullptr;
    if (given != 0 && !built_in && !is_known_module(imported)) {
      complain(call, "change a top-level value");
    }
    const std::string_view name = callee.is(Syntax::name) && !imported.empty()
                                      ? imported.substr(imported.rfind('.') + 1)
                                      : callee.word;
    if (changes_its_argument(name) || (built_in && is_changing_method(name))) {
      note_change(call, first);
    }
    return sharing_of_result(name, first, others);
  }

  const Source& source_;
  const Node& file_;
  const Reach& reach_;
  Scopes scopes_;
  std::map<std::pair<const Node*, std::string_view>, Sharing> variables_;
  std::vector<const Node*> called_;  // the functions that might run, in the order met
  std::set<const Node*> met_;
  std::set<const Node*> suspects_;  // those of them that skipped code might run
  const Node* scope_ = nullptr;
  bool suspect_ = false;
  bool learnt_ = true;
  std::size_t visits_ = 0;
};

}  // namespace

void check_skipped_code(const Source& source, const Node& file, const Reach& reach,
                        const std::map<std::string_view, Sharing>& shared) {
  SharingTracker(source, file, reach).run(shared);
}

}  // namespace dicesim::script
