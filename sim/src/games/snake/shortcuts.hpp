// A Match plays every rule. All else that knows anything about play is a shortcut, which names the
// rules that it accepts. So a new rule, or a new word for an old one, is declined by all of them,
// and is still played, checked and solved rightly.
#pragma once

#include "dicesim/snake/rules.hpp"

namespace dicesim::snake {

/// Which of them accept a set of rules.
struct Shortcuts {
  bool tuned_kernel = false;    ///< vector/
  bool shared_opening = false;  ///< opening/

  bool chain_of_squares = false;  ///< square_chain.cpp
  /// reach.cpp knows the squares where a move can land.
  bool board_graph = false;
  /// Throws that pass the farthest target are all alike, unless a rule names one.
  bool long_throws = false;
  /// No player affects another, so each plays alone, on a stream of their own. This one changes the
  /// seeded games: a rule that has been released can't join it.
  bool race = false;
};

Shortcuts shortcuts_for(const Rules& rules);

}  // namespace dicesim::snake
