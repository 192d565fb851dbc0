// The outline of a text. Statements are nested by indentation, as in YAML and Python. A heading
// also takes the pairs and bullets that follow at its own depth, and a TOML table takes everything
// up to the next one.

#include "games/snake/input/outline.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "games/snake/input/statement.hpp"
#include "games/snake/input/title.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr int kTomlColumn = -1;
constexpr int kRootColumn = -2;

bool is_bullet(Terms terms) {
  const std::string_view text = terms[0].text;
  if (terms.size() == 1) return text == "-";
  const bool spaced = text.data() + text.size() < terms[1].text.data();
  return spaced &&
         (terms[0].is("-*") || (terms[0].is("n") && text.ends_with('.') && terms[1].is("nw")));
}

// `[snakes]` or `[[board.snakes]]`.
bool is_toml_table(Terms terms) {
  if (shape_of(terms) != "[") return false;
  const std::string inner = shape_of(terms[0].inner);
  if (inner == "[") return is_toml_table(terms[0].inner);
  return inner.starts_with('w') && inner.find_first_not_of("w.") == std::string::npos;
}

bool opens_python_block(Terms terms) {
  return terms.back().is(":") &&
         one_of(terms[0].text, {"def", "class", "if", "elif", "else", "for", "while", "try",
                                "except", "finally", "with"});
}

// `name(`, with no space between, as prose would have.
bool has_call(Terms terms) {
  return std::ranges::adjacent_find(terms, [](const Term& name, const Term& next) {
           return name.is("w") && next.is("(") &&
                  name.text.data() + name.text.size() == next.text.data() &&
                  naming_of(name.text) != Naming::plain;
         }) != terms.end();
}

// `(...) {` or `(...) =>`, at any depth.
bool has_function(Terms terms) {
  const auto opens_body = [](const Term& parameters, const Term& next) {
    return parameters.is("(") && (next.is("{") || next.text == "=>") && parameters.numbers == 0;
  };
  return std::ranges::adjacent_find(terms, opens_body) != terms.end() ||
         std::ranges::any_of(terms, [](const Term& term) { return has_function(term.inner); });
}

// How many terms the first statement has. A comma ends it only before another name and its value.
std::size_t statement_length(Terms terms) {
  bool has_sign = false;
  for (std::size_t at = 1; at < terms.size(); ++at) {
    const Term& previous = terms[at - 1];
    const bool awaits_value = has_sign && (previous.is("=<") || previous.text == "()" ||
                                           (previous.is("w") && terms[at].is("{")));
    if (previous.is(";") || (terms[at].starts_line && !(awaits_value && terms[at].is("{[("))))
      return at;
    if (has_sign && previous.is(",") && terms[at].is("ws") && at + 1 < terms.size() &&
        terms[at + 1].is(":="))
      return at;
    has_sign = has_sign || terms[at].is(":=<");
  }
  return terms.size();
}

class OutlineBuilder {
 public:
  Outline build(Terms terms) && {
    open_.push_back({{.form = Node::Form::section}, kRootColumn, false});
    outline_.has_code = has_function(terms);
    int column = 0;
    while (!terms.empty()) {
      Terms statement = terms.first(statement_length(terms));
      terms = terms.subspan(statement.size());
      if (statement[0].starts_line) column = statement[0].column;
      while (!statement.empty() && statement.back().is(",;"))
        statement = statement.first(statement.size() - 1);
      for (; !statement.empty() && is_bullet(statement); statement = statement.subspan(1)) {
        close_down_to(column, true);
        open({.form = Node::Form::section, .line = statement[0].line}, column, true);
        if (statement.size() > 1) column = statement[1].column;
      }
      if (!statement.empty()) add(statement, column);
    }
    close_down_to(kTomlColumn, false);
    outline_.root = std::move(open_[0].node);
    return std::move(outline_);
  }

 private:
  struct OpenSection {
    Node node;
    int column;
    bool needs_indent;
  };

  void add(Terms terms, int column) {
    const Line line{terms[0].line, text_of(terms)};
    const bool has_numbers = count_numbers(terms) > 0;
    if (!has_numbers && words_of(line.text).empty() && !terms[0].is("{[")) return;  // a ruled line
    const bool is_first = std::exchange(at_start_, false);
    if (!has_numbers && is_legend(line.text) &&
        shape_of(terms).find_first_of("={") == std::string::npos) {
      check_legend(line);
      if (naming_of(line.text) == Naming::unrelated) return;
    }
    if (std::optional<Node> section = heading_in(terms)) {
      if (is_first && section->form == Node::Form::loose_section) outline_.title_line = line.number;
      const bool is_block = section->form == Node::Form::unknown;
      outline_.has_code = outline_.has_code || is_block;
      if (is_toml_table(terms)) column = kTomlColumn;
      close_down_to(column, false);
      open(*std::move(section), column, is_block);
      return;
    }
    add_values(terms, column);
  }

  void add_values(Terms terms, int column) {
    for (Node& node : nodes_of(terms)) {
      const bool is_statement =
          node.form == Node::Form::unknown && (node.name.empty() || node.assigned) &&
          (has_call(terms) || terms.back().is("{") || shape_of(terms).starts_with("w,w="));
      outline_.has_code = outline_.has_code || is_statement || node.form == Node::Form::edit;
      past_title_ = past_title_ || node.form == Node::Form::pair || node.is_list();
      close_down_to(column, node.name.empty() || node.form == Node::Form::pair);
      if (node.form == Node::Form::section) {
        open(std::move(node), column, false);  // `Snakes: 12 -> 2,` may go on in the next line
      } else {
        open_.back().node.items.push_back(std::move(node));
      }
    }
  }

  static std::vector<Node> nodes_of(Terms terms) {
    std::vector<Node> nodes;
    // A rule may be written as a row of a table: `size,36`.
    if (shape_of(terms).starts_with("w,") || shape_of(terms) == "wn") {
      if (rule_named(terms[0].text)) {
        nodes.push_back({.line = terms[0].line,
                         .name = std::string(terms[0].text),
                         .text = std::string(text_of(terms.subspan(terms[1].is(",") ? 2 : 1)))});
        return nodes;
      }
    }
    append_statement(terms, nodes);
    return nodes;
  }

  [[nodiscard]] std::optional<Node> heading_in(Terms terms) const {
    Node section{
        .form = Node::Form::section, .line = terms[0].line, .name = std::string(text_of(terms))};
    if (opens_python_block(terms)) return Node{.form = Node::Form::unknown, .line = section.line};
    if (is_toml_table(terms)) return section;
    const std::string shape = shape_of(terms);
    const std::size_t colon = shape == "w=" ? 1 : shape.find(':');
    // YAML's `|` and `>` start a block of text.
    const bool ends_in_colon = colon != std::string::npos &&
                               shape.find_first_not_of("?>*-", colon + 1) == std::string::npos;
    if (ends_in_colon && count_numbers(terms) < 2 && !words_of(section.name).empty() &&
        !shape.ends_with("wn:")) {
      section.name = colon == 1 ? terms[0].unquoted() : text_of(terms.first(colon));
      return section;
    }
    section.form = Node::Form::loose_section;
    if (is_prose(terms, shape) || (ends_in_colon && naming_of(section.name) == Naming::unrelated &&
                                   may_be_title(section.name)))
      return section;
    return std::nullopt;
  }

  // Words alone, or a title, which may hold numbers.
  [[nodiscard]] bool is_prose(Terms terms, std::string_view shape) const {
    const std::string_view text = text_of(terms);
    const bool has_numbers = count_numbers(terms) > 0;
    if (!has_numbers && is_legend(text) && naming_of(text) == Naming::plain) return true;
    const std::size_t colon = shape.find(':');
    const bool binds = colon != std::string::npos && (colon == 0 || shape[colon - 1] != 'n');
    const bool has_signs =
        shape.find_first_of("=+<>[{") != std::string::npos && !text.starts_with('=');
    if (binds || has_signs || has_call(terms) || shape.find_first_of("ws#") == std::string::npos)
      return false;
    const bool is_rule = rule_named(terms[0].text) && shape.find('w', 1) == std::string::npos;
    return !has_numbers || (!past_title_ && !is_rule && may_be_title(text));
  }

  void open(Node section, int column, bool needs_indent) {
    if (std::ssize(open_) > kMaxNesting) throw LineError(section.line, "it is indented too deep");
    open_.push_back({std::move(section), column, needs_indent});
  }

  // `is_item` says that the line at this column may belong to a heading at the same one.
  void close_down_to(int column, bool is_item) {
    while (open_.back().column > column ||
           (open_.back().column == column && (!is_item || open_.back().needs_indent))) {
      Node section = std::move(open_.back().node);
      open_.pop_back();
      attach(std::move(section), open_.back().node.items);
    }
  }

  static void attach(Node section, std::vector<Node>& siblings) {
    section.numbers = 0;
    for (const Node& item : section.items) section.numbers += item.numbers;
    const bool is_bullet_item = section.form == Node::Form::section && section.name.empty();
    const bool wraps_one =
        is_bullet_item && section.items.size() == 1 &&
        (section.items[0].name.empty() || section.items[0].form == Node::Form::pair);
    const bool heads_nothing = section.form == Node::Form::loose_section && !holds_jumps(section);
    if (heads_nothing) siblings.push_back({.line = section.line, .text = section.name});
    if (heads_nothing || wraps_one) {
      std::ranges::move(section.items, std::back_inserter(siblings));
    } else {
      siblings.push_back(std::move(section));
    }
  }

  Outline outline_;
  std::vector<OpenSection> open_;
  bool at_start_ = true;
  bool past_title_ = false;
};

}  // namespace

Outline outline_of_text(std::string_view text) { return OutlineBuilder().build(read_terms(text)); }

}  // namespace dicesim::snake
