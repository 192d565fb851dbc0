#include "dicesim/snake/boards.hpp"
#include "dicesim/snake/explain.hpp"
#include "support/experiments.hpp"

namespace dicesim::testing {
namespace {

struct BadExperiment {
  const char* name;
  Experiment experiment;
  const char* cause;
};

std::vector<BadExperiment> bad_experiments() {
  const auto snake = [](Verb verb, std::vector<Axis> rules) {
    return experiment_of("snake", verb, std::move(rules));
  };
  return {
      {"no_game", {}, "no game"},
      {"unknown_rule", snake(Verb::sweep, {{"szie", {5}}}), "did you mean size?"},
      {"out_of_range", snake(Verb::sweep, {{"trap_every", {0}}}),
       "--trap-every, unless it is none, must be"},
      {"no_values", snake(Verb::sweep, {{"size", {}}}), "has no values"},
      {"no_values_of_a_variable",
       experiment_of("dice", Verb::sweep, {{"expression", {"{n}d6"}}, {"n", {}, true}}),
       "--var n has no values"},
      {"list_of_arguments_in_analyze",
       experiment_of("script", Verb::analyze, {{"script", {"risk"}}, {"attackers", {2, 3}, true}}),
       "a list needs `sweep`"},
      {"twice", snake(Verb::sweep, {{"size", {5}}, {"size", {6}}}), "given twice"},
      {"list_in_analyze", snake(Verb::analyze, {{"size", {5, 6}}}), "a list needs `sweep`"},
      {"list_of_limits", snake(Verb::sweep, {{"max_turns", {50, 60}}}), "takes one value"},
      {"too_many", snake(Verb::sweep, {{"size", {"2..999"}}, {"setback", {"1..999"}}}),
       "at most 100,000"},
      {"no_variables", snake(Verb::sweep, {{"n", {1}, true}}), "has no variables"},
      {"no_explain", experiment_of("card", Verb::explain, {}), "no explain"},
      {"idle_rule", experiment_of("card", Verb::analyze, {{"joker", {"free"}}}),
       "add --variant yahtzee"}};
}

using Refusing = ::testing::TestWithParam<BadExperiment>;

TEST_P(Refusing, ThrowsAnInputErrorWithTheCause) {
  EXPECT_THAT(refusal([] { run(GetParam().experiment); }), HasSubstr(GetParam().cause));
}

INSTANTIATE_TEST_SUITE_P(Experiments, Refusing, ::testing::ValuesIn(bad_experiments()), kByName);

TEST(Experiments, RefuseAKernelThatIsNotThere) {
  EXPECT_THAT(refusal([] { run(experiment_of("snake", Verb::analyze, {}), {.kernel = "abacus"}); }),
              HasSubstr("abacus"));
}

TEST(Experiments, SayInEnglishWhatVaries) {
  const Experiment sweep = experiment_of(
      "snake", Verb::sweep,
      {{"size", {"10..40:10"}}, {"players", {"1..3"}}, {"overshoot", {"stay,win"}}}, 2);
  const std::string table = render(run(sweep), Format::table);
  EXPECT_THAT(table, HasSubstr("Players race from square 1 to the last square. In a round"));
  EXPECT_THAT(table, HasSubstr("The last square varies from 10 to 40 in steps of 10."));
  EXPECT_THAT(table, HasSubstr("is stay or win."));
}

TEST(Experiments, KeepALoadedDieInItsColumn) {
  const std::string csv =
      render(run(experiment_of("snake", Verb::analyze, {{"weights", {"1/3,2/3,1"}}})), Format::csv);
  EXPECT_THAT(csv, ::testing::StartsWith("size,start,sides,weights,"));
  EXPECT_THAT(csv, HasSubstr("\n100,1,3,\"1,2,3\","));
}

TEST(Experiments, ExplainABoardFileAsItsOwnFunctionDoes) {
  const std::string file = data_path("boards/read/header.csv");
  const snake::Explanation direct = snake::explain(snake::read_board(file, 40).rules);
  const Document document =
      run(experiment_of("snake", Verb::explain, {{"board", {file}}, {"size", {40}}}));
  ASSERT_NE(snake::explanation_of(document.rows[0]), nullptr);
  EXPECT_EQ(snake::explanation_of(document.rows[0])->jumps.at(3).uses, direct.jumps.at(3).uses);
  EXPECT_EQ(direct.squares[0].turns_to_go, document.rows[0].exact->mean);
}

}  // namespace
}  // namespace dicesim::testing
