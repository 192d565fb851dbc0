#include "games/script/reach/identity.hpp"

#include <fmt/format.h>

namespace dicesim::script {
namespace {

class LabelFinder {
 public:
  std::vector<std::string> labels;

  void walk_statement(const Node& statement, bool file_binds_print) {
    prints_ = !file_binds_print;
    if (!statement.is(Syntax::def)) {
      walk(statement);
      return;
    }
    walk(statement[0]);
    for (const Node& line : statement[1].children) {
      if (&line != docstring_of(statement[1])) walk(line);
    }
  }

 private:
  void walk(const Node& node) {
    if (node.is(Syntax::string)) {
      if (seen_.insert(node.text).second) labels.push_back(node.text);
    } else if (node.is(Syntax::assert_)) {
      walk(node[0]);
    } else if (node.is(Syntax::return_)) {
      walk_returned(node[0]);
    } else if (!(prints_ && node.is(Syntax::call) && node[0].is(Syntax::name) &&
                 node[0].word == "print")) {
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

  bool prints_ = true;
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
    default: return token.text;
  }
}

}  // namespace

std::vector<std::string> labels_of(const Reach& reach) {
  LabelFinder finder;
  for (const Node* statement : reach.statements) {
    finder.walk_statement(*statement, reach.meanings.contains("print"));
  }
  return std::move(finder.labels);
}

std::string checksum_of(const Reach& reach, std::span<const Token> tokens) {
  Checksum checksum;
  for (const auto& [name, meaning] : reach.meanings) {
    if (!meaning.imported.empty()) checksum.add(fmt::format("{}={}", name, meaning.imported));
  }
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

}  // namespace dicesim::script
