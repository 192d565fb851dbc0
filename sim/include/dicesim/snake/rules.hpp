// The snake game. Players race from `start` to square `size`, and the outcome is the number of
// turns. A move is a throw, or several added together. The square where it lands may be a jump or a
// trap, which acts once. docs/snake.md has the rules in full.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dicesim/core/game.hpp"

namespace dicesim::snake {

/// A snake or a ladder.
struct Jump {
  std::int64_t from = 0;
  std::int64_t to = 0;
  bool operator==(const Jump&) const = default;
};

/// What a move that would pass the last square does.
enum class Overshoot { stay, bounce, win };

/// What a turn's third extra-move throw in a row does, besides ending the turn without its move.
enum class ThreeInARow { none, stop, undo, start };

/// Where a player goes when another ends a move on their square: to the start, or to the square
/// that the other came from.
enum class Capture { none, start, swap };

/// As it is constructed, this is the classroom game.
struct Rules {
  std::int64_t size = 100;
  std::int64_t start = 1;
  std::int64_t sides = 6;
  std::vector<std::uint64_t> weights{};  ///< One for each side; empty for a fair die.
  std::int64_t dice = 1;                 ///< A throw is the sum of this many.
  std::optional<std::int64_t> add_throw_on = 4;
  std::optional<std::int64_t> extra_move_on{};
  std::optional<std::int64_t> trap_every = 13;
  std::int64_t setback = 3;
  Overshoot overshoot = Overshoot::stay;
  std::int64_t players = 1;
  std::vector<Jump> jumps{};
  std::string board{};  ///< The name of the board that the jumps came from, if any.

  // The family rules.
  std::optional<std::int64_t> enter_on{};  ///< Players wait on the start until they throw this.
  ThreeInARow three_in_a_row = ThreeInARow::none;
  std::vector<std::int64_t> miss_turn{};   ///< Ending a move on one of these costs the next turn.
  std::vector<std::int64_t> roll_again{};  ///< Ending a move on one of these earns another.
  Capture capture = Capture::none;
};

/// Ordinary snakes and ladders, on an empty board: start on 0, with no added throw and no traps.
Rules plain_rules();

/// The Milton Bradley board, with the chute from 47 to 26.
Rules chutes_and_ladders();

inline constexpr std::uint64_t kDefaultMaxTurns = 100'000'000;
inline constexpr std::uint64_t kNoTurnLimit = ~std::uint64_t{0};

/// Throws InputError for rules that are out of range, or under which a game could go on for ever.
/// Playing a game of more than `max_turns` turns throws RunError.
std::unique_ptr<Game> make_game(Rules rules, std::uint64_t max_turns = kDefaultMaxTurns,
                                const RunContext& context = {});

}  // namespace dicesim::snake
