#include "games/snake/board.hpp"

#include <mutex>
#include <numeric>
#include <tuple>

#include "core/schema.hpp"
#include "games/snake/schema.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

void check_weights(const Rules& rules) {
  if (rules.weights.empty()) return;
  if (std::ssize(rules.weights) != rules.sides) {
    refuse("there are {} for a die of {} sides; give one for each side",
           counted(rules.weights.size(), "weight"), rules.sides);
  }
  constexpr auto kMost = static_cast<std::uint64_t>(kMaxSides);
  std::uint64_t sum = 0;
  for (const std::uint64_t weight : rules.weights) sum += std::min(weight, kMost + 1);
  if (sum == 0) refuse("the weights are all 0; at least one must be more");
  if (sum > kMost) {
    refuse(
        "as the smallest whole numbers in their ratio, the weights add up to more than {}; "
        "give them with fewer digits",
        with_commas(kMost));
  }
}

Rules checked(Rules rules) {
  normalise(rules);
  check_ranges(rules);
  if (rules.start >= rules.size) {
    refuse_rule("start",
                fmt::format("must be a whole number from 0 to {}, not {}",
                            with_commas(static_cast<std::uint64_t>(rules.size - 1)), rules.start));
  }
  check_weights(rules);
  if (rules.add_throw_on && rules.add_throw_on == rules.extra_move_on) {
    refuse_and_advise(fmt::format("a throw of {} can't both add a throw and give an extra move",
                                  *rules.add_throw_on),
                      worded("change one, or use {}", option("add_throw_on", {})));
  }
  if (rules.three_in_a_row != ThreeInARow::none && !rules.extra_move_on) {
    refuse_rule(
        "three_in_a_row", "counts the throws that earn an extra move, and no throw does",
        worded("add {}, or use {}", option("extra_move_on", "max"), option("three_in_a_row", {})));
  }
  check_special_squares(rules);
  for (const Jump jump : rules.jumps) check_jump(jump, rules.size);
  const auto clash = std::ranges::adjacent_find(rules.jumps, {}, &Jump::from);
  if (clash != rules.jumps.end()) {
    refuse("there are two jumps from square {}: to {} and to {}", clash->from, clash->to,
           std::next(clash)->to);
  }
  return rules;
}

}  // namespace

Rules plain_rules() { return {.start = 0, .add_throw_on = {}, .trap_every = {}}; }

Rules chutes_and_ladders() {
  Rules rules = plain_rules();
  rules.board = "chutes-and-ladders";
  rules.jumps = {{1, 38},   {4, 14},  {9, 31},  {16, 6},  {21, 42}, {28, 84}, {36, 44},
                 {47, 26},  {49, 11}, {51, 67}, {56, 53}, {62, 19}, {64, 60}, {71, 91},
                 {80, 100}, {87, 24}, {93, 73}, {95, 75}, {98, 78}};
  return rules;
}

void normalise(Rules& rules) {
  std::ranges::sort(rules.jumps, {}, [](Jump jump) { return std::tuple(jump.from, jump.to); });
  rules.jumps.erase(std::unique(rules.jumps.begin(), rules.jumps.end()), rules.jumps.end());
  for (std::vector<std::int64_t>* squares : {&rules.miss_turn, &rules.roll_again}) {
    std::ranges::sort(*squares);
    squares->erase(std::unique(squares->begin(), squares->end()), squares->end());
  }
  std::uint64_t common = 0;
  for (const std::uint64_t weight : rules.weights) common = std::gcd(common, weight);
  for (std::uint64_t& weight : rules.weights) weight /= std::max<std::uint64_t>(common, 1);
}

void check_jump(Jump jump, std::int64_t size) {
  for (const std::int64_t square : {jump.from, jump.to}) {
    if (square < 0 || square > size) {
      refuse("square {} is off the board, whose last square is {} (the jump from {} to {})", square,
             size, jump.from, jump.to);
    }
  }
  if (jump.from == size && jump.to != size) {
    refuse("there can't be a jump from the last square, {}, because landing there ends the game",
           size);
  }
}

void check_special_squares(const Rules& rules) {
  for (const auto& [name, squares] :
       {std::pair("miss_turn", &rules.miss_turn), std::pair("roll_again", &rules.roll_again)}) {
    for (const std::int64_t square : *squares) {
      if (square >= 0 && square < rules.size) continue;
      refuse_rule(name, fmt::format("names square {}, but takes only squares before the "
                                    "last, which is {}",
                                    square, rules.size));
    }
  }
  for (const std::int64_t square : rules.roll_again) {
    if (!std::ranges::binary_search(rules.miss_turn, square)) continue;
    refuse_rule("roll_again", fmt::format("names square {}, which also misses a turn; a "
                                          "square can do only one of the two",
                                          square));
  }
}

std::int64_t highest_throw(const Rules& rules) {
  const auto last = std::find_if(rules.weights.rbegin(), rules.weights.rend(),
                                 [](std::uint64_t weight) { return weight > 0; });
  return rules.dice * (rules.weights.empty() ? rules.sides : rules.weights.rend() - last);
}

struct Board::WholeTable {
  std::once_flag is_made;
  std::vector<std::uint32_t> destinations;
};

Board::Board(Rules rules, RunContext context)
    : context_(std::move(context)),
      rules_(checked(std::move(rules))),
      shortcuts_(shortcuts_for(rules_)),
      die_(rules_.weights.empty() ? DieShape(static_cast<std::uint64_t>(rules_.sides))
                                  : DieShape(rules_.weights)),
      whole_table_(std::make_shared<WholeTable>()) {
  if (rules_.jumps.empty()) return;
  // Every row of a sweep has this table, so it is kept in proportion to the list of jumps.
  constexpr std::int64_t kSquaresForAJump = 64;
  const std::int64_t last =
      std::min(rules_.jumps.back().from, kSquaresForAJump * std::ssize(rules_.jumps));
  for (std::int64_t square = 0; square <= last; ++square) {
    first_squares_.push_back(static_cast<std::uint32_t>(far_destination(square)));
  }
}

const std::vector<std::uint32_t>& Board::destinations() const {
  std::vector<std::uint32_t>& table = whole_table_->destinations;
  std::call_once(whole_table_->is_made, [&] {
    table.resize(static_cast<std::size_t>(size()) + 1);
    for (std::size_t square = 0; square < table.size(); ++square) {
      table[square] = static_cast<std::uint32_t>(destination(static_cast<std::int64_t>(square)));
    }
  });
  return table;
}

Board Board::without_shortcuts() const {
  Board general = *this;
  general.shortcuts_ = {.race = shortcuts_.race};  // it decides the streams
  return general;
}

bool Board::can_end_move_on(std::int64_t square) const {
  if (destination(square) == square) return true;
  const std::int64_t trap = square + rules_.setback;
  return square == rules_.start || (trap < size() && destination(trap) == square) ||
         std::ranges::count(rules_.jumps, square, &Jump::to) > 0;
}

bool Board::has_jump_from(std::int64_t square) const {
  return std::ranges::binary_search(rules_.jumps, square, {}, &Jump::from);
}

}  // namespace dicesim::snake
