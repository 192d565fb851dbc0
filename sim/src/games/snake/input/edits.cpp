// Statements that change a list of jumps. Those that only add literal jumps can be read. The others
// are recognised too, so that the file is refused rather than read without them.

#include <algorithm>
#include <utility>

#include "games/snake/input/statement.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

Node arguments_node(const Term& bracket) {
  Node arguments = bracketed_node(bracket);
  if (arguments.items.size() == 1) return std::move(arguments.items[0]);
  return arguments;
}

// It counts as holding a number, since it changes the board whatever its operands are.
Node unreadable_edit(const Term& name) {
  return {.form = Node::Form::unknown, .line = name.line, .numbers = 1};
}

// `snakes[12] = 2` or `del snakes[12]`. `after` is the shape of what follows the name.
std::optional<Node> subscript_edit(Terms terms, std::size_t at, std::string_view after) {
  if (at > 0 && one_of(terms[at - 1].text, {"del", "delete"})) return unreadable_edit(terms[at]);
  const std::size_t sign = after.find_first_not_of('[');
  if (sign == std::string_view::npos || !terms[at + sign + 1].is("=+")) return std::nullopt;
  if (sign + 1 == after.size()) return unreadable_edit(terms[at]);
  if (std::optional<Node> pair = pair_node(terms.subspan(at + 1)); pair && after == "[=n")
    return pair;
  const Terms value = terms.subspan(at + sign + 2);
  const bool declares =
      at > 0 && !terms[at - 1].is(".") && value[0].is("{");  // `int snakes[5][2] = {`
  if (declares) return std::nullopt;
  Node changed = value_node(value);
  changed.numbers = count_numbers(terms.subspan(at));
  return changed;
}

// `addSnake`, but not `set_snake_size`.
bool is_adder(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return words.size() == 2 && one_of(words[0], {"add", "set", "place", "create"});
}

// What `terms[at]` and the terms after it put into a list of jumps, if they change one.
std::optional<Node> edit_at(Terms terms, std::size_t at, std::string_view shape) {
  const std::string_view name = terms[at].text;
  const std::string_view after = shape.substr(at + 1);
  const bool adds = naming_of(name) == Naming::plain || is_adder(name);
  if (adds && after.starts_with('(') && !names_many_jumps(name) &&
      (terms[at + 1].numbers == 2 || (terms[at + 1].numbers > 0 && is_adder(name))))
    return bracketed_node(terms[at + 1]);
  if (!names_many_jumps(name)) return std::nullopt;
  // `setLadders({3: 16})`, or `kLadders{{3, 16}}` in C++.
  if (!after.empty() && terms[at + 1].is("({") && terms[at + 1].numbers >= 2 &&
      shape_of(terms[at + 1].inner).find_first_not_of("n,:>([{") == std::string::npos) {
    return adds ? arguments_node(terms[at + 1]) : unknown_node(terms.subspan(at));
  }
  if (naming_of(name) != Naming::plain) return std::nullopt;
  if (after.starts_with('[')) return subscript_edit(terms, at, after);
  const std::string method = after.starts_with(".w(") ? lower_case(terms[at + 2].text) : "";
  if (one_of(method, {"put", "set", "add", "append", "push", "push_back", "insert", "emplace",
                      "emplace_back", "update", "extend", "putall", "setdefault"})) {
    return arguments_node(terms[at + 3]);
  }
  if (one_of(method, {"pop", "popitem", "remove", "delete", "erase", "splice", "shift"}))
    return unreadable_edit(terms[at]);
  if (after.starts_with('+') && after.size() > 1) return value_node(terms.subspan(at + 2));
  return std::nullopt;
}

}  // namespace

std::optional<Node> edit_node(Terms terms) {
  constexpr std::size_t kLongestLead = 20;
  const std::string shape = shape_of(terms);
  for (std::size_t at = 0; at < std::min(terms.size(), kLongestLead); ++at) {
    if (terms[at].is("=<")) break;
    if (!terms[at].is("w") || naming_of(terms[at].text) == Naming::unrelated) continue;
    std::optional<Node> change = edit_at(terms, at, shape);
    if (!change) continue;
    Node edit = node_over(terms, Node::Form::edit);
    const Kind kind = kind_named(terms[at].text);
    edit.name = kind == Kind::unknown ? "jumps" : kind == Kind::snake ? "snakes" : "ladders";
    edit.numbers = change->numbers;
    // After `if (hard)` and the like, it may or may not happen.
    if (shape.find_first_not_of("w.") < at || one_of(terms[0].text, {"if", "else", "for", "while"}))
      change->form = Node::Form::unknown;
    edit.items.push_back(*std::move(change));
    return edit;
  }
  return std::nullopt;
}

}  // namespace dicesim::snake
