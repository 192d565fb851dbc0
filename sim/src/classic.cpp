#include "dicesim/classic.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "dicesim/run/simulate.hpp"
#include "games/card/names.hpp"
#include "games/dice/roller.hpp"
#include "games/snake/trace.hpp"
#include "util/fail.hpp"

namespace dicesim::classic {
namespace {

Summary summarise_size(std::int64_t games, std::int64_t size, Seed seed) {
  if (games < 1) refuse("the number of games must be at least 1, not {}", games);
  return simulate(*snake::make_game({.size = size}),
                  {.games = static_cast<std::uint64_t>(games), .seed = seed.value})
      .summary;
}

}  // namespace

std::int64_t game_snake(Whole size_of_plan, bool output, Seed seed, std::ostream& out) {
  const snake::Board board({.size = size_of_plan.value});
  snake::SeededDice dice(board, seed.value, 0);
  const snake::Spectator spectator = output ? snake::trace_to(out, board) : snake::Spectator();
  return snake::play_game(board, dice, snake::kDefaultMaxTurns, 0, spectator).turns;
}

Analysis analyze_game(Whole count, Whole size_of_plan, Seed seed) {
  const Summary summary = summarise_size(count.value, size_of_plan.value, seed);
  return {summary.mean, summary.min, summary.max, summary.order_statistics.median};
}

void iterative_game_analysis(Seed seed, std::ostream& out) {
  for (std::int64_t size = 2; size <= 50; ++size)
    out << snake::classic_line(size, summarise_size(100, size, seed));
}

std::int64_t rollDice(std::string_view expression, Seed seed) {
  return dice::roll_once(dice::make_formula(expression), seed.value, 0);
}

Die::Die(int sides, Seed seed)
    : stream_(seed.value, 0, 0, static_cast<std::uint64_t>(std::max(sides, 1))), sides_(sides) {
  if (sides < 1) refuse("a die needs at least one side, not {}", sides);
}

int Die::roll() { return value_ = static_cast<int>(stream_.roll()); }

std::string Die::toString() const { return fmt::format("d{}: {}", sides_, value_); }

std::string Dice::toString() const { return fmt::format("{}", fmt::join(faces_, " ")); }

void Dice::roll_marked(const std::array<bool, 5>& marked) {
  for (std::size_t die = 0; die < faces_.size(); ++die) {
    if (marked[die]) faces_[die] = static_cast<int>(stream_.roll());
  }
}

int Dice::sum_of(int face) const {
  return face * static_cast<int>(std::ranges::count(faces_, face));
}

void DiceScoreCard::displayScoresheet(std::ostream& out) const { out << card::sheet_text(sheet_); }

// Each round has its own stream, so a seed gives the dice that `dicesim card play` gives.
void DiceScoreCard::score(card::Box box) {
  sheet_.write_in(box, dice_.sum_of(static_cast<int>(box) + 1));
  dice_.stream_ = Stream(seed_.value, 0, static_cast<std::uint32_t>(sheet_.boxes_filled()), 6);
}

}  // namespace dicesim::classic
