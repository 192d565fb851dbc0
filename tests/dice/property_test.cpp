#include <fmt/format.h>

#include <map>

#include "dicesim/dice/formula.hpp"
#include "dicesim/dice/notation.hpp"
#include "dicesim/dice/reference.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

class ExpressionMaker {
 public:
  ExpressionMaker(std::uint64_t seed, bool small) : choose_(seed), small_(small) {}

  // One that has a value.
  std::string next() {
    while (true) {
      std::string text = expression(static_cast<int>(choose_.between(0, small_ ? 1 : 2)));
      if (refusal([&] { dice::make_formula(text); }) == "accepted") return text;
    }
  }

 private:
  std::string number(std::int64_t low, std::int64_t high) {
    return std::to_string(choose_.between(low, high));
  }
  std::string condition(std::int64_t sides) {
    const std::string comparison = choose_.among({"", "<", "<=", ">", ">="});
    return comparison + number(1, sides);
  }

  std::string term() {
    const auto sides = small_ ? choose_.between(2, 4)
                              : choose_.among<std::int64_t>({2, 4, 6, 6, 10, 20, 130, 256, 300});
    std::string text = choose_.one_in(6) ? "(1d3-1)" : number(1, small_ ? 3 : 7);
    text += choose_.one_in(8) ? "dF" : "d" + std::to_string(sides);
    if (choose_.one_in(3)) {
      text += choose_.among({"!", "!!", "!p"});
      if (choose_.one_in(3)) text += number(1, sides);
    } else {
      if (choose_.one_in(3)) text += choose_.among({"ro", "rr"});
      if (text.ends_with('o') || text.ends_with('r')) text += condition(sides);
      if (choose_.one_in(5)) text += "min" + number(1, sides);
      if (choose_.one_in(5)) text += "max" + number(1, sides);
    }
    if (choose_.one_in(2)) {
      text += choose_.among({"kh", "kl", "dh", "dl", "dh1dl"});
      text += number(0, 3);
    }
    if (choose_.one_in(4)) {
      text += "cs" + condition(sides);
      if (choose_.one_in(2)) text += "f" + condition(sides);
    }
    return text;
  }

  std::string expression(int depth) {
    if (depth == 0) return choose_.one_in(6) ? number(0, 9) : term();
    const std::string left = expression(depth - 1);
    const std::string right = expression(0);
    const char* pattern =
        choose_.among({"{}+{}", "{} -{}", "({})*{}", "({})/({})", "ceil(({})/({}))",
                       "round(({})/({}))", "max({},{})", "min({},{})", "abs({} -{})", "-({})+{}",
                       "(({})>={})", "(({})=={})", "(({})<{})"});
    return fmt::format(fmt::runtime(pattern), left, right);
  }

  Chooser choose_;
  bool small_;
};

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

TEST(DiceProperty, KernelsEqualTheReferenceAndFitTheSolver) {
  constexpr int kCases = 200;
  ExpressionMaker maker(7, false);
  int solved = 0;
  for (std::uint64_t seed = 0; seed < kCases; ++seed) {
    const auto game = dice::make_game(maker.next());
    SCOPED_TRACE(game->rules());
    expect_kernels_match_reference(*game, seed, {(std::uint64_t{1} << 32U) - 50, 450});
    const Exact exact = game->solve(Budget::quick);
    if (exact.pmf.empty()) continue;
    ++solved;
    expect_fits(play(*game, kAutoKernel, seed, {0, 20'000}), exact, kCases);
    const Moments moments = moments_of(exact.pmf);
    EXPECT_NEAR(exact.mean.value_or(NAN), moments.mean, 1e-10 * (1 + std::abs(moments.mean)));
    EXPECT_NEAR(exact.variance.value_or(NAN), moments.variance, 1e-10 * (1 + moments.variance));
  }
  EXPECT_GT(solved, kCases * 3 / 4);
}

TEST(DiceProperty, TheSolverEqualsBruteForce) {
  ExpressionMaker maker(11, true);
  int wholly_listed = 0;
  for (int tried = 0; tried < 200; ++tried) {
    const std::string text = maker.next();
    SCOPED_TRACE(text);
    const Exact exact = dice::make_game(text)->solve(Budget::full);
    EveryRoll listed(dice::parse(text));
    if (listed.unlisted == 0) {
      ++wholly_listed;
      EXPECT_EQ(exact.min, listed.chances.begin()->first);
      EXPECT_EQ(exact.max, listed.chances.rbegin()->first);
    }
    double excess = 0;  // the solver may differ only by the rolls that were not listed
    for (const Chance& chance : exact.pmf) {
      EXPECT_GE(chance.probability, listed.chances[chance.value] - 1e-11) << chance.value;
      excess += chance.probability - listed.chances[chance.value];
    }
    EXPECT_NEAR(excess, listed.unlisted, 1e-10);
  }
  EXPECT_GT(wholly_listed, 50);
}

// A block holds 16 of these dice, and 129 sides reject the most. 256 sides no longer fit a byte.
TEST(DiceKernel, EqualsTheReferenceOnSumsThatEndAnywhereInABlock) {
  for (const std::string die : {"d1", "d2", "dF", "d129", "d255", "d256"}) {
    for (const std::string count : {"1", "4", "5", "15", "16", "17", "32", "260", "(1d40-1)"}) {
      SCOPED_TRACE(count + die);
      expect_kernels_match_reference(*dice::make_game(count + die), 3, {5, 70});
    }
  }
}

TEST(DiceKernel, EqualsTheReferenceOnLongAndWideRolls) {
  for (const char* text :
       {"40000d6", "33000d256", "5000d70000", "600d5000000000", "5000d6kh2500", "600d6!", "1000dF",
        "252d130", "253d130", "(1d600)d6", "(1d2!)d8000", "3d400!>5", "1d2147483646", "300d20kh128",
        "2d6min40000", "1d5000000000+1d6"}) {
    expect_kernels_match_reference(*dice::make_game(text), 3, {5, 20});
  }
}

}  // namespace
}  // namespace dicesim::testing
