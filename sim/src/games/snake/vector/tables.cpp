#include "games/snake/vector/tables.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace dicesim::snake {
namespace {

// Without traps it is the size, since the last square is never a trap.
std::int64_t trap_spacing(const Rules& rules) {
  return std::min(rules.trap_every.value_or(rules.size), rules.size);
}

bool sends_players_back(const Rules& rules) {
  return has_captures(rules) || third_sends_back(rules);
}

std::vector<JumpLayer> layers_of(const PlaceTable& table, std::int64_t size) {
  std::vector<JumpLayer> layers(1);
  std::array<std::size_t, JumpLayer::kSlots> used{};
  for (std::size_t place = 0; place <= static_cast<std::size_t>(size); ++place) {
    if (table[place] == place) continue;
    const std::size_t slot = place % JumpLayer::kSlots;
    if (used[slot] == layers.size()) layers.emplace_back();
    JumpLayer& layer = layers[used[slot]++];
    layer.from[slot] = static_cast<std::uint8_t>(place);
    layer.to[slot] = table[place];
  }
  return layers;
}

}  // namespace

bool needs_family_mover(const Rules& rules) {
  return sends_players_back(rules) || !rules.miss_turn.empty() || !rules.roll_again.empty();
}

bool entry_depends_on_board(const Rules& rules) {
  return rules.enter_on && sends_players_back(rules);
}

ThrowRules::ThrowRules(const Rules& rules)
    : dice(rules.dice),
      add_throw_on(entry_depends_on_board(rules) ? 0 : throw_or_never(rules.add_throw_on, rules)),
      extra_move_on(throw_or_never(rules.extra_move_on, rules)),
      enter_on(entry_depends_on_board(rules) ? 0 : throw_or_never(rules.enter_on, rules)),
      stops_third(rules.three_in_a_row == ThreeInARow::stop && !needs_family_mover(rules)),
      is_family(rules.enter_on || stops_third || needs_family_mover(rules)),
      tells_turns(!needs_family_mover(rules)) {}

FamilyRules::FamilyRules(const Board& board) {
  const Rules& rules = board.rules();
  start = rules.size - rules.start;
  others = board.seats_together() - 1;
  add_throw_on = throw_or_never(rules.add_throw_on, rules);
  enter_on = throw_or_never(rules.enter_on, rules);
  stays = rules.overshoot == Overshoot::stay;
  swaps = rules.capture == Capture::swap;
  misses_turns = !rules.miss_turn.empty();
  third_undoes = rules.three_in_a_row == ThreeInARow::undo;
  third_sends_back = snake::third_sends_back(rules);
  if (misses_turns || !rules.roll_again.empty()) stages |= kSquares;
  if (rules.three_in_a_row != ThreeInARow::none) stages |= kRuns;
  if (others > 0) stages |= kCaptures;
  if (entry_depends_on_board(rules)) stages |= kEntry;
}

PlaceTable place_table(const Board& board) {
  PlaceTable table{};
  for (std::int64_t place = 0; place <= board.size(); ++place) {
    table[static_cast<std::size_t>(place)] =
        static_cast<std::uint8_t>(board.size() - board.destination(board.size() - place));
  }
  return table;
}

std::uint8_t closed_end(const PlaceTable& table, std::size_t limit) {
  std::size_t end = 0;
  std::uint8_t farthest = 0;
  for (std::size_t place = 0; place < limit; ++place) {
    farthest = std::max(farthest, table[place]);
    if (farthest <= place) end = place;
  }
  return static_cast<std::uint8_t>(end);
}

std::vector<JumpLayer> jump_layers(const Board& board) {
  return layers_of(place_table(board), board.size());
}

std::vector<JumpLayer> square_layers(const Board& board, const std::vector<std::int64_t>& squares) {
  PlaceTable table{};
  std::iota(table.begin(), table.end(), std::uint8_t{0});
  for (const std::int64_t square : squares)
    table[static_cast<std::size_t>(board.size() - square)] = 0;
  return layers_of(table, board.size());
}

TrapPattern::TrapPattern(const Rules& rules) {
  const auto size = static_cast<std::uint32_t>(rules.size);
  const auto start = static_cast<std::uint32_t>(rules.start);
  const auto every = static_cast<std::uint32_t>(trap_spacing(rules));
  const std::uint32_t first = (start / every + 1) * every;  // a trap on the start does nothing
  const int twos = std::countr_zero(every);
  const std::uint32_t odd = every >> twos;
  inverse = odd;
  for (int step = 0; step < 4; ++step) inverse *= 2 - odd * inverse;  // Newton's iteration
  offset = (size - first) * inverse;
  quotients = first < size ? (size - 1 - first) / odd + 1 : 0;
  low_mask = (1U << twos) - 1;
  low_bits = size & low_mask;
  setback = std::min(static_cast<std::uint32_t>(rules.setback), size - start);
  last_full_setback = size - start - setback;
  plain = quotients == 0 || (twos == 0 && first >= start + setback);
}

bool might_stand_on_a_jump(const Board& board) {
  const Rules& rules = board.rules();
  if (rules.jumps.empty()) return rules.setback > 0 && rules.setback % trap_spacing(rules) == 0;
  const auto leads_on = [&](std::int64_t square) { return board.destination(square) != square; };
  return leads_on(rules.start) || std::ranges::any_of(board.destinations(), leads_on);
}

}  // namespace dicesim::snake
