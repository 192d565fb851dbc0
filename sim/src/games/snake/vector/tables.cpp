#include "games/snake/vector/tables.hpp"

#include <algorithm>
#include <bit>

namespace dicesim::snake {
namespace {

// Without traps it is the size, since the last square is never a trap.
std::int64_t trap_spacing(const Rules& rules) {
  return std::min(rules.trap_every.value_or(rules.size), rules.size);
}

}  // namespace

ThrowRules::ThrowRules(const Rules& rules)
    : dice(rules.dice),
      add_throw_on(throw_or_never(rules.add_throw_on, rules)),
      extra_move_on(throw_or_never(rules.extra_move_on, rules)) {}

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
  const PlaceTable table = place_table(board);
  std::vector<JumpLayer> layers(1);
  std::array<std::size_t, JumpLayer::kSlots> used{};
  for (std::size_t place = 0; place <= static_cast<std::size_t>(board.size()); ++place) {
    if (table[place] == place) continue;
    const std::size_t slot = place % JumpLayer::kSlots;
    if (used[slot] == layers.size()) layers.emplace_back();
    JumpLayer& layer = layers[used[slot]++];
    layer.from[slot] = static_cast<std::uint8_t>(place);
    layer.to[slot] = table[place];
  }
  return layers;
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
