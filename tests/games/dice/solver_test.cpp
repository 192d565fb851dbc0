#include "games/dice/solver.hpp"

#include <cmath>
#include <map>

#include "dicesim/dice/notation.hpp"
#include "games/dice/expressions.hpp"
#include "games/dice/reference.hpp"
#include "games/dice/support.hpp"
#include "stats/moments.hpp"

namespace dicesim::testing {
namespace {

Exact solve_dice(std::string_view text) { return dice::make_game(text)->solve(Budget::full); }

struct KnownMean {
  std::string text;
  double mean;
};

using DiceMean = ::testing::TestWithParam<KnownMean>;

TEST_P(DiceMean, IsExact) {
  const double mean = GetParam().mean;
  EXPECT_NEAR(solve_dice(GetParam().text).mean.value_or(-1), mean, 1e-12 * std::max(1.0, mean));
}

INSTANTIATE_TEST_SUITE_P(Solver, DiceMean,
                         ::testing::ValuesIn(std::vector<KnownMean>{
                             {"2d8kh5", 9},
                             {"2d20kl1", 7.175},
                             {"6d10!cs>=8", 2},
                             {"0d6", 0},
                             {"3d6dl5", 0},
                             {"1d6!-1", 3.2},
                             {"-7/2", -4},
                             {"round(-7/2)", -3},
                             {"ceil(7/-2)", -3},
                             {"6/(2*1d2-3)", 0},
                             {"min(3,2,1d1)", 1},
                             {"40000d6", 140'000},
                             {"1d1000000000000", 500'000'000'000.5},
                             {"900000000d6+2d20kl1", 3'150'000'007.175},
                             {std::string(100, '(') + "1" + std::string(100, ')'), 1}}),
                         NamedByText());

struct KnownBounds {
  std::string text;
  std::optional<Outcome> min, max;
};

using DiceBounds = ::testing::TestWithParam<KnownBounds>;

TEST_P(DiceBounds, AreRightOrAbsent) {
  for (const Budget effort : {Budget::quick, Budget::full}) {
    const Exact exact = dice::make_game(GetParam().text)->solve(effort);
    EXPECT_EQ(exact.min, GetParam().min);
    EXPECT_EQ(exact.max, GetParam().max);
  }
}

INSTANTIATE_TEST_SUITE_P(Solver, DiceBounds,
                         ::testing::ValuesIn(std::vector<KnownBounds>{
                             {"1d8+-3", -2, 5},
                             {"3d6!", 3, std::nullopt},
                             {"-3d6!", std::nullopt, -3},
                             {"1d6!p1", 2, 6},
                             {"(1d6!)==6", 0, 0},
                             {"4d6!kh3", 3, 18},
                             {"2d6!kl1", 1, 5},
                             {"2d6!<=2dl1", 3, std::nullopt},
                             {"3d6!dl1cs1", 0, 2},
                             {"2d6!!cs6", 0, 0},
                             {"6/(2*1d6!-3)", -6, 6},
                             // The chance of a bound underflows, or is cut off.
                             {"2000d6", 2000, 12'000},
                             {"(500d6*2)==1002", 0, 1},
                             {"(500d6*2)==1003", 0, 0},
                             {"abs(500d6*2-1002)", 0, 4998},
                             {"6/(500d6*2-1001)", -6, 6},
                             {"(1d6!)==601", 0, 1},
                             {"(1d6!)==6001", 0, std::nullopt}}),
                         NamedByText());

TEST(DiceSolver, KeepsTheRelativeAccuracyOfSmallChances) {
  EXPECT_NEAR(solve_dice("380d6").pmf.front().probability / std::pow(6.0, -380), 1, 1e-12);
  EXPECT_NEAR(solve_dice("100d20kh50").pmf.front().probability / std::pow(20.0, -100), 1, 1e-11);
  const Exact exploding = solve_dice("1d2!");
  EXPECT_NEAR(exploding.pmf.at(900).probability / std::ldexp(1, -901), 1, 1e-12);
  EXPECT_LT(exploding.tail, 1e-12);
}

TEST(DiceSolver, FollowsExplosionsFurtherWhenTheAnswerLiesThere) {
  const Exact exact = dice::make_game("(1d6!)>600")->solve(Budget::quick);
  EXPECT_NEAR(exact.mean.value_or(0) / std::pow(6.0, -100), 1, 1e-12);
}

TEST(DiceSolver, LeavesOutWhatRareRollsOrAnOverflowCouldMove) {
  for (const Budget effort : {Budget::quick, Budget::full}) {
    for (const char* text : {"(1d6!)>6000", "(500d6)==500", "1d6!*1000000000000000000"}) {
      const Exact exact = dice::make_game(text)->solve(effort);
      EXPECT_EQ(exact.mean, std::nullopt) << text;
      EXPECT_EQ(exact.variance, std::nullopt) << text;
      EXPECT_NE(exact.why_missing, "") << text;
    }
    const Exact prize = dice::make_game("((1d2!)>260)*1000000000000000000+1d2")->solve(effort);
    EXPECT_NEAR(prize.variance.value_or(0) / (0.25 + 1e36 * 0x1p-130), 1, 1e-9);
  }
}

TEST(DiceSolver, GivesAChanceOfZeroOnlyToWhatCannotComeUp) {
  const auto game = dice::make_game("((500d6)==500)+1d3*3");
  EXPECT_GT(game->solve(Budget::quick).tail, 0);
  const std::optional<Distribution> found = game->distribution_through(9, Budget::quick);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->chance(4, 4), std::nullopt);
  EXPECT_EQ(found->chance(5, 5), 0);
}

TEST(DiceSolver, KeepsWhatIsLeftWhenLargePartsCancel) {
  EXPECT_EQ(solve_dice("1d6+1d3*1000000000000000000-2000000000000000000").mean, 3.5);
  EXPECT_NEAR(solve_dice("(1d6!+1000000000000000000-1000000000000000000)*2").mean.value_or(0), 8.4,
              1e-9);
  EXPECT_EQ(solve_dice("4d6kh3-4d6kh3").mean, 0);
  EXPECT_EQ(solve_dice("2d20kh1+2d20kl1-21").mean, 0);
  EXPECT_NEAR(solve_dice("((1d6!)>600)+4dF").mean.value_or(0) / std::pow(6.0, -100), 1, 1e-9);
  EXPECT_EQ(solve_dice("((1d6!)>120)+4d6kh3-4d6kh3").mean, std::nullopt);
}

TEST(DiceSolver, GivesUpOnWhatIsTooLarge) {
  EXPECT_FALSE(solve_dice("1000000d100kh500000").mean);
  EXPECT_TRUE(solve_dice("1000000000d6").pmf.empty());
}

// Lists every sequence of faces, as an odometer, down to a chance of 1e-4.
class EveryRoll final : public dice::FaceSource {
 public:
  struct TooUnlikely {};

  std::map<Outcome, double> chances;
  double unlisted = 0;

  explicit EveryRoll(const dice::Expression& expression) {
    do {
      used_ = 0;
      chance_ = 1;
      try {
        const Outcome value = dice::evaluate(expression, [&](std::size_t node, dice::Value count) {
          sides_ = expression.nodes[node].pool.sides;
          return dice::roll_pool(expression.nodes[node].pool, count, *this);
        });
        chances[value] += chance_;
      } catch (const TooUnlikely&) {
        unlisted += chance_;
      }
      while (!faces_.empty() && ++faces_.back().first > faces_.back().second) faces_.pop_back();
    } while (!faces_.empty());
  }

  dice::Value roll() override {
    if (chance_ < 1e-4) throw TooUnlikely();
    if (used_ == faces_.size()) faces_.emplace_back(1, sides_);
    chance_ /= static_cast<double>(sides_);
    return faces_[used_++].first;
  }

 private:
  std::vector<std::pair<dice::Value, dice::Value>> faces_;  // and their sides
  std::size_t used_ = 0;
  dice::Value sides_ = 1;
  double chance_ = 1;
};

TEST(DiceSolver, EqualsBruteForce) {
  int wholly_listed = 0;
  check_property(300, [&] {
    const dice::Formula formula = dice::make_formula(draw_expression(ExpressionSize::small));
    const Exact exact = dice::solve(formula, Budget::full);
    EveryRoll listed(formula);
    if (listed.unlisted == 0) {
      ++wholly_listed;
      RC_ASSERT(exact.min == listed.chances.begin()->first);
      RC_ASSERT(exact.max == listed.chances.rbegin()->first);
    }
    double excess = 0;  // the solver may differ only by the rolls that were not listed
    for (const Chance& chance : exact.pmf) {
      RC_ASSERT(chance.probability >= listed.chances[chance.value] - 1e-11);
      excess += chance.probability - listed.chances[chance.value];
    }
    RC_ASSERT(std::abs(excess - listed.unlisted) < 1e-10);
  });
  EXPECT_GT(wholly_listed, 75);
}

TEST(DiceSupport, HoldsEveryValueThatHasAChance) {
  int exact_sets = 0;
  check_property(400, [&] {
    const dice::Formula formula = dice::make_formula(draw_expression(ExpressionSize::small));
    WorkBudget budget(Budget::quick, {});
    const dice::Support support = dice::support_of(formula, formula.root(), budget);
    const Exact exact = dice::solve(formula, Budget::quick);
    for (const Chance& chance : exact.pmf) RC_ASSERT(support.holds(chance.value));
    if (!support.exact || exact.pmf.empty()) return;
    ++exact_sets;
    double values = 0;
    for (const dice::Interval run : support.runs) values += run.size();
    RC_ASSERT(values == static_cast<double>(exact.pmf.size()));
  });
  EXPECT_GT(exact_sets, 200);
}

TEST(DiceSolver, FitsTheRolls) {
  constexpr int kCases = 200;
  int solved = 0;
  check_property(kCases, [&] {
    const std::string text = draw_expression(ExpressionSize::ordinary);
    const auto game = dice::make_game(text);
    SCOPED_TRACE(text);
    const Exact exact = game->solve(Budget::quick);
    if (exact.pmf.empty()) return;
    expect_fits(play(*game, kAutoKernel, static_cast<std::uint64_t>(++solved), {0, 20'000}), exact,
                kCases);
    const Moments moments = moments_of(exact.pmf);
    RC_ASSERT(std::abs(exact.mean.value_or(NAN) - moments.mean) <
              1e-10 * (1 + std::abs(moments.mean)));
    RC_ASSERT(std::abs(exact.variance.value_or(NAN) - moments.variance) <
              1e-10 * (1 + moments.variance));
  });
  EXPECT_GT(solved, kCases * 3 / 4);
}

}  // namespace
}  // namespace dicesim::testing
