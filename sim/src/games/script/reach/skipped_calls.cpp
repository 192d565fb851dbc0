// The functions and the calls of skipped code.

#include "games/script/reach/names.hpp"
#include "games/script/reach/skipped_walker.hpp"
#include "games/script/syntax/tokenizer.hpp"

namespace dicesim::script {
namespace {

const Node& value_given(const Node* argument) {
  return argument->is(Syntax::keyword) ? (*argument)[0] : *argument;
}

std::vector<std::string_view> names_in(std::string_view code) {
  std::vector<std::string_view> names;
  for (std::size_t end = 0, start = 0; start < code.size(); start = ++end) {
    while (end < code.size() && is_in_name(code[end])) ++end;
    if (end > start) names.push_back(code.substr(start, end - start));
  }
  return names;
}

// The parameters that an argument may go to: its own where that is plain to see, or else all.
std::span<const Node> parameters_for(const Node& def, const Node& call, std::size_t at,
                                     std::size_t skipped) {
  const std::span<const Node> all = def[0].children;
  if (call[at].is(Syntax::keyword)) {
    const auto named = std::ranges::find(all, call[at].word, &Node::word);
    return named != all.end() && named->text.empty() && named->joiner != "/" ? std::span(named, 1)
                                                                             : all;
  }
  const auto before = std::span(call.children).first(at + 1);
  const std::size_t place = at - 1 + skipped;
  const bool plain = place < all.size() && all[place].joiner != "*" &&
                     std::ranges::find(before, Syntax::starred, &Node::kind) == before.end();
  return plain ? all.subspan(place, 1) : all;
}

bool gives_parameter(const Node& call, const Node& def, std::string_view name) {
  for (std::size_t at = 1; at < call.size() && !call[at].is(Syntax::starred); ++at) {
    const bool named = call[at].is(Syntax::keyword);
    if (named ? call[at].word == name : at <= def[0].size() && def[0][at - 1].word == name)
      return true;
  }
  return false;
}

}  // namespace

// A def, a lambda or a class, where it stands.
void SkippedWalker::define(const Node& function) {
  for (const Node& part : function[0].children) {
    part.is(Syntax::parameter) ? pass(function, {&part, 1}, walk(part[0]))
                               : escape(part, needed_class(part) != nullptr ? 0 : walk(part));
  }
  if (function.is(Syntax::lambda)) return;
  check_rebinding(function);
  escape(function[2], walk(function[2]));
  if (function.is(Syntax::class_)) return;
  // These can run without being named: by a decorator, an operator or a property.
  if (scope_ != nullptr && scope_->is(Syntax::class_)) methods_.insert(&function);
  if (methods_.contains(&function) || function[2].size() > 0) use_function(function, nullptr, true);
  if (function.word.starts_with("__") && function.word != "__init__" && function[0].size() > 0) {
    pass(function, std::span(function[0].children).subspan(1), operands_);
  }
}

void SkippedWalker::walk_function(const Node& def) {
  function_ = scope_ = &def;
  for (const Node& parameter : def[0].children)
    aliases_.variable(&def, parameter.word).is_alias = 1;
  walk(def[1]);
}

void SkippedWalker::walk_return(const Node& node) {
  const Sharing value = walk(node[0]);
  if (methods_.contains(function_) || (*function_)[2].size() > 0) escape(node[0], value);
  // A game's result is made of numbers and labels, though it may be a top-level dict of those.
  const bool is_global =
      node[0].is(Syntax::name) && scopes_.owner_of(node[0].word, scope_) == nullptr;
  if (their_methods_.contains(function_->word)) aliases_.learn(attributes_[function_->word], value);
  if (function_ != reach_.entry || is_global) aliases_.learn(uses_.at(function_).result, value);
}

// Notes that it may run, perhaps by this call, and gives what it returns.
Sharing SkippedWalker::use_function(const Node& def, const Node* call, bool with_arguments) {
  for (auto entry = shared_.lower_bound({&def, ""});
       entry != shared_.end() && entry->first.first == &def; ++entry) {
    const std::string_view name = entry->first.second;
    spend(def, def[0].size());
    if (call != nullptr && gives_parameter(*call, def, name)) continue;
    aliases_.learn(aliases_.variable(&def, name).assigned, entry->second);
  }
  const auto [entry, is_new] = uses_.try_emplace(&def);
  if (is_new) called_.push_back(&def);
  const bool plays_the_game = &def == reach_.entry && !with_arguments;
  const Sharing caller = function_ == nullptr ? 1 : uses_.at(function_).is_checked;
  aliases_.learn(entry->second.is_checked, plays_the_game ? 0 : caller);
  return entry->second.result;
}

// The file's own defs that a name or a method is sure to be one of.
SkippedWalker::Functions SkippedWalker::functions_named(const Node& callee) {
  if (!scopes_.path_of(callee, scope_).empty()) return {};
  const Functions binders = scopes_.binders_of(callee, scope_);
  spend(callee, binders.size() / 64);
  const auto is_plain = [](const Node* binder) {
    return binder->is(Syntax::def) && (*binder)[2].size() == 0;
  };
  return std::ranges::all_of(binders, is_plain) ? binders : Functions();
}

void SkippedWalker::pass(const Node& function, std::span<const Node> parameters, Sharing given) {
  spend(function, parameters.size());
  for (const Node& parameter : parameters) {
    Aliases::Variable& receiver = aliases_.variable(&function, parameter.word);
    receiver.is_alias = 1;
    aliases_.learn(receiver.assigned, parameter.text.empty() ? given : list_holding(given));
  }
}

Sharing SkippedWalker::call_own(const Node& call, Functions functions, bool has_self) {
  for (std::size_t at = 1; at < call.size(); ++at) {
    const Sharing given = walk(call[at]);
    if (given == 0) continue;
    spend(call, at);
    for (const Node* def : functions)
      pass(*def, parameters_for(*def, call, at, has_self ? 1 : 0), given);
  }
  Sharing result = 0;
  spend(call, functions.size());
  for (const Node* def : functions) result |= use_function(*def, &call, call.size() > 1);
  return result;
}

// As key= and map() do.
Sharing SkippedWalker::call_back(const Node& callee, Sharing given) {
  if (callee.is(Syntax::lambda)) {
    pass(callee, callee[0].children, given);
    return walk_inside(callee);
  }
  const Functions functions = callee.is(Syntax::name) ? functions_named(callee) : Functions();
  Sharing result = 0;
  for (const Node* def : functions) {
    pass(*def, (*def)[0].children, given);
    result |= use_function(*def, nullptr, true);
  }
  if (!functions.empty()) return result;
  if (needed_class(callee) == nullptr) call_value(callee, walk(callee));
  const auto read =
      result_of_reader("", scopes_.path_of(callee, scope_), {.first = given, .others = given});
  if (!read) escape(callee, given);
  return read.value_or(0);
}

bool SkippedWalker::is_call_of(const Node& value,
                               std::initializer_list<std::string_view> paths) const {
  return value.is(Syntax::call) && is_among(scopes_.path_of(value[0], scope_), paths);
}

// What timeit runs: a function, or a string that names no variable of the game.
void SkippedWalker::walk_timed_code(const Node& code) {
  if (!code.is(Syntax::string) && !code.is(Syntax::lambda) && functions_named(code).empty()) {
    refuse_reflection(code);
  }
  for (const std::string_view word : names_in(code.text)) {
    const auto meaning = reach_.meanings.find(word);
    if (meaning != reach_.meanings.end() && meaning->second.is_variable()) refuse_reflection(code);
    const Node name{Syntax::name, code.at, word};
    if (!scopes_.binders_of(name, nullptr).empty()) escape(code, walk_name(name));
  }
}

// The uses of reflection that are harmless. Gives false for any other call.
bool SkippedWalker::walk_reflective_call(const Node& call, std::string_view path) {
  if (call.size() == 2 && (path == "vars" || (path == "eval" && is_call_of(call[1], {"input"})))) {
    escape(call[1], walk(call[1]));
    return true;
  }
  const bool times = is_among(
      path, {"timeit.timeit", "timeit.repeat", "timeit.Timer", "cProfile.run", "profile.run"});
  const bool formats =
      call[0].is(Syntax::attribute) && call[0].word == "format" && call[0][0].is(Syntax::string);
  if (!times && !formats) return false;
  for (const Node& argument : std::span(call.children).subspan(1)) {
    const Node& value = argument.is(Syntax::starred) ? argument[0] : value_given(&argument);
    if (is_call_of(value, {"globals", "locals", "vars"}) && value.size() == 1) continue;
    const Sharing given = walk(value);
    if (!times) continue;
    escape(value, given);
    const bool named = argument.is(Syntax::keyword);
    if (named ? is_among(argument.word, {"stmt", "setup"}) : &argument <= &call[1] + 1)
      walk_timed_code(value);
  }
  return true;
}

SharedArguments SkippedWalker::walk_arguments(const Node& call,
                                              std::vector<const Node*>& callbacks) {
  SharedArguments given;
  for (std::size_t at = 1; at < call.size(); ++at) {
    const Node& value = value_given(&call[at]);
    const bool named = call[at].is(Syntax::keyword);
    if (named ? call[at].word == "key"
              : at == 1 && is_among(call[0].word, {"map", "filter", "partial"})) {
      callbacks.push_back(&value);
      given.has_callback = true;
      continue;
    }
    const Sharing shared = walk(value);
    if (named && call[at].word == "choices" && call[0].word == "add_argument") continue;
    (at == 1 && !named ? given.first : given.others) |= shared;
    if (value.is(Syntax::starred)) given.others |= given.first;
    given.has_several = given.has_several || (at > 1 && !named);
    given.has_callback = given.has_callback || value.is(Syntax::lambda) ||
                         (value.is(Syntax::name) && !functions_named(value).empty());
    given.asks_for_objects = given.asks_for_objects || value.word == "object";
  }
  return given;
}

// On a container that isn't the game's, or walk_object() has refused it.
Sharing SkippedWalker::call_changer(const Node& call, const SharedArguments& given) {
  const Sharing all = given.first | given.others;
  if (given.has_several) escape(call, given.first);  // it may be list.append(values, 1)
  const bool takes_items =
      is_among(call[0].word, {"extend", "update"}) && call.size() == 2 && given.others == 0;
  if (!takes_items) {
    put_into(call[0][0], list_holding(all));
  } else if (shallow_copy(all) != 0) {
    put_into(call[0][0], shallow_copy(all) | list_holding(item_in(item_in(all))));
  }
  return is_among(call[0].word, {"pop", "setdefault"}) ? item_in(given.object) | all
         : call[0].word == "popitem"                   ? list_holding(item_in(given.object))
                                                       : 0;
}

Sharing SkippedWalker::walk_call(const Node& call) {
  const Node& callee = call[0];
  const std::string path = scopes_.path_of(callee, scope_);
  if (walk_reflective_call(call, path)) return 0;
  const bool is_method = callee.is(Syntax::attribute);
  const bool changes = is_method && path.empty() && is_changing_method(callee.word);
  const Sharing object = is_method ? walk_object(callee) : 0;
  const bool may_be_own = object == 0 || their_methods_.contains(callee.word);
  if (const Functions own = functions_named(callee); !own.empty() && may_be_own && !changes) {
    const Functions owners = is_method ? scopes_.binders_of(callee[0], scope_) : Functions();
    return call_own(call, own, is_method && (owners.empty() || !owners[0]->is(Syntax::class_)));
  }
  if (const Node* class_ = needed_class(callee)) {
    construct(call, *class_);
    return 0;
  }
  if (!is_method) call_value(callee, walk(callee));
  if (is_method && shared_.contains({&kAnyObject, callee.word}))
    call_value(callee, read_attribute(callee, object));

  std::vector<const Node*> callbacks;
  SharedArguments given = walk_arguments(call, callbacks);
  given.object = object;
  const Sharing all = given.first | given.others;
  Sharing mapped = 0;
  for (const Node* callback : callbacks) {
    mapped |= call_back(*callback, path == "functools.partial" ? all : looped_from(all | object));
  }
  // A method that the file defines too may do anything.
  if (path.empty() && !scopes_.binders_of(callee, scope_).empty()) escape(call, all);
  if (changes) return call_changer(call, given);
  if (is_method && their_methods_.contains(callee.word)) return attributes_[callee.word];

  const std::size_t dot = path.find('.');
  const std::string name =
      path.empty() && is_method ? std::string(callee.word) : path.substr(path.rfind('.') + 1);
  const auto result =
      result_of_reader(dot == std::string::npos ? "" : path.substr(0, dot), name, given);

  if (!result) escape(call, all);
  if (!result || name == "partial") escape(call, mapped);
  return name == "map" ? list_holding(mapped) : result.value_or(0);
}

}  // namespace dicesim::script
