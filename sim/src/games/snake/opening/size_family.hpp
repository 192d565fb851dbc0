// The checks and the exact figures of boards that differ only in size, at a cost for each that
// hardly grows with it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "games/snake/opening/forward_pass.hpp"

namespace dicesim::snake {

/// What is known of one player's game on a board, where every game of a player alone can end.
struct GameLength {
  double mean_turns_bound = 0;  ///< The mean is no higher; with family rules, very likely not.
  double turns = 0;             ///< These two are estimates of the mean.
  double dice = 0;
};

/// Threads may share it. Each function takes one of the family's boards, and its answer depends on
/// that board alone. Where there is none, the board must be searched or solved by itself.
class SizeFamily {
 public:
  /// The one that the run's boards with these rules, but for any family rules, share while any of
  /// them holds it. Null if the rules can't share.
  static std::shared_ptr<SizeFamily> of(const Board& board);

  explicit SizeFamily(const Board& board);

  std::optional<GameLength> length_of(const Board& board);
  /// All the figures, within a quick budget. There are none with family rules.
  std::optional<Exact> solve(const Board& board);

 private:
  // A board with as many stretches left out as can be. Its ending follows cut 1.
  struct ShortBoard {
    GameLength length{};
    GameLength for_each_stretch{};
    bool has_longest_game = false;
    bool ends_without_extra_moves = false;
  };
  // From each of the squares of an Arrivals, to the end of the game.
  using Ending = std::vector<TurnsTaken>;

  [[nodiscard]] std::int64_t stretches_left_out(const Board& board) const;
  [[nodiscard]] Rules shortened(const Board& board) const;
  const std::optional<ShortBoard>& short_board(const Board& board);
  [[nodiscard]] std::optional<ShortBoard> study(const Board& short_board) const;
  [[nodiscard]] Ending follow_ending(const Board& short_board) const;
  const std::optional<Ending>& ending_of(const Board& short_board);
  std::shared_ptr<const Arrivals> arrivals_at_ending(const Board& board);
  [[nodiscard]] bool is_worth_solving(const Board& board, const GameLength& length) const;

  std::optional<Stretches> stretches_;
  std::int64_t shortest_ = 0;  // the least size of a short board

  std::mutex mutex_;
  std::map<std::int64_t, std::optional<ShortBoard>> short_boards_;  // these two by its size
  std::map<std::int64_t, std::optional<Ending>> endings_;
  std::map<bool, ForwardPass> passes_;  // by whether it finds the longest game
};

}  // namespace dicesim::snake
