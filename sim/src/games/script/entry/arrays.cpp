#include "games/script/entry/arrays.hpp"

#include <map>

#include "games/script/entry/nodes.hpp"
#include "games/script/reach/effects.hpp"
#include "games/script/reach/names.hpp"
#include "games/script/syntax/literals.hpp"

namespace dicesim::script {
namespace {

// A shorter array is more likely one game's dice.
constexpr std::uint64_t kFewestTrials = 1000;
constexpr std::size_t kMostArrays = 20;

// The `size=` of `x = draw(..., size=n)`, if its items are independent, or else null.
const Node* size_of_draw(const Node& statement) {
  if (!statement.is(Syntax::assign) || statement.size() != 2 || !statement[0].is(Syntax::name))
    return nullptr;
  const Node& call = statement[1];
  if (!is_among(name_called(call),
                {"binomial", "choice", "integers", "randint", "random", "uniform"}))
    return nullptr;
  const auto named = [&](std::string_view word) {
    return std::ranges::find_if(call.children, [&](const Node& one) {
      return one.is(Syntax::keyword) && one.word == word;
    });
  };
  const auto size = named("size"), replaces = named("replace");
  const bool is_independent = replaces == call.children.end() || (*replaces)[0].word == "True";
  return size != call.children.end() && is_independent ? &*size : nullptr;
}

class ArrayReader {
 public:
  ArrayReader(const std::vector<Node>& before, const Node& size) : before_(before), size_(size) {}

  // Adds the statement to the body, for one place of its arrays. Gives false if it can't.
  bool take(const Node& statement, Node& body) {
    if (!statement.is(Syntax::assign) || statement.size() != 2 || !statement[0].is(Syntax::name) ||
        holds_truths_.size() == kMostArrays || holds_truths_.contains(statement[0].word)) {
      return false;
    }
    Node line = statement;
    const bool uses_arrays = any_part(line[1], [&](const Node& part) { return is_array(part); });
    if (const Node* size = size_of_draw(statement)) {
      if (uses_arrays || !same_expression(*size, size_)) return false;
      std::erase_if(line.children[1].children, [](const Node& one) {
        return one.is(Syntax::keyword) && is_among(one.word, {"size", "replace"});
      });
    } else if (!uses_arrays || !is_item_by_item(line[1])) {
      return false;
    }
    const Node name = line[0];
    holds_truths_[name.word] = gives_truths(line[1]);
    const Node list{
        Syntax::index,
        name.at,
        "",
        {name_node("the games", name.at), string_node(std::string(name.word), name.at)}};
    body.children.push_back(std::move(line));
    body.children.push_back(append_node(list, name));
    return true;
  }

 private:
  [[nodiscard]] bool is_array(const Node& value) const {
    return value.is(Syntax::name) && holds_truths_.contains(value.word);
  }

  [[nodiscard]] bool gives_truths(const Node& value) const {
    if (is_array(value)) return holds_truths_.at(value.word);
    return value.is(Syntax::comparison) || value.is(Syntax::constant) ||
           std::ranges::any_of(value.children,
                               [&](const Node& part) { return gives_truths(part); });
  }

  // Whether it means for one item what it means for an array. numpy's True + True is True.
  [[nodiscard]] bool is_item_by_item(const Node& value) const {
    if (value.is(Syntax::name) && !is_array(value)) {
      const Node* constant = last_value_of(value.word, before_);
      return constant != nullptr && (constant->is(Syntax::integer) || constant->is(Syntax::real));
    }
    if (value.is(Syntax::name) || is_literal(value)) return true;
    const bool is_plain =
        value.is(Syntax::comparison)
            ? value.size() == 2 && is_among(value[1].joiner, {"==", "!=", "<", "<=", ">", ">="})
            : value.is(Syntax::binary) &&
                  (is_among(value[1].joiner, {"&", "|"}) || !gives_truths(value));
    return is_plain && std::ranges::all_of(value.children,
                                           [&](const Node& part) { return is_item_by_item(part); });
  }

  const std::vector<Node>& before_;
  const Node& size_;
  std::map<std::string_view, bool> holds_truths_;  // for each array
};

}  // namespace

std::optional<Node> with_arrays_as_a_loop(const Node& file) {
  const auto first = std::ranges::find_if(
      file.children, [](const Node& line) { return size_of_draw(line) != nullptr; });
  if (first == file.children.end()) return std::nullopt;
  Node looped{Syntax::block, file.at, "", {file.children.begin(), first}};
  const Node& size = *size_of_draw(*first);
  const Node* count = size[0].is(Syntax::name) ? last_value_of(size[0].word, looped.children)
                                               : size.children.data();
  if (count == nullptr || !count->is(Syntax::integer) ||
      integer_value(count->word).value_or(0) < kFewestTrials)
    return std::nullopt;
  const Position at = first->at;
  Node body{Syntax::block, at};
  ArrayReader reader(looped.children, size);
  auto next = first;
  while (next != file.children.end() &&
         (is_call_statement(*next, "print") || reader.take(*next, body)))
    ++next;
  looped.children.push_back({Syntax::for_,
                             at,
                             "for",
                             {name_node("the trial", at), call_node("range", size[0]),
                              std::move(body), Node{Syntax::block}}});
  return looped;
}

}  // namespace dicesim::script
