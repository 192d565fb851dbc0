// Rows that are played together must each come out as if played alone.

#include "core/reference_worker.hpp"
#include "dicesim/core/game.hpp"
#include "dicesim/snake/rules.hpp"
#include "run/simulate_on.hpp"
#include "support/experiments.hpp"

namespace dicesim::testing {
namespace {

void expect_rows_as_if_alone(const Experiment& sweep, std::size_t every) {
  const Document together = run(sweep, {.threads = 3});
  for (std::size_t index = 0; index < together.rows.size(); index += every) {
    Experiment alone = sweep;
    alone.verb = Verb::analyze;
    alone.rules.clear();
    for (const Axis& axis : sweep.rules)
      alone.rules.push_back({axis.name, {together.rows[index].rules[axis.name]}});
    EXPECT_EQ(tally_text(together.rows[index].tally),
              tally_text(run(alone, {.kernel = "reference"}).rows[0].tally))
        << index;
  }
}

TEST(Cohort, SpansSeveralDiceAndMoreRowsThanItHolds) {
  expect_rows_as_if_alone(
      experiment_of("snake", Verb::sweep,
                    {{"size", {"20..170"}}, {"sides", {6, 8}}, {"players", {1, 2}}}, 300),
      37);
}

TEST(Cohort, LetsEachRowStopAtItsOwnMargin) {
  Experiment sweep = experiment_of("snake", Verb::sweep, {{"size", {3, 14, 20}}}, 1'000'000);
  sweep.margin = {0.1};
  expect_rows_as_if_alone(sweep, 1);
  const Document document = run(sweep);
  EXPECT_NE(document.rows[0].tally.games(), document.rows[1].tally.games());
}

TEST(Cohort, ReportsTheLowestGameOfTheFirstRowThatFails) {
  const auto failure = [](std::vector<RuleValue> sizes, const char* kernel,
                          std::size_t rows_before) {
    std::size_t rows = 0;
    try {
      run(experiment_of("snake", Verb::sweep,
                        {{"size", std::move(sizes)}, {"overshoot", {"win"}}, {"max_turns", {30}}},
                        20'000),
          {.threads = 3, .kernel = kernel, .on_row = [&](const Row& /*row*/) { ++rows; }});
    } catch (const RunError& error) {
      EXPECT_EQ(rows, rows_before);
      return std::string(error.what());
    }
    return std::string("no failure");
  };
  EXPECT_THAT(failure({90}, "reference", 0), HasSubstr("passed the limit"));
  EXPECT_EQ(failure({10, 20, 90, 110}, "auto", 2), failure({90}, "reference", 0));
  EXPECT_EQ(failure({10, "90..108"}, "auto", 1), failure({90}, "reference", 0));
}

// Its outcome is the number of rows that it was played with.
class SociableGame : public Game {
 public:
  [[nodiscard]] std::string name() const override { return "sociable"; }
  [[nodiscard]] std::string dice_key(std::string_view /*kernel*/) const override { return name(); }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(std::string_view /*kernel*/) const override {
    struct Alone final : Worker {
      void play(std::uint64_t /*seed*/, GameRange games, Tally& tally) override {
        tally.add(1, games.first, games.count);
      }
      [[nodiscard]] std::string kernel() const override { return "vector"; }
    };
    return std::make_unique<Alone>();
  }
  [[nodiscard]] std::unique_ptr<GroupWorker> make_group_worker(
      std::span<const Game* const> /*group*/, std::string_view /*kernel*/) const override {
    struct Together final : GroupWorker {
      void play(std::uint64_t /*seed*/, GameRange games, std::span<Tally* const> tallies) override {
        for (Tally* tally : tallies) tally->add(std::ssize(tallies), games.first, games.count);
      }
    };
    return std::make_unique<Together>();
  }
};

struct SociableType final : GameType {
  SociableType()
      : GameType({"sociable", "Sociable", "rows", {{.name = "row", .default_value = 0}}}) {}
  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& /*rules*/) const override {
    return std::make_unique<SociableGame>();
  }
};

TEST(Cohort, ReallyGroupsRowsButNeverTooMany) {
  const Document document =
      run({std::make_shared<SociableType>(), Verb::sweep, {{"row", {"1..1000"}}}});
  Outcome largest = 0;
  for (const Row& row : document.rows) largest = std::max(largest, row.summary->max);
  EXPECT_GT(largest, 1);
  EXPECT_LE(largest, 256);
}

TEST(Cohort, HoldsMoreRowsThatShareTheirPlayAsFarAsMemoryAllows) {
  struct SharingGame final : SociableGame {
    [[nodiscard]] CostHint cost() const override {
      return {.dice_per_game = 90'000, .batch = 1, .shares_its_play = true};
    }
  };
  const SharingGame game;
  const std::vector<const Game*> games(1500, &game);
  const auto first_cohort = [&](std::size_t threads) {
    return simulate_on(*make_thread_pool(threads), games, {.games = 2})[0].summary.max;
  };
  const Outcome on_one_thread = first_cohort(1);
  EXPECT_GT(on_one_thread, 1000);
  EXPECT_LT(first_cohort(16), on_one_thread / 2);
}

TEST(Cohort, GivesEachRowOfAWideSweepItsOwnGames) {
  Experiment sweep = experiment_of("snake", Verb::sweep, {{"size", {"2..600"}}}, 200);
  sweep.exact = false;
  expect_rows_as_if_alone(sweep, 61);
}

TEST(Cohort, GroupsRowsOnTheReferenceOnlyIfTheyGainFromIt) {
  struct ScalarGame final : SociableGame {
    explicit ScalarGame(bool gains) : gains_from_group(gains) {}
    [[nodiscard]] std::string dice_key(std::string_view kernel) const override {
      return gains_from_group || kernel != kReferenceKernel ? name() : "";
    }
    [[nodiscard]] std::unique_ptr<Worker> make_worker(std::string_view /*kernel*/) const override {
      return make_reference_worker(
          {}, [](std::uint64_t /*seed*/, std::uint64_t game, Tally& tally) { tally.add(1, game); });
    }
    bool gains_from_group;
  };
  for (const bool gains : {false, true}) {
    const ScalarGame game(gains);
    const std::vector<const Game*> games{&game, &game};
    EXPECT_EQ(simulate_on(*make_thread_pool(1), games, {.games = 9})[0].summary.max, gains ? 2 : 1);
  }
}

TEST(Cohort, GroupsGamesThatTheCallerMade) {
  const SociableGame sociable;
  const auto small = snake::make_game({.size = 9});
  const auto large = snake::make_game({.size = 30});
  const std::vector<const Game*> games{&sociable, small.get(), &sociable, large.get()};
  const std::vector<Simulation> rows =
      simulate_on(*make_thread_pool(2), games, {.games = 500, .seed = 3});
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[0].summary.max, 2);
  for (const std::size_t row : {1U, 3U})
    EXPECT_EQ(tally_text(rows[row].tally),
              tally_text(play(*games[row], kReferenceKernel, 3, {0, 500})));
}

}  // namespace
}  // namespace dicesim::testing
