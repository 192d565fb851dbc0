// The rules of play, written once: a game in progress, which takes one throw at a time. The
// reference feeds it dice, and process.hpp lets chain/ explore it. docs/snake.md has the rules.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include "games/snake/board.hpp"

namespace dicesim::snake {

struct Player {
  std::int64_t square = 0;
  bool waits = false;  ///< For the throw that enters the game.
  bool owes_turn = false;
};

/// All that the rest of a game depends on.
struct Position {
  std::array<Player, kMaxPlayers> players{};
  std::size_t seat = 0;    ///< Whose turn it is.
  std::int64_t added = 0;  ///< The throws of this move so far.
  std::int64_t run = 0;    ///< The extra-move throws in a row, if a rule counts them.
  Player before_turn{};    ///< The mover as the turn began, if a rule can undo it.
};

struct Move {
  enum class Kind : std::uint8_t {
    thrown,  ///< It is made, unless it overshoots.
    waited,
    entered,
    third_in_a_row,
    missed,  ///< A turn that passed without a throw.
  };

  Kind kind = Kind::thrown;
  std::int64_t turn = 0;
  std::size_t seat = 0;
  std::int64_t target = 0;                ///< The player's square, plus the throws.
  std::optional<std::int64_t> landing{};  ///< After any bounce; nothing if no move was made.
  std::int64_t square = 0;                ///< After any jump or trap.
  SquareRule square_rule = SquareRule::none;
  std::bitset<kMaxPlayers> captured{};
  std::int64_t captured_to = 0;  ///< If anyone is captured.
  bool moves_again = false;
};

class Match {
 public:
  /// A new game for the first `seats` players. The board must outlive it.
  Match(const Board& board, std::size_t seats);

  /// The turn being played; with several players, the round. The first is 1.
  [[nodiscard]] std::int64_t turn() const { return turn_; }
  [[nodiscard]] Position& position() { return position_; }
  [[nodiscard]] bool is_over() const { return mover().square == board_.size(); }
  [[nodiscard]] bool must_miss_turn() const { return mover().owes_turn; }

  void miss_turn();
  /// False if another throw must be added to it before there is a move.
  bool take_throw(std::int64_t thrown);
  /// What the last of those two did.
  [[nodiscard]] const Move& move() const { return move_; }

 private:
  [[nodiscard]] const Player& mover() const { return position_.players[position_.seat]; }
  Player& mover() { return position_.players[position_.seat]; }

  void begin_move(Move::Kind kind);
  bool is_third_in_a_row(std::int64_t thrown);
  void punish_third_in_a_row();
  void make_move();
  void capture(std::int64_t from);
  void send_to_start(Player& player) const;
  void begin_turn();
  void end_turn();

  const Board& board_;
  const Rules& rules_;
  std::size_t seats_;
  Position position_;
  std::int64_t turn_ = 1;
  Move move_;
};

}  // namespace dicesim::snake
