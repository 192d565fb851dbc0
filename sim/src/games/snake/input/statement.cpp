// One statement, or one item of a list, as nodes of an outline. Only literal data is understood:
// pairs, names with values, brackets, and the constructors that merely wrap them. Anything else
// becomes an unknown node, for the reader to skip or refuse.

#include "games/snake/input/statement.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr std::string_view kBracketShapes = "([{";

// Any other function, such as `zip` or `reversed`, may change what its arguments mean.
bool only_wraps(Terms callee) {
  const auto wraps = [](const std::string& word) {
    return only_names_jumps(word) ||
           one_of(word,
                  {"new",     "c",       "map",       "hash",   "tree",    "dict",   "dictionary",
                   "ordered", "mutable", "immutable", "list",   "array",   "arrays", "vec",
                   "vector",  "tuple",   "pair",      "entry",  "entries", "of",     "as",
                   "from",    "make",    "put",       "object", "freeze",  "int",    "integer",
                   "std",     "np",      "numpy",     "rbind"});
  };
  return count_numbers(callee) == 0 && std::ranges::all_of(callee, [&](const Term& term) {
           return term.is("w")
                      ? std::ranges::all_of(words_of(term.text), wraps)
                      : term.is(".[") || term.text == "()" || term.text == "!" || term.text == "&";
         });
}

// `{...}`, `new Map([...])`, `Snake(12, 2)` or `[...] as const`.
std::optional<Node> literal_node(Terms terms) {
  if (terms.size() > 2 && text_of(terms.last(2)) == "as const")
    terms = terms.first(terms.size() - 2);
  const Terms callee = terms.first(terms.size() - 1);
  if (!terms.back().is(kBracketShapes) || !only_wraps(callee)) return std::nullopt;
  // `snakes[key]` is a look-up.
  if (terms.back().is("[") && naming_of(text_of(callee)) != Naming::unrelated) return std::nullopt;
  Node list = bracketed_node(terms.back());
  if (!callee.empty() && list.items.size() == 1 && list.items[0].name.empty() &&
      holds_jumps(list.items[0])) {
    list = Node(std::move(list.items[0]));
  }
  if (naming_of(text_of(callee)) != Naming::unrelated) list.label = text_of(callee);
  return list;
}

// A number, or `[12]` as a key in C, C# or Lua.
const Term* square_in(const Term& term) {
  if (term.is("[") && term.inner.size() == 1)
    return term.inner[0].is("n") ? term.inner.data() : nullptr;
  return term.is("n") ? &term : nullptr;
}

// Whether the terms are `3 -> 16, 5 -> 7`, `(3, 16) (5, 7)`, `ladder from 3 to 16` or the like.
// Any words may follow a lone pair.
bool is_run_of_pairs(Terms terms) {
  const int numbers = count_numbers(terms);
  for (std::size_t at = 0; at < terms.size(); ++at) {
    const Term& term = terms[at];
    if (pair_node(terms.subspan(at))) {
      at += 2;
      if (numbers == 2)
        return shape_of(terms.subspan(at + 1)).find_first_of("<>=:") == std::string::npos;
    } else if (term.is("w")) {
      const bool is_label = only_names_jumps(term.text) || lower_case(term.text) == "from";
      if (!is_label ||
          (at + 1 < terms.size() && terms[at + 1].is("[") && terms[at + 1].numbers < 2))
        return false;
    } else if (!term.is(",") && (!term.is(kBracketShapes) || term.numbers < 2)) {
      return false;
    }
  }
  return numbers > 0;
}

std::vector<Node> run_of_pairs(Terms terms) {
  std::vector<Node> pairs;
  if (!is_run_of_pairs(terms)) return pairs;
  const bool alone = count_numbers(terms) == 2;
  std::string_view label;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    const Term& term = terms[at];
    std::optional<Node> pair = pair_node(terms.subspan(at));
    if (pair) {
      at += 2;
    } else if (term.is(kBracketShapes)) {
      pair = bracketed_node(term);
    } else {
      if (term.is("w") && naming_of(term.text) == Naming::plain) label = term.text;
      continue;
    }
    pair->label = alone && label.empty() ? text_of(terms.subspan(at + 1)) : label;
    pairs.push_back(*std::move(pair));
    if (alone) break;
  }
  return pairs;
}

// The variable in `static final int[][] SNAKES`, `self.size` or `const LADDERS: Board`.
std::string declared_name(Terms left) {
  std::vector<std::string> words;
  for (const Term& term : left) {
    if (term.is(":")) break;
    if (term.is(".")) words.clear();
    if (term.is("ws") &&
        !one_of(term.text,
                {"const", "constexpr", "let", "var", "val", "local", "export", "public", "private",
                 "static", "final", "auto", "int", "long", "unsigned", "String", "string"})) {
      words.emplace_back(term.unquoted());
    }
  }
  if (!words.empty() && naming_of(words.back()) != Naming::unrelated) return words.back();
  return join(words, " ");
}

// Where the sign between a name and its value is, or npos.
std::size_t binding_sign(Terms terms, std::string_view shape) {
  const std::size_t sign = shape.find_first_not_of("wsn.*[(");
  if (sign == 0 || sign == std::string_view::npos || !terms[0].is("ws.*"))
    return std::string_view::npos;
  if (terms[sign].is(":")) {
    const std::size_t after_type = shape.find_first_not_of("w.[({?", sign + 1);
    return after_type != std::string_view::npos && terms[after_type].is("=") ? after_type : sign;
  }
  const bool arrow_binds =
      sign == 1 && (terms[sign].text == "<-" || (terms[sign].text == "=>" && terms[0].is("s")));
  return terms[sign].is("=") || arrow_binds ? sign : std::string_view::npos;
}

std::optional<Node> named_node(Terms terms) {
  const std::string shape = shape_of(terms);
  const std::size_t sign = binding_sign(terms, shape);
  if (sign == std::string_view::npos || sign + 1 == terms.size()) return std::nullopt;
  const Terms left = terms.first(sign);
  const bool assigned = !terms[sign].is(":");
  const std::string name = assigned || sign == 1 ? declared_name(left) : std::string(text_of(left));
  const std::string_view right = std::string_view(shape).substr(sign + 1);
  // A number on the left may be a square, as in `Oak 3: 16`, or the mistyped `l2: 2`.
  const bool short_with_digit = name.size() <= 3 && std::ranges::any_of(name, is_digit);
  if (name.empty() || ((shape.find('n') < sign || short_with_digit) && right == "n"))
    return std::nullopt;
  Node value = value_node(terms.subspan(sign + 1));
  if (value.form == Node::Form::section && value.items.size() == 1 && !names_many_jumps(name) &&
      right.find_first_of("<>") != std::string_view::npos) {
    Node pair = std::move(value.items[0]);
    pair.label = name;
    pair.own_name = naming_of(name) != Naming::plain;
    return pair;
  }
  value.name = name;
  value.line = terms[0].line;
  value.assigned = assigned;
  return value;
}

}  // namespace

Node node_over(Terms terms, Node::Form form) {
  return {.form = form,
          .line = terms.front().line,
          .text = std::string(terms.size() == 1 ? terms[0].unquoted() : text_of(terms)),
          .numbers = count_numbers(terms)};
}

Node bracketed_node(const Term& bracket) {
  Node list = node_over({&bracket, 1}, Node::Form::bracketed);
  const Terms terms = bracket.inner;
  std::size_t start = 0;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    const bool continues =
        at == start || terms[at - 1].is(":=>") || (terms[at].is("{") && terms[at - 1].is("w"));
    if (terms[at].is(",;") || (terms[at].starts_line && !continues)) {
      append_statement(terms.subspan(start, at - start), list.items);
      start = terms[at].is(",;") ? at + 1 : at;
    }
  }
  append_statement(terms.subspan(start), list.items);
  return list;
}

Node unknown_node(Terms terms) {
  Node node = node_over(terms, Node::Form::unknown);
  for (const Term& term : terms) {
    if (term.is(kBracketShapes)) node.items.push_back(bracketed_node(term));
  }
  return node;
}

std::optional<Node> pair_node(Terms terms) {
  if (terms.size() < 3 || square_in(terms[0]) == nullptr || !terms[1].is("><:=") ||
      !terms[2].is("n"))
    return std::nullopt;
  Node pair{.form = Node::Form::pair,
            .line = terms[0].line,
            .name = std::string(square_in(terms[0])->text),
            .text = std::string(terms[2].text),
            .numbers = 2};
  if (terms[1].is("<")) std::swap(pair.name, pair.text);
  return pair;
}

Node value_node(Terms terms) {
  if (std::optional<Node> literal = literal_node(terms)) return *std::move(literal);
  if (std::vector<Node> pairs = run_of_pairs(terms); !pairs.empty()) {
    Node list = node_over(terms, Node::Form::section);
    list.items = std::move(pairs);
    return list;
  }
  const bool has_brackets = shape_of(terms).find_first_of(kBracketShapes) != std::string::npos;
  return has_brackets ? unknown_node(terms) : node_over(terms, Node::Form::scalar);
}

void append_statement(Terms terms, std::vector<Node>& nodes) {
  if (terms.empty()) return;
  if (std::vector<Node> pairs = run_of_pairs(terms); !pairs.empty()) {
    std::ranges::move(pairs, std::back_inserter(nodes));
    return;
  }
  if (terms.size() == 1 && terms[0].is("nws")) {
    nodes.push_back(node_over(terms, Node::Form::scalar));
    return;
  }
  for (const auto read : {edit_node, named_node, literal_node}) {
    if (std::optional<Node> node = read(terms)) {
      nodes.push_back(*std::move(node));
      return;
    }
  }
  nodes.push_back(unknown_node(terms));
}

}  // namespace dicesim::snake
