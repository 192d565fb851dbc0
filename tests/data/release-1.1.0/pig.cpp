// A game of one's own, on the public headers: solitaire Pig, whose outcome is the turns to reach
// 100. It sweeps the score to hold at, with a checkpoint, and writes CSV and a picture.

#include <dicesim/documents.hpp>
#include <dicesim/random/stream.hpp>
#include <iostream>

namespace {

class PigWorker final : public dicesim::Worker {
 public:
  explicit PigWorker(std::uint64_t hold_at) : hold_at_(hold_at) {}

  void play(std::uint64_t seed, dicesim::GameRange games, dicesim::Tally& tally) override {
    for (std::uint64_t game = games.first; game < games.end(); ++game) {
      dicesim::Stream die(seed, game, /*stream=*/0, /*sides=*/6);
      dicesim::Outcome turns = 0;
      for (std::uint64_t score = 0; score < 100; ++turns) score += take_turn(die, 100 - score);
      tally.add(turns, game);
    }
  }

 private:
  // A 1 loses the turn's points.
  std::uint64_t take_turn(dicesim::Stream& die, std::uint64_t needed) const {
    std::uint64_t points = 0;
    while (points < hold_at_ && points < needed) {
      const std::uint64_t face = die.roll();
      if (face == 1) return 0;
      points += face;
    }
    return points;
  }

  std::uint64_t hold_at_;
};

class Pig final : public dicesim::Game {
 public:
  explicit Pig(std::int64_t hold_at) : hold_at_(static_cast<std::uint64_t>(hold_at)) {}
  [[nodiscard]] std::string name() const override { return "pig"; }
  [[nodiscard]] std::unique_ptr<dicesim::Worker> make_worker(
      std::string_view /*kernel*/) const override {
    return std::make_unique<PigWorker>(hold_at_);
  }

 private:
  std::uint64_t hold_at_;
};

class PigType final : public dicesim::GameType {
 public:
  PigType()
      : GameType({.name = "pig",
                  .title = "Solitaire Pig",
                  .unit = "turns",
                  .rules = {{.name = "hold_at", .default_value = 20, .low = 1, .high = 100}}}) {}
  [[nodiscard]] std::unique_ptr<dicesim::Game> make_game(
      const dicesim::RuleSet& rules) const override {
    return std::make_unique<Pig>(rules["hold_at"].integer());
  }
};

}  // namespace

int main() try {
  const dicesim::Experiment sweep{.game = std::make_shared<PigType>(),
                                  .rules = {{"hold_at", {"10..40:5"}}},
                                  .games = 50'000,
                                  .seed = 42};
  const dicesim::Document result = dicesim::run(sweep, {.checkpoint = "pig.json"});
  dicesim::save(result, "pig.csv");
  dicesim::save(result, "pig.svg");
  std::cout << "Holding at 20 takes " << result.rows[2].summary->mean << " turns on average\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
