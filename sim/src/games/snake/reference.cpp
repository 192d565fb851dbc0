#include "games/snake/reference.hpp"

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

class Referee {
 public:
  Referee(const Board& board, DiceSource& dice, std::uint64_t max_turns, std::uint64_t game)
      : board_(board),
        match_(board, static_cast<std::size_t>(board.rules().players)),
        dice_(dice),
        max_turns_(max_turns),
        game_(game) {}

  // Inlining the Match saves a third of the time.
  [[gnu::flatten]] Finish play(const Spectator& spectator) {
    keeps_faces_ = spectator != nullptr;
    const std::string_view unit = board_.rules().players == 1 ? "turns" : "rounds";
    for (;;) {
      check_limit(match_.turn(), unit);
      faces_.clear();
      if (match_.must_miss_turn()) {
        match_.miss_turn();
      } else {
        throw_for_move();
      }
      const Move& move = match_.move();
      if (spectator) spectator(move, faces_);
      if (match_.is_over()) return {move.turn, move.seat};
      if (!move.moves_again) throws_in_turn_ = 0;
    }
  }

 private:
  void throw_for_move() {
    do {
      if (match_.position().dice_rolled == 0) check_limit(++throws_in_turn_, "throws in one turn");
    } while (!match_.roll(roll_die()));
  }

  std::int64_t roll_die() {
    if (++all_dice_ % 4096 == 0) board_.context().throw_if_stopped();
    const std::int64_t face = dice_.roll(match_.position().seat);
    if (keeps_faces_) faces_.push_back(face);
    return face;
  }

  void check_limit(std::int64_t count, std::string_view what) const {
    if (static_cast<std::uint64_t>(count) <= max_turns_) return;
    fail_and_advise(
        fmt::format("game {} passed the limit of {} {}", game_, with_commas(max_turns_), what),
        worded("raise {}, or change the rules", option("max_turns")));
  }

  const Board& board_;
  Match match_;
  DiceSource& dice_;
  std::uint64_t max_turns_;
  std::uint64_t game_;
  bool keeps_faces_ = false;
  std::vector<std::int64_t> faces_;
  std::int64_t throws_in_turn_ = 0;
  std::uint64_t all_dice_ = 0;
};

}  // namespace

SeededDice::SeededDice(const Board& board, std::uint64_t seed, std::uint64_t game)
    : die_(board.die()) {
  for (std::uint32_t stream = 0; stream < board.racers(); ++stream) {
    streams_.emplace_back(seed, game, stream, die_.drawn_sides());
  }
}

std::int64_t SeededDice::roll(std::size_t seat) {
  Stream& stream = streams_[std::min(seat, streams_.size() - 1)];
  return static_cast<std::int64_t>(die_.face(stream.roll()));
}

ScriptedDice::ScriptedDice(const Board& board, std::vector<std::int64_t> faces)
    : faces_(std::move(faces)) {
  const Rules& rules = board.rules();
  for (const std::int64_t face : faces_) {
    if (face < 1 || face > rules.sides) {
      refuse("a roll of {} is impossible: the die shows 1 to {}", face, rules.sides);
    }
    if (!rules.weights.empty() && rules.weights[static_cast<std::size_t>(face - 1)] == 0) {
      refuse("a roll of {} is impossible: its weight is 0", face);
    }
  }
}

std::int64_t ScriptedDice::roll(std::size_t /*seat*/) {
  if (unused() == 0) {
    refuse("too few rolls: the game isn't over after {}", counted(faces_.size(), "roll"));
  }
  return faces_[next_++];
}

Finish play_game(const Board& board, DiceSource& dice, std::uint64_t max_turns, std::uint64_t game,
                 const Spectator& spectator) {
  return Referee(board, dice, max_turns, game).play(spectator);
}

Finish play_seeded_game(const Board& board, std::uint64_t max_turns, std::uint64_t seed,
                        std::uint64_t game) {
  SeededDice dice(board, seed, game);
  return play_game(board, dice, max_turns, game);
}

void record(const Board& board, Finish finish, std::uint64_t game, Tally& tally) {
  tally.add(finish.turns, game);
  if (board.rules().players > 1) tally.count(finish.winner);
}

}  // namespace dicesim::snake
