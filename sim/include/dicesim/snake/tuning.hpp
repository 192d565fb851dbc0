// What tuning a board finds. dicesim/tune.hpp has the functions, and docs/tuning.md the method.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dicesim/snake/rules.hpp"

namespace dicesim::snake {

/// A figure, and the range that it should lie in, ends included. An absent end is open.
struct Want {
  std::string figure;  ///< "median", "q95", "at-most:20", "win_rate_1"
  std::optional<double> low{}, high{};
  bool is_chance = false;  ///< Then its values are from 0 to 1.
};

/// Moving one end of a jump, or removing the jump.
struct Change {
  enum class Kind : std::uint8_t { move_from, move_to, remove };

  Jump jump;  ///< As it is on the board that was given.
  Kind kind = Kind::remove;
  std::int64_t square = 0;  ///< Where the end goes; for a removal, `jump.from`.

  /// How many squares the end moves. A removal counts as the jump's length.
  [[nodiscard]] std::int64_t distance() const {
    const std::int64_t shift = square - (kind == Kind::move_from ? jump.from : jump.to);
    return shift < 0 ? -shift : shift;
  }
  bool operator==(const Change&) const = default;
};

/// The board under some changes, solved exactly.
struct SolvedBoard {
  struct Value {
    double exact = 0;  ///< Infinite for the `max` of a game that has no longest.
    bool is_met = false;
  };

  std::vector<Change> changes;
  std::vector<Value> values;  ///< One for each want; none if a stop came before they were known.
  bool meets_all = false;
  /// The value of the rule `jumps` that gives this board, in the place of the one that was given.
  std::string jumps;
};

struct Tuning {
  std::string title;  ///< The board's own, or empty.
  Rules before;
  Rules after;  ///< With the changes of `best`.
  std::vector<Want> wants;
  std::int64_t most_changes = 0;

  SolvedBoard original;
  std::vector<SolvedBoard> singles;  ///< The single changes that help most, best first.
  /// The fewest changes found that meet every want, or else those that come nearest.
  SolvedBoard best;

  std::uint64_t boards_solved = 0;
  bool tried_every_single = false;      ///< On a large board, only the most promising are.
  bool ranked_without_capture = false;  ///< Only a short list was then solved with it.
  bool complete = true;                 ///< False after a stop; it then has the best so far.
};

}  // namespace dicesim::snake
