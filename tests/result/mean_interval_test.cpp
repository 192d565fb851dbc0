#include "result/mean_interval.hpp"

#include <fmt/format.h>

#include "dicesim/dice/notation.hpp"
#include "dicesim/script/script.hpp"
#include "dicesim/snake/rules.hpp"
#include "result/row.hpp"
#include "support/experiments.hpp"
#include "util/files.hpp"

namespace dicesim::testing {
namespace {

constexpr int kSeeds = 200;

std::unique_ptr<Game> faulty_game(const std::string& name) {
  return script::make_game(read_file(data_path("faults/" + name + ".py"), 1));
}

struct Coverage95 {
  int missed = 0;
  int unusual = 0;  // absent, or from the exact variance
};

Coverage95 cover(const Game& game, double truth, std::uint64_t games, bool is_solved) {
  const std::optional<Exact> exact =
      is_solved ? std::optional(game.solve(Budget::quick)) : std::nullopt;
  const std::unique_ptr<Worker> worker = game.make_worker(kAutoKernel);
  Coverage95 found;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    Row row;
    row.exact = exact;
    worker->play(seed, {0, games}, row.tally);
    derive_figures(row);
    found.missed += row.half_width && std::abs(row.summary->mean - truth) > *row.half_width ? 1 : 0;
    found.unusual += row.interval_note.empty() ? 0 : 1;
  }
  return found;
}

TEST(MeanInterval, SeldomMissesWhereRareOutcomesHoldTheVariance) {
  EXPECT_LE(cover(*faulty_game("lottery"), 10.499995, 10'000, true).missed, kSeeds / 10);
  for (const bool is_solved : {true, false}) {
    EXPECT_LE(cover(*faulty_game("growing_pot"), 3, 10'000, is_solved).missed, kSeeds / 10);
    EXPECT_LE(cover(*faulty_game("growing_pot"), 3, 1000, is_solved).missed, kSeeds / 10);
  }
  // About three jackpots come up, as gains or as losses.
  for (const int sign : {1, -1}) {
    const auto game = dice::make_game(fmt::format("{}*((1d1000=1)*5000+1d4)", sign));
    for (const bool is_solved : {true, false})
      EXPECT_LE(cover(*game, sign * 7.5, 3000, is_solved).missed, kSeeds / 10);
  }
}

TEST(MeanInterval, IsThePlainOneForOrdinaryGames) {
  std::vector<std::unique_ptr<Game>> games;
  games.push_back(snake::make_game({.size = 2}));
  games.push_back(snake::make_game({.size = 100}));
  games.push_back(dice::make_game("1d6!"));
  games.push_back(dice::make_game("(2d6)>=10"));
  for (const std::unique_ptr<Game>& game : games) {
    for (const std::uint64_t count : {100U, 1000U, 5000U}) {
      for (const bool is_solved : {true, false})
        EXPECT_EQ(cover(*game, 0, count, is_solved).unusual, 0) << game->name() << count;
    }
  }
}

TEST(MeanInterval, UsesTheExactVarianceInEveryPlace) {
  Experiment experiment =
      experiment_of("dice", Verb::analyze, {{"expression", {"(1d1000000=1)*5000000+1d4"}}}, 10'000);
  experiment.figures = {"mean"};
  const Json row = json_of_result(experiment)["results"][0];
  EXPECT_NEAR(row["ci95"][1].get<double>() - row["mean"].get<double>(), 98, 0.001);
  EXPECT_EQ(row["figures"]["mean"]["ci95"], row["ci95"]);
  EXPECT_THAT(row["ci95_note"].get<std::string>(), HasSubstr("exact variance"));
}

using StoredInterval = WithFiles;

TEST_F(StoredInterval, IsNullForAHeavyTailAndTheMarginPlaysOn) {
  Experiment experiment = experiment_of("script", Verb::analyze,
                                        {{"script", {data_path("faults/growing_pot.py")}}}, 50'000);
  experiment.margin = Margin{1000};
  std::vector<std::string> notes;
  const Document document =
      run(experiment, {.on_note = [&](const Diagnostic& note) { notes.push_back(note); }});
  EXPECT_EQ(document.rows[0].summary->games, 50'000);
  EXPECT_THAT(notes, ::testing::Contains(HasSubstr("before the margin")));
  save(document, path("r.json"));
  Json stored = parse_json(read("r.json"));
  EXPECT_TRUE(stored["results"][0]["ci95"].is_null());
  EXPECT_EQ(render(load(path("r.json")), Format::json), read("r.json"));
  EXPECT_TRUE(verify(path("r.json")).matches);

  stored["results"][0]["ci95"] = {2.9, 3.1};
  write("r.json", stored.dump());
  EXPECT_THAT(verify(path("r.json")).difference, HasSubstr("ci95"));
  EXPECT_THAT(refusal([&] { load(path("r.json")); }), HasSubstr("ci95"));
}

}  // namespace
}  // namespace dicesim::testing
