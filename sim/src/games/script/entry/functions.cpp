#include "games/script/entry/functions.hpp"

#include "games/script/entry/forms.hpp"
#include "games/script/entry/nodes.hpp"
#include "games/script/entry/trial_body.hpp"
#include "games/script/reach/names.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// A chain of base classes is followed this far.
constexpr int kMostBases = 20;
// Finding what a function calls may take a pass over the file.
constexpr std::size_t kMostGamesFollowed = 100;

const Node* last_at_top_level(const Node& file, Syntax kind, std::string_view name) {
  const auto found =
      std::find_if(file.children.rbegin(), file.children.rend(),
                   [&](const Node& one) { return one.is(kind) && one.word == name; });
  return found == file.children.rend() ? nullptr : &*found;
}

const Node* find_method(const Node& file, const Node* type, std::string_view name) {
  for (int depth = 0; type != nullptr && depth < kMostBases; ++depth) {
    if (const Node* own = last_at_top_level((*type)[1], Syntax::def, name)) return own;
    type = (*type)[0].size() == 0 ? nullptr
                                  : last_at_top_level(file, Syntax::class_, (*type)[0][0].word);
  }
  return nullptr;
}

bool returns_something(const Node& def) {
  return std::ranges::any_of(returns_in(def[1]),
                             [](const Node* exit) { return (*exit)[0].present(); });
}

// What the program does when it is run, apart from making its functions and classes.
Node program_of(const Node& file) {
  Node program{Syntax::block};
  for (const Node& statement : file.children) {
    if (is_main_guard(statement)) {
      program.children.insert(program.children.end(), statement[1].children.begin(),
                              statement[1].children.end());
    } else {
      program.children.push_back(statement);
    }
  }
  return program;
}

// Whether the body has rules of its own, rather than calling a game and printing what it gives.
bool plays_by_itself(const Node& body, const Outline& outline) {
  const auto draws = [&](const Node& part) {
    const Node* def = outline.def_named(name_called(part));
    return outline.effects().is_roll(part) && (def == nullptr || is_just_a_die(*def, outline));
  };
  return std::ranges::any_of(body.children, [&](const Node& statement) {
    return outline.effects().rolls(statement) &&
           (statement.is(Syntax::while_) || any_part(statement, draws));
  });
}

std::vector<std::pair<std::string, Node>> shown_results(const Node& body, const Outline& outline) {
  return shown_results(body, body, outline);
}

// A call of the method that hands on each of its parameters, which are added to `parameters`.
Node call_passing_on(Node callee, const Node* method, std::vector<Node>& parameters) {
  const Position at = callee.at;
  Node call{Syntax::call, at, "", {std::move(callee)}};
  if (method == nullptr) return call;
  const bool has_self = (*method)[0].size() > 0 && !mentions((*method)[2], "staticmethod");
  for (const Node& parameter : std::span((*method)[0].children).subspan(has_self ? 1 : 0)) {
    if (!parameter.text.empty()) continue;
    const bool is_new = std::ranges::count(parameters, parameter.word, &Node::word) == 0;
    if (is_new) parameters.push_back(joined("", parameter));
    if (!is_new && parameter[0].present()) continue;
    const Node name = name_node(parameter.word, parameter.at);
    call.children.push_back(
        parameter.joiner == "/" ? name : Node{Syntax::keyword, at, parameter.word, {name}});
  }
  return call;
}

// The parameters of `__init__` and of the method are those of the game. One that returns nothing
// gives the object's counters.
void take_method(const Source& source, const Outline& outline, const std::string& function,
                 GameFile& game) {
  const std::size_t dot = function.find('.');
  const Node* type = last_at_top_level(game.tree, Syntax::class_, function.substr(0, dot));
  if (type == nullptr)
    refuse("{}: there is no class {} at the top level", source.name(),
           in_quotes(function.substr(0, dot)));
  const Node* method = find_method(game.tree, type, function.substr(dot + 1));
  if (method == nullptr) {
    std::vector<std::string> names;
    for (const Node* one : methods_of(*type)) names.emplace_back(one->word);
    const std::string nearest = nearest_name(function.substr(dot + 1), names);
    source.refuse_at(
        type->at, fmt::format("this class has no method {}{}", in_quotes(function.substr(dot + 1)),
                              nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?"));
  }
  const Position at = method->at;
  std::vector<Node> parameters;
  const Node* initialiser = find_method(game.tree, type, "__init__");
  Node object = name_node(type->word, at);
  const bool needs_object =
      !mentions((*method)[2], "staticmethod") && !mentions((*method)[2], "classmethod");
  if (needs_object) {
    object = call_passing_on(object, initialiser, parameters);
  }
  const Node variable = name_node("the object", at);
  std::vector<Node> body{assign_node(variable, std::move(object))};
  const Node play =
      call_passing_on({Syntax::attribute, at, method->word, {variable}}, method, parameters);
  std::vector<std::pair<std::string, Node>> counters;
  if (needs_object && initialiser != nullptr && !returns_something(*method)) {
    for (const Node& key : counters_of(*initialiser, outline).keys)
      counters.emplace_back(key.word, member_of(variable, key));
  }
  body.push_back({counters.empty() ? Syntax::return_ : Syntax::expression, at, "", {play}});
  if (!counters.empty()) body.push_back(return_of(counters, at));
  game.entry = game.keep(function);
  Node def = def_node(game.entry, std::move(parameters), std::move(body), at);
  // Just after the class, its defaults have the values that they had there.
  game.tree.children.insert(game.tree.children.begin() + (type - game.tree.children.data()) + 1,
                            std::move(def));
}

// The game is all from the first roll on, with the earlier lines that set what it changes.
void take_program(const Source& source, const Outline& outline, GameFile& game) {
  const Node program = program_of(outline.file());
  const auto first = std::ranges::find_if(
      program.children, [&](const Node& one) { return outline.effects().rolls(one); });
  std::set<std::string_view> changed;
  for (const Node& statement : std::span(first, program.children.end())) {
    if (statement.is(Syntax::def) || statement.is(Syntax::class_) || statement.is(Syntax::import))
      continue;
    for_each_binder(statement, [&](const Node& binder) { changed.insert(binder.word); });
    for (const NameUse& change : uses_of_statement(statement).changes) changed.insert(change.name);
    if (is_call_statement(statement, "shuffle") && statement[0].size() == 2)
      changed.insert(statement[0][1].word);
  }
  game.tree.children.clear();
  Node body{Syntax::block};
  std::set<std::string_view> read;
  for (const Node& statement : program.children) {
    const bool defines =
        statement.is(Syntax::def) || statement.is(Syntax::class_) || statement.is(Syntax::import);
    bool plays = !defines && (&statement >= std::to_address(first) ||
                              any_part(statement, [&](const Node& part) {
                                return part.is(Syntax::name) && changed.contains(part.word);
                              }));
    // A line mustn't come before a line of the game that was to see the old value.
    const NameUses uses = uses_of_statement(statement);
    for_each_binder(statement, [&](const Node& binder) {
      plays = plays || (!defines && read.contains(binder.word));
    });
    for (const NameUse& change : uses.changes) plays = plays || read.contains(change.name);
    (plays ? body : game.tree).children.push_back(statement);
    if (!plays) continue;
    for_each_binder(statement, [&](const Node& binder) { changed.insert(binder.word); });
    for (const NameUse& use : uses.reads) read.insert(use.name);
  }
  const auto results = shown_results(body, outline);
  if (first == program.children.end() || results.empty()) {
    refuse(
        "{}: the program prints no variable that a roll decides; put one game in a `def play():` "
        "that returns its result",
        source.name());
  }
  const Position at = first->at;
  remove_displays(body, outline);
  for_each_binder(body, [&](const Node& binder) { game.own_names.insert(binder.word); });
  nest_helpers(body, game.own_names, outline);
  body.children.push_back(return_of(results, at));
  game.entry = kWholeProgram;
  game.tree.children.push_back(def_node(game.entry, {}, std::move(body.children), at));
}

struct Callable {
  std::string name;
  const Node* body;
  const Node* def;  // null for the program
};

std::vector<Callable> rolling_callables(const Outline& outline, const Node& program) {
  std::vector<Callable> all{{std::string(kWholeProgram), &program, nullptr}};
  for (const Node& statement : outline.file().children) {
    if (statement.is(Syntax::def))
      all.push_back({std::string(statement.word), &statement[1], &statement});
    if (!statement.is(Syntax::class_)) continue;
    for (const Node* method : methods_of(statement)) {
      if (!is_special_method(method->word))
        all.push_back({fmt::format("{}.{}", statement.word, method->word), &(*method)[1], method});
    }
  }
  std::erase_if(all, [&](const Callable& one) { return !outline.effects().rolls(*one.body); });
  return all;
}

}  // namespace

bool is_just_a_die(const Node& def, const Outline& outline) {
  const Node& body = def[1];
  if (body.size() != (docstring_of(body) != nullptr ? 2 : 1) ||
      !body.children.back().is(Syntax::return_))
    return false;
  const Node& value = body.children.back()[0];
  return outline.effects().is_roll(value) && outline.def_named(name_called(value)) == nullptr;
}

bool has_results(std::string_view function, const Outline& outline) {
  if (function == kWholeProgram) return !shown_results(program_of(outline.file()), outline).empty();
  const Node* def = outline.def_named(name_as_written(function));
  return def != nullptr && (returns_something(*def) ? form_returned_by(*def, outline).has_results()
                                                    : !shown_results((*def)[1], outline).empty());
}

std::vector<std::string> possible_games(const Outline& outline) {
  const Node program = program_of(outline.file());
  std::vector<Callable> games = rolling_callables(outline, program);
  std::erase_if(games, [&](const Callable& one) {
    if (one.def != nullptr && returns_something(*one.def))
      return !form_returned_by(*one.def, outline).has_results();
    if (const std::size_t dot = one.name.find('.'); dot != std::string::npos) {
      const Node* initialiser = outline.def_named(one.name.substr(0, dot));
      return initialiser == nullptr || !counters_of(*initialiser, outline).has_results();
    }
    return !plays_by_itself(*one.body, outline) || shown_results(*one.body, outline).empty();
  });
  // A function that only calls itself is still a game.
  std::set<const Node*> parts;
  std::size_t followed = 0;
  for (const Callable& game : games) {
    if (parts.contains(game.def) || ++followed > kMostGamesFollowed) continue;
    Node code = *game.body;
    std::erase_if(code.children,
                  [&](const Node& one) { return game.def == nullptr && opens_scope(one); });
    std::set<const Node*> called = outline.defs_called_by(code);
    called.erase(game.def);
    parts.merge(called);
  }
  std::vector<std::string> names;
  for (const Callable& game : games) {
    if (!parts.contains(game.def)) names.push_back(game.name);
  }
  return names;
}

void take_function(const Source& source, const Outline& outline, const std::string& function,
                   GameFile& game) {
  game.tree = outline.file();
  game.entry = game.keep(function);
  game.is_rewritten = true;
  if (function == kWholeProgram) return take_program(source, outline, game);
  if (function.find('.') != std::string::npos) return take_method(source, outline, function, game);
  const Node* def = last_at_top_level(outline.file(), Syntax::def, function);
  const bool only_prints = def != nullptr && function != "play" && !returns_something(*def);
  const auto results =
      only_prints ? shown_results((*def)[1], outline) : std::vector<std::pair<std::string, Node>>();
  game.is_rewritten = !results.empty();
  if (results.empty()) return;
  Node& body = game.tree.children[static_cast<std::size_t>(def - outline.file().children.data())]
                   .children[1];
  remove_displays(body, outline);
  const std::vector<const Node*> exits = returns_in(body);
  const std::set<const Node*> early(exits.begin(), exits.end());
  edit_each_node(body, [&](Node& part) {
    if (early.contains(&part)) part = return_of(results, part.at);
  });
  body.children.push_back(return_of(results, def->at));
}

}  // namespace dicesim::script
