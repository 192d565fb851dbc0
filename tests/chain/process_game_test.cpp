// A user's own process, through the public header.

#include <array>
#include <cmath>

#include "dicesim/core/process.hpp"
#include "dicesim/documents.hpp"
#include "dicesim/random/stream.hpp"
#include "dicesim/run/simulate.hpp"
#include "simd/kernels.hpp"
#include "support/checks.hpp"
#include "support/scratch.hpp"

namespace dicesim::testing::own_games {
namespace {

using Move = Next<int>;

// A game whose state is a number, from 0, and whose first die has `sides` sides.
struct Numbered {
  std::function<Move(int state, int face)> rule;
  std::int64_t sides = 6;

  [[nodiscard]] Move start() const { return Move::roll(sides, 0); }
  [[nodiscard]] Move step(int state, int face) const { return rule(state, face); }
};

std::string refusal_of(const Numbered& rules) {
  return refusal([&] { make_process_game(rules); });
}

// Solitaire Pig, which also counts the turns that are lost and those that are kept.
struct Pig {
  using State = std::array<int, 2>;  // the score, and the turn's points
  std::int64_t hold_at = 20;

  static std::vector<Counter> counters() {
    return {{"turn_counts", "turn_means", "turns", {"lost", "kept"}}};
  }
  static Next<State> start() { return Next<State>::roll(6, {}); }
  [[nodiscard]] Next<State> step(State now, int face) const {
    if (face == 1) return Next<State>::roll(6, {now[0], 0}).add(1).count(0);
    const int points = now[1] + face;
    if (now[0] + points >= 100) return Next<State>::end().add(1).count(1);
    if (points >= hold_at) return Next<State>::roll(6, {now[0] + points, 0}).add(1).count(1);
    return Next<State>::roll(6, {now[0], points});
  }
};

Outcome pig_on_a_stream(std::uint64_t seed, std::uint64_t game) {
  Stream die(seed, game, 0, 6);
  Outcome turns = 0;
  for (std::uint64_t score = 0; score < 100; ++turns) {
    std::uint64_t points = 0;
    do {
      const std::uint64_t face = die.roll();
      points = face == 1 ? 0 : points + face;
    } while (points > 0 && points < 20 && score + points < 100);
    score += points;
  }
  return turns;
}

std::shared_ptr<const GameType> pig_type() {
  return make_process_type(
      {.name = "pig", .title = "Pig", .rules = {{.name = "hold_at", .default_value = 20}}},
      [](const RuleSet& rules) { return Pig{rules["hold_at"].integer()}; });
}

struct Padded {
  char turn;
  int score;
};
static_assert(!PlainState<Padded> && !PlainState<double> && !PlainState<std::string>);

struct ChangesItself {
  int turns = 0;
  static Move start();
  Move step(int state, int face);
};
static_assert(SteppedRules<Pig> && !SteppedRules<ChangesItself>);

TEST(OwnProcess, PlaysTheGamesOfAWorkerOnEveryKernel) {
  const auto game = make_process_game(Pig());
  expect_kernels_match_reference(*game, 42, {0, 2000});
  Tally expected;
  for (std::uint64_t index = 0; index < 2000; ++index) {
    expected.add(pig_on_a_stream(42, index), index);
  }
  EXPECT_EQ(simulate(*game, {.games = 2000, .seed = 42}).tally.histogram(), expected.histogram());
}

TEST(OwnProcess, GetsATableOnlyIfTheRunRepaysIt) {
  const auto kernel_for = [](double games) {
    const auto game = make_process_game(Pig(), {.context = RunContext().with_planned_games(games)});
    return game->make_worker(kAutoKernel)->kernel();
  };
  EXPECT_EQ(kernel_for(100), kReferenceKernel);
  EXPECT_EQ(kernel_for(50'000), simd::kernel_name(simd::best_target()));
}

TEST(OwnProcess, IsSolvedWithItsCounters) {
  const auto game = make_process_game(Pig());
  const Exact exact = game->solve(Budget::quick);
  ASSERT_EQ(exact.why_missing, "");
  const std::vector<double>& means = exact.counter_means.at("turn_means");
  EXPECT_NEAR(means[0] + means[1], exact.mean.value_or(0), 1e-10);
  EXPECT_EQ(exact.min, 4);
  EXPECT_EQ(exact.max, std::nullopt);
  const Tally tally = play(*game, kAutoKernel, 1, {0, 20'000});
  expect_fits(tally, exact, 1);
  EXPECT_NEAR(static_cast<double>(tally.counter(0)) / 20'000, means[0], 0.15);
}

TEST(OwnProcess, MayWaitForDifferentDiceInOneState) {
  // A d2 picks a d4 or a d1000, whose face is the outcome.
  const auto game = make_process_game(Numbered{[](int state, int face) {
                                                 return state == 0
                                                            ? Move::roll(face == 1 ? 4 : 1000, 1)
                                                            : Move::end().add(face);
                                               },
                                               2});
  EXPECT_NEAR(game->solve(Budget::quick).mean.value_or(0), (2.5 + 500.5) / 2, 1e-10);
  expect_kernels_match_reference(*game, 3, {0, 500});
}

TEST(OwnProcess, IsRefusedWithTheDiceThatShowItsMistake) {
  const auto on_two_sixes = [](const std::function<Move()>& mistake) {
    return refusal_of({[mistake](int state, int face) {
      if (face < 6) return Move::end();
      return state == 0 ? Move::roll(6, 1) : mistake();
    }});
  };
  using ::testing::AllOf;
  const auto dice = HasSubstr("after the dice 6,6");
  EXPECT_THAT(on_two_sixes([] { return Move::roll(0, 2); }), AllOf(HasSubstr("not 0"), dice));
  EXPECT_THAT(on_two_sixes([] { return Move::roll(-6, 2); }), AllOf(HasSubstr("not -6"), dice));
  EXPECT_THAT(on_two_sixes([] { return Move::end().count(0); }),
              AllOf(HasSubstr("no value number 0"), dice));
  EXPECT_THAT(on_two_sixes([]() -> Move { throw std::out_of_range("no such card"); }),
              AllOf(HasSubstr("no such card"), dice));
  EXPECT_THAT(refusal_of({{}, std::int64_t{1} << 31U}), HasSubstr("before any die"));
}

TEST(OwnProcess, IsRefusedIfItCannotEnd) {
  EXPECT_THAT(refusal_of({[](int state, int face) {
                return state == 0 && face < 3 ? Move::end() : Move::roll(6, 1);
              }}),
              ::testing::AllOf(HasSubstr("for ever"), HasSubstr("after the dice 3")));
}

TEST(OwnProcess, IsRefusedIfItKeepsStateElsewhere) {
  EXPECT_THAT(refusal_of({[total = std::make_shared<int>()](int /*state*/, int face) {
                return Move::end().add(*total += face);
              }}),
              HasSubstr("keep all that changes in the state"));
}

TEST(OwnProcess, FailsAtALimitOnEveryKernel) {
  const auto until_a_one = [](std::int64_t amount, std::uint64_t max_rolls) {
    return make_process_game(Numbered{[amount](int /*state*/, int face) {
                               return face == 1 ? Move::end() : Move::roll(6, 0).add(amount);
                             }},
                             {.max_rolls = max_rolls});
  };
  for (const std::string& kernel : all_kernels()) {
    const auto playing = [&](const Game& game) {
      return [&] { play(game, kernel, 1, {0, 5000}); };
    };
    EXPECT_THAT(playing(*until_a_one(1, 20)),
                ::testing::ThrowsMessage<RunError>(HasSubstr("max_rolls")));
    EXPECT_THAT(playing(*until_a_one(std::int64_t{1} << 60U, 1000)),
                ::testing::ThrowsMessage<RunError>(HasSubstr("64 bits")));
  }
}

// The interface beneath Next, with one step that a test writes.
class OneStep final : public Process {
 public:
  explicit OneStep(std::function<void(Step&)> write) : write_(std::move(write)) {}
  [[nodiscard]] std::size_t results() const override { return 1; }
  void start(Step& step) override { write_(step); }
  void take(std::string_view /*state*/, std::uint64_t face, Step& step) override {
    step.amounts[0] = static_cast<std::int64_t>(face);
  }

 private:
  std::function<void(Step&)> write_;
};

TEST(OwnProcess, OfBytesIsCheckedToo) {
  const auto game_of = [](const std::function<void(Step&)>& write, ProcessOptions options = {}) {
    return make_process_game([write] { return std::make_unique<OneStep>(write); },
                             std::move(options));
  };
  const auto d6 = [](Step& step) { wait_for_die(step, 0, 6); };
  EXPECT_NEAR(game_of(d6)->solve(Budget::quick).mean.value_or(0), 3.5, 1e-12);
  EXPECT_THAT(refusal([&] { game_of(d6, {.counters = {{}}}); }), HasSubstr("has 1 result"));
  EXPECT_THAT(refusal([&] { game_of([](Step& step) { wait_for_die(step, 0, 0); }); }),
              HasSubstr("at least one side"));
  EXPECT_THAT(refusal([&] { game_of([](Step& step) { step.sides = 6; }); }),
              HasSubstr("wait_for_die"));
  EXPECT_THAT(refusal([&] { game_of([](Step& step) { step.amounts.clear(); }); }),
              HasSubstr("needs 1"));
}

class OwnProcessType : public ::testing::Test, public Scratch {};

TEST_F(OwnProcessType, SweepsResumesAndVerifies) {
  Experiment sweep{.game = pig_type(), .rules = {{"hold_at", {5, 20}}}, .games = 900, .seed = 7};
  const std::string whole = render(run(sweep, {.kernel = "reference"}), Format::json);
  sweep.games = 300;
  run(sweep, {.checkpoint = path("pig.json")});
  sweep.games = 900;
  const Document resumed = run(sweep, {.checkpoint = path("pig.json")});
  EXPECT_EQ(render(resumed, Format::json), whole);
  EXPECT_LT(std::abs(resumed.rows[1].z.value_or(9)), 4);
  EXPECT_EQ(verify(path("pig.json"), {}, {sweep.game}).difference, "");

  sweep.rules.push_back({"max_rolls", {30}});
  EXPECT_THROW(run(sweep), RunError);
}

TEST_F(OwnProcessType, StopsInTheMiddleOfAGame) {
  const StopToken stop;
  // The search for faults never gets this far.
  Numbered endless{[stop](int state, int /*face*/) {
    if (state == 200'000) stop.request_stop();
    return Move::roll(6, state + 1);
  }};
  const auto type = make_process_type({.name = "endless", .title = "Endless"},
                                      [&endless](const RuleSet& /*rules*/) { return endless; });
  const Document document = run({.game = type, .games = 1, .seed = 1, .exact = false},
                                {.kernel = "reference", .stop = stop});
  EXPECT_FALSE(document.complete);
}

}  // namespace
}  // namespace dicesim::testing::own_games
