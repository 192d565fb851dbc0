#include "chain/random_games.hpp"

#include <algorithm>

#include "chain/explorer.hpp"

namespace dicesim::chain {
namespace {

constexpr std::uint64_t kMostSidesOfSmallDie = 256;
constexpr int kMostRunsSought = 32;

}  // namespace

const Step& RandomGames::next() {
  if (is_over_) {
    dice_ = 0;
    ways_ = 1;
    step_.reset(process_.results());
    process_.start(step_);
    spent_ += price_of(step_);
  } else {
    ++dice_;
    roll();
  }
  is_over_ = step_.kind != Step::Kind::roll || dice_ == longest_;
  return step_;
}

RandomGames RandomGames::fork(std::size_t dice) {
  RandomGames other = *this;
  other.luck_.seed(luck_());
  other.longest_ = dice_ + dice;
  other.spent_ = 0;
  return other;
}

// Of a run of faces that make one step, only the first is explored, and the others might lead to
// states that differ from its own in name.
void RandomGames::roll() {
  const std::uint64_t sides = step_.sides, face = luck_() % sides + 1;
  std::uint64_t tried = sides > kMostSidesOfSmallDie ? 1 : face;
  from_.swap(step_.state);
  for (int run = 1;; ++run) {
    step_.reset(process_.results());
    process_.take(from_, tried, step_);
    spent_ += price_of(step_);
    const std::uint64_t end = std::max(tried, step_.same_up_to);
    ways_ = end == tried ? sides : 1;
    if (face <= end) return;
    tried = run < kMostRunsSought && step_.same_up_to != 0 ? end + 1 : face;
  }
}

}  // namespace dicesim::chain
