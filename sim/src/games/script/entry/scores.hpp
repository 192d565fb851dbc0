// The ways in which a trial loop keeps its score.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "games/script/syntax/tree.hpp"

namespace dicesim::script {

/// A statement that puts something into a variable, and reads nothing out of it.
struct Score {
  enum class Kind : std::uint8_t {
    add,     ///< `wins += 1`, `wins = wins + 1`
    append,  ///< `lengths.append(turns)`, `lengths[trial] = turns`
    count,   ///< `counts[total] += 1`, with or without a test for a new key
    other,   ///< `seen.add(total)`, `purses[winner] += pot`: no one value for a game

  };
  Kind kind = Kind::add;
  Node place;  ///< A name, perhaps with attributes and literal indexes after it.
  Node value;  ///< The amount with its sign as its `joiner`, the item, or the key.
};

/// `index` is the name of the loop's own.
std::optional<Score> as_score(const Node& statement, std::string_view index);

/// The dict that the statement only makes room in, as `counts.setdefault(total, 0)` does, or null.
const Node* place_made_ready_by(const Node& statement);

/// "self.wins", "results[wins]"; or nothing if the expression is no such place.
std::string text_of_place(const Node& value);

/// How often one trial may run some statements: a set of these bits.
inline constexpr unsigned kNever = 1, kOnce = 2, kOften = 4;
unsigned times_run(const Node& body, const std::function<bool(const Node& statement)>& is_counted);

}  // namespace dicesim::script
