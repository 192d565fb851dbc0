// JSON, YAML and TOML, each parsed by its library and copied into the tree.

#include <fmt/format.h>
#include <toml++/toml.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>

#include "games/snake/input/title.hpp"
#include "games/snake/input/tree.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "util/json.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::snake::input {
namespace {

// A title keeps its own quotes and dashes.
void add_member(Node& parent, std::string_view key, Node value) {
  value.key = keyboard_text(key);
  if (!is_title_key(key)) value.text = keyboard_text(value.text);
  parent.items.push_back(std::move(value));
}

// `line` runs through the lines of the values, in reading order.
Node json_node(const Json& value, std::vector<int>::const_iterator& line) {
  Node node{.line = static_cast<std::size_t>(*line++)};
  if (!value.is_structured()) {
    node.text =
        value.is_number_unsigned() ? std::to_string(value.get<std::uint64_t>()) : plain_text(value);
    return node;
  }
  node.form = Node::Form::list;
  node.items.reserve(value.size());
  for (auto item = value.begin(); item != value.end(); ++item)
    add_member(node, value.is_object() ? item.key().c_str() : "", json_node(*item, line));
  return node;
}

Node toml_node(const toml::node& value) {
  Node node{value.is_value() ? Node::Form::scalar : Node::Form::list, value.source().begin.line};
  if (const toml::table* table = value.as_table()) {
    for (const auto& [key, member] : *table) add_member(node, key.str(), toml_node(member));
    std::ranges::stable_sort(node.items, {}, &Node::line);  // the library sorts them by key
  } else if (const toml::array* array = value.as_array()) {
    for (const toml::node& item : *array) add_member(node, "", toml_node(item));
  } else if (value.is_string()) {
    node.text = value.as_string()->get();
  } else if (value.is_integer()) {
    node.text = std::to_string(value.as_integer()->get());
  } else if (value.is_floating_point()) {
    node.text = fmt::to_string(value.as_floating_point()->get());
  } else {
    node.text = value.is_boolean() ? fmt::to_string(value.as_boolean()->get()) : "a date";
  }
  return node;
}

// toml++ takes for granted that a table's name starts as a key does, and sets no limit to the
// depth of a dotted key.
bool is_safe_for_toml(std::string_view text) {
  while (!text.empty()) {
    std::string_view line = trim(take_line(text));
    if (std::ranges::count(line, '.') > kMaxNesting) return false;
    if (!line.starts_with('[')) continue;
    line = trim(line.substr(line.starts_with("[[") ? 2 : 1));
    if (!line.empty() && !is_letter(line[0]) && !is_digit(line[0]) &&
        line.find_first_of("\"'_-") != 0)
      return false;
  }
  return true;
}

// Takes yaml-cpp's events, not its nodes, which would hide a key that is given twice, let an alias
// hold itself, and read 010 as 8.
class YamlBuilder : public YAML::EventHandler {
 public:
  Node root{Node::Form::list};

  // yaml-cpp finds empty documents without end after a stray comma.
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (++documents_ > kMaxNesting) refuse_at(line_at(mark), "the YAML is not valid");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    put({.line = line_at(mark), .text = "none"});
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    refuse_at(line_at(mark), "YAML's aliases are not understood", "write the value out");
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t /*anchor*/,
                const std::string& value) override {
    check_tag(mark, tag);
    put({.line = line_at(mark), .text = value});
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, tag, false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, tag, true);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node list;
    bool is_map;
    std::optional<Node> key{};
  };

  static std::size_t line_at(const YAML::Mark& mark) {
    return static_cast<std::size_t>(mark.line) + 1;
  }

  static void check_tag(const YAML::Mark& mark, const std::string& tag) {
    if (tag.size() > 1)
      refuse_at(line_at(mark), "YAML's tags are not understood", "remove this one");
  }

  void open(const YAML::Mark& mark, const std::string& tag, bool is_map) {
    check_tag(mark, tag);
    check_depth(line_at(mark), open_.size());
    open_.push_back({{Node::Form::list, line_at(mark)}, is_map});
  }

  void close() {
    Node list = std::move(open_.back().list);
    open_.pop_back();
    put(std::move(list));
  }

  void put(Node node) {
    if (open_.empty()) {
      if (node.text == "none") return;  // an empty document
      if (root.line > 0)
        refuse_at(node.line, "a second YAML document starts here, and a file holds one board");
      root = std::move(node);
    } else if (Open& parent = open_.back(); !parent.is_map) {
      add_member(parent.list, "", std::move(node));
    } else if (parent.key) {
      node.line = parent.key->line;
      add_member(parent.list, parent.key->text, std::move(node));
      parent.key.reset();
    } else {
      if (!node.is_scalar()) refuse_form(node.line);
      parent.key = std::move(node);
    }
  }

  std::vector<Open> open_;
  int documents_ = 0;
};

}  // namespace

std::optional<Tree> parse_json_tree(std::string_view text) try {
  if (trim(text).find_first_of("{[/") != 0) return std::nullopt;
  std::vector<int> lines;
  const Json value = parse_json(text, &lines);
  auto line = lines.cbegin();
  return Tree{json_node(value, line), Tree::Source::json};
} catch (const JsonSyntaxError&) {
  return std::nullopt;  // it may be a pasted dict
}

std::optional<Tree> parse_toml_tree(std::string_view text, bool is_surely_toml) try {
  if (text.find('=') != std::string_view::npos && is_safe_for_toml(text))
    return Tree{toml_node(toml::parse(text))};
  if (is_surely_toml) refuse_at(0, "the TOML is not valid");
  return std::nullopt;
} catch (const toml::parse_error& error) {
  if (!is_surely_toml) return std::nullopt;
  refuse_at(error.source().begin.line, "the TOML is not valid: " + printable(error.description()));
}

Tree parse_yaml_tree(std::string_view text) try {
  std::istringstream stream{std::string(text)};
  YAML::Parser parser(stream);
  YamlBuilder builder;
  while (parser.HandleNextDocument(builder)) {
  }
  return {std::move(builder.root)};
} catch (const YAML::Exception& error) {
  refuse_at(static_cast<std::size_t>(error.mark.line) + 1,
            "the YAML is not valid: " + printable(error.msg));
}

}  // namespace dicesim::snake::input
