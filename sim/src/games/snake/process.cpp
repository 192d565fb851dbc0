#include "games/snake/process.hpp"

#include <cstring>

namespace dicesim::snake {
namespace {

// A state is a TurnState, and then a word for each player. Exploring is quicker with few bytes.
struct TurnState {
  std::int64_t dice_sum = 0;
  std::uint32_t added = 0;
  std::uint32_t before_turn = 0;
  std::uint32_t dice_rolled = 0;
  std::uint16_t seat = 0;
  std::uint16_t run = 0;
};
static_assert(PlainState<TurnState>);

std::uint32_t word_of(const Player& player) {
  return static_cast<std::uint32_t>(4 * player.square + (player.waits ? 2 : 0) +
                                    (player.owes_turn ? 1 : 0));
}

Player player_of(std::uint32_t word) {
  return {.square = word / 4, .waits = (word & 2U) != 0, .owes_turn = (word & 1U) != 0};
}

}  // namespace

MatchProcess::MatchProcess(const Board& board, std::size_t seats, Result last)
    : board_(board),
      seats_(seats),
      results_(last + 1U),
      match_(board, seats),
      first_position_(match_.position()) {}

void MatchProcess::start(chain::Step& step) {
  match_.position() = first_position_;
  dice_rolled_ = dice_sum_ = 0;
  pack(step);
}

void MatchProcess::take(chain::StateView state, std::uint64_t drawn, chain::Step& step) {
  position_in(state);
  const auto face = static_cast<std::int64_t>(board_.die().face(drawn));
  step.same_up_to = last_number_like(face);
  dice_sum_ += face;
  if (++dice_rolled_ < board_.rules().dice) return pack(step);

  const std::int64_t turn = match_.turn();
  const bool has_moved = match_.take_throw(dice_sum_);
  dice_rolled_ = dice_sum_ = 0;
  const std::optional<std::int64_t> landing = match_.move().landing;
  if (results_ > kLanding && has_moved && landing) step.amounts[kLanding] = *landing + 1;
  if (match_.is_over()) {
    step.amounts[kTurns] = 1;
    return;
  }
  while (match_.must_miss_turn()) match_.miss_turn();
  step.amounts[kTurns] = match_.turn() - turn;
  pack(step);
}

// The highest drawn number that has the same effect. A die may have a billion sides, but those that
// are longer than the board, and aren't named by a rule, are all alike.
std::uint64_t MatchProcess::last_number_like(std::int64_t face) const {
  const Rules& rules = board_.rules();
  std::int64_t last = face;
  if (rules.dice == 1 && face >= board_.farthest_target()) {
    last = rules.sides;
    for (const auto& named : {rules.add_throw_on, rules.extra_move_on, rules.enter_on}) {
      if (named && *named >= face) last = std::min(last, std::max(face, *named - 1));
    }
  }
  const DieShape& die = board_.die();
  return die.loaded() ? die.last_numbers()[static_cast<std::size_t>(last - 1)]
                      : static_cast<std::uint64_t>(last);
}

void MatchProcess::pack(chain::Step& step) {
  const Position& position = match_.position();
  const std::int64_t to_farthest =
      board_.farthest_target() - position.players[position.seat].square;
  const TurnState turn{.dice_sum = dice_sum_,
                       .added = static_cast<std::uint32_t>(std::min(position.added, to_farthest)),
                       .before_turn = word_of(position.before_turn),
                       .dice_rolled = static_cast<std::uint32_t>(dice_rolled_),
                       .seat = static_cast<std::uint16_t>(position.seat),
                       .run = static_cast<std::uint16_t>(position.run)};
  chain::wait_for_die(step, turn, board_.die().drawn_sides());
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    const std::uint32_t word = word_of(position.players[seat]);
    step.state.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
}

const Position& MatchProcess::position_in(chain::StateView state) {
  const auto turn = chain::unpack<TurnState>(state);
  dice_sum_ = turn.dice_sum;
  dice_rolled_ = turn.dice_rolled;
  Position& position = match_.position();
  position.added = turn.added;
  position.before_turn = player_of(turn.before_turn);
  position.seat = turn.seat;
  position.run = turn.run;
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    const std::size_t at = sizeof(TurnState) + seat * sizeof(std::uint32_t);
    position.players[seat] = player_of(chain::unpack<std::uint32_t>(state.substr(at)));
  }
  return position;
}

bool MatchProcess::begins_turn(chain::StateView state) {
  const Position& position = position_in(state);
  const bool can_undo = board_.rules().three_in_a_row == ThreeInARow::undo;
  return dice_rolled_ == 0 && position.added == 0 && position.run == 0 &&
         (!can_undo || word_of(position.before_turn) == word_of(position.players[position.seat]));
}

}  // namespace dicesim::snake
