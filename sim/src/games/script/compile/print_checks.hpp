// A print that nobody hears must still fail where Python's would. But to work out its arguments in
// full would slow the game, and would put each variable that it shows into the game's states. So
// only the parts that might fail are kept, with 0 or "" for any value of which only the type
// matters.
#pragma once

#include <functional>
#include <vector>

#include "games/script/compile/facts.hpp"

namespace dicesim::script {

/// The `word` of a field whose format is known to suit any number.
inline constexpr std::string_view kSuitsNumbers = "n";

struct PrintSurroundings {
  std::function<bool(const Node& name)> may_be_unbound;
  std::string_view just_appended;    ///< A variable whose list can't be empty.
  bool has_special_methods = false;  ///< Then any operator may run the script's code.
  bool has_risky_text = false;       ///< Then so may showing any value.
};

/// A field without a format only calls the __str__ or the like of its value, if it has one.
///
/// Expressions of which one fails if and only if the argument would. Most arguments have none.
std::vector<Node> checks_for(const Node& argument, Facts& facts, const PrintSurroundings& around);

}  // namespace dicesim::script
