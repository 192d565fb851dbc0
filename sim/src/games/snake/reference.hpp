// Plays one Match to its end, with real dice. Vector code must equal it game for game.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "dicesim/random/stream.hpp"
#include "games/snake/match.hpp"

namespace dicesim::snake {

class DiceSource {
 public:
  virtual ~DiceSource() = default;
  virtual std::int64_t roll(std::size_t seat) = 0;
};

/// The dice of one game of a seed. Each seat of a race has its own stream; otherwise all share one.
class SeededDice final : public DiceSource {
 public:
  SeededDice(const Board& board, std::uint64_t seed, std::uint64_t game);
  std::int64_t roll(std::size_t seat) override;

 private:
  const DieShape& die_;
  std::vector<Stream> streams_;
};

/// Dice that were chosen beforehand. Refuses a face the die can't show, and running out.
class ScriptedDice final : public DiceSource {
 public:
  ScriptedDice(const Board& board, std::vector<std::int64_t> faces);
  std::int64_t roll(std::size_t seat) override;
  [[nodiscard]] std::size_t unused() const { return faces_.size() - next_; }

 private:
  std::vector<std::int64_t> faces_;
  std::size_t next_ = 0;
};

/// Sees each move, with the faces of its dice.
using Spectator = std::function<void(const Move&, const std::vector<std::int64_t>& faces)>;

struct Finish {
  std::int64_t turns = 0;
  std::size_t winner = 0;
};

/// `game` only names the game in the error for passing `max_turns`.
Finish play_game(const Board& board, DiceSource& dice, std::uint64_t max_turns, std::uint64_t game,
                 const Spectator& spectator = {});

Finish play_seeded_game(const Board& board, std::uint64_t max_turns, std::uint64_t seed,
                        std::uint64_t game);

void record(const Board& board, Finish finish, std::uint64_t game, Tally& tally);

}  // namespace dicesim::snake
