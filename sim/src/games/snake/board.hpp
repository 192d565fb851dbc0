#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "dicesim/snake/rules.hpp"
#include "games/snake/shortcuts.hpp"
#include "random/die.hpp"

namespace dicesim::snake {

inline constexpr std::int64_t kMaxSize = 10'000'000;
inline constexpr std::int64_t kMaxPlayers = 16;
inline constexpr std::int64_t kMaxDice = 100;
inline constexpr std::int64_t kMaxSides = 1'000'000'000;
inline constexpr std::int64_t kHighestThrow = kMaxDice * kMaxSides;

/// Sorts the jumps and squares, drops repeated ones, and scales the weights to the smallest whole
/// numbers.
void normalise(Rules& rules);

/// Refuses a jump that doesn't fit a board of this size.
void check_jump(Jump jump, std::int64_t size);

/// Refuses miss-turn and roll-again squares that don't fit the board, or are in both lists. The
/// rules must be normalised.
void check_special_squares(const Rules& rules);

inline bool has_captures(const Rules& rules) {
  return rules.capture != Capture::none && rules.players > 1;
}

inline bool third_sends_back(const Rules& rules) {
  return rules.three_in_a_row == ThreeInARow::undo || rules.three_in_a_row == ThreeInARow::start;
}

/// What ending a move on a square does.
enum class SquareRule : std::uint8_t { none, miss_turn, roll_again };

/// The highest throw that can come up.
std::int64_t highest_throw(const Rules& rules);

/// The throw that a rule names, or 0 if it is too high to come up.
inline std::int64_t throw_or_never(std::optional<std::int64_t> value, const Rules& rules) {
  return value && *value <= highest_throw(rules) ? *value : 0;
}

/// Whether vector code has lanes that are wide enough for the throws.
inline bool throws_fit_lanes(const Rules& rules) {
  return highest_throw(rules) <= std::numeric_limits<std::int32_t>::max();
}

/// Rules that are in range, and what they mean for a single move.
class Board {
 public:
  explicit Board(Rules rules, RunContext context = {});

  /// Of the run that it is played and solved for.
  [[nodiscard]] const RunContext& context() const { return context_; }

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const DieShape& die() const { return die_; }
  [[nodiscard]] std::int64_t size() const { return rules_.size; }
  [[nodiscard]] const Shortcuts& shortcuts() const { return shortcuts_; }

  /// The same games, by the general route that a new rule takes. It checks the shortcuts.
  [[nodiscard]] Board without_shortcuts() const;

  /// How many players one game must hold at once. Any others are separate games that race it.
  [[nodiscard]] std::size_t seats_together() const {
    return shortcuts_.race ? 1 : static_cast<std::size_t>(rules_.players);
  }
  /// How many such games there are. Each has its own stream.
  [[nodiscard]] std::size_t racers() const {
    return shortcuts_.race ? static_cast<std::size_t>(rules_.players) : 1;
  }

  /// Every target from this one up has the same effect, so a sum of throws can stop growing here.
  [[nodiscard]] std::int64_t farthest_target() const {
    if (rules_.overshoot == Overshoot::bounce) return 2 * size() - rules_.start;
    return rules_.overshoot == Overshoot::win ? size() : size() + 1;
  }

  /// The square where a move to `target` lands, or nothing if the player stays.
  [[nodiscard]] std::optional<std::int64_t> landing(std::int64_t target) const {
    if (target <= size()) return target;
    if (rules_.overshoot == Overshoot::stay) return std::nullopt;
    return rules_.overshoot == Overshoot::win ? size()
                                              : std::max(rules_.start, 2 * size() - target);
  }

  /// Where a player who lands on this square ends up.
  [[nodiscard]] std::int64_t destination(std::int64_t square) const {
    const auto index = static_cast<std::size_t>(square);
    return index < first_squares_.size() ? first_squares_[index] : far_destination(square);
  }

  [[nodiscard]] SquareRule rule_of(std::int64_t square) const {
    if (std::ranges::binary_search(rules_.miss_turn, square)) return SquareRule::miss_turn;
    return std::ranges::binary_search(rules_.roll_again, square) ? SquareRule::roll_again
                                                                 : SquareRule::none;
  }

  /// False for a jump or a trap to which no other leads.
  [[nodiscard]] bool can_end_move_on(std::int64_t square) const;
  [[nodiscard]] bool has_jump_from(std::int64_t square) const;
  /// destination() for each square from 0. It is made on first use, which most rows of a wide sweep
  /// never come to.
  [[nodiscard]] const std::vector<std::uint32_t>& destinations() const;

 private:
  struct WholeTable;

  [[nodiscard]] std::int64_t far_destination(std::int64_t square) const {
    if (rules_.jumps.empty() || square > rules_.jumps.back().from) return after_trap(square);
    const Jump next = *std::ranges::lower_bound(rules_.jumps, square, {}, &Jump::from);
    return next.from == square ? next.to : after_trap(square);
  }

  [[nodiscard]] std::int64_t after_trap(std::int64_t square) const {
    if (!rules_.trap_every || square == size() || square % *rules_.trap_every != 0) return square;
    return std::max(square - rules_.setback, square < rules_.start ? 0 : rules_.start);
  }

  RunContext context_;
  Rules rules_;
  Shortcuts shortcuts_;
  DieShape die_;
  std::vector<std::uint32_t>
      first_squares_;  // their destinations: up to the last jump, if that is near
  std::shared_ptr<WholeTable> whole_table_;
};

}  // namespace dicesim::snake
