#include "games/script/reach/identity.hpp"

#include <fmt/format.h>

#include "games/script/reach/names.hpp"
#include "games/script/syntax/literals.hpp"

namespace dicesim::script {
namespace {

bool calls_print(const Node& value) {
  return value.is(Syntax::call) && value[0].is(Syntax::name) && value[0].word == "print";
}

class LabelFinder {
 public:
  std::vector<std::string> labels;

  explicit LabelFinder(const Reach& reach)
      : reach_(reach), prints_(!reach.meanings.contains("print")) {
    for (const Node* statement : reach.statements) walk(*statement);
  }

 private:
  void add(std::string_view label) {
    if (seen_.insert(label).second) labels.emplace_back(label);
  }

  void walk_definition(const Node& definition) {
    const bool is_class = definition.is(Syntax::class_);
    const bool is_enum = is_class && any_part(definition[0], [](const Node& base) {
                           return base.word.ends_with("Enum");
                         });
    walk(definition[0]);
    for (const Node& line : definition[1].children) {
      if (&line == docstring_of(definition[1])) continue;
      if (is_class && line.is(Syntax::def) && !reach_.needs_method(line)) continue;
      if (is_enum && line.is(Syntax::assign))
        for_each_binder(line, [&](const Node& member) { add(member.word); });
      walk(line);
    }
  }

  void walk(const Node& node) {
    if (node.is(Syntax::formatted) || (node.is(Syntax::foreign) && node.word == "raise")) return;
    if (node.is(Syntax::string)) {
      add(node.text);
    } else if (node.is(Syntax::def) || node.is(Syntax::class_)) {
      walk_definition(node);
    } else if (node.is(Syntax::assert_)) {
      walk(node[0]);
    } else if (node.is(Syntax::return_)) {
      walk_returned(node[0]);
    } else if (!prints_ || !calls_print(node)) {
      for (const Node& part : node.children) walk(part);
    }
  }

  void walk_returned(const Node& value) {
    if (value.is(Syntax::conditional)) {
      walk_returned(value[0]);
      walk(value[1]);
      walk_returned(value[2]);
    } else if (value.is(Syntax::dict)) {
      for (const Node& pair : value.children) {
        walk(pair.is(Syntax::pair) && pair[0].is(Syntax::string) ? pair[1] : pair);
      }
    } else {
      walk(value);
    }
  }

  const Reach& reach_;
  bool prints_;

  std::set<std::string_view> seen_;
};

// FNV-1a in 64 bits (Fowler, Noll and Vo), over pieces that each end in a zero byte.
class Checksum {
 public:
  void add(std::string_view piece) {
    for (const char byte : piece) add_byte(static_cast<unsigned char>(byte));
    add_byte(0);
  }
  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", hash_); }

 private:
  void add_byte(unsigned char byte) { hash_ = (hash_ ^ byte) * 0x100000001B3U; }
  std::uint64_t hash_ = 0xCBF29CE484222325U;
};

std::string_view checksum_piece(const Token& token) {
  switch (token.kind) {
    case TokenKind::newline: return "\x01";
    case TokenKind::indent: return "\x02";
    case TokenKind::dedent: return "\x03";
    default: return token.written;
  }
}

void add_imports(Checksum& checksum, const Reach& reach) {
  for (const auto& [name, meaning] : reach.meanings) {
    if (!meaning.imported.empty()) checksum.add(fmt::format("{}={}", name, meaning.imported));
  }
}

bool may_act(const Node& value) {
  return any_part(value, [](const Node& part) {
    return part.is(Syntax::call) || part.is(Syntax::attribute) || part.is(Syntax::binding);
  });
}

// Whether anything in it could give the name `print` another meaning.
bool rebinds_print(const Node& code) {
  const bool binds = code.is(Syntax::name) || code.is(Syntax::def) || code.is(Syntax::parameter) ||
                     code.is(Syntax::alias);
  return (binds && code.word == "print") ||
         std::ranges::any_of(std::span(code.children).subspan(calls_print(code) ? 1 : 0),
                             rebinds_print);
}

// Takes out what can't change the result of a game that ends.
void remove_remarks(Node& code, const std::function<bool(const Node&)>& only_prints,
                    bool in_class = false) {
  if (only_prints(code)) code.children.resize(1);
  if (code.is(Syntax::assert_)) code.children[1] = {};
  for (Node& part : code.children) remove_remarks(part, only_prints, code.is(Syntax::class_));
  std::vector<Node>& parts = code.children;
  // An `if` loses each last branch that only printed, unless its condition may roll.
  while (code.is(Syntax::if_) && parts.size() > 1 && parts.back().size() == 0 &&
         parts[parts.size() - 2].size() == 0 && !may_act(parts[parts.size() - 3])) {
    parts.resize(parts.size() - 3);
    parts.push_back({Syntax::block});
  }
  if (!code.is(Syntax::block)) return;
  std::erase_if(parts, [&](const Node& line) {
    if (line.is(Syntax::expression)) return line[0].is(Syntax::string) || only_prints(line[0]);
    return (line.is(Syntax::jump) && line.word == "pass") ||
           (line.is(Syntax::if_) && line.size() == 1) ||
           (line.is(Syntax::assign) && !line.children.back().present() && !in_class);  // a field
  });
}

// The `word` of the other nodes is just their first token.
bool has_own_word(const Node& node) {
  constexpr Syntax kKinds[] = {
      Syntax::name,    Syntax::constant, Syntax::field,     Syntax::starred,
      Syntax::unary,   Syntax::keyword,  Syntax::attribute, Syntax::comprehension,
      Syntax::foreign, Syntax::jump,     Syntax::def,       Syntax::parameter,
      Syntax::alias,   Syntax::class_,   Syntax::real,      Syntax::global};
  return std::ranges::find(kKinds, node.kind) != std::end(kKinds);
}

void add_tree(Checksum& checksum, const Node& node) {
  checksum.add(fmt::format("{} {} {} {} {} {}:{}", static_cast<int>(node.kind), node.size(),
                           node.joiner, has_own_word(node) ? node.word : "",
                           node.is(Syntax::integer) ? *integer_value(node.word) : 0,
                           node.text.size(), node.text));
  for (const Node& part : node.children) add_tree(checksum, part);
}

Node without_skipped_methods(Node type, const Reach& reach) {
  std::erase_if(type.children[1].children, [&](const Node& member) {
    return member.is(Syntax::def) && !reach.needs_method(member);
  });
  return type;
}

}  // namespace

std::vector<std::string> labels_of(const Reach& reach) { return LabelFinder(reach).labels; }

std::string checksum_of(const Reach& reach, std::span<const Token> tokens) {
  Checksum checksum;
  add_imports(checksum, reach);
  for (const Node* statement : reach.statements) {
    const Node* docstring = statement->is(Syntax::def) ? docstring_of((*statement)[1]) : nullptr;
    for (std::uint32_t at = statement->first_token; at < statement->end_token; ++at) {
      // The end of a docstring's line goes with it.
      if (docstring != nullptr && at >= docstring->first_token && at <= docstring->end_token) {
        continue;
      }
      checksum.add(checksum_piece(tokens[at]));
    }
    checksum.add("");
  }
  return checksum.text();
}

std::string checksum_of(std::string_view game, std::span<const Token> tokens) {
  Checksum checksum;
  checksum.add(game);
  for (const Token& token : tokens) checksum.add(checksum_piece(token));
  return checksum.text();
}

std::string identity_of(const Source& source, Node file, std::string_view function,
                        std::span<const std::string> also_needed,
                        const std::set<Position>& acting_prints,
                        const std::function<std::string(std::string_view name)>& text_of_value) {
  const bool is_built_in = !rebinds_print(file);
  remove_remarks(file, [&](const Node& code) {
    return is_built_in && calls_print(code) && !acting_prints.contains(code.at);
  });
  const Reach reach = find_reach(source, file, function, also_needed);
  Checksum checksum;
  add_imports(checksum, reach);
  for (const Node* statement : reach.statements) {
    add_tree(checksum, statement->is(Syntax::class_) ? without_skipped_methods(*statement, reach)
                                                     : *statement);
  }
  // A statement that only a print needed was run too, and may have changed one of these.
  for (const std::string_view name : reach.needed_names) checksum.add(text_of_value(name));
  return checksum.text();
}

}  // namespace dicesim::script
