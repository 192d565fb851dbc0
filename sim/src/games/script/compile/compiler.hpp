// Turns the code that a game needs into bytecode, and refuses whatever isn't in the subset.
#pragma once

#include <map>
#include <span>

#include "games/script/reach/reach.hpp"
#include "games/script/selection.hpp"
#include "games/script/vm/bytecode.hpp"
#include "games/script/vm/constants.hpp"

namespace dicesim::script {

enum class Purpose : std::uint8_t {
  top_level,  ///< The needed top-level statements, which set the globals.
  check,      ///< The same for a skipped `assert` or the like, and what it needs.
  shown,      ///< A game with its prints.
  silent,     ///< A game with only what could fail in them, so that they keep few variables alive.
};

/// By their places, so that code which is compiled twice has one.
using Notes = std::map<Position, Diagnostic>;

class Definitions;

struct CompilerInput {
  const Source& source;
  const Reach& reach;
  Constants& constants;
  /// Gains remarks on code that is allowed, but probably not what was meant.
  Notes& notes;
  /// The same for all programs of one script.
  Definitions& definitions;
  /// For a game: their final values, which it takes as constants.
  std::span<const Value> globals{};
  Selection players{};  ///< Only those who make its choices matter here.
};

/// Throws one InputError with all that is refused.
Program compile(const CompilerInput& input, Purpose purpose);

}  // namespace dicesim::script
