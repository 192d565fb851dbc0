#include <cmath>

#include "result/figure_values.hpp"
#include "support/experiments.hpp"

namespace dicesim::testing {
namespace {

FigureValue figure_of(Experiment experiment, const std::string& name) {
  experiment.figures = {name};
  return run(experiment).rows.at(0).figures.at(0);
}

Experiment dice_of(const char* expression, Verb verb = Verb::solve) {
  return experiment_of("dice", verb, {{"expression", {expression}}});
}

// Each turn ends the game on the toss of a coin.
Experiment coin_race(int players, Verb verb = Verb::solve) {
  return experiment_of("snake", verb,
                       {{"preset", {"plain"}},
                        {"size", {2}},
                        {"start", {1}},
                        {"sides", {2}},
                        {"overshoot", {"stay"}},
                        {"players", {players}}});
}

struct ExactCase {
  const char* name;
  Experiment experiment;
  const char* figure;
  std::optional<double> truth;
};

using ExactFigure = ::testing::TestWithParam<ExactCase>;

TEST_P(ExactFigure, IsRightOrAbsent) {
  const std::optional<double> found = figure_of(GetParam().experiment, GetParam().figure).exact;
  const std::optional<double> truth = GetParam().truth;
  ASSERT_EQ(found.has_value(), truth.has_value());
  EXPECT_NEAR(found.value_or(0), truth.value_or(0), 1e-9 * std::abs(truth.value_or(0)));
}

INSTANTIATE_TEST_SUITE_P(
    , ExactFigure,
    ::testing::ValuesIn(std::vector<ExactCase>{
        {"seven", dice_of("2d6"), "exactly:7", 1.0 / 6},
        {"negative", dice_of("1d6-5"), "at-most:-3", 2.0 / 6},
        {"impossible", dice_of("2d6"), "at-least:13", 0},
        {"certain", dice_of("1d6!"), "at-least:1", 1},
        {"gap", dice_of("1d6!"), "exactly:6", 0},
        {"explosions", dice_of("1d6!"), "at-least:600", std::pow(6, -100)},
        {"explosions_beside_games", dice_of("1d6!", Verb::analyze), "at-least:600",
         std::pow(6, -100)},
        {"falling_explosions", dice_of("-1d6!", Verb::analyze), "at-most:-600", std::pow(6, -100)},
        {"all_ones", dice_of("140d130"), "at-most:140", std::pow(130, -140)},
        {"underflow", dice_of("204d130"), "at-most:204", std::nullopt},
        {"long_game", coin_race(1), "at-least:900", std::pow(2, -899)},
        {"long_game_beside_games", coin_race(1, Verb::sweep), "exactly:900", std::pow(2, -900)},
        {"long_race", coin_race(2), "at-least:400", std::pow(4, -399)},
        {"near_the_cut", coin_race(1), "at-least:45", std::pow(2, -44)},
        {"too_long_a_game", coin_race(1), "at-least:2000", std::nullopt},
        {"first_seat", coin_race(2), "win_rate_1", 2.0 / 3},
        {"quantile_on_a_step", dice_of("1d100"), "q7", 7},
        {"high_quantile_on_a_step", dice_of("1d1000"), "q99.9", 999},
        {"quantile_beyond_the_cut", coin_race(1), "q99.999999999999999", 57},
        {"no_greatest", coin_race(1), "q100", std::nullopt}}),
    kByName);

TEST(Figure, CountsTheGamesPlayed) {
  Experiment experiment = dice_of("1d20", Verb::analyze);
  experiment.figures = {"at-most:5,q25", "median"};
  const Row row = run(experiment).rows.at(0);
  std::uint64_t low = 0;
  for (const Bin& bin : row.tally.histogram()) low += bin.value <= 5 ? bin.count : 0;
  ASSERT_EQ(row.figures.size(), 3U);
  EXPECT_EQ(row.figures[0].value, static_cast<double>(low) / 500);
  EXPECT_EQ(row.figures[0].ci95, wilson_interval(low, 500));
  EXPECT_EQ(row.figures[1].outcome, row.summary.value().order_statistics.quantiles[1]);
  EXPECT_EQ(row.figures[2].exact, 10.5);
}

TEST(Figure, KeepsEveryDigitOfAnOutcome) {
  EXPECT_EQ(figure_of(dice_of("1d10+9000000000000000000"), "q30").exact_outcome,
            9000000000000000003);
}

TEST(Figure, HasWilsonsInterval) {
  // Each end p solves (share - p)² = 1.96² p (1 - p) / games.
  for (const double end : wilson_interval(81, 263)) {
    EXPECT_NEAR(std::pow(81.0 / 263 - end, 2), 1.96 * 1.96 * end * (1 - end) / 263, 1e-15);
  }
  EXPECT_EQ(wilson_interval(0, 20)[0], 0);
  EXPECT_NEAR(wilson_interval(0, 20)[1], 3.8416 / 23.8416, 1e-15);
  EXPECT_EQ(wilson_interval(20, 20)[1], 1);
}

TEST(Figure, HasATitleAndAColumn) {
  EXPECT_EQ(parse_figure("At_Most: 20").title("turns"), "chance of at most 20 turns");
  EXPECT_EQ(parse_figure("exactly:7").title("total"), "chance that the total is exactly 7");
  EXPECT_EQ(parse_figure("at-most:-3").column(), "at_most_m3");
  EXPECT_EQ(parse_figure("q99.9").column(), "q99_9");
  EXPECT_EQ(parse_figure("exactly:weak hit").column(), "exactly_weak_hit");
}

using StoredFigures = WithFiles;

TEST_F(StoredFigures, AreVerified) {
  Experiment experiment = dice_of("2d6", Verb::analyze);
  experiment.figures = {"exactly:7"};
  const Json good = json_of_result(experiment);
  write("good.json", good.dump());
  EXPECT_TRUE(verify(path("good.json")).matches);
  EXPECT_EQ(parse_json(render(load(path("good.json")), Format::json)), good);
  for (const std::string member : {"value", "exact"}) {
    Json edited = good;
    edited["results"][0]["figures"]["exactly:7"][member] = 0.1666;
    write("edited.json", edited.dump());
    EXPECT_THAT(verify(path("edited.json")).difference, HasSubstr("figures.exactly:7." + member));
  }
}

TEST_F(StoredFigures, AreNoPartOfIdentity) {
  Experiment experiment = dice_of("2d6", Verb::analyze);
  experiment.figures = {"q90"};
  const Json first = json_of_result(experiment, {.checkpoint = path("c.json")});
  experiment.figures = {"exactly:7"};
  const Json resumed = json_of_result(experiment, {.checkpoint = path("c.json")});
  EXPECT_EQ(resumed, json_of_result(experiment));
  EXPECT_EQ(resumed["checksum"], first["checksum"]);
}

}  // namespace
}  // namespace dicesim::testing
