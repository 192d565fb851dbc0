// A Match as a Process. A state is the bytes of its Position, and a step is a call of roll().

#include <cstddef>

#include "games/snake/match.hpp"

namespace dicesim::snake {

void Match::start(dicesim::Step& step) {
  begin_game();
  wait(step);
}

void Match::take(std::string_view state, std::uint64_t drawn, dicesim::Step& step) {
  position_in(state);
  turn_ = 0;
  const auto face = static_cast<std::int64_t>(board_.die().face(drawn));
  step.same_up_to = last_number_like(face);
  if (roll(face) && aside_ == Aside::landing && move_.landing) {
    step.amounts[kAside] = *move_.landing + 1;
  }
  if (is_over()) {
    step.amounts[kTurns] = turn_ + 1;
    if (aside_ == Aside::winner) step.amounts[kAside] = position_.seat;
    return;
  }
  while (must_miss_turn()) miss_turn();
  step.amounts[kTurns] = turn_;
  wait(step);
}

const Position& Match::position_in(std::string_view state) {
  state.copy(reinterpret_cast<char*>(&position_), sizeof position_);
  return position_;
}

std::string Match::state_on(std::int64_t square) {
  begin_game();
  mover().waits = false;
  mover().move_to(square);
  begin_turn();
  return std::string(state());
}

std::string_view Match::state() const {
  static_assert(offsetof(Position, players) + sizeof(Position::players) == sizeof(Position));
  return {reinterpret_cast<const char*>(&position_),
          offsetof(Position, players) + seats_ * sizeof(Player)};
}

void Match::wait(dicesim::Step& step) const {
  step.kind = dicesim::Step::Kind::roll;
  step.sides = board_.die().drawn_sides();
  step.state = state();
}

// The highest drawn number that has the same effect. A die may have a billion sides, but those that
// are longer than the board, and aren't named by a rule, are all alike.
std::uint64_t Match::last_number_like(std::int64_t face) const {
  std::int64_t last = face;
  if (board_.shortcuts().long_throws && rules_.dice == 1 && face >= board_.farthest_target()) {
    last = rules_.sides;
    for (const auto& named : {rules_.add_throw_on, rules_.extra_move_on, rules_.enter_on}) {
      if (named && *named >= face) last = std::min(last, std::max(face, *named - 1));
    }
  }
  const DieShape& die = board_.die();
  return die.loaded() ? die.last_numbers()[static_cast<std::size_t>(last - 1)]
                      : static_cast<std::uint64_t>(last);
}

}  // namespace dicesim::snake
