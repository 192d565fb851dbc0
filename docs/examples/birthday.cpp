// A game with no small state, as a Worker: people come in until two of them share a birthday.

#include <dicesim/random/stream.hpp>
#include <dicesim/run/experiment.hpp>
#include <iostream>
#include <set>

namespace {

class BirthdayWorker final : public dicesim::Worker {
 public:
  explicit BirthdayWorker(std::uint64_t days) : days_(days) {}

  void play(std::uint64_t seed, dicesim::GameRange games, dicesim::Tally& tally) override {
    for (std::uint64_t game = games.first; game < games.end(); ++game) {
      dicesim::Stream die(seed, game, /*stream=*/0, /*sides=*/days_);
      std::set<std::uint64_t> seen;
      dicesim::Outcome people = 1;
      while (seen.insert(die.roll()).second) ++people;
      tally.add(people, game);
    }
  }

 private:
  std::uint64_t days_;
};

class Birthday final : public dicesim::Game {
 public:
  explicit Birthday(std::int64_t days) : days_(static_cast<std::uint64_t>(days)) {}
  [[nodiscard]] std::string name() const override { return "birthday"; }
  [[nodiscard]] std::unique_ptr<dicesim::Worker> make_worker(
      std::string_view /*kernel*/) const override {
    return std::make_unique<BirthdayWorker>(days_);
  }

 private:
  std::uint64_t days_;
};

class BirthdayType final : public dicesim::GameType {
 public:
  BirthdayType()
      : GameType({.name = "birthday",
                  .title = "A shared birthday",
                  .unit = "people",
                  .rules = {{.name = "days", .default_value = 365, .low = 1}}}) {}
  [[nodiscard]] std::unique_ptr<dicesim::Game> make_game(
      const dicesim::RuleSet& rules) const override {
    return std::make_unique<Birthday>(rules["days"].integer());
  }
};

}  // namespace

int main() try {
  const dicesim::Document result =
      dicesim::run({.game = std::make_shared<BirthdayType>(), .games = 50'000, .seed = 42});
  std::cout << "It takes " << result.rows[0].summary->mean << " people on average\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
