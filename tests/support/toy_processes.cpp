#include "support/toy_processes.hpp"

#include <algorithm>
#include <tuple>

#include "dicesim/random/stream.hpp"
#include "random/layout.hpp"
#include "support/property.hpp"
#include "util/fail.hpp"

namespace dicesim::testing::toys {
namespace {

void write_move(const Move& move, chain::Step& step) {
  step.kind = move.kind;
  if (move.kind == chain::Step::Kind::roll) chain::wait_for_die(step, move.state, move.sides);
  if (move.kind == chain::Step::Kind::fault) step.problem.text = "a fault";
  std::ranges::copy(move.amounts, step.amounts.begin());
  step.same_up_to = move.same_up_to;
}

template <class T>
T draw_from(std::span<const T> values) {
  return values[static_cast<std::size_t>(draw_between(0, std::ssize(values) - 1))];
}

}  // namespace

Move roll(std::int64_t state, std::uint64_t sides, std::vector<std::int64_t> amounts) {
  return {chain::Step::Kind::roll, state, sides, std::move(amounts)};
}

Move finish(std::vector<std::int64_t> amounts) { return {.amounts = std::move(amounts)}; }

void Toy::start(chain::Step& step) { write_move(first_, step); }

void Toy::take(chain::StateView state, std::uint64_t face, chain::Step& step) {
  ++steps_taken_;
  write_move(rules_(chain::unpack<std::int64_t>(state), static_cast<std::int64_t>(face)), step);
}

// The state is 10 × the point, plus the first die once it is rolled.
Toy craps_hand() {
  return {roll(0, 6), [](std::int64_t state, std::int64_t face) {
            if (state % 10 == 0) return roll(state + face, 6);
            const std::int64_t point = state / 10;
            const std::int64_t total = state % 10 + face;
            if (point == 0)
              return roll(total >= 4 && total <= 10 && total != 7 ? 10 * total : 0, 6, {1});
            return total == 7 ? finish({1}) : roll(total == point ? 0 : 10 * point, 6, {1});
          }};
}

// The state is the square, plus 1000 × the throws added so far.
Toy classroom_snake(std::int64_t size) {
  return {roll(1, 6), [size](std::int64_t state, std::int64_t face) {
            if (face == 4) return roll(state + 4000, 6);
            const std::int64_t target = state % 1000 + state / 1000 + face;
            if (target == size) return finish({1});
            if (target > size) return roll(state % 1000, 6, {1});
            return roll(target % 13 == 0 ? target - 3 : target, 6, {1});
          }};
}

// The state's digits in base `players` are the two seats, and whether the first die has been
// rolled.
Toy chase(std::int64_t players) {
  return {roll(players / 2 * players, 6), [players](std::int64_t state, std::int64_t face) {
            const std::int64_t pass = (face == 6 ? 1 : 0) + (face == 1 ? players - 1 : 0);
            const std::int64_t first = state % players;
            const std::int64_t second = state / players % players;
            if (state < players * players) {
              return roll((first + pass) % players + (second + players) * players, 6);
            }
            const std::int64_t moved = (second + pass) % players;
            return moved == first ? finish({1}) : roll(first + moved * players, 6, {1});
          }};
}

Toy draw_toy(std::span<const std::uint64_t> dice, std::span<const std::int64_t> amounts,
             std::size_t results, bool short_games) {
  std::vector<std::uint64_t> sides(static_cast<std::size_t>(draw_between(1, 6)));
  for (std::uint64_t& die : sides) die = draw_from(dice);
  const auto draw_move = [&](bool ends) {
    std::vector<std::int64_t> added(results);
    for (std::int64_t& amount : added) amount = draw_from(amounts);
    const std::int64_t to = draw_between(0, std::ssize(sides) - 1);
    return ends ? finish(added) : roll(to, sides[static_cast<std::size_t>(to)], added);
  };
  // Faces take a state's moves in rotation, so that a large die needs few of them.
  std::vector<std::vector<Move>> moves(sides.size());
  for (std::vector<Move>& row : moves) {
    const std::int64_t count = draw_between(2, short_games ? 3 : 12);
    for (std::int64_t i = 0; i < count; ++i) row.push_back(draw_move(i == 0));
  }
  return {draw_move(false),
          [moves](std::int64_t state, std::int64_t face) {
            const std::vector<Move>& row = moves[static_cast<std::size_t>(state)];
            return row[static_cast<std::size_t>(face - 1) % row.size()];
          },
          results};
}

std::vector<std::int64_t> walk(chain::Process& process, std::uint64_t seed, std::uint64_t game,
                               std::uint32_t stream, std::uint64_t max_rolls) {
  Stream bytes(seed, game, stream, 256);
  const auto next_face = [&](std::uint64_t sides) {
    for (;;) {
      std::uint64_t unit = 0;
      for (unsigned bit = 0; bit < unit_bits(sides); bit += 8) unit |= (bytes.roll() - 1) << bit;
      const std::uint64_t face = face_of(unit, sides, unit_bits(sides), reject_below(sides));
      if (face != 0) return face;
    }
  };
  std::vector<std::int64_t> totals(process.results());
  chain::Step step;
  step.reset(totals.size());
  process.start(step);
  for (std::uint64_t rolls = 0;; ++rolls) {
    for (std::size_t i = 0; i < totals.size(); ++i) {
      if (__builtin_add_overflow(totals[i], step.amounts[i], &totals[i]))
        fail("game {} overflows", game);
    }
    if (step.kind == chain::Step::Kind::end) return totals;
    if (step.kind != chain::Step::Kind::roll || rolls == max_rolls) fail("game {} fails", game);
    const chain::State state = step.state;
    const std::uint64_t face = next_face(step.sides);
    step.reset(totals.size());
    process.take(state, face, step);
  }
}

std::map<Outcome, double> enumerate(chain::Process& process, int dice) {
  using Games = std::map<std::tuple<chain::State, std::uint64_t, Outcome>, double>;
  std::map<Outcome, double> ended;
  Games playing;
  chain::Step step;
  const auto note = [&](Outcome before, double chance) {
    const Outcome total = before + step.amounts[0];
    (step.kind == chain::Step::Kind::end ? ended[total]
                                         : playing[{step.state, step.sides, total}]) += chance;
  };
  step.reset(process.results());
  process.start(step);
  note(0, 1);
  for (int die = 0; die < dice; ++die) {
    for (const auto& [game, chance] : std::exchange(playing, {})) {
      const auto& [state, sides, total] = game;
      for (std::uint64_t face = 1; face <= sides && chance > 1e-20; ++face) {
        step.reset(process.results());
        process.take(state, face, step);
        note(total, chance / static_cast<double>(sides));
      }
    }
  }
  return ended;
}

}  // namespace dicesim::testing::toys
