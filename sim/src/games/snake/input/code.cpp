// Pasted code, in any language with brackets. It is never run. An assignment of a literal becomes a
// node with a key, and a plain addition to a list of jumps becomes a part of that list. Any other
// statement is kept as code, and is refused if it may change the jumps.

#include <algorithm>

#include "games/snake/input/idioms.hpp"
#include "games/snake/input/tree.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

constexpr std::string_view kAddingMethods =
    "put set add append push push_back emplace emplace_back insert";
constexpr std::string_view kExtendingMethods = "update extend putall addall";
constexpr std::string_view kBranchWords =
    "if elif else for foreach while do switch case catch except";

std::vector<Tokens> split_at_commas(Tokens tokens) {
  std::vector<Tokens> pieces;
  for (auto begin = tokens.begin(); begin != tokens.end();) {
    const auto end = std::ranges::find(begin, tokens.end(), ',', &Token::kind);
    if (end != begin) pieces.emplace_back(begin, end);
    begin = end == tokens.end() ? end : end + 1;
  }
  return pieces;
}

Tokens take_statement(Tokens& tokens) {
  std::size_t end = 1;
  for (bool assigns = false; end < tokens.size() && !tokens[end].is(";"); ++end) {
    const Token& last = tokens[end - 1];
    const Token& next = tokens[end];
    assigns = assigns || last.is("=");
    if (assigns && next.is(",") && end + 2 < tokens.size() &&
        shape_of(tokens.subspan(end + 1, 2)) == "w=")
      break;
    const bool goes_on = next.is(".+|") || (next.is("{") && tokens[0].is("w") && !last.is("{[n")) ||
                         (last.is("=L+|\\") && (next.is("([{") || next.indent > tokens[0].indent));
    if (next.starts_line && !goes_on) break;
  }
  const Tokens statement = tokens.first(end);
  while (end < tokens.size() && tokens[end].is(";,")) ++end;
  tokens = tokens.subspan(end);
  return statement;
}

// The name that `static int snakes[5][2]` or `self.snakes: dict[int, int]` declares.
std::string declared_name(Tokens target) {
  target = target.first(std::min(shape_of(target).find(':'), target.size()));
  while (target.size() > 1 && target.back().is("[")) {
    const Tokens subscript = target.back().inner;
    if (shape_of(subscript) == "s") return std::string(subscript[0].text);
    target = target.first(target.size() - 1);
  }
  const bool has_owner =
      shape_of(target).ends_with("w.w") && !is_word(target.last(3)[0], "self this exports");
  return (has_owner ? std::string(target.last(3)[0].text) + "." : "") +
         std::string(target.back().text);
}

Node named(std::string_view key, Node node, std::size_t line) {
  node.key = key;
  node.line = line;
  return node;
}

// The arguments of a call are the two ends of a jump, or jumps, or a list of them.
std::vector<Node> added_items(Node arguments, bool extends) {
  if (arguments.items[0].is_scalar()) return {std::move(arguments)};
  const bool is_one_list = extends && arguments.items.size() == 1 && arguments.items[0].is_list();
  return std::move(is_one_list ? arguments.items[0].items : arguments.items);
}

class CodeReader {
 public:
  // Lines that are indented further than a statement are its body.
  Node block(Tokens tokens, std::size_t line) {
    check_depth(line, ++depth_);
    Node all{Node::Form::code, line};
    while (!tokens.empty()) {
      const Tokens head = take_statement(tokens);
      const auto ends_body = [&](const Token& token) {
        return token.starts_line && token.indent <= head[0].indent;
      };
      const bool has_body = !tokens.empty() && tokens[0].starts_line;
      const Tokens body(tokens.begin(),
                        has_body ? std::ranges::find_if(tokens, ends_body) : tokens.begin());
      tokens = tokens.subspan(body.size());
      if (defines_adder(head)) continue;
      const bool was_in_branch = in_branch_;
      in_branch_ = in_branch_ || (is_word(head[0], kBranchWords) &&
                                  (head.size() <= 1 || head[1].text != "__name__"));
      read_statement(head, all.items);
      if (!body.empty()) all.items.push_back(block(body, body[0].line));
      in_branch_ = was_in_branch;
    }
    --depth_;
    return all;
  }

 private:
  // Its body adds to a list whatever it is given, so only its calls matter.
  static bool defines_adder(Tokens head) {
    const std::string shape = shape_of(head);
    const std::size_t call = shape.find("w(");
    return call != std::string::npos && fits(shape.substr(0, call), "w") &&
           shape.find_first_of("{:") != std::string::npos && names_adder(head[call]) &&
           !has_number(head);
  }

  void read_statement(Tokens tokens, std::vector<Node>& into) {
    const std::string shape = shape_of(tokens);
    const std::size_t sign = shape.find_first_of("=L");
    const std::size_t line = tokens[0].line;
    if (tokens[0].is("nx=") || shape.find("nRn") != std::string::npos) refuse_form(line);
    if (!in_branch_ && read_addition(tokens, shape, into)) return;
    if (sign < shape.size() - 1 && tokens[0].is("w$") && !is_word(tokens[0], kBranchWords) &&
        fits(shape.substr(0, sign), "w.:<>,[*&?$")) {
      read_assignment(tokens.first(sign), tokens.subspan(sign + 1), into);
    } else if (shape.size() > 2 && shape[1] == ':' && tokens[2].is("ns[{") &&
               !is_word(tokens[0], kBranchWords)) {
      for (const Tokens member : split_at_commas(tokens)) into.push_back(item(member));
    } else if (tokens[0].is("([{") && fits(shape, "([{,")) {
      for (const Token& bracket : tokens) {
        if (!bracket.is(","))
          into.push_back(holds_statements(bracket) ? block(bracket.inner, line) : list(bracket));
      }
    } else {
      if (naming_of(tokens[0].text) == Naming::plain && fits(shape, "wns:,") && has_number(tokens))
        refuse_form(line);
      into.push_back(code(tokens));
    }
  }

  void read_assignment(Tokens target, Tokens assigned, std::vector<Node>& into) {
    const std::string shape = shape_of(target);
    const std::vector<Tokens> names = split_at_commas(target);
    const std::vector<Tokens> values = split_at_commas(assigned);
    const std::size_t line = target[0].line;
    if (names.size() > 1 && fits(shape, "w,.")) {  // rows, cols = 12, 10
      for (std::size_t at = 0; at < names.size(); ++at) {
        into.push_back(names.size() == values.size()
                           ? member(declared_name(names[at]), values[at], line)
                           : named(declared_name(names[at]), {Node::Form::code}, line));
      }
      if (names.size() != values.size()) into.push_back(code(assigned));
    } else if (shape.ends_with('[') && fits(shape, "w.[") &&
               shape.find("ww") == std::string::npos &&
               shape_of(target.back().inner) != "s") {  // one item changes
      into.push_back(code({target.data(), assigned.data() + assigned.size()}));
    } else {
      into.push_back(member(declared_name(target), assigned, line));
    }
  }

  // `snakes[12] = 2`, `snakes.put(12, 2)`, `ladders.extend([(3, 16)])` or `board.addSnake(12, 2)`.
  bool read_addition(Tokens tokens, std::string_view shape, std::vector<Node>& into) {
    const std::size_t path = shape.find_first_not_of("w.");
    if (path == 0 || path == std::string_view::npos || shape.find("ww") != std::string_view::npos)
      return false;
    const Token& last = tokens[path - 1];
    Node part{Node::Form::part, last.line, std::string(last.text)};
    const bool is_call = shape.substr(path) == "(" && has_number(tokens);
    if (shape.substr(path) == "[=n" && shape_of(tokens[path].inner) == "n") {
      part.items.push_back(member(tokens[path].inner[0].text, tokens.last(1), last.line));
    } else if (is_call && (names_adder(last) || naming_of(last.text) == Naming::plain)) {
      part.key = words_of(last.text).back();
      part.items.push_back(list(tokens[path]));
    } else if (is_call && path >= 3 && names_jump_list(tokens[path - 3]) &&
               (is_word(last, kAddingMethods) || is_word(last, kExtendingMethods))) {
      part.key = tokens[path - 3].text;
      part.items = added_items(list(tokens[path]), is_word(last, kExtendingMethods));
    } else {
      return false;
    }
    if (into.empty() || into.back().form != Node::Form::part || into.back().key != part.key) {
      into.push_back(std::move(part));
    } else {
      std::ranges::move(part.items, std::back_inserter(into.back().items));
    }
    return true;
  }

  Node member(std::string_view key, Tokens tokens, std::size_t line) {
    if (!is_number(key) && is_alias(key, tokens)) return {Node::Form::code, line};
    return named(key, value(tokens), line);
  }

  Node item(Tokens tokens) {
    if (tokens.size() > 3 && tokens[0].is(".")) tokens = tokens.subspan(1);  // .from = 3
    const Token& key =
        tokens[0].is("[") && tokens[0].inner.size() == 1 ? tokens[0].inner[0] : tokens[0];
    const bool has_key =
        tokens.size() > 2 && key.is("nws") && (tokens[1].is(":=R") || is_word(tokens[1], "to"));
    return has_key ? member(key.text, tokens.subspan(2), key.line) : value(tokens);
  }

  Node list(const Token& bracket) {
    Node all{Node::Form::list, bracket.line};
    const std::vector<Tokens> pieces = split_at_commas(bracket.inner);
    all.items.reserve(pieces.size());
    for (const Tokens piece : pieces) all.items.push_back(item(piece));
    return all;
  }

  Node value(Tokens tokens) {
    if (tokens.size() > 2 && is_word(tokens.last(2)[0], "as"))
      tokens = tokens.first(tokens.size() - 2);
    const Token& first = tokens[0];
    if (first.is("n") && first.text.size() > 2 && first.text[0] == '0' && is_digit(first.text[1]))
      refuse_at(first.line, in_quotes(first.text) + " may be octal", "leave out the first 0");
    if (tokens.size() == 1 && is_word(first, "none null nil"))
      return {.line = first.line, .text = "none"};
    if (tokens.size() == 1 && (first.is("nsx") || is_word(first, "true false")))
      return {.line = first.line, .text = std::string(first.text)};
    if (fits(shape_of(tokens),
             "n+-*/")) {  // no rule or square takes `4 + 4`, but an error can quote it
      return {.line = first.line, .text = {first.text.begin(), tokens.back().text.end()}};
    }
    const std::optional<std::string> label = literal_label(tokens);
    if (!label) return code(tokens);
    Node literal = list(tokens.back());
    literal.text = *label;
    // `dict([(3, 16)])` is the list that it wraps, but `list(c(3, 16))` is a list of one pair.
    if (!tokens.back().is("(") || literal.items.size() != 1) return literal;
    Node& only = literal.items[0];
    const bool is_wrapped =
        only.is_list() && only.key.empty() && !tokens.back().inner.back().is("(,");
    return is_wrapped ? std::move(only) : std::move(literal);
  }

  // It keeps the brackets inside, since one may be a list of jumps, as in `Game(snakes={12: 2})`.
  Node code(Tokens tokens) {
    Node all{Node::Form::code, tokens[0].line};
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Token& token = tokens[at];
      if (token.is("w") && may_change_jumps(tokens, at)) refuse_changing_code(token.line);
      if (!token.is("([{")) continue;
      Node inner = holds_statements(token) ? block(token.inner, token.line) : list(token);
      const bool has_name = at > 1 && tokens[at - 1].is(":=") && tokens[at - 2].is("ws");
      if (has_name) inner.key = tokens[at - 2].text;
      if (at > 0 && token.is("{") && inner.is_list() && names_jump_list(tokens[at - 1]))
        inner.key = tokens[at - 1].text;
      if (at > 0 && token.is("(") && tokens[at - 1].is("w")) inner.form = Node::Form::code;
      all.items.push_back(std::move(inner));
    }
    return all;
  }

  std::size_t depth_ = 0;
  bool in_branch_ = false;  // what is added there may or may not be on the board
};

}  // namespace

Tree parse_code(const Uncommented& code) {
  code.refuse_if_unclosed();
  const std::vector<Token> tokens = tokenize({1, code.text});
  Tree tree{CodeReader().block(tokens, 1), Tree::Source::program};
  tree.root.form = Node::Form::list;
  for (const Line comment : code.comments) {
    const std::vector<std::string_view> words = split(trim(comment.text), ' ');
    if (among(words[0], "#if #ifdef #else #elif"))
      refuse_at(comment.number, "the preprocessor is not run, and it may change the board");
    if (words[0] == "#define" && words.size() > 2 && is_number(words.back()))
      tree.root.items.push_back({.line = comment.number,
                                 .key = std::string(words[1]),
                                 .text = std::string(words.back())});
  }
  // Brackets alone are JSON with a flaw, such as a comma too many, or with an object on each line.
  if (fits(shape_of(tokens), "([{,;")) tree.source = Tree::Source::data;
  if (tokens.size() == 1 && tree.root.items.size() == 1 && tree.root.items[0].is_list())
    tree.root = Node(std::move(tree.root.items[0]));
  return tree;
}

}  // namespace dicesim::snake::input
