// What every game in the catalog must do. Each case is one of a game's own examples from its help,
// so a new game is covered by being registered.

#include "core/rules_json.hpp"
#include "core/schema.hpp"
#include "dicesim/documents.hpp"
#include "run/sweep.hpp"
#include "support/checks.hpp"
#include "support/scratch.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

constexpr std::uint64_t kGames = 600;

// The rules of an example; its other options are left out.
std::vector<Axis> rules_of_example(const GameType& type, const std::vector<Setting>& example) {
  std::vector<Axis> axes;
  for (const Setting& setting : example) {
    if (setting.is_variable || find_rule(type.rules(), setting.name) != nullptr)
      axes.push_back({setting.name, setting.values, setting.is_variable});
  }
  return axes;
}

struct Example {
  std::string name;
  Experiment experiment;
};

std::vector<Example> first_examples() {
  std::vector<Example> examples;
  for (const std::shared_ptr<const GameType>& type : built_in_games()) {
    for (const GameType::VerbDeclaration& help : type->declaration().verbs) {
      examples.push_back(
          {type->name() + "_" + name_of(help.verb),
           {type, help.verb, rules_of_example(*type, help.examples.at(0)), kGames, 5}});
    }
  }
  return examples;
}

std::vector<Example> simulated_examples() {
  std::vector<Example> examples = first_examples();
  std::erase_if(examples,
                [](const Example& example) { return !simulates(example.experiment.verb); });
  return examples;
}

std::string json_of_run(const Experiment& experiment, const RunOptions& options = {}) {
  return render(run(experiment, options), Format::json);
}

class EveryVerb : public ::testing::TestWithParam<Example>, public Scratch {};
using EverySimulation = EveryVerb;

TEST_P(EveryVerb, IsStoredWholeAndVerifies) {
  const Document document = run(GetParam().experiment);
  save(document, path("r.json"));
  const Document loaded = load(path("r.json"));
  EXPECT_EQ(render(loaded, Format::json), read("r.json"));
  EXPECT_EQ(render(loaded, Format::csv), render(document, Format::csv));
  EXPECT_EQ(verify(path("r.json")).difference, "");
}

TEST_P(EveryVerb, IsShownInWordsAndPictures) {
  const Document document = run(GetParam().experiment);
  const std::string table = render(document, Format::table);
  EXPECT_THAT(table, Not(::testing::ContainsRegex("<[a-z-]+>")));
  EXPECT_GT(std::ranges::count(table, '\n'), 5);
  EXPECT_THAT(render(document, Format::html), HasSubstr("<svg"));
  EXPECT_THAT(render(document, Format::html), HasSubstr("dicesim " + document.header.game->name()));
}

TEST_P(EverySimulation, GivesTheSameOnAnyThreadsAndKernel) {
  const std::string expected = json_of_run(GetParam().experiment, {.threads = 3});
  for (const std::string& kernel : all_kernels()) {
    EXPECT_EQ(json_of_run(GetParam().experiment, {.threads = 1, .kernel = kernel}), expected)
        << kernel;
  }
}

TEST_P(EverySimulation, ResumesAndMergesIntoOneRun) {
  const std::string whole = json_of_run(GetParam().experiment);
  Experiment part = GetParam().experiment;
  part.games = kGames / 3;
  run(part, {.checkpoint = path("c.json")});
  EXPECT_EQ(json_of_run(GetParam().experiment, {.checkpoint = path("c.json")}), whole);
  EXPECT_EQ(read("c.json"), whole);

  part.games = kGames;
  std::vector<Document> shards;
  for (const std::uint64_t index : {1U, 0U}) {
    part.shard = {index, 2};
    shards.push_back(run(part));
  }
  EXPECT_EQ(render(merge(shards), Format::json), whole);
}

TEST_P(EverySimulation, AgreesWithItsExactMean) {
  for (const Row& row : run(GetParam().experiment).rows) {
    ASSERT_TRUE(row.exact && row.exact->mean) << json_of(row.rules);
    EXPECT_LT(std::abs(row.z.value_or(0)), 4.5) << json_of(row.rules);
  }
}

TEST_P(EverySimulation, MakesAGameThatAgreesWithItsType) {
  const RunPlan plan = plan_of(GetParam().experiment, {});
  const RuleSet rules = plan.rules_at(0);
  const auto game = make_game_for(plan.game(), rules, plan.header.request.setup, {});
  EXPECT_EQ(game->name(), plan.game().name());
  EXPECT_EQ(read_stored_rules(plan.game().rules(), json_of(rules)), rules);
  EXPECT_EQ(game->counters().size(), plan.game().counters(rules).size());
}

std::string name_of_example(const ::testing::TestParamInfo<Example>& test) {
  return test.param.name;
}

INSTANTIATE_TEST_SUITE_P(Conformance, EveryVerb, ::testing::ValuesIn(first_examples()),
                         name_of_example);
INSTANTIATE_TEST_SUITE_P(Conformance, EverySimulation, ::testing::ValuesIn(simulated_examples()),
                         name_of_example);

}  // namespace
}  // namespace dicesim::testing
