// To first order, sending the players who land on a square somewhere else changes the mean by the
// landings there, times the difference in turns to go. This is the perturbation formula for a
// Markov chain's fundamental matrix, without the term for players who come back.

#include "games/snake/tune/leverage.hpp"

#include <algorithm>
#include <cmath>

#include "dicesim/core/error.hpp"

namespace dicesim::snake {

Leverage::Leverage(Rules rules, const RunContext& context) : start_(rules.start) {
  rules.players = 1;
  try {
    squares_ = explain(rules, context).squares;
  } catch (const InputError&) {
    return;
  }
  // A player who stayed on a jump's start, or where no one comes, would fare like one just ahead.
  for (const Jump jump : rules.jumps) {
    if (jump.from != jump.to && jump.from != start_)
      squares_[static_cast<std::size_t>(jump.from)].turns_to_go.reset();
  }
  double ahead = 0;
  for (std::size_t square = squares_.size(); square-- > 0;) {
    ahead = squares_[square].turns_to_go.value_or(ahead);
    squares_[square].turns_to_go = ahead;
  }
}

double Leverage::landings(std::int64_t square) const {
  return squares_[static_cast<std::size_t>(square)].landings;
}

double Leverage::turns_to_go(std::int64_t square) const {
  return *squares_[static_cast<std::size_t>(square)].turns_to_go;
}

double Leverage::of(const Change& change) const {
  constexpr double kLeastFactor = 0.05;  // a first-order estimate could be negative
  if (squares_.empty()) return 0;
  const auto [from, to] = change.jump;
  const bool moves_from = change.kind == Change::Kind::move_from;
  double turns =
      landings(from) * (turns_to_go(moves_from ? from : change.square) - turns_to_go(to));
  if (moves_from) turns += landings(change.square) * (turns_to_go(to) - turns_to_go(change.square));
  return std::log(std::max(1 + turns / turns_to_go(start_), kLeastFactor));
}

}  // namespace dicesim::snake
