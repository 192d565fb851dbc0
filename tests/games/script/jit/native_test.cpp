// Native code must end every game as the interpreter does. It may give a game up, which is always
// right, so these also check that it seldom does without a cause.

#include <fmt/format.h>

#include <filesystem>

#include "games/script/bundled/bundled.hpp"
#include "games/script/jit/llvm.hpp"
#include "games/script/jit/native_game.hpp"
#include "games/script/program_generator.hpp"
#include "games/script/scripts.hpp"
#include "games/script/states/small_games.hpp"
#include "simd/kernels.hpp"

namespace dicesim::script::jit {
namespace {

using End = NativePlayer::End;
constexpr double kAnyCost = std::numeric_limits<double>::infinity();

class NativeCode : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!is_built_with_llvm() || simd::best_target() == 0) GTEST_SKIP() << "This needs LLVM 19.";
  }
};

struct Trial {
  std::uint64_t games = 20;
  std::uint64_t max_rolls = 20'000;
  std::int64_t target = simd::best_target();
  /// So few that any object which isn't rooted is soon freed.
  std::size_t items_between_collections = 0;
};

struct Findings {
  std::string problem;
  std::size_t ended = 0, failed = 0, given_up_without_cause = 0;
};

bool have_same_bits(const GameResult& a, const GameResult& b) {
  const auto *x = std::get_if<double>(&a), *y = std::get_if<double>(&b);
  return x != nullptr && y != nullptr ? Value::real(*x).number == Value::real(*y).number : a == b;
}

void compare_games(const Invocation& invocation, const Trial& trial, CodeCache& cache,
                   Findings& found) {
  const auto code = cache.compile(invocation, kAnyCost);
  if (!code) {
    found.problem = "it wasn't compiled";
    return;
  }
  NativePlayer native(code, invocation, trial.target, trial.max_rolls,
                      trial.items_between_collections);
  ReferencePlayer reference(invocation, trial.max_rolls);
  std::vector<GameResult> ours(invocation.shape().members.size()), theirs = ours;
  for (std::uint64_t game = 0; game < trial.games; ++game) {
    if (game % NativePlayer::kBatch == 0) native.start_batch(kTestSeed, game, NativePlayer::kBatch);
    const End end = native.play(game, ours);
    End expected = End::gave_up;
    try {
      expected = reference.play(kTestSeed, game, theirs) ? End::kept : End::set_aside;
      ++(end == End::gave_up ? found.given_up_without_cause : found.ended);
    } catch (const RunError&) {
      ++found.failed;
    }
    if (end != End::gave_up &&
        (end != expected ||
         (end == End::kept && !std::ranges::equal(ours, theirs, have_same_bits)))) {
      found.problem = fmt::format("game {} differs", game);
    }
  }
}

Findings compared(const std::string& text, const Trial& trial = {}) {
  CodeCache cache;
  Findings found;
  compare_games(*invoked(text), trial, cache, found);
  return found;
}

void expect_all_native(const std::string& text, const Trial& trial = {}) {
  const Findings found = compared(text, trial);
  EXPECT_EQ(found.problem, "") << text;
  EXPECT_EQ(found.ended, trial.games) << text;
}

// The interpreter fails some of its games, and native code plays just the others.
void expect_some_failures(const std::string& body, const Trial& trial = {}) {
  const Findings found = compared(playing(body), trial);
  EXPECT_EQ(found.problem, "") << body;
  EXPECT_GT(found.failed, 0) << body;
  EXPECT_GT(found.ended, 0) << body;
}

TEST_F(NativeCode, PlaysRandomProgramsAsTheInterpreterDoes) {
  CodeCache cache;
  Findings found;
  testing::check_property(programs_wanted(30), [&] {
    const std::string text = testing::draw_one_in(4)
                                 ? SmallGames().game()
                                 : ProgramGenerator(testing::draw_below).program();
    found.problem.clear();
    compare_games(*invoked(text), {}, cache, found);
    if (!found.problem.empty()) RC_FAIL(text + found.problem);
  });
  EXPECT_GT(found.ended, 20 * found.given_up_without_cause);
}

TEST_F(NativeCode, PlaysTheWrittenCases) {
  CodeCache cache;
  Findings found;
  for (const char* file :
       {"language/classes.txt", "language/functions.txt", "language/modules.txt"}) {
    for (const ScriptCase& written : cases_in(file)) {
      std::unique_ptr<Invocation> invocation;
      testing::refusal([&] { invocation = invoked(written.text); });
      if (!invocation) continue;
      compare_games(*invocation, {}, cache, found);
      EXPECT_EQ(std::exchange(found.problem, ""), "") << file << " " << written.name;
    }
  }
  EXPECT_GT(found.ended, 20 * found.given_up_without_cause);
}

TEST_F(NativeCode, PlaysEveryGameOfTheCasesForItsOwnWays) {
  for (const ScriptCase& written : cases_in("native.txt")) {
    const Findings found = compared(written.text, {.games = 200});
    EXPECT_EQ(found.problem, "") << written.name;
    EXPECT_EQ(found.given_up_without_cause, 0) << written.name;
    EXPECT_GT(found.ended, 0) << written.name;
  }
}

TEST_F(NativeCode, PlaysEveryGameOfEveryExample) {
  std::vector<std::string> examples;
  for (const auto& game : bundled_games()) examples.emplace_back(game.source);
  for (const char* folder : {"/tests/data/scripts/everyday", "/bench/games"}) {
    for (const auto& entry :
         std::filesystem::directory_iterator(DICESIM_SOURCE_DIR + std::string(folder))) {
      if (entry.path().extension() == ".py") examples.push_back(read_file(entry.path(), 1));
    }
  }
  for (std::string& text : examples) {
    constexpr std::string_view kQuestion = R"(input("How many dice? "))";
    if (const std::size_t at = text.find(kQuestion); at != std::string::npos)
      text.replace(at, kQuestion.size(), "3");
    expect_all_native(text, {.games = 50, .max_rolls = kDefaultMaxRolls});
  }
}

TEST_F(NativeCode, RollsTheSameDiceOnEveryInstructionSet) {
  // From less than a block to many windows, with units that straddle their ends.
  for (const int most : {3, 12, 400}) {
    const auto invocation =
        invoked(playing(fmt::format("total = 0\nfor _ in range(d({})):\n  sides = (1, 6, 129, 256, "
                                    "257, 40000, 3 << 30, 3 << 61)[d(8) - 1]\n"
                                    "  total = (total * 3 + d(sides) % 1000 + d(7) + d(300) + "
                                    "d(70000) + int(99 * random.random())) % 99991\n"
                                    "return total",
                                    most)));
    CodeCache cache;
    for (const std::string& kernel : simd::kernel_names()) {
      Findings found;
      compare_games(*invocation, {.games = 300, .target = simd::target_of(kernel)}, cache, found);
      EXPECT_EQ(found.problem, "") << kernel;
      EXPECT_EQ(found.ended, 300) << kernel;
    }
  }
}

TEST_F(NativeCode, LeavesEachFaultToTheInterpreter) {
  for (const char* body : {
           "return [1, 2, 3][d(9) - 5]",
           "row = [0] * 3\nrow[d(9) - 5] = 1\nreturn sum(row)",
           "return len('abc'[d(5)]) + range(4)[-d(5)]",
           "return 9223372036854775804 + d(6)",
           "return (-9223372036854775807 - 1) // (d(4) - 3)",
           "return abs(-9223372036854775806 - d(2))",
           "return 1 << 59 + d(6)",
           "return 3037000497 * (3037000497 + d(9)) + (3037000497 + d(4)) ** 2 * 0",
           "return 7 % (d(3) - 2) + 7.0 / (d(3) - 2)",
           "return int(10.0 ** (15 + d(6)))",
           "row = [1] * (d(3) - 1)\nreturn max(row) + row.pop() + row.index(1)",
           "a, b = [1] * d(3)\nreturn {1: a, 2: b}[d(3)]",
           "x = None if d(2) == 1 else 1\nreturn x + d(d(3) - 1)",
           "if d(2) == 1:\n  x = 1\nreturn x",
           "return 3 ** (36 + d(6))",
           "row = [1, 2]\ndel row[d(7) - 4]\nreturn len(row[::d(3) - 2])",
           "return len([0, 0] * (1 if d(2) == 1 else 1 << 62))",
           "return random.choices([1, 2], [d(3) - 2, d(3) - 1] + [1] * (d(4) // 4))[0]",
           "return random.choices([1, 2], [d(3) - 2.0, (1.0, 1e308 * 10, 0.0)[d(3) - 1]])[0]",
           "return len(list({1, 2} if d(2) == 1 else [1]))",
           "t = {1: 1, 2: 2}\nfor k in t:\n  if d(3) == 1:\n    t[k + 9] = t.pop(k)\nreturn 0",
       }) {
    expect_some_failures(body, {.games = 60});
  }
}

TEST_F(NativeCode, LeavesEachLimitToTheInterpreter) {
  expect_some_failures("n = 0\nwhile d(6) < 6:\n  n += 1\nreturn n", {.games = 60, .max_rolls = 9});
  expect_some_failures("def down(n): return n and down(n - 1)\nreturn down(994 + d(8))");
  expect_some_failures(
      "rows = []\nfor _ in range(1 + 11 * (d(2) - 1)):\n  rows.append([0] * 100000)\n"
      "return sum(len(row[:]) for row in rows)",
      {.games = 6});
  expect_some_failures("n = d(2)\nwhile n == 1:\n  pass\nreturn n", {.games = 4});
}

TEST_F(NativeCode, StopsInALoopThatRollsForEver) {
  const StopToken stop;
  const Invocation invocation(
      std::make_shared<CompiledScript>("game.py", playing("while d(6) < 7:\n  pass\nreturn 0"),
                                       Selection{}, stop),
      {});
  NativePlayer native(CodeCache().compile(invocation, kAnyCost), invocation, simd::best_target(),
                      ~std::uint64_t{0});
  native.start_batch(kTestSeed, 0, 1);
  stop.request_stop();
  std::vector<GameResult> results(1);
  EXPECT_EQ(native.play(0, results), End::gave_up);
}

TEST_F(NativeCode, CompilesOnceForAnyArgumentsAndOnceMoreForTopLevelValues) {
  CodeCache cache;
  Findings found;
  const auto text = [](int sides) {
    return fmt::format(
        "from dicesim import d\nSIDES = {}\nPRIZES = [0.5] * SIDES\n"
        "def play(n=1, more=2):\n"
        "  return sum(PRIZES[d(SIDES) - 1] + d(SIDES) % SIDES for _ in range(n + more))",
        sides);
  };
  const auto script = compiled(text(6));
  cache.note_swept("n");
  for (const Arguments& given : {Arguments{}, Arguments{{"n", 2}}, Arguments{{"n", 30}}}) {
    Invocation invocation(script, given);
    run_trial_games(invocation, kShortTrialDice);
    compare_games(invocation, {}, cache, found);
  }
  EXPECT_EQ(cache.compilations(), 1);
  for (const int sides : {7, 8, 100}) compare_games(*invoked(text(sides)), {}, cache, found);
  EXPECT_EQ(cache.compilations(), 2);
  EXPECT_EQ(found.problem, "");
  EXPECT_EQ(found.ended, 6 * Trial().games);
}

TEST_F(NativeCode, IsMadeOnlyForARunThatRepaysIt) {
  const auto kernel_for = [](double games, std::string_view kernel) {
    const RunContext context = RunContext().with_planned_games(games);
    return make_game(find_bundled_game("ludo")->source, {.result = "2"}, context)
        ->make_worker(kernel)
        ->kernel();
  };
  EXPECT_EQ(kernel_for(100, kAutoKernel), kReferenceKernel);
  EXPECT_EQ(kernel_for(30'000, kAutoKernel), "native");
  EXPECT_EQ(kernel_for(30'000, kReferenceKernel), kReferenceKernel);
}

}  // namespace
}  // namespace dicesim::script::jit
