// Two searches of the board's graph: forwards from the start, for where a player can be, and
// backwards from the last square, for where the game can end from. A square that only the first
// finds is a dead end. Throws come as spans of numbers, and each target is visited once however
// many spans cover it, so a die of a billion sides costs no more than a d6.

#include "games/snake/reach.hpp"

#include <numeric>
#include <utility>

#include "games/snake/throws.hpp"

namespace dicesim::snake {
namespace {

constexpr std::int64_t kSquaresBetweenStopChecks = 65536;

constexpr std::size_t index(std::int64_t number) { return static_cast<std::size_t>(number); }

// The numbers from 0 to `last`, each handed out once, however wide the spans asked for. It is a
// union-find in which a number that is taken points to the next, with path halving.
class Unvisited {
 public:
  Unvisited(std::int64_t last, StopToken stop) : stop_(std::move(stop)), next_(index(last) + 2) {
    std::iota(next_.begin(), next_.end(), 0);
  }

  template <class Visit>
  void take(Span span, Visit visit) {
    if (span.high < 0) return;
    for (std::int64_t at = first_from(std::max<std::int64_t>(span.low, 0)); at <= span.high;
         at = first_from(at)) {
      ++next_[index(at)];
      if (at % kSquaresBetweenStopChecks == 0) stop_.throw_if_stopped();
      visit(at);
    }
  }

 private:
  std::int64_t first_from(std::int64_t at) {
    while (next_[index(at)] != at) at = next_[index(at)] = next_[index(next_[index(at)])];
    return at;
  }

  StopToken stop_;
  std::vector<std::int32_t> next_;
};

std::int64_t pop(std::vector<std::int64_t>& stack) {
  const std::int64_t top = stack.back();
  stack.pop_back();
  return top;
}

// Searches a turn at a time, so that the end is first met after the fewest turns.
Reach search_forwards(const Board& board, const PossibleThrows& throws) {
  const std::int64_t farthest = board.farthest_target();
  Reach reach{.squares = std::vector<bool>(index(board.size()) + 1),
              .landings = std::vector<bool>(index(board.size()) + 1),
              .origins = std::vector<bool>(index(farthest) + 1)};
  reach.squares[index(board.rules().start)] = true;
  Unvisited targets(farthest, board.context().stop());
  std::vector<std::int64_t> this_turn{board.rules().start};
  std::vector<std::int64_t> next_turn;
  for (std::int64_t turn = 1; !this_turn.empty(); ++turn, this_turn.swap(next_turn)) {
    const auto move_to = [&](std::int64_t target, std::vector<std::int64_t>& goes_on) {
      const std::optional<std::int64_t> landing = board.landing(target);
      if (!landing) return;
      const std::int64_t square = board.destination(*landing);
      if (square != board.size()) goes_on.push_back(square);
      if (square == board.size() && reach.fewest_turns == 0) reach.fewest_turns = turn;
      reach.squares[index(square)] = true;
      reach.landings[index(*landing)] = true;
    };
    while (!this_turn.empty()) {
      const std::int64_t origin = pop(this_turn);
      if (reach.origins[index(origin)]) continue;
      reach.origins[index(origin)] = true;
      const auto plus = [&](std::int64_t thrown) { return std::min(origin + thrown, farthest); };
      if (throws.adding) this_turn.push_back(plus(*throws.adding));
      if (throws.extra_move) move_to(plus(*throws.extra_move), this_turn);
      for (const Span span : throws.plain) {
        targets.take({plus(span.low), plus(span.high)},
                     [&](std::int64_t target) { move_to(target, next_turn); });
      }
    }
  }
  return reach;
}

std::vector<bool> origins_that_can_finish(const Board& board, const PossibleThrows& throws) {
  const std::int64_t farthest = board.farthest_target();
  // For each square, a linked list of the targets that lead to it.
  std::vector<std::int32_t> first_target(index(board.size()) + 1);
  std::vector<std::int32_t> next_target(index(farthest) + 1);
  for (std::int32_t target = 1; target <= farthest; ++target) {
    if (const auto landing = board.landing(target)) {
      next_target[index(target)] =
          std::exchange(first_target[index(board.destination(*landing))], target);
    }
  }

  std::vector<bool> can_finish(index(farthest) + 1);
  std::vector<std::int64_t> found;
  Unvisited origins(farthest, board.context().stop());
  const auto throw_back = [&](std::int64_t target, Span thrown) {
    origins.take({target - thrown.high, target == farthest ? farthest : target - thrown.low},
                 [&](std::int64_t origin) { found.push_back(origin); });
  };
  const auto move_back = [&](std::int64_t square) {
    for (auto target = first_target[index(square)]; target != 0;
         target = next_target[index(target)]) {
      for (const Span span : throws.plain) throw_back(target, span);
      if (throws.extra_move) throw_back(target, {*throws.extra_move, *throws.extra_move});
    }
  };
  for (move_back(board.size()); !found.empty();) {
    const std::int64_t origin = pop(found);
    can_finish[index(origin)] = true;
    if (throws.adding) throw_back(origin, {*throws.adding, *throws.adding});
    if (origin < board.size()) move_back(origin);
  }
  return can_finish;
}

}  // namespace

Reach explore(const Board& board) {
  const PossibleThrows throws = possible_throws(board.rules(), board.context().stop());
  Reach reach = search_forwards(board, throws);
  const std::vector<bool> can_finish = origins_that_can_finish(board, throws);
  for (std::size_t origin = 0; origin < can_finish.size(); ++origin) {
    if (can_finish[origin]) continue;
    reach.origins[origin] = false;
    if (origin < index(board.size()) && reach.squares[origin]) reach.dead_end = origin;
  }
  return reach;
}

bool can_end_without_extra_moves(const Board& board, const Reach& reach) {
  PossibleThrows throws = possible_throws(board.rules(), board.context().stop());
  throws.extra_move.reset();
  const std::vector<bool> can_finish = origins_that_can_finish(board, throws);
  for (std::size_t square = 0; square < index(board.size()); ++square) {
    if (reach.squares[square] && !can_finish[square]) return false;
  }
  return true;
}

}  // namespace dicesim::snake
