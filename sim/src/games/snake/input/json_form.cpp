// The outline of a board in JSON.

#include <algorithm>

#include "games/snake/input/outline.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

// `line` walks through the lines of the values, which are in reading order.
Node node_of_json(const Json& value, std::string_view key, const int*& line) {
  Node node{.line = *line++, .name = std::string(trim(key))};
  if (!value.is_structured()) {
    node.text = trim(plain_text(value));
    if (is_number(node.name)) node.form = Node::Form::pair;
    node.numbers = (is_number(node.name) ? 1 : 0) + (is_number(node.text) ? 1 : 0);
    return node;
  }
  node.form = Node::Form::bracketed;
  for (auto part = value.begin(); part != value.end(); ++part) {
    node.items.push_back(node_of_json(*part, value.is_object() ? part.key() : "", line));
    node.numbers += node.items.back().numbers;
  }
  if (std::ranges::none_of(node.items, &Node::is_list)) node.text = value.dump();
  return node;
}

}  // namespace

Outline outline_of_json(std::string_view text) {
  std::vector<int> lines;
  const Json value = parse_json(text, &lines);
  const int* line = lines.data();
  Outline outline{.is_json = true};
  outline.root.items.push_back(node_of_json(value, "", line));
  return outline;
}

}  // namespace dicesim::snake
