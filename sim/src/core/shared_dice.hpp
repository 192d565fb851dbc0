// Game 7 sees the same dice in every row of a sweep. So rows that roll the same dice can be played
// together, and pay only once for making them. Every row still plays every move of every game.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "dicesim/core/game.hpp"

namespace dicesim {

/// Plays the same games under several sets of rules, on one thread.
class GroupWorker {
 public:
  virtual ~GroupWorker() = default;
  /// `tallies` has one for each game of the group, in order, and each gains just what that game's
  /// own Worker would add. If this throws, they are worthless: the driver then plays the rows one
  /// by one, to find the lowest game that fails.
  virtual void play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) = 0;
};

/// A Game derives from this too if it gains from being played beside others.
class SharesDice {
 public:
  virtual ~SharesDice() = default;
  /// Games with equal keys can form a group. A key begins with the game's name, or is empty for
  /// rules that must be played alone.
  [[nodiscard]] virtual std::string dice_key() const = 0;
  /// Whether a group is worth having where there is no vector code.
  [[nodiscard]] virtual bool shares_on_reference() const { return false; }
  /// For two or more games with this key, which outlive the worker. Null if `kernel` can't play
  /// them together.
  [[nodiscard]] virtual std::unique_ptr<GroupWorker> make_group_worker(
      std::span<const Game* const> group, std::string_view kernel) const = 0;
};

}  // namespace dicesim
