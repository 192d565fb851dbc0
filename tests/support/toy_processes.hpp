// Small processes for the tests of chain/, and plain ways to play and to solve them.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "chain/process.hpp"
#include "dicesim/stats/tally.hpp"

namespace dicesim::testing::toys {

/// What a face does. Without a kind, the game ends.
struct Move {
  chain::Step::Kind kind = chain::Step::Kind::end;
  std::int64_t state = 0;
  std::uint64_t sides = 0;
  std::vector<std::int64_t> amounts{};  ///< Any that are missing are 0.
  std::uint64_t same_up_to = 0;
};

Move roll(std::int64_t state, std::uint64_t sides, std::vector<std::int64_t> amounts = {});
Move finish(std::vector<std::int64_t> amounts = {});
inline Move fault() { return {chain::Step::Kind::fault}; }
inline Move limit() { return {chain::Step::Kind::limit}; }

/// A process whose state is a number, and whose rules are a function of the state and the face.
class Toy final : public chain::Process {
 public:
  using Rules = std::function<Move(std::int64_t state, std::int64_t face)>;
  Toy(Move first, Rules rules, std::size_t results = 1)
      : first_(std::move(first)), rules_(std::move(rules)), results_(results) {}

  [[nodiscard]] std::size_t results() const override { return results_; }
  void start(chain::Step& step) override;
  void take(chain::StateView state, std::uint64_t face, chain::Step& step) override;
  [[nodiscard]] std::uint64_t steps_taken() const { return steps_taken_; }

 private:
  Move first_;
  Rules rules_;
  std::size_t results_;
  std::uint64_t steps_taken_ = 0;
};

/// The number of rolls in a hand of craps.
Toy craps_hand();
/// The turns of the classroom snake game. Its added throws give it no end of states.
Toy classroom_snake(std::int64_t size);
/// The turns of the chase (Project Euler 227), with both dice's seats in the state.
Toy chase(std::int64_t players);

/// In a property: up to six states, with dice from `dice` and amounts from `amounts`. Every state
/// has a face that ends the game; with `short_games`, a third of its faces do.
Toy draw_toy(std::span<const std::uint64_t> dice, std::span<const std::int64_t> amounts,
             std::size_t results, bool short_games);

/// A game's results, a die at a time on the stream's bytes. Throws RunError at a fault or a limit,
/// or past 64 bits or `max_rolls`.
std::vector<std::int64_t> walk(chain::Process& process, std::uint64_t seed, std::uint64_t game,
                               std::uint32_t stream, std::uint64_t max_rolls = ~std::uint64_t{0});

/// The chance of each value of result 0, by following every state and total for this many dice.
std::map<Outcome, double> enumerate(chain::Process& process, int dice);

}  // namespace dicesim::testing::toys
