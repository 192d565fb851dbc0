// Random programs must do the same in Python itself, on the interpreter, as a process and on every
// kernel, and must be solved rightly.

#include "games/script/program_generator.hpp"
#include "games/script/scripts.hpp"
#include "games/script/states/process.hpp"

namespace dicesim::script {
namespace {

constexpr std::uint64_t kGamesEach = 12;

// DICESIM_SCRIPT_PROGRAMS=20000 makes a longer search.
std::vector<std::string> random_programs() {
  const char* wanted = std::getenv("DICESIM_SCRIPT_PROGRAMS");
  std::vector<std::string> programs;
  testing::check_property(wanted != nullptr ? std::stoi(wanted) : 200,
                          [&] { programs.push_back(ProgramGenerator().program()); });
  return programs;
}

TEST(ScriptProperty, RandomProgramsAgreeWithPython) {
  const std::vector<std::string> programs = random_programs();
  const auto expected = python_transcripts(programs, kGamesEach);
  std::size_t ended = 0;
  for (std::size_t at = 0; at < programs.size(); ++at) {
    SCOPED_TRACE(programs[at]);
    const auto invocation = invoked(programs[at]);
    ScriptProcess process(*invocation);
    for (std::uint64_t game = 0; game < kGamesEach; ++game) {
      std::string error;
      const std::string found = transcript(*invocation, game, &error);
      if (error.find("64 bits") != std::string::npos) continue;
      ASSERT_EQ(found, expected[at][game]) << "game " << game << ": " << error;
      const std::vector<GameResult> outcomes = on_reference(*invocation, game);
      ASSERT_EQ(outcomes.empty(), !error.empty()) << "game " << game;
      ASSERT_EQ(as_process(process, invocation->shape(), game), outcomes) << "game " << game;
      ended += error.empty() ? 1U : 0U;
    }
  }
  EXPECT_GT(ended, programs.size() * kGamesEach * 3 / 4);
}

// The chance of each outcome, from every sequence of dice; nothing if there are too many. Beside it
// is the chance of the games that were too long to follow.
std::optional<std::pair<std::map<Outcome, double>, double>> enumerated(const Invocation& invocation,
                                                                       std::size_t member) {
  constexpr int kMostGames = 3000;
  constexpr std::uint64_t kMostDice = 14;
  Machine machine(invocation.script().silent(), invocation.script().stop());
  std::vector<std::pair<std::uint64_t, std::uint64_t>> dice;  // a face, and its die's sides
  std::vector<std::int64_t> outcomes(invocation.shape().members.size());
  std::map<Outcome, double> chances;
  double unfollowed = 0;
  for (int game = 0; game < kMostGames; ++game) {
    std::size_t used = 0;
    double chance = 1;
    try {
      run_game(machine, invocation, kMostDice, [&](std::uint64_t sides) {
        if (used == dice.size()) dice.emplace_back(1, sides);
        chance /= static_cast<double>(sides);
        return dice[used++].first;
      });
      read_outcomes(machine, invocation, outcomes);
      chances[outcomes[member]] += chance;
    } catch (const Fault&) {
      unfollowed += chance;
    }
    while (!dice.empty() && dice.back().first++ == dice.back().second) dice.pop_back();
    if (dice.empty()) return std::pair(chances, unfollowed);
  }
  return std::nullopt;
}

TEST(ScriptProperty, RandomProgramsAgreeWithTheirTablesAndTheirExactDistributions) {
  std::vector<std::string> programs = random_programs();
  programs.resize(programs.size() / 2);
  std::size_t solved = 0;
  for (const std::string& program : programs) {
    SCOPED_TRACE(program);
    const auto invocation = invoked(program);
    const std::size_t member = program.size() % invocation->shape().members.size();
    // A program with very many states would take most of the time, and show no more.
    const auto truth = enumerated(*invocation, member);
    if (!truth) continue;
    std::unique_ptr<Game> game;
    const std::string refusal = testing::refusal(
        [&] { game = make_game(program, {.result = invocation->shape().members[member].name}); });
    if (!game) {
      ASSERT_GT(truth->second, 0) << refusal;
      continue;
    }
    testing::expect_kernels_match_reference(*game, kTestSeed, {0, 300});
    const Exact exact = game->solve(Budget::quick);
    ASSERT_TRUE(!exact.pmf.empty() || truth->second > 0) << exact.why_missing;
    if (exact.pmf.empty()) continue;
    ++solved;
    std::map<Outcome, double> excess;
    for (const Chance& chance : exact.pmf) excess[chance.value] = chance.probability;
    for (const auto& [outcome, chance] : truth->first) excess[outcome] -= chance;
    for (const auto& [outcome, chance] : excess) {
      ASSERT_NEAR(chance, truth->second / 2, truth->second / 2 + 1e-11) << "outcome " << outcome;
    }
  }
  EXPECT_GT(solved, programs.size() / 4);
}

}  // namespace
}  // namespace dicesim::script
