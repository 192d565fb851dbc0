// The decoder has several methods, and picks one by the die. Each must give the reference's faces.

#include "dicesim/dice/notation.hpp"
#include "dicesim/snake/rules.hpp"
#include "simd/face_tables.hpp"
#include "support/checks.hpp"
#include "support/property.hpp"

namespace dicesim::testing {
namespace {

using Weights = std::vector<std::uint64_t>;

TEST(ByteSteps, FitEveryFairDieOfUpTo16SidesAndNoD20) {
  for (std::uint64_t sides = 1; sides <= 16; ++sides) {
    EXPECT_TRUE(simd::ByteSteps(simd::faces_of_bytes(DieShape(sides))).fits) << sides;
  }
  EXPECT_FALSE(simd::ByteSteps(simd::faces_of_bytes(DieShape(20))).fits);
}

TEST(FaceBounds, GiveTheFaceOnEitherSideOfEachBound) {
  check_property(200, [] {
    Weights weights(static_cast<std::size_t>(draw_between(2, 8)));
    const auto heaviest = draw_among<std::int64_t>({400, 8000, 100'000'000});
    for (std::uint64_t& weight : weights) {
      weight = draw_one_in(4) ? 0 : static_cast<std::uint64_t>(draw_between(1, heaviest));
    }
    const DieShape die(weights);
    RC_PRE(die.drawn_sides() > 256U);
    const simd::FaceBounds bounds(die);
    const unsigned bits = unit_bits(die.drawn_sides());
    std::vector<std::uint64_t> units{0, (std::uint64_t{1} << bits) - 1};
    for (const std::uint64_t last : bounds.last_units) units.insert(units.end(), {last, last + 1});
    for (const std::uint64_t unit : units) {
      std::uint64_t face = bounds.first_face;
      for (const std::uint64_t last : bounds.last_units) face += unit > last ? 1 : 0;
      RC_ASSERT(face == die.face(face_of(unit, die.drawn_sides(), bits, 0)));
    }
  });
}

// A plain sum is decoded in place, and a pool that drops a die is transposed first.
TEST(Decoder, GivesTheFacesOfEveryFairDieOfByteUnits) {
  for (int sides = 1; sides <= 256; sides += sides < 20 || sides > 250 ? 1 : 9) {
    for (const char* keep : {"", "dl1"}) {
      const auto game = dice::make_game("17d" + std::to_string(sides) + keep);
      expect_kernels_match_reference(*game, 1, {0, 100});
    }
  }
}

struct LoadedDie {
  std::string name;
  Weights weights;
};

class LoadedDecoder : public ::testing::TestWithParam<LoadedDie> {};

// After a bounce, a wrong face anywhere changes the rest of the game.
TEST_P(LoadedDecoder, GivesTheReferencesFacesInEachWidthOfLane) {
  for (const std::int64_t size : {60, 600, 70'000}) {
    const Weights& weights = GetParam().weights;
    const auto game = snake::make_game({.size = size,
                                        .start = size - 30,
                                        .sides = std::ssize(weights),
                                        .weights = weights,
                                        .add_throw_on = {},
                                        .trap_every = {},
                                        .overshoot = snake::Overshoot::bounce});
    expect_kernels_match_reference(*game, 2, {0, 200});
  }
}

Weights rising_weights(std::size_t faces) {
  Weights weights;
  for (std::size_t face = 0; face < faces; ++face) weights.push_back(face % 3 + 1);
  return weights;
}

INSTANTIATE_TEST_SUITE_P(
    , LoadedDecoder,
    ::testing::Values(LoadedDie{"InSteps", {1, 2, 2, 2, 2, 1}}, LoadedDie{"WithAGap", {1, 0, 3, 2}},
                      LoadedDie{"LongestTableOfNumbers", {27, 50, 50}},
                      LoadedDie{"ShortestTableOfUnits", {27, 50, 51}},
                      LoadedDie{"WholeByte", {55, 100, 101}},
                      LoadedDie{"HalfWords", {123, 200, 200, 200, 177, 100}},
                      LoadedDie{"HalfWordsOftenRejected", {10'000, 11'001, 12'000}},
                      LoadedDie{"WholeHalfWord", {15'535, 20'000, 30'001}},
                      LoadedDie{"EmptyEnds", {0, 0, 301, 400, 0, 500, 0}},
                      LoadedDie{"Words", {300'000'001, 200'000'000, 400'000'000}},
                      LoadedDie{"MostFacesInBytes", rising_weights(255)},
                      LoadedDie{"TooManyFacesForBytes", rising_weights(256)}),
    [](const auto& die) { return die.param.name; });

}  // namespace
}  // namespace dicesim::testing
