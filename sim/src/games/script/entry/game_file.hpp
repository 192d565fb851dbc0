// A file in the one form that the later stages take: some top-level statements, and a def that
// plays one game. A file that has no such def is rewritten, as a tree, until it does.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "games/script/selection.hpp"
#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// It points into the source and its tokens, and into itself, so it can't be copied.
struct GameFile {
  GameFile() = default;
  GameFile(GameFile&&) = default;
  GameFile& operator=(GameFile&&) = default;

  Node tree{Syntax::block};
  std::string_view entry;  ///< The name of the def.
  /// With the function or the loop that was found, and only the variables of the top level.
  Selection selection;
  bool is_rewritten = false;        ///< Whether the def is of our making.
  std::optional<Diagnostic> guess;  ///< Says which game was taken, if none was asked for.
  std::vector<Diagnostic> notes;

  /// What each variable of the functions around a loop is called, now that it is at the top level.
  std::map<std::string_view, std::string_view> hoisted;
  /// The names that variables have set.
  std::set<std::string_view> given;
  /// The names that only the number of trials may be worked out from.
  std::set<std::string_view> counts;
  /// What was at the top level, and now belongs to one game, so that no other function may read it.
  /// Those that are lists or dicts may have no other name either.
  std::set<std::string_view> own_names, own_containers, own_attributes;

  /// Gives a name of our making somewhere to live.
  std::string_view keep(std::string name) { return names_.emplace_back(std::move(name)); }

 private:
  std::deque<std::string> names_;
};

/// A hoisted variable whose name was taken is called "function.name". This gives the author's name.
inline std::string_view name_as_written(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

/// The `word` of a foreign node that stands for a value which the file doesn't fix.
inline constexpr std::string_view kUnknownValue = "unknown";

}  // namespace dicesim::script
