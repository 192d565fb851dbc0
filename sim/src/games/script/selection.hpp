#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "dicesim/core/rule_value.hpp"

namespace dicesim::script {

/// The program's own top level, as a function's name.
inline constexpr std::string_view kWholeProgram = "__main__";

/// Which game of a file is meant.
struct Selection {
  /// A function, "Class.method" or "__main__". If it is `play` and the file has none, the game is
  /// looked for. It is empty once a loop has been chosen.
  std::string function = "play";
  std::size_t loop = 0;  ///< The line of a trial loop, or 0.
  /// Values for the function's parameters, and for top-level names.
  RuleSet variables{};
  /// Who makes a game's decisions. Each is empty, a word such as "optimal", or a function's name.
  std::string strategy{}, opponent{};
  /// Which of those two shows its picks to the solver, so that they can be judged.
  enum class Told : std::uint8_t { nobody, strategy, opponent };
  Told told = Told::nobody;
};

/// "play()", "the loop on line 8"
inline std::string in_words(const Selection& selection) {
  if (selection.loop != 0) return "the loop on line " + std::to_string(selection.loop);
  return selection.function == kWholeProgram ? "the program" : selection.function + "()";
}

}  // namespace dicesim::script
