#include "games/script/compile/advice.hpp"

#include <fmt/format.h>

#include <span>

#include "games/script/syntax/refusals.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

struct Advice {
  std::string_view words;  // separated by spaces
  std::string_view instead;
};

constexpr Advice kForKeywords[] = {
    {"try", "test first with `if`"},
    {"yield",
     "if what it gives doesn't depend on when it is asked, append to a list, and return that"},
    {"...", "write `pass`"},
};

constexpr Advice kForNames[] = {
    {"input", "make the value an argument of the function"},
    {"hash id vars dir open exit quit eval exec globals locals bytes bytearray complex slice "
     "delattr super property staticmethod classmethod print hasattr __name__ ascii memoryview",
     ""},
};

constexpr Advice kForPython2[] = {
    {"xrange", "write range"},
    {"raw_input", "write input"},
    {"long", "write int"},
    {"unicode basestring", "write str"},
    {"reduce", "add `from functools import reduce`"},
    {"cmp", "write cmp(a, b) as (a > b) - (a < b)"},
    {".has_key", "write table.has_key(key) as key in table"},
    {".iteritems", "write items"},
    {".iterkeys", "write keys"},
    {".itervalues", "write values"},
};

const Advice* advice_for(std::string_view word, std::span<const Advice> table) {
  const auto found = std::ranges::find_if(table, [&](const Advice& advice) {
    return std::ranges::count(split(advice.words, ' '), word) > 0;
  });
  return found == table.end() ? nullptr : &*found;
}

std::string outside_subset(std::string_view word, const Advice* advice) {
  const std::string_view more = advice != nullptr ? advice->instead : "";
  return fmt::format("{} isn't in the subset of Python that scripts use{}{}", in_quotes(word),
                     more.empty() ? "" : "; ", more);
}

std::string advice_on_name(std::string_view name) {
  const auto undefined = [&](std::string_view remedy) {
    return fmt::format("{} isn't defined; {}", in_quotes(name), remedy);
  };
  if (is_among(name, {"d", "pool", "choose", "given"})) {
    return undefined(fmt::format("add `from dicesim import {}`", name));
  }
  if (is_among(name, {"random", "dicesim", "math", "itertools", "collections", "copy"})) {
    return undefined(fmt::format("add `import {}`", name));
  }
  if (is_among(name, {"choice", "choices", "randint", "randrange", "sample", "shuffle"})) {
    return undefined(fmt::format("add `from random import {}`", name));
  }
  if (is_among(name, {"Counter", "defaultdict", "deque", "namedtuple"})) {
    return undefined(fmt::format("add `from collections import {}`", name));
  }
  if (is_among(name, {"true", "false", "none"})) return undefined("write True, False or None");
  if (const Advice* old = advice_for(name, kForPython2))
    return fmt::format("{}; {}", kIsPython2, old->instead);
  const Advice* advice = advice_for(name, kForNames);
  return advice == nullptr ? undefined("set it in the function or at the top level")
                           : outside_subset(name, advice);
}

}  // namespace

std::string advice_on_syntax(const Node& node) {
  switch (node.kind) {
    case Syntax::real: return "scripts have no complex numbers";
    case Syntax::class_: return "a class must be made at the top level, in no block; move it there";
    case Syntax::def: return "a `def` at the top level must be in no block; move it out";
    case Syntax::import: return "an import at the top level must be in no block; move it out";
    case Syntax::global:
      return "scripts have no `global`; if each game sets the value afresh, pass it as an "
             "argument, and return the new one";
    case Syntax::starred: return "a star can't be used here; write the items out, or use a loop";
    default: break;
  }
  if (node.word == "bytes") return "scripts have only plain strings";
  if (node.word == "escape") return "this string has half of a surrogate pair";
  return outside_subset(node.word, advice_for(node.word, kForKeywords));
}

std::string advice_on_operator(std::string_view spelling) {
  return outside_subset(spelling, nullptr);
}

std::string advice_on_path(std::string_view path, bool is_imported) {
  if (!is_imported) {
    const std::string_view first = path.substr(0, path.find('.'));
    return is_among(first, {"dict", "float", "int", "list", "object", "set", "str", "tuple"})
               ? outside_subset(path, nullptr)
               : advice_on_name(first);
  }
  return outside_subset(path.substr(path.starts_with('.') ? 1 : 0), nullptr);
}

std::string advice_on_attribute(std::string_view name) {
  if (const Advice* old = advice_for("." + std::string(name), kForPython2)) {
    return fmt::format("{}; {}", kIsPython2, old->instead);
  }
  return fmt::format("nothing that the game uses has the attribute {} in scripts", in_quotes(name));
}

std::string advice_on_keyword(std::string_view function, std::string_view keyword) {
  const bool keeps_order = is_among(function, {"d", "pool"});
  return fmt::format("{}() takes no {} in scripts{}", printable(function),
                     in_quotes(std::string(keyword) + "="),
                     keeps_order ? "; give its arguments in order, without names" : "");
}

}  // namespace dicesim::script
