#include "games/script/compile/advice.hpp"

#include <fmt/format.h>

#include <span>

#include "util/text.hpp"

namespace dicesim::script {
namespace {

struct Advice {
  std::string_view words;  // separated by spaces
  std::string_view instead;
};

constexpr std::string_view kChanceAdvice = "write random.random() < 0.35 as d(100) <= 35";
constexpr std::string_view kCountingAdvice =
    "count in a dict, as in counts[x] = counts.get(x, 0) + 1, or write rolls.count(x)";

constexpr Advice kForKeywords[] = {
    {"try", "test first with `if`"},
    {"raise", "write `assert condition, \"message\"`"},
    {"match", "write `if` and `elif`"},
    {"with", "a game has no files, so write the block without it"},
    {"yield", "build a list, and return it"},
    {"nonlocal", "pass the value as an argument, and return the new one"},
    {"...", "write `pass`"},
};

constexpr Advice kForNames[] = {
    {"map filter", "write a comprehension, such as [f(x) for x in values if x > 0]"},
    {"dict", "write {} or {key: value for key, value in pairs}"},
    {"frozenset", "write tuple(sorted(values))"},
    {"float round", "scripts have only whole numbers; divide with //"},
    {"pow", "write a ** b"},
    {"iter next", "write a `for` loop"},
    {"isinstance type", "test with `is None`, or keep a second variable"},
    {"input open", "make the value an argument of the function"},
    {"repr format chr ord bin hex", "write an f-string inside print"},
    {"exit quit", "write `return`"},
};

constexpr Advice kForImports[] = {
    {"random.random random.uniform numpy.random.rand numpy.random.random numpy.random.uniform",
     kChanceAdvice},
    {"numpy.random.randint",
     "write np.random.randint(1, 7) as d(6), after `from dicesim import d`"},
    {"numpy.random.choice secrets.choice", "write random.choice(options)"},
    {"random.seed numpy.random.seed", "leave it out, and give the seed when you run the game"},
    {"random.choices",
     "write [random.choice(options) for _ in range(k)], and repeat an option to weight it"},
    {"random.shuffle random.sample",
     "draw one item at a time, with deck.pop(random.randrange(len(deck)))"},
    {"random.getrandbits", "write random.randrange(2 ** bits)"},
    {"math.floor", "write a // b"},
    {"math.ceil", "write -(-a // b)"},
    {"collections.Counter collections.defaultdict", kCountingAdvice},
    {"copy.copy copy.deepcopy", "write list(values), or [list(row) for row in rows]"},
    {"itertools.count itertools.cycle", "write `while True:` with a counter"},
};

constexpr Advice kForMethods[] = {
    {"format", "write an f-string inside print"},
    {"setdefault update", "set each item, as in counts[x] = counts.get(x, 0) + 1"},
    {"union intersection difference issubset issuperset", "write a | b, a & b, a - b or a <= b"},
    {"most_common", kCountingAdvice},
    {"upper lower strip split startswith endswith replace", "write the label as you want it"},
};

std::string outside_subset(std::string_view word, std::span<const Advice> table,
                           std::string_view otherwise) {
  for (const Advice& advice : table) {
    const std::vector<std::string_view> words = split(advice.words, ' ');
    if (std::ranges::find(words, word) != words.end()) otherwise = advice.instead;
  }
  if (otherwise.empty()) return "";
  return fmt::format("{} isn't in the subset of Python that scripts use; {}", in_quotes(word),
                     otherwise);
}

}  // namespace

std::string advice_on_syntax(const Node& node) {
  switch (node.kind) {
    case Syntax::real:
      return fmt::format("scripts have no floats; scale it to a whole number, or {}",
                         kChanceAdvice);
    case Syntax::lambda: return "scripts have no lambdas; write a `def` at the top level";
    case Syntax::class_: return "scripts have no classes; keep the fields in a list or a dict";
    case Syntax::def: return "a `def` must be at the top level, in no block; move it there";
    case Syntax::import:
      return "an import must be at the top level, in no block, or first in a function";
    case Syntax::global:
      return "scripts have no `global`; pass the value as an argument, and return the new one";
    case Syntax::binding: return "scripts have no `:=`; assign on a line of its own";
    case Syntax::starred: return "a star can't be used here; write the items out, or use a loop";
    case Syntax::attribute:
      return "scripts have no attributes; call a method, or keep the fields in a dict";
    case Syntax::comprehension:
      return "a generator can only be the argument of a built-in; write it in [ ] to make a list";
    case Syntax::formatted: return std::string(kAdviceOnStrings);
    default: break;
  }
  if (node.word == "bytes") return "scripts have only plain strings; remove the prefix";
  if (node.word == "escape") return "an escape in this string can't be read; type the character";
  return outside_subset(node.word, kForKeywords, "write it with `if`, `for`, `while` and `def`");
}

std::string advice_on_operator(std::string_view spelling) {
  if (spelling == "/") {
    return "'/' gives a float, and scripts have only whole numbers; write // to round down, or "
           "multiply both sides of a comparison";
  }
  return outside_subset(spelling, {}, "write a loop");
}

std::string advice_on_name(std::string_view name) {
  const auto undefined = [&](std::string_view remedy) {
    return fmt::format("{} isn't defined; {}", in_quotes(name), remedy);
  };
  if (name == "d" || name == "pool") {
    return undefined(fmt::format("add `from dicesim import {}`", name));
  }
  if (name == "random" || name == "dicesim") return undefined(fmt::format("add `import {}`", name));
  if (is_among(name, {"choice", "randint", "randrange"})) {
    return undefined(fmt::format("add `from random import {}`", name));
  }
  if (is_among(name, {"true", "false", "none"})) return undefined("write True, False or None");
  const std::string advice = outside_subset(name, kForNames, "");
  return advice.empty() ? undefined("set it in the function or at the top level") : advice;
}

std::string advice_on_import(std::string_view imported) {
  return outside_subset(imported, kForImports,
                        "a game may use only dicesim's d and pool, and random's choice, randint "
                        "and randrange, so write it with those and plain loops");
}

std::string advice_on_method(std::string_view name) {
  return outside_subset(name, kForMethods,
                        "the methods are add, append, clear, copy, count, discard, extend, get, "
                        "index, insert, items, keys, pop, remove, reverse, sort and values");
}

std::string advice_on_keyword(std::string_view function, std::string_view keyword) {
  if (keyword == "key") {
    return "scripts have no key=; compare tuples, as in max((score(x), x) for x in values)[1]";
  }
  return fmt::format("{}() takes no {} in scripts; give its arguments in order, without names",
                     printable(function), in_quotes(std::string(keyword) + "="));
}

}  // namespace dicesim::script
