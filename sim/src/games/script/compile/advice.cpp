#include "games/script/compile/advice.hpp"

#include <fmt/format.h>

#include <span>

#include "util/text.hpp"

namespace dicesim::script {
namespace {

struct Advice {
  std::string_view words;  // separated by spaces
  std::string_view instead;
  /// For a function: it holds only for calls with at most so many arguments, and this one keyword.
  std::size_t most_arguments = 0;
  std::string_view keyword{};
};

constexpr Advice kForKeywords[] = {
    {"try", "test first with `if`"},
    {"raise", "write `assert False, \"message\"`"},
    {"match", "write `if` and `elif`"},
    {"...", "write `pass`"},
};

constexpr Advice kForNames[] = {
    {"map", "write map(f, values) as (f(x) for x in values)"},
    {"filter", "write filter(f, values) as (x for x in values if f(x))"},
    {"input", "make the value an argument of the function"},
    {"iter next isinstance type open exit quit eval exec", ""},
};

constexpr Advice kForImports[] = {

    {"numpy.random.randint", "write np.random.randint(a, b) as random.randrange(a, b)", 2},
    {"numpy.random.choice secrets.choice", "for a list, write random.choice(options)", 1},
    {"random.seed numpy.random.seed", "the run has one seed for all of its games", 1},
    {"random.choices",
     "write random.choices(options, k=k) as [random.choice(options) for _ in range(k)]", 1, "k"},
    {"random.shuffle",
     "write deck[:] = [deck.pop(random.randrange(len(deck))) for _ in range(len(deck))]", 1},
    {"random.sample",
     "write rest = list(deck), and then [rest.pop(random.randrange(len(rest))) for _ in range(k)]",
     2, "k"},
    {"random.getrandbits", "write random.randrange(2 ** bits)", 1},
    {"collections.Counter", "write Counter(rolls)[x] as rolls.count(x)", 1},
    {"copy.copy", "write values.copy()", 1},
    {"itertools.count", "write `while True:` with a counter", 2},
};

const Advice* advice_for(std::string_view word, std::span<const Advice> table) {
  const auto found = std::ranges::find_if(table, [&](const Advice& advice) {
    return std::ranges::count(split(advice.words, ' '), word) > 0;
  });
  return found == table.end() ? nullptr : &*found;
}

bool holds_for(const Advice& advice, const Node& call) {
  std::size_t unnamed = 0;
  for (const Node& argument : std::span(call.children).subspan(1)) {
    if (argument.is(Syntax::keyword) && argument.word != advice.keyword) return false;
    unnamed += argument.is(Syntax::keyword) ? 0U : 1U;
  }
  return unnamed <= advice.most_arguments;
}

std::string outside_subset(std::string_view word, const Advice* advice,
                           std::string_view otherwise = "") {
  const std::string_view more = advice != nullptr ? advice->instead : otherwise;
  return fmt::format("{} isn't in the subset of Python that scripts use{}{}", in_quotes(word),
                     more.empty() ? "" : "; ", more);
}

}  // namespace

std::string advice_on_syntax(const Node& node) {
  switch (node.kind) {
    case Syntax::real: return "scripts have no complex numbers";
    case Syntax::lambda: return "scripts have no lambdas; write a `def` at the top level";
    case Syntax::class_: return "scripts have no classes; keep the fields in a list or a dict";
    case Syntax::def:
      return "a `def` must be at the top level, in no block; move it there, and pass it the "
             "variables that it uses";
    case Syntax::import:
      return "an import must be at the top level, in no block, or first in a function";
    case Syntax::global:
      return "scripts have no `global`; if each game sets the value afresh, pass it as an "
             "argument, and return the new one";
    case Syntax::binding: return "scripts have no `:=`; assign on a line of its own";
    case Syntax::starred: return "a star can't be used here; write the items out, or use a loop";
    case Syntax::attribute:
      return "scripts have no attributes; call a method, or keep the fields in a dict";
    case Syntax::comprehension:
      return "a generator can only be the argument of a built-in; move it into the one call that "
             "uses it, or write a `for` loop";

    default: break;
  }
  if (node.word == "bytes") return "scripts have only plain strings";
  if (node.word == "escape") return "this string has half of a surrogate pair";
  return outside_subset(node.word, advice_for(node.word, kForKeywords));
}

std::string advice_on_operator(std::string_view spelling) {
  return outside_subset(spelling, nullptr);
}

std::string advice_on_name(std::string_view name) {
  const auto undefined = [&](std::string_view remedy) {
    return fmt::format("{} isn't defined; {}", in_quotes(name), remedy);
  };
  if (is_among(name, {"d", "pool", "choose"})) {
    return undefined(fmt::format("add `from dicesim import {}`", name));
  }
  if (name == "random" || name == "dicesim") return undefined(fmt::format("add `import {}`", name));
  if (is_among(name, {"choice", "randint", "randrange"})) {
    return undefined(fmt::format("add `from random import {}`", name));
  }
  if (is_among(name, {"true", "false", "none"})) return undefined("write True, False or None");
  const Advice* advice = advice_for(name, kForNames);
  return advice == nullptr ? undefined("set it in the function or at the top level")
                           : outside_subset(name, advice);
}

std::string advice_on_import(std::string_view imported, const Node* call) {
  const Advice* advice = advice_for(imported, kForImports);
  if (advice != nullptr && (call == nullptr || !holds_for(*advice, *call))) advice = nullptr;
  return outside_subset(
      imported, advice,
      "a game may use only dicesim's d and pool, and random's choice, randint and randrange");
}

std::string advice_on_method(std::string_view name) { return outside_subset(name, nullptr); }

std::string advice_on_keyword(std::string_view function, std::string_view keyword) {
  if (keyword == "key" && is_among(function, {"min", "max"})) {
    return fmt::format(
        "scripts have no key=; write scores = [f(x) for x in values], and then "
        "list(values)[scores.index({}(scores))]",
        function);
  }
  if (keyword == "key") {
    return "scripts have no key=; write sorted(values, key=f) as [x for _, _, x in sorted((f(x), "
           "i, x) for i, x in enumerate(values))], and with reverse=True sort by -i";
  }
  const bool keeps_order = is_among(function, {"d", "pool", "choice", "randint", "randrange"});
  return fmt::format("{}() takes no {} in scripts{}", printable(function),
                     in_quotes(std::string(keyword) + "="),
                     keeps_order ? "; give its arguments in order, without names" : "");
}

}  // namespace dicesim::script
