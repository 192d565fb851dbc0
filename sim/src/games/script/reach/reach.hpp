// Finds the code that a game needs: its function, and each top-level statement that binds or
// changes a name which needed code reads. The rest of the file is skipped.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/script/syntax/refusals.hpp"
#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// What a top-level name means: a function or a class, something imported, or else a variable.
struct Meaning {
  const Node* def = nullptr;  ///< Or the class.
  std::string imported{};     ///< "random", "dicesim.d"
  std::size_t global = 0;     ///< A variable's number.
  [[nodiscard]] bool is_variable() const { return def == nullptr && imported.empty(); }
};

struct Reach {
  const Node* entry = nullptr;  ///< Null if it is a statement that is reached.
                                /// The needed defs and classes, and the statements to run, in the
                                /// file's order. Imports aren't among them.
  std::vector<const Node*> statements;
  /// The functions and classes that a game names, as opposed to those that only the top level does.
  std::set<const Node*> game_functions;
  /// Each needed name that the file binds, and each name that a needed statement binds.
  std::map<std::string_view, Meaning> meanings;
  /// Each name that needed code reads, built-in ones too.
  std::set<std::string_view> needed_names;
  /// The attributes that needed code names, whatever their objects; and of those, the ones it
  /// reads.
  std::set<std::string_view> needed_attributes, read_attributes;
  /// A default is worked out once, at its def, and kept in a global of its own.
  std::map<const Node*, std::size_t> global_of_default;
  std::size_t globals = 0;
  /// How many of the file's statements bear on it.
  std::size_t statements_seen = 0;

  /// Where it is unclear what a needed name means, or a game would change a top-level value.
  Refusals refusals;

  /// Whether a method of a needed class is needed. The others are skipped code.
  [[nodiscard]] bool needs_method(const Node& def) const;
};

/// Refuses a file without that function. It leaves the other refusals to go with the compiler's.
/// Those of `also_needed` that the file binds count as called by the game.
Reach find_reach(const Source& source, const Node& file, std::string_view function,
                 std::span<const std::string> also_needed = {});

/// The same for one top-level statement, which comes last among those to run.
Reach find_reach_of_statement(const Source& source, const Node& file, std::size_t index);

/// The names that `from MODULE import *` binds, if the alias is that for random or dicesim.
std::vector<std::string_view> names_of_star(const Node& alias);

}  // namespace dicesim::script
