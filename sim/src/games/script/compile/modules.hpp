// A script, and the modules of the library that it uses. Those are written in Python, in library/,
// and each is read only when a script first names something in it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/script/reach/reach.hpp"
#include "games/script/syntax/tokenizer.hpp"

namespace dicesim::script {

using Meanings = std::map<std::string_view, Meaning>;

struct Module {
  std::string name;  ///< Empty for the script.
  const Source& source;
  const Meanings& meanings;  ///< In the library, the `def` of a constant is its value.

  [[nodiscard]] bool is_library() const { return !name.empty(); }
  [[nodiscard]] const Meaning* meaning_of(std::string_view word) const;
};

/// A def, a class or a library's constant, and where it stands.
struct Declaration {
  const Node* node = nullptr;
  const Module* module = nullptr;

  [[nodiscard]] bool is(Syntax kind) const { return node != nullptr && node->is(kind); }
};

class Library {
 public:
  /// Of "itertools.chain.from_iterable", or of a built-in's name. It may have no node.
  Declaration find(std::string_view path);

 private:
  struct Parsed {
    Parsed(std::string_view name, std::string_view text);

    Source source;
    std::vector<Token> tokens;
    Node file;
    Meanings meanings;
    Module module;
  };

  const Module* module_named(std::string_view name);

  std::map<std::string, Parsed, std::less<>> parsed_;
};

}  // namespace dicesim::script
