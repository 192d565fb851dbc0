#include "games/script/compile/validity.hpp"

#include "games/script/reach/names.hpp"
#include "games/script/reach/scopes.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// CPython's own limit on the loops, and the like, that are open in one function.
constexpr int kMostOpenBlocks = 20;

struct Surroundings {
  const Node* scope = nullptr;                      ///< A def, a lambda or a class.
  std::set<std::string_view>* names_met = nullptr;  ///< In that scope, so far.
  const Node* comprehension = nullptr;
  bool may_await = false;
  bool in_loop = false;
  int open_blocks = 0;
};

bool is_async(const Node& node) {
  return node.is(Syntax::def) && node[2].size() > 0 && node[2].children.back().word == "async";
}

bool has_yield(const Node& code) {
  if (code.is(Syntax::foreign) && code.word == "yield") return true;
  return !opens_scope(code) && std::ranges::any_of(code.children, has_yield);
}

bool binds_with_walrus(const Node& code) {
  return code.is(Syntax::binding) || std::ranges::any_of(code.children, binds_with_walrus);
}

bool is_future_feature(std::string_view name) {
  return is_among(name, {"absolute_import", "annotations", "barry_as_FLUFL", "division",
                         "generator_stop", "generators", "nested_scopes", "print_function",
                         "unicode_literals", "with_statement"});
}

class ValidityChecker {
 public:
  ValidityChecker(const Source& source, const Node& file) : source_(source), scopes_(file) {
    for (const Node& line : file.children) {
      if (&line == docstring_of(file)) continue;
      if (!line.is(Syntax::import) || !line[0].text.starts_with(kFuture)) break;
      for (const Node& alias : line.children) leading_futures_.insert(&alias);
    }
  }

  void check(const Node& node, Surroundings here) {
    check_place(node, here);
    check_names(node, here);
    if (node.is(Syntax::for_) || node.is(Syntax::while_) ||
        (node.is(Syntax::foreign) && is_among(node.word, {"with", "try"}))) {
      require(++here.open_blocks <= kMostOpenBlocks, node, "Python allows only 20 nested blocks");
    }
    std::set<std::string_view> names;
    const Surroundings inner = inside(node, here, names);
    for_each_part(node, [&](const Node& part, bool is_inside) {
      require(!part.is(Syntax::starred) || may_hold_star(node), part, "a star can't be used here");
      Surroundings there = is_inside ? inner : here;
      const bool is_loop = node.is(Syntax::for_) || node.is(Syntax::while_);
      there.in_loop = there.in_loop || (is_loop && &part == &node[node.size() - 2]);
      there.may_await = there.may_await || (node.is(Syntax::foreign) && node.word == "(");
      check(part, there);
    });
  }

 private:
  static constexpr std::string_view kFuture = "__future__.";

  void require(bool holds, const Node& node, std::string_view message) const {
    if (!holds) source_.refuse_at(node.at, message);
  }

  static bool may_hold_star(const Node& node) {
    return node.is(Syntax::tuple) || node.is(Syntax::list) || node.is(Syntax::set) ||
           node.is(Syntax::dict) || node.is(Syntax::call) || node.is(Syntax::index);
  }

  static Surroundings inside(const Node& node, Surroundings here,
                             std::set<std::string_view>& names) {
    if (!opens_scope(node)) return here;
    if (node.is(Syntax::comprehension)) {
      return {here.scope, &names, &node, here.may_await || is_generator(node)};
    }
    for (const Node& parameter : node[0].children) {
      if (parameter.is(Syntax::parameter)) names.insert(parameter.word);
    }
    return {&node, &names, nullptr, is_async(node)};
  }

  void check_place(const Node& node, const Surroundings& here) {
    const bool in_function = here.scope != nullptr && !here.scope->is(Syntax::class_);
    if (node.is(Syntax::return_)) {
      require(in_function, node, "`return` must be in a function");
      if (node[0].present() && here.may_await && returning_.insert(here.scope).second) {
        require(!has_yield((*here.scope)[1]), node, "an async generator can't return a value");
      }
    } else if (node.is(Syntax::jump)) {
      require(here.in_loop || node.word == "pass", node,
              in_quotes(node.word) + " must be in a loop");
    } else if (node.is(Syntax::foreign) && node.word == "yield") {
      require(in_function && here.comprehension == nullptr, node, "`yield` must be in a function");
      require(node.text != "from" || !here.may_await, node, "`yield from` can't be async");
    } else if (node.is(Syntax::foreign) && is_among(node.word, {"await", "async"})) {
      require(here.may_await || node.size() == 0, node, "this must be in an `async def`");
    } else if (node.is(Syntax::alias)) {
      require(node.word != "*" || here.scope == nullptr, node,
              "`import *` must be at the top level");
      if (!node.text.starts_with(kFuture) || node.text.rfind('.') >= kFuture.size()) return;
      require(leading_futures_.contains(&node), node, "this import must come first in the file");
      require(is_future_feature(node.text.substr(kFuture.size())), node,
              "there is no such feature");
    }
  }

  void check_names(const Node& node, const Surroundings& here) {
    const auto bind = [&](const Node& name) {
      require(name.word != "__debug__", name, "this can't be assigned to");
    };
    for (const Node& target : targets_of(node)) for_each_target_name(target, bind);
    if (node.is(Syntax::parameter) || node.is(Syntax::keyword)) bind(node);
    if (node.is(Syntax::name) || node.is(Syntax::def) || node.is(Syntax::class_)) {
      if (!declared_.contains(&node)) here.names_met->insert(node.word);
    }
    if (node.is(Syntax::global)) check_declaration(node, here);
    if (node.is(Syntax::comprehension)) check_comprehension(node);
    if (node.is(Syntax::binding) && here.comprehension != nullptr) {
      require(here.scope == nullptr || !here.scope->is(Syntax::class_), node,
              "`:=` can't be used here");
      const Node* owner = scopes_.owner_of(node[0].word, here.comprehension);
      require(owner == nullptr || !owner->is(Syntax::comprehension), node,
              "`:=` can't rebind a comprehension's variable");
    }
  }

  void check_comprehension(const Node& node) const {
    for (std::size_t at = 1; at < node.size(); ++at) {
      require(!binds_with_walrus(node[at][1]), node[at][1], "`:=` can't be used in an iterable");
    }
  }

  void check_declaration(const Node& node, const Surroundings& here) {
    for (const Node& name : node.children) {
      declared_.insert(&name);
      require(!here.names_met->contains(name.word), name,
              "this name is used above, so it can't be declared here");
      require(node.word == "global" || scopes_.owner_of(name.word, here.scope) != nullptr, name,
              "no function around this one has such a variable");
    }
  }

  const Source& source_;
  Scopes scopes_;
  std::set<const Node*> leading_futures_, returning_, declared_;
};

}  // namespace

void check_validity(const Source& source, const Node& file) {
  std::set<std::string_view> names;
  ValidityChecker(source, file).check(file, {.names_met = &names});
}

}  // namespace dicesim::script
