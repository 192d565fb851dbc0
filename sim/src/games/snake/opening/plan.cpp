// A shared opening is played a game at a time, so one row alone would be far slower on it than on
// the wavefront. It pays once enough rows are spared their own. The choice counts processor cycles
// for one seat of one game, at prices measured with AVX2. It never changes a result.

#include "games/snake/opening/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "games/snake/opening/batch.hpp"

namespace dicesim::snake {
namespace {

/// With higher throws, too many endings would start beyond the squares that their table holds.
constexpr std::int64_t kHighestSharedThrow = 64;
/// On a larger board, games drift further apart than the queues of their moves allow.
constexpr std::int64_t kLargestSharedBoard = 1 << 22;

constexpr double kCyclesToTally = 3;
constexpr double kCyclesPerDieInBytes = 0.12;
constexpr double kCyclesPerDieInWords = 0.33;
constexpr double kCyclesPerOpeningDie = 8;
constexpr double kCyclesPerWindow = 40;
constexpr double kCyclesPerEndingMove = 0.1;

double cycles_on_wavefront(const KernelRules& row) {
  const double per_die = row.board->size() < 0xFF ? kCyclesPerDieInBytes : kCyclesPerDieInWords;
  return kCyclesToTally + per_die * row.dice_per_seat;
}

// A strip waits for its last game, which takes about five times the mean to make an exact throw.
double cycles_for_ending(const Rules& rules) {
  const double waits = rules.overshoot == Overshoot::win ? 0 : 5;
  const double moves = 8 + waits * static_cast<double>(highest_throw(rules));
  return kCyclesToTally + kCyclesPerEndingMove * moves;
}

// How many of the largest rows gain the most by sharing. They are listed from the largest down.
std::size_t rows_worth_sharing(std::span<const KernelRules> group,
                               std::span<const std::size_t> rows) {
  const KernelRules& largest = group[rows.front()];
  const double ending = cycles_for_ending(largest.board->rules());
  double gain = -kCyclesPerOpeningDie * largest.dice_per_seat;
  double best_gain = 0;
  std::size_t best = 0;
  std::int64_t above = largest.board->size() + kWindowSquares;
  for (std::size_t taken = 0; taken < rows.size(); ++taken) {
    const KernelRules& row = group[rows[taken]];
    const std::int64_t gap = std::min(above - row.board->size(), kWindowSquares);
    above = row.board->size();
    gain += cycles_on_wavefront(row) - ending -
            kCyclesPerWindow * static_cast<double>(gap) / kWindowSquares;
    if (gain <= best_gain) continue;
    best_gain = gain;
    best = taken + 1;
  }
  return best;
}

}  // namespace

std::int64_t last_named_square(const Rules& rules) {
  std::int64_t last = rules.start;
  for (const Jump jump : rules.jumps) last = std::max({last, jump.from, jump.to});
  return last;
}

// It names each rule that the shortcut accepts, but for the size.
std::string opening_key(const Board& board) {
  const Rules& rules = board.rules();
  if (!board.shortcuts().shared_opening || rules.dice * rules.sides > kHighestSharedThrow)
    return "";
  if (rules.size <= last_named_square(rules)) return "";  // a ladder ends the game
  std::string key = fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {} {}", rules.start, rules.sides, rules.dice,
      rules.add_throw_on.value_or(0), rules.extra_move_on.value_or(0), rules.trap_every.value_or(0),
      rules.setback, static_cast<int>(rules.overshoot), rules.players, rules.enter_on.value_or(0),
      static_cast<int>(rules.three_in_a_row), fmt::join(rules.weights, ","));
  for (const Jump jump : rules.jumps) key += fmt::format(" {}:{}", jump.from, jump.to);
  return key;
}

std::vector<std::vector<std::size_t>> shared_openings(std::span<const KernelRules> group) {
  // A second row of one size, as with two limits on turns, is left to the wavefront.
  std::map<std::string, std::map<std::int64_t, std::size_t, std::greater<>>> by_rules;
  for (std::size_t row = 0; row < group.size(); ++row) {
    const Board& board = *group[row].board;
    const std::string key = board.size() <= kLargestSharedBoard ? opening_key(board) : "";
    if (!key.empty()) by_rules[key].emplace(board.size(), row);
  }
  std::vector<std::vector<std::size_t>> lists;
  for (const auto& [key, by_size] : by_rules) {
    std::vector<std::size_t> rows;
    for (const auto& [size, row] : by_size) rows.push_back(row);
    rows.resize(rows_worth_sharing(group, rows));
    if (!rows.empty()) lists.emplace_back(rows.rbegin(), rows.rend());
  }
  return lists;
}

}  // namespace dicesim::snake
