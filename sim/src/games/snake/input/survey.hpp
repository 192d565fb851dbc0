// The places in an outline that may hold jumps, sorted by how they are named.
#pragma once

#include <vector>

#include "games/snake/input/outline.hpp"

namespace dicesim::snake {

/// A named value, and where it stands.
struct Candidate {
  const Node* node;
  const Node* parent;
  int depth;
  int strangers;  ///< How many unrelated items come before it in its parent.

  [[nodiscard]] Kind kind() const { return kind_named(node->name); }
};

struct Survey {
  std::vector<Candidate> plain;        ///< Lists with names such as `snakes`.
  std::vector<Candidate> qualified;    ///< Pairs with names such as `OLD_SNAKES`.
  std::vector<Candidate> others;       ///< Pairs with any other name.
  std::vector<Candidate> unread;       ///< Names for jumps, whose values are no list of them.
  std::vector<const Node*> loose;      ///< Items outside any list, which must all be jumps.
  const Node* buried_jump = nullptr;   ///< A `Snake(12, 2)` deep in code, whose use is unknown.
  const Node* bare_numbers = nullptr;  ///< The first value that may be jumps in some other form.
};

Survey survey_outline(const Outline& outline);

}  // namespace dicesim::snake
