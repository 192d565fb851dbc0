// A game of your own, as a Python function. No Python is needed. docs/scripts.md has the language.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/game.hpp"
#include "dicesim/core/rule_value.hpp"

namespace dicesim::script {

/// None, True or False, a number, a word, or a list or a tuple of those.
using Argument = RuleValue;
using Arguments = std::map<std::string, Argument>;

inline constexpr std::uint64_t kDefaultMaxRolls = 100'000'000;

struct Options {
  std::string function = "play";
  Arguments arguments{};  ///< The others take their defaults.
  /// For a function that returns a dict, a key; for a tuple, a position from "1".
  std::string result{};
  std::string file_name = "script";  ///< What errors call the text.
  std::uint64_t max_rolls = kDefaultMaxRolls;
  std::size_t loop = 0;  ///< The line of a trial loop, to take its body in the function's place.
  /// For a game that calls `choose`: "optimal", which is the default, "random", "first" or a
  /// function.
  std::string strategy{}, opponent{};
};

/// Throws InputError, which points at the line, for text outside the subset, and for a fault or an
/// endless game that a search finds. Playing a game that meets a fault or a limit throws RunError.
/// A label's outcome is its index among labels(), which are followed by any that the games compute:
/// Tally::labels(), or Exact::labels.
std::unique_ptr<Game> make_game(std::string_view source, const Options& options = {},
                                const RunContext& context = {});

/// The words that the outcomes of that game stand for, from outcome 0 on. None, if it has numbers.
std::vector<std::string> labels(std::string_view source, const Options& options = {});

}  // namespace dicesim::script
