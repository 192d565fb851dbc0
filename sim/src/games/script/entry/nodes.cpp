#include "games/script/entry/nodes.hpp"

#include "games/script/reach/effects.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

template <class Code, class Visit>
void visit_jumps(Code& code, std::string_view word, const Visit& visit) {
  if (code.is(Syntax::jump) && code.word == word) return visit(code);
  if (opens_scope(code)) return;
  if (is_loop(code)) return visit_jumps(code.children.back(), word, visit);  // its `else`
  for (auto& part : code.children) visit_jumps(part, word, visit);
}

void add_returns(const Node& code, std::vector<const Node*>& found) {
  if (code.is(Syntax::return_)) found.push_back(&code);
  if (opens_scope(code)) return;
  for (const Node& part : code.children) add_returns(part, found);
}

}  // namespace

Node name_node(std::string_view word, Position at) { return {Syntax::name, at, word}; }

Node string_node(std::string text, Position at) {
  return {.kind = Syntax::string, .at = at, .text = std::move(text)};
}

Node assign_node(Node target, Node value) {
  const Position at = target.at;
  return {Syntax::assign, at, "", {joined("", std::move(target)), joined("", std::move(value))}};
}

Node call_node(std::string_view function, Node argument) {
  const Position at = argument.at;
  return {Syntax::call, at, "", {name_node(function, at), std::move(argument)}};
}

Node append_node(Node list, Node item) {
  const Position at = list.at;
  Node method{Syntax::attribute, at, "append", {std::move(list)}};
  return {Syntax::expression,
          at,
          "",
          {Node{Syntax::call, at, "", {std::move(method), std::move(item)}}}};
}

Node def_node(std::string_view name, std::vector<Node> parameters, std::vector<Node> body,
              Position at) {
  return {Syntax::def,
          at,
          name,
          {Node{Syntax::parameters, at, "", std::move(parameters)},
           Node{Syntax::block, at, "", std::move(body)}, Node{Syntax::tuple}}};
}

Node joined(std::string_view joiner, Node operand) {
  operand.joiner = joiner;
  operand.joiner_at = operand.at;
  return operand;
}

void edit_each_node(Node& code, const std::function<void(Node& part)>& edit) {
  for (Node& part : code.children) edit_each_node(part, edit);
  edit(code);
}

void edit_jumps(Node& code, std::string_view word, const std::function<void(Node& jump)>& edit) {
  visit_jumps(code, word, edit);
}

const Node* find_jump(const Node& code, std::string_view word) {
  const Node* first = nullptr;
  visit_jumps(code, word, [&](const Node& jump) { first = first != nullptr ? first : &jump; });
  return first;
}

std::vector<const Node*> returns_in(const Node& body) {
  std::vector<const Node*> found;
  add_returns(body, found);
  return found;
}

bool same_expression(const Node& one, const Node& other) {
  // The `word` of these is just their first token.
  const bool has_no_word = one.is(Syntax::string) || one.is(Syntax::call) ||
                           one.is(Syntax::index) || one.is(Syntax::binary) || one.is(Syntax::tuple);
  return one.kind == other.kind && one.text == other.text &&
         (has_no_word || one.word == other.word) &&
         std::ranges::equal(one.children, other.children, [](const Node& a, const Node& b) {
           return a.joiner == b.joiner && same_expression(a, b);
         });
}

bool mentions(const Node& code, std::string_view name) {
  return any_part(code,
                  [&](const Node& part) { return part.is(Syntax::name) && part.word == name; });
}

bool is_loop(const Node& node) { return node.is(Syntax::for_) || node.is(Syntax::while_); }

bool is_call_statement(const Node& statement, std::string_view name) {
  return statement.is(Syntax::expression) && name_called(statement[0]) == name;
}

bool is_literal(const Node& value) {
  return value.is(Syntax::integer) || value.is(Syntax::real) || value.is(Syntax::string) ||
         value.is(Syntax::constant);
}

const Node* root_of(const Node& value) {
  if (value.is(Syntax::attribute) || value.is(Syntax::index)) return root_of(value[0]);
  return value.is(Syntax::name) ? &value : nullptr;
}

std::vector<std::pair<const Node*, const Node*>> assigned_values(const Node& statement) {
  std::vector<std::pair<const Node*, const Node*>> pairs;
  if (!statement.is(Syntax::assign) || !statement.children.back().present()) return pairs;
  const Node& value = statement.children.back();
  for (const Node& target : targets_of(statement)) {
    if (target.is(Syntax::name)) pairs.emplace_back(&target, &value);
    if (!target.is(Syntax::tuple) || !value.is(Syntax::tuple) || target.size() != value.size())
      continue;
    for (std::size_t at = 0; at < target.size(); ++at) {
      if (target[at].is(Syntax::name)) pairs.emplace_back(&target[at], &value[at]);
    }
  }
  return pairs;
}

const Node* last_value_of(std::string_view name, const std::vector<Node>& statements) {
  for (std::size_t at = statements.size(); at-- > 0;) {
    for (const auto& [target, value] : assigned_values(statements[at])) {
      if (target->word == name) return value;
    }
    bool binds = false;
    for_each_binder(statements[at],
                    [&](const Node& binder) { binds = binds || binder.word == name; });
    if (binds) break;
  }
  return nullptr;
}

}  // namespace dicesim::script
