// One roll, made the way the notation reads. The vector kernel must equal it roll for roll.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "dicesim/random/stream.hpp"
#include "dicesim/stats/tally.hpp"
#include "games/dice/formula.hpp"

namespace dicesim::dice {

/// The faces of one term, from 1 to its sides.
class FaceSource {
 public:
  virtual ~FaceSource() = default;
  virtual Value roll() = 0;
};

class SeededFaces final : public FaceSource {
 public:
  /// The token must outlive it.
  SeededFaces(const Pool& pool, std::uint64_t seed, std::uint64_t game, const StopToken& stop)
      : stream_(seed, game, pool.stream, static_cast<std::uint64_t>(pool.sides)), stop_(stop) {}

  Value roll() override {
    constexpr std::uint64_t kRollsBetweenStopChecks = 1U << 16U;
    if (++rolls_ % kRollsBetweenStopChecks == 0) stop_.throw_if_stopped();
    return static_cast<Value>(stream_.roll());
  }

 private:
  Stream stream_;
  const StopToken& stop_;
  std::uint64_t rolls_ = 0;
};

struct RolledDie {
  Value value = 0;
  bool rerolled = false;
  bool exploded = false;
  bool dropped = false;
};

/// Refuses a number of dice that only explosions can have made so large.
void check_count(Value count);

/// The total of what the pool keeps, given how many of its dice have each value.
Wide kept_total(const Pool& pool, std::span<const Bin> rising);

/// The total of a term. `shown`, if given, receives every die; otherwise memory stays small.
Value roll_pool(const Pool& pool, Value count, FaceSource& faces,
                std::vector<RolledDie>* shown = nullptr);

/// The value of the expression, where roll_term(node, count) gives that of each dice term.
Value evaluate(const Expression& expression,
               const std::function<Value(std::size_t, Value)>& roll_term);

/// Game `game` of a seed. An error names the game. `shown`, if given, receives each node's dice.
Value roll_seeded(const Formula& formula, std::uint64_t seed, std::uint64_t game,
                  std::vector<std::vector<RolledDie>>* shown = nullptr);

}  // namespace dicesim::dice
