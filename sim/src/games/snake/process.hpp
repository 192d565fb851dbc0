// A Match as a process that chain/ can explore. It takes a throw one die at a time.
#pragma once

#include "chain/process.hpp"
#include "games/snake/match.hpp"

namespace dicesim::snake {

class MatchProcess final : public chain::Process {
 public:
  /// Its results. A turn is counted as it ends. kLanding is no total: on each step that makes a
  /// move it is one more than the square landed on, so that a chain's transitions can tell it.
  enum Result : std::uint8_t { kTurns, kLanding };

  /// For the first `seats` players, with the results up to `last`. The board must outlive it.
  MatchProcess(const Board& board, std::size_t seats, Result last = kTurns);

  [[nodiscard]] std::size_t results() const override { return results_; }
  void start(chain::Step& step) override;
  void take(chain::StateView state, std::uint64_t drawn, chain::Step& step) override;

  /// The position in a state. The reference lasts until the next call of any member.
  const Position& position_in(chain::StateView state);
  /// Whether nothing in the state tells that the mover's turn has begun.
  bool begins_turn(chain::StateView state);

 private:
  void pack(chain::Step& step);
  [[nodiscard]] std::uint64_t last_number_like(std::int64_t face) const;

  const Board& board_;
  std::size_t seats_;
  std::size_t results_;
  Match match_;
  Position first_position_;
  std::int64_t dice_rolled_ = 0;  // of the throw being made, and their sum
  std::int64_t dice_sum_ = 0;
};

}  // namespace dicesim::snake
