// The rules of play, written once: a game in progress, which takes one die at a time. The reference
// rolls for it in place. As a Process it does the same from a stored position, so that chain/ can
// search it, make a table of it and solve it. docs/snake.md has the rules.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include "dicesim/core/process.hpp"
#include "games/snake/board.hpp"

namespace dicesim::snake {

/// One word, since exploring is quicker with few bytes. A new flag takes a bit from the square.
struct Player {
  static constexpr unsigned kSquareBits = 30;
  static_assert(kMaxSize < 1 << kSquareBits);

  std::uint32_t square_bits : kSquareBits = 0;
  bool waits : 1 = false;  ///< For the throw that enters the game.
  bool owes_turn : 1 = false;

  [[nodiscard]] std::int64_t square() const { return square_bits; }
  void move_to(std::int64_t to) {
    square_bits = static_cast<std::uint32_t>(to) & ((1U << kSquareBits) - 1);
  }
};

/// All that the rest of a game depends on. Its bytes are the Process's state, so whatever a rule
/// must remember goes here, and is put back to 0 when it no longer matters.
struct Position {
  std::int64_t dice_sum = 0;  ///< Of the throw being made.
  std::int32_t dice_rolled = 0;
  std::int32_t added = 0;  ///< The earlier throws of this move, up to the farthest target.
  std::uint16_t seat = 0;  ///< Whose turn it is.
  std::uint16_t run = 0;   ///< The extra-move throws in a row, if a rule counts them.
  Player before_turn{};    ///< The mover as the turn began, if a rule can undo it.
  std::array<Player, kMaxPlayers> players{};  ///< Last, so that a state can omit empty seats.
};
static_assert(PlainState<Position>, "a Position must have no padding");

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
  std::int64_t from = 0;
  std::int64_t target = 0;                ///< That square, plus the throws.
  std::optional<std::int64_t> landing{};  ///< After any bounce; nothing if no move was made.
  std::int64_t square = 0;                ///< After any jump or trap.
  SquareRule square_rule = SquareRule::none;
  std::bitset<kMaxPlayers> captured{};
  std::int64_t captured_to = 0;  ///< If anyone is captured.
  bool moves_again = false;
};

class Match final : public Process {
 public:
  /// Its first result is the turns, each counted as it ends. This is its second, if any.
  enum class Aside : std::uint8_t {
    none,
    winner,   ///< The seat, from 0.
    landing,  ///< No total: on each step that makes a move, one more than the square landed on.
  };
  static constexpr std::size_t kTurns = 0;
  static constexpr std::size_t kAside = 1;

  /// A new game for the first `seats` players. The board must outlive it.
  Match(const Board& board, std::size_t seats, Aside aside = Aside::none);

  // The game in progress: match.cpp

  /// The turn being played; with several players, the round. The first is 1.
  [[nodiscard]] std::int64_t turn() const { return turn_; }
  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] bool is_over() const { return mover().square() == board_.size(); }
  [[nodiscard]] bool must_miss_turn() const { return mover().owes_turn; }

  void miss_turn();
  /// False if more dice must be rolled before there is a move.
  bool roll(std::int64_t face);
  /// What the last of those two did.
  [[nodiscard]] const Move& move() const { return move_; }

  // The same, as a Process: match_states.cpp. Each of these replaces the game in progress.

  [[nodiscard]] std::size_t results() const override { return aside_ == Aside::none ? 1 : 2; }
  void start(dicesim::Step& step) override;
  void take(std::string_view state, std::uint64_t drawn, dicesim::Step& step) override;

  const Position& position_in(std::string_view state);
  /// The state in which the first player has entered, and begins a turn on this square.
  std::string state_on(std::int64_t square);

 private:
  [[nodiscard]] const Player& mover() const { return position_.players[position_.seat]; }
  Player& mover() { return position_.players[position_.seat]; }

  void begin_game();
  bool take_throw(std::int64_t thrown);
  void begin_move(Move::Kind kind, std::int64_t distance);
  bool is_third_in_a_row(std::int64_t thrown);
  void punish_third_in_a_row();
  void make_move();
  void capture();
  void send_to_start(Player& player) const;
  void begin_turn();
  void end_turn();

  [[nodiscard]] std::string_view state() const;
  void wait(dicesim::Step& step) const;
  [[nodiscard]] std::uint64_t last_number_like(std::int64_t face) const;

  const Board& board_;
  const Rules& rules_;
  std::size_t seats_;
  Aside aside_;
  Position position_;
  std::int64_t turn_ = 1;
  Move move_;
};

}  // namespace dicesim::snake
