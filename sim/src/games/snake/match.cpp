#include "games/snake/match.hpp"

#include <utility>

#include "util/assert.hpp"

namespace dicesim::snake {

Match::Match(const Board& board, std::size_t seats, Aside aside)
    : board_(board), rules_(board.rules()), seats_(seats), aside_(aside) {
  DICESIM_EXPECT(seats >= 1 && seats <= kMaxPlayers);
  begin_game();
}

void Match::begin_game() {
  position_ = {};
  for (std::size_t seat = 0; seat < seats_; ++seat) send_to_start(position_.players[seat]);
  begin_turn();
}

void Match::miss_turn() {
  begin_move(Move::Kind::missed, 0);
  mover().owes_turn = false;
  end_turn();
}

bool Match::roll(std::int64_t face) {
  position_.dice_sum += face;
  if (++position_.dice_rolled < rules_.dice) return false;
  position_.dice_rolled = 0;
  return take_throw(std::exchange(position_.dice_sum, 0));
}

bool Match::take_throw(std::int64_t thrown) {
  Player& player = mover();
  const std::int64_t distance = std::exchange(position_.added, 0) + thrown;
  if (thrown == rules_.add_throw_on && !player.waits) {
    position_.added =
        static_cast<std::int32_t>(std::min(distance, board_.farthest_target() - player.square()));
    return false;
  }

  begin_move(Move::Kind::thrown, distance);
  move_.moves_again = thrown == rules_.extra_move_on;
  if (is_third_in_a_row(thrown)) {
    move_.kind = Move::Kind::third_in_a_row;
    move_.moves_again = false;
    punish_third_in_a_row();
  } else if (player.waits) {
    player.waits = thrown != rules_.enter_on;
    move_.kind = player.waits ? Move::Kind::waited : Move::Kind::entered;
  } else {
    make_move();
  }
  move_.square = player.square();
  if (is_over()) {
    move_.moves_again = false;
  } else if (!move_.moves_again) {
    end_turn();
  }
  return true;
}

// Setting each member is far quicker than assigning a blank Move, which g++ clears with `rep stos`.
void Match::begin_move(Move::Kind kind, std::int64_t distance) {
  move_.kind = kind;
  move_.turn = turn_;
  move_.seat = position_.seat;
  move_.from = move_.square = mover().square();
  move_.target = move_.from + distance;
  move_.landing.reset();
  move_.square_rule = SquareRule::none;
  move_.captured.reset();
  move_.moves_again = false;
}

bool Match::is_third_in_a_row(std::int64_t thrown) {
  if (rules_.three_in_a_row == ThreeInARow::none) return false;
  if (thrown == rules_.extra_move_on) return ++position_.run == 3;
  position_.run = 0;
  return false;
}

void Match::punish_third_in_a_row() {
  if (rules_.three_in_a_row == ThreeInARow::undo) mover() = position_.before_turn;
  if (rules_.three_in_a_row == ThreeInARow::start) send_to_start(mover());
}

void Match::make_move() {
  const std::optional<std::int64_t> landing = board_.landing(move_.target);
  if (!landing) return;
  move_.landing = landing;
  Player& player = mover();
  player.move_to(board_.destination(*landing));
  capture();
  move_.square_rule = board_.rule_of(player.square());
  if (move_.square_rule == SquareRule::roll_again) move_.moves_again = true;
  if (move_.square_rule == SquareRule::miss_turn) {
    player.owes_turn = true;
    move_.moves_again = false;
  }
}

void Match::capture() {
  const std::int64_t square = mover().square();
  if (rules_.capture == Capture::none || square == rules_.start) return;
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    Player& other = position_.players[seat];
    if (seat == position_.seat || other.square() != square) continue;
    if (rules_.capture == Capture::start) {
      send_to_start(other);
    } else {
      other.move_to(move_.from);
    }
    move_.captured.set(seat);
    move_.captured_to = other.square();
  }
}

void Match::send_to_start(Player& player) const {
  player.move_to(rules_.start);
  player.waits = rules_.enter_on.has_value();
}

void Match::begin_turn() {
  position_.run = 0;
  if (rules_.three_in_a_row == ThreeInARow::undo) position_.before_turn = mover();
}

void Match::end_turn() {
  if (++position_.seat == seats_) {
    position_.seat = 0;
    ++turn_;
  }
  begin_turn();
}

}  // namespace dicesim::snake
