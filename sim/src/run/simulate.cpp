#include "dicesim/run/simulate.hpp"

#include <array>

#include "core/limits.hpp"
#include "dicesim/core/game.hpp"
#include "run/driver.hpp"
#include "run/simulate_on.hpp"

namespace dicesim {
namespace {

// The driver makes its games from a type, and owns them. These two lend it the caller's.
class BorrowedGame final : public Game {
 public:
  explicit BorrowedGame(const Game& game) : game_(game) {}
  [[nodiscard]] std::string name() const override { return game_.name(); }
  [[nodiscard]] CostHint cost() const override { return game_.cost(); }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(std::string_view kernel) const override {
    return game_.make_worker(kernel);
  }

  [[nodiscard]] std::string dice_key(std::string_view kernel) const override {
    return game_.dice_key(kernel);
  }
  [[nodiscard]] std::unique_ptr<GroupWorker> make_group_worker(
      std::span<const Game* const> group, std::string_view kernel) const override {
    std::vector<const Game*> lent;
    for (const Game* one : group) lent.push_back(&static_cast<const BorrowedGame&>(*one).game_);
    return game_.make_group_worker(lent, kernel);
  }

 private:
  const Game& game_;
};

constexpr const char* kRowRule = "row";

class BorrowedType final : public GameType {
 public:
  explicit BorrowedType(std::span<const Game* const> games)
      : GameType({games.front()->name(), games.front()->name()}), games_(games) {}
  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& rules) const override {
    return std::make_unique<BorrowedGame>(
        *games_[static_cast<std::size_t>(rules[kRowRule].integer())]);
  }

 private:
  std::span<const Game* const> games_;
};

}  // namespace

Simulation simulate(const Game& game, const SimulationOptions& options) {
  const auto pool = make_thread_pool(options.threads, RunContext({}, options.kernel));
  return std::move(simulate_on(*pool, std::array{&game}, options).front());
}

std::vector<Simulation> simulate_on(Executor& executor, std::span<const Game* const> games,
                                    const SimulationOptions& options) {
  check_game_range(options.first_game, options.games);
  Header header{std::make_shared<BorrowedType>(games), Verb::analyze, options.seed,
                options.first_game};
  header.request.games = options.games;
  header.request.exact = false;
  std::vector<RuleSet> rules(games.size());
  for (std::size_t row = 0; row < rules.size(); ++row)
    rules[row].set(kRowRule, static_cast<std::int64_t>(row));
  std::vector<Simulation> simulations(games.size());
  RunHooks hooks;
  hooks.on_row = [&](std::size_t index, Row row) {
    simulations[index] = {std::move(row.tally), row.summary.value_or(Summary{})};
  };
  drive({plan_of(std::move(header), std::move(rules))}, executor, hooks);
  return simulations;
}

}  // namespace dicesim
