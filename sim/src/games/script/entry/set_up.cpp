#include "games/script/entry/set_up.hpp"

#include <fmt/format.h>

#include "games/script/entry/nodes.hpp"
#include "games/script/reach/names.hpp"
#include "games/script/reach/reach.hpp"
#include "games/script/reach/scopes.hpp"

namespace dicesim::script {
namespace {

bool is_named_node(const Node& node) {
  return node.is(Syntax::name) || node.is(Syntax::def) || node.is(Syntax::class_) ||
         node.is(Syntax::alias);
}

bool is_decorated_with(const Node& def, std::string_view name) { return mentions(def[2], name); }

// They would have left a function or a loop that is no longer there.
void remove_exits(Node& statement) {
  const auto pass = [](Node& exit) { exit = {Syntax::jump, exit.at, "pass"}; };
  edit_jumps(statement, "break", pass);
  edit_jumps(statement, "continue", pass);
  const std::vector<const Node*> exits = returns_in(statement);
  const std::vector<const Node*> declarations = declarations_in(statement);
  std::set<const Node*> all(exits.begin(), exits.end());
  all.insert(declarations.begin(), declarations.end());
  edit_each_node(statement, [&](Node& part) {
    if (all.contains(&part)) pass(part);
    if (&part != &statement &&
        (is_call_statement(part, "exit") || is_call_statement(part, "quit"))) {
      part = {Syntax::assert_,
              part.at,
              "",
              {Node{Syntax::constant, part.at, "False"},
               string_node("the program exits here, before its trial loop", part.at)}};
    }
  });
}

// A file often has several experiments, which use the same names. Where one sets a name afresh, the
// earlier uses are given another, so that the loops that rolled for it aren't needed.
void part_from_earlier_games(GameFile& game) {
  std::vector<Node>& lines = game.tree.children;
  const Effects effects(game.tree);
  std::map<std::string_view, std::size_t> fresh_at;
  std::set<std::string_view> rolled;
  std::set<std::string_view> read_later;  // by a function that a statement makes on its way
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (opens_scope(lines[at])) continue;
    const NameUses uses = uses_of_statement(lines[at]);
    for (const NameUse& read : uses.later_reads) read_later.insert(read.name);
    for (const auto& pair : assigned_values(lines[at])) {
      if (rolled.contains(pair.first->word) &&
          !mentions(lines[at].children.back(), pair.first->word))
        fresh_at[pair.first->word] = at;
    }
    if (!effects.rolls(lines[at])) continue;
    for_each_binder(lines[at], [&](const Node& binder) { rolled.insert(binder.word); });
    for (const NameUse& change : uses.changes) rolled.insert(change.name);
  }
  for (std::size_t at = 0; at < lines.size() && !fresh_at.empty(); ++at) {
    if (opens_scope(lines[at])) continue;
    edit_each_node(lines[at], [&](Node& part) {
      const auto fresh = part.is(Syntax::name) ? fresh_at.find(part.word) : fresh_at.end();
      if (fresh != fresh_at.end() && at < fresh->second && !read_later.contains(part.word))
        part.word = game.keep(fmt::format("earlier.{}", part.word));
    });
  }
}

class Hoister {
 public:
  Hoister(const Node& file, const TrialLoop& loop, GameFile& game)
      : file_(file), loop_(loop), game_(game), scopes_(file) {
    for_each_name(file, nullptr, [&](const Node& name, const Node* owner) {
      uses_.emplace(owner, &name);
      if (owner != nullptr) return;
      taken_.insert(name.word);
      for (const std::string_view starred : names_of_star(name)) taken_.insert(starred);
    });
  }

  LoopBody run() {
    if (!loop_.is_reached()) game_.tree = file_;
    const Node* call = nullptr;
    for (const Site& site : loop_.route) {
      if (site.function() != nullptr) open_function(site, call);
      descend(site);
      call = &site.node();
    }
    part_from_earlier_games(game_);
    for_each_node(renamed(*loop_.count), [&](const Node& part) {
      if (part.is(Syntax::name)) game_.counts.insert(part.word);
    });
    const Node& loop = loop_.node();
    LoopBody body{.block = {Syntax::block}, .index = renamed(*loop_.index).word, .at = loop.at};
    if (loop.is(Syntax::comprehension)) {
      body.block.children.push_back(comprehension_as_statement());
      return body;
    }
    for (const Node& statement : block_of_trial().children) {
      if (&statement != loop_.step) body.block.children.push_back(renamed(statement));
    }
    return body;
  }

 private:
  template <class Visit>
  void for_each_name(const Node& node, const Node* scope, const Visit& visit) const {
    if (is_named_node(node)) visit(node, scopes_.owner_of(node.word, scope));
    for_each_part(node, [&](const Node& part, bool inside) {
      for_each_name(part, inside ? &node : scope, visit);
    });
  }

  [[nodiscard]] Node renamed(Node code) const {
    edit_each_node(code, [&](Node& part) {
      const auto found = is_named_node(part) ? names_at_.find(part.at) : names_at_.end();
      if (found != names_at_.end()) part.word = found->second;
    });
    return code;
  }

  std::string_view free_name(std::string_view name, std::string_view prefix) {
    while (!taken_.insert(name).second) name = game_.keep(fmt::format("{}.{}", prefix, name));
    return name;
  }

  // Gives each of the scope's variables a top-level name, unless it is already among `names`.
  void open_scope(const Node& scope, std::map<std::string_view, std::string_view>& names) {
    for_each_local(scope, [&](const Node& binder) {
      if (scopes_.owner_of(binder.word, &scope) != &scope) return;
      if (!names.contains(binder.word)) {
        names[binder.word] = free_name(binder.word, scope.is(Syntax::def) ? scope.word : "loop");
      }
      game_.hoisted[binder.word] = names[binder.word];
    });
    const auto [first, end] = uses_.equal_range(&scope);
    for (auto use = first; use != end; ++use)
      names_at_[use->second->at] = names.at(use->second->word);
  }

  void add(Node statement) { game_.tree.children.push_back(std::move(statement)); }

  // `example` is a value that it has at some time, or null.
  void add_unknown(Node name, const Node* example = nullptr) {
    Node unknown{Syntax::foreign, name.at, kUnknownValue};
    if (example != nullptr && is_literal(*example)) unknown.children.push_back(*example);
    add(assign_node(std::move(name), std::move(unknown)));
  }

  // `call` is null if nothing calls it. A method then gets a new object.
  void open_function(const Site& site, const Node* call) {
    const Node& def = *site.function();
    const bool has_self = site.owning_class() != nullptr && !is_decorated_with(def, "staticmethod");
    std::set<std::string_view> rebound;
    for_each_binder(def[1], [&](const Node& binder) { rebound.insert(binder.word); });
    std::map<std::string_view, std::string_view> names;
    std::vector<std::pair<const Node*, Node>> values;
    for (std::size_t place = 0; place < def[0].size(); ++place) {
      const Node& parameter = def[0][place];
      const Node* given =
          call != nullptr ? argument_for(def, place, *call, has_self) : parameter.children.data();
      Node value = given != nullptr ? renamed(*given) : Node{};
      if (call == nullptr && has_self && place == 0) {
        value = {Syntax::call, def.at, "", {name_node(site.owning_class()->word, def.at)}};
      }
      // A variable that is only handed on stays one variable.
      if (value.is(Syntax::name) && name_as_written(value.word) == parameter.word &&
          !rebound.contains(parameter.word)) {
        names[parameter.word] = value.word;
      } else {
        values.emplace_back(&parameter, std::move(value));
      }
    }
    open_scope(def, names);
    for (auto& [parameter, value] : values) {
      Node name = name_node(names.at(parameter->word), parameter->at);
      value.present() ? add(assign_node(std::move(name), std::move(value)))
                      : add_unknown(std::move(name));
    }
  }

  // A body that only calls a function, which keeps the score itself, is that function's body.
  const Node& block_of_trial() {
    const Node& block = loop_.node()[loop_.node().size() - 2];
    if (block.size() != 1 || !block[0].is(Syntax::expression) || !block[0][0].is(Syntax::call) ||
        block[0][0].size() != 1)
      return block;
    const Node& callee = block[0][0][0];
    const auto binders = scopes_.binders_of(callee, loop_.route.back().function());
    if (!callee.is(Syntax::name) || binders.size() != 1 || !binders[0]->is(Syntax::def))
      return block;
    const Node& def = *binders[0];
    if (def[0].size() > 0 || def[2].size() > 0 || !returns_in(def[1]).empty() ||
        !declarations_in(def[1]).empty() || uses_of_body(def).changes.empty())
      return block;
    std::map<std::string_view, std::string_view> names;
    open_scope(def, names);
    return def[1];
  }

  // From the top of the site's function down to the site.
  void descend(const Site& site) {
    const auto def = std::ranges::find(site.path, site.function());
    for (auto around = def == site.path.end() ? site.path.begin() : def + 1;
         around != site.path.end(); ++around) {
      const Node& node = **around;
      if (opens_scope(node)) {
        std::map<std::string_view, std::string_view> names;
        open_scope(node, names);
      }
      if (around + 1 == site.path.end()) break;
      if (node.is(Syntax::block)) {
        for (const Node* before = node.children.data(); before != *(around + 1); ++before) {
          remove_exits(game_.tree.children.emplace_back(renamed(*before)));
        }
      } else {
        enter(node, **(around + 1));
      }
    }
  }

  // A statement or an expression around the loop. What differs from one pass of an outer loop to
  // the next is unknown, and so is what it binds on the way in.
  void enter(const Node& around, const Node& part) {
    const auto unknown = [&](const Node& name) {
      add_unknown(renamed(name_node(name.word, name.at)));
    };
    if (around.is(Syntax::comprehension)) {
      for (const Node& clause : std::span(around.children).subspan(1)) enter_clause(clause);
    } else if (around.is(Syntax::for_) && &part != &around[1]) {
      enter_clause(around);
    } else {
      for (const Node* before = around.children.data(); before != &part; ++before) {
        for_each_binder(*before, [&](const Node& binder) {
          if (!before->is(Syntax::block) || around.is(Syntax::foreign)) unknown(binder);
        });
      }
    }
    if (!is_loop(around) || !part.is(Syntax::block)) return;
    for (const NameUse& change : uses_of_statement(part).changes) {
      const Node name = name_node(change.name, change.at);
      const bool is_module =
          !names_at_.contains(name.at) && !scopes_.path_of(name, nullptr).empty();
      if (!change.through_attribute && !is_module) unknown(name);
    }
    std::set<std::string_view> set_afresh;
    for_each_node(part, [&](const Node& line) {
      if (line.is(Syntax::augmented) && line[0].is(Syntax::name) &&
          !set_afresh.contains(line[0].word))
        unknown(line[0]);
      for (const auto& [name, value] : assigned_values(line)) {
        if (set_afresh.insert(name->word).second && mentions(*value, name->word)) unknown(*name);
      }
    });
  }

  void enter_clause(const Node& clause) {
    const Node* held = clause[1].is(Syntax::name)
                           ? last_value_of(renamed(clause[1]).word, game_.tree.children)
                           : nullptr;
    const Node values = held != nullptr ? *held : clause[1];
    const bool is_listed =
        (values.is(Syntax::list) || values.is(Syntax::tuple)) && values.size() > 0;
    const Node* first = is_listed ? values.children.data()
                        : name_called(values) == "range" && values.size() > 2 ? &values[1]
                                                                              : nullptr;
    for_each_target_name(clause[0], [&](const Node& name) { add_unknown(renamed(name), first); });
  }

  // `wins = sum(play() for _ in range(n))` is a loop of `wins += play()`, and likewise for a list.
  Node comprehension_as_statement() {
    const std::vector<const Node*>& path = loop_.route.back().path;
    const Node& loop = loop_.node();
    const auto statement = std::find_if(path.rbegin(), path.rend(), [](const Node* one) {
      return one->is(Syntax::assign) || one->is(Syntax::block);
    });
    const bool is_named = (*statement)->is(Syntax::assign) && (**statement)[0].is(Syntax::name);
    const Node result =
        name_node(free_name(is_named ? (**statement)[0].word : "result", "loop"), loop.at);
    const Node& clause = loop[1];
    const std::string_view taker = name_called(*path[path.size() - 2]);
    Node each;
    if (clause.size() > 2 && (taker == "sum" || taker == "len")) {
      const Node amount = taker == "len" ? Node{Syntax::integer, loop.at, "1"} : renamed(loop[0]);
      each = {Syntax::augmented, loop.at, "", {result, joined("+", amount)}};
    } else {
      each = append_node(result, renamed(loop[0]));
    }
    if (clause.size() == 2) return each;
    Node test{Syntax::boolean, loop.at};
    for (std::size_t at = 2; at < clause.size(); ++at)
      test.children.push_back(joined(at > 2 ? "and" : "", renamed(clause[at])));
    return {Syntax::if_,
            loop.at,
            "",
            {test.size() == 1 ? test[0] : test, Node{Syntax::block, loop.at, "", {each}},
             Node{Syntax::block}}};
  }

  const Node& file_;
  const TrialLoop& loop_;
  GameFile& game_;
  Scopes scopes_;
  std::multimap<const Node*, const Node*> uses_;  // each name, by the scope that owns it
  std::set<std::string_view> taken_;
  std::map<Position, std::string_view> names_at_;
};

}  // namespace

LoopBody hoist_set_up(const Node& file, const TrialLoop& loop, GameFile& game) {
  return Hoister(file, loop, game).run();
}

}  // namespace dicesim::script
