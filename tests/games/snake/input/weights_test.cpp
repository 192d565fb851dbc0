#include "games/snake/input/weights.hpp"

#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

struct WeightsCase {
  const char* name;
  const char* text;
  std::vector<std::uint64_t> whole;
};

std::string weights_refusal(const std::string& text) {
  return refusal([&] { snake::parse_weights(text, "--weights"); });
}

const auto kWeightsCaseName = [](const auto& tested) { return std::string(tested.param.name); };

using ScaledWeights = ::testing::TestWithParam<WeightsCase>;

TEST_P(ScaledWeights, AreExact) {
  EXPECT_EQ(snake::parse_weights(GetParam().text, "--weights"), GetParam().whole);
}

INSTANTIATE_TEST_SUITE_P(Weights, ScaledWeights,
                         ::testing::ValuesIn(std::vector<WeightsCase>{
                             {"Whole", "0,4,6", {0, 2, 3}},
                             {"Decimals", "0.1,1,2.5", {1, 10, 25}},
                             {"Fractions", "1/3, 1 / 6,1/2", {2, 1, 3}},
                             {"Mixed", "1/3,0.25,1,0/7,0.5/3", {4, 3, 12, 0, 2}},
                             {"Tiny", "1e-300,3e-300", {1, 3}},
                             {"EqualLongDecimals", "0.3333333333,0.3333333333", {1, 1}},
                             {"LargestSum", "1,999999999", {1, 999'999'999}}}),
                         kWeightsCaseName);

using SuggestedWeights = ::testing::TestWithParam<WeightsCase>;

TEST_P(SuggestedWeights, WorkWhenFollowed) {
  const std::string message = weights_refusal(GetParam().text);
  ASSERT_THAT(message, HasSubstr("too many digits"));
  EXPECT_EQ(snake::parse_weights(message.substr(message.rfind(' ') + 1), "--weights"),
            GetParam().whole);
}

INSTANTIATE_TEST_SUITE_P(
    Weights, SuggestedWeights,
    ::testing::ValuesIn(std::vector<WeightsCase>{
        {"Thirds", "0.3333333333,0.3333333333,0.3333333334", {1, 1, 1}},
        {"PythonFloats", "0.16666666666666666,0.3333333333333333,0.5,0", {1, 2, 3, 0}},
        {"Beyond64Bits", "0.333333333333333333333333,0.3", {10, 9}},
        {"NoSimpleFractions",
         "0.2718281828,0.3141592653,0.4140125519",
         {27'182'818, 31'415'927, 41'401'255}}}),
    kWeightsCaseName);

TEST(Weights, AreRefusedWithTheCause) {
  EXPECT_THAT(weights_refusal("1,1/0"), HasSubstr("'1/0' is not"));
  EXPECT_THAT(weights_refusal("1/2/3"), HasSubstr("'1/2/3' is not"));
  EXPECT_THAT(weights_refusal("0/3,0"), HasSubstr("all 0"));
  EXPECT_THAT(weights_refusal("1,1e9"), HasSubstr("nearer to each other"));
  EXPECT_THAT(weights_refusal("1e-9999,1e9999"), HasSubstr("nearer to each other"));
}

}  // namespace
}  // namespace dicesim::testing
