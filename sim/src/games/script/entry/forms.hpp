// Which of a game's values could be results, as far as its text shows. A wrong guess does no harm:
// a value that is no result is refused when a game returns it.
#pragma once

#include <string_view>
#include <vector>

#include "games/script/entry/trial_loops.hpp"

namespace dicesim::script {

struct Form {
  bool is_single = false;  ///< A number or a label.
                           /// Its single members: the indexes of a tuple or a dict, or as names,
                           /// the counters of an object.
  std::vector<Node> keys{};
  [[nodiscard]] bool has_results() const { return is_single || !keys.empty(); }
};

/// `body` is the code that sets the variables which the value reads.
Form form_of(const Node& value, const Node& body, const Outline& outline);

/// The attributes that this `__init__` starts at a number, and that some other code adds to.
Form counters_of(const Node& initialiser, const Outline& outline);

/// The member of `whole` that has this key.
Node member_of(Node whole, const Node& key);

/// What the def returns. It has no results if it returns nothing.
Form form_returned_by(const Node& def, const Outline& outline);

/// The results of a body that keeps none: those of its own variables that `shown` prints or
/// compares with a record, and that vary from game to game. Of a list, it is the `len` or the `sum`
/// that is printed.
std::vector<std::pair<std::string, Node>> shown_results(const Node& body, const Node& shown,
                                                        const Outline& outline);

/// `return {"wins": wins}`
Node return_of(const std::vector<std::pair<std::string, Node>>& results, Position at);

}  // namespace dicesim::script
