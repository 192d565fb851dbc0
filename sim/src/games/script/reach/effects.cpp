#include "games/script/reach/effects.hpp"

#include <map>
#include <vector>

#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

using Callers = std::multimap<std::string_view, std::string_view>;  // by what they call

// Of random, and of numpy's generators.
bool is_draw(std::string_view name) {
  return is_among(
      name, {"binomial", "choice", "choices", "gauss", "geometric", "getrandbits", "integers",
             "multinomial", "normal", "permutation", "rand", "randint", "random", "random_integers",
             "random_sample", "randrange", "sample", "shuffle", "uniform"});
}

void add_callers(std::set<std::string_view>& names, const Callers& callers) {
  std::vector<std::string_view> pending(names.begin(), names.end());
  while (!pending.empty()) {
    const auto [first, end] = callers.equal_range(pending.back());
    pending.pop_back();
    for (auto caller = first; caller != end; ++caller) {
      if (names.insert(caller->second).second) pending.push_back(caller->second);
    }
  }
}

struct CallFinder {
  std::set<std::string_view>& rolling;
  Callers callers{};

  std::map<std::string_view, const Node*> defs{};

  // A function may be called by another name, as in `roll = random.randint`.
  void rename(const Node& function, std::string_view name) {
    if (function.is(Syntax::attribute) && is_draw(function.word)) rolling.insert(function.word);

    callers.emplace(function.word, name);
  }

  void pass_functions(const Node& call) {
    const auto def = defs.find(name_called(call));
    for (std::size_t at = 1; def != defs.end() && at < call.size(); ++at) {
      const Node& parameters = (*def->second)[0];
      if (call[at].is(Syntax::keyword) && call[at][0].is(Syntax::name))
        rename(call[at][0], call[at].word);
      if (call[at].is(Syntax::name) && at <= parameters.size())
        rename(call[at], parameters[at - 1].word);
    }
  }

  // `owner` is the name that is called to run this code.
  void walk(const Node& code, std::string_view owner) {
    if (code.is(Syntax::alias)) {
      const std::string_view path = code.text;
      const std::string_view member = path.substr(path.rfind('.') + 1);
      if (path == "dicesim.*" || path == "dicesim") rolling.insert({"d", "pool"});
      if (is_draw(member) || is_among(path, {"dicesim.d", "dicesim.pool"}))
        rolling.insert(code.word);
    } else if (const std::string_view callee = name_called(code); !callee.empty()) {
      if (is_draw(callee)) rolling.insert(callee);
      if (!owner.empty()) callers.emplace(callee, owner);
      pass_functions(code);
    } else if (code.is(Syntax::assign) &&
               (code[1].is(Syntax::name) || code[1].is(Syntax::attribute))) {
      rename(code[1], code[0].word);
    } else if (code.is(Syntax::assign) && code[0].is(Syntax::name) && code[1].is(Syntax::lambda)) {
      walk(code[1], code[0].word);
      return;
    }
    const bool makes_object = code.is(Syntax::def) && code.word == "__init__";
    if (code.is(Syntax::class_) || (code.is(Syntax::def) && !makes_object)) owner = code.word;
    for (const Node& part : code.children) walk(part, owner);
  }
};

}  // namespace

Effects::Effects(const Node& file) {
  CallFinder calls{rolling_};
  for (const Node& statement : file.children) {
    if (statement.is(Syntax::def)) calls.defs[statement.word] = &statement;
  }
  calls.walk(file, "");
  add_callers(rolling_, calls.callers);

  Callers own_callers;
  for (const Node& statement : file.children) {
    if (!statement.is(Syntax::class_)) continue;
    for (const Node* method : methods_of(statement)) {
      if ((*method)[0].size() == 0) continue;
      const std::string_view self = (*method)[0][0].word;
      const NameUses uses = uses_of_statement((*method)[1]);
      for (const NameUse& change : uses.changes) {
        if (change.name == self) changing_.insert(method->word);
      }
      for (const NameUse& call : uses.calls) {
        if (call.name == self) own_callers.emplace(call.method, method->word);
      }
    }
  }
  add_callers(changing_, own_callers);
}

bool Effects::is_roll(const Node& call) const { return rolling_.contains(name_called(call)); }

bool Effects::rolls(const Node& code) const {
  if (code.is(Syntax::def) || code.is(Syntax::class_)) return false;
  return is_roll(code) ||
         std::ranges::any_of(code.children, [&](const Node& part) { return rolls(part); });
}

std::string_view name_called(const Node& node) {
  const bool is_named =
      node.is(Syntax::call) && (node[0].is(Syntax::name) || node[0].is(Syntax::attribute));
  return is_named ? node[0].word : "";
}

}  // namespace dicesim::script
