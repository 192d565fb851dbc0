// Rows that share their dice must each get the tally that the reference gives them alone.

#include "games/dice/group_plan.hpp"

#include "dicesim/core/game.hpp"
#include "dicesim/dice/notation.hpp"
#include "games/dice/expressions.hpp"
#include "simd/kernels.hpp"

namespace dicesim::testing {
namespace {

std::string key_of_dice(std::string_view text) {
  return dice::make_game(text)->dice_key(kAutoKernel);
}

class DiceRows {
 public:
  explicit DiceRows(const std::vector<std::string>& texts) {
    for (const std::string& text : texts)
      games_.push_back(owned_.emplace_back(dice::make_game(text)).get());
  }

  [[nodiscard]] std::unique_ptr<GroupWorker> worker(std::string_view kernel) const {
    return games_[0]->make_group_worker(games_, kernel);
  }

  // One worker plays the later games and then the earlier, as a thread may. "" if all is well.
  [[nodiscard]] std::string mismatch(std::uint64_t seed, GameRange games) const {
    std::vector<std::string> expected;
    for (const Game* game : games_)
      expected.push_back(tally_text(play(*game, kReferenceKernel, seed, games)));
    for (const std::string& kernel : simd::kernel_names()) {
      std::vector<Tally> tallies(games_.size());
      std::vector<Tally*> pointers;
      for (Tally& tally : tallies) pointers.push_back(&tally);
      const auto group = worker(kernel);
      const std::uint64_t earlier = games.count / 8;
      group->play(seed, {games.first + earlier, games.count - earlier}, pointers);
      group->play(seed, {games.first, earlier}, pointers);
      for (std::size_t row = 0; row < games_.size(); ++row) {
        if (tally_text(tallies[row]) != expected[row])
          return kernel + " differs on row " + std::to_string(row);
      }
    }
    return "";
  }

 private:
  std::vector<std::unique_ptr<Game>> owned_;
  std::vector<const Game*> games_;
};

// The pattern with each of a few numbers in place of its braces.
std::vector<std::string> swept(const std::string& pattern) {
  std::vector<std::string> texts;
  for (const char* value : {"1", "7", "12", "25"})
    texts.push_back(replace_all(pattern, "{}", value));
  return texts;
}

using DiceSweep = ::testing::TestWithParam<const char*>;

TEST_P(DiceSweep, SharesAKeyAndEqualsEachRowsReference) {
  const std::vector<std::string> texts = swept(GetParam());
  EXPECT_THAT(key_of_dice(texts[0]), ::testing::StartsWith("dice "));
  for (const std::string& text : texts) EXPECT_EQ(key_of_dice(text), key_of_dice(texts[0]));
  EXPECT_EQ(DiceRows(texts).mismatch(9, {(std::uint64_t{1} << 32U) - 700, 5000}), "");
}

INSTANTIATE_TEST_SUITE_P(Group, DiceSweep,
                         ::testing::Values("1d20+5>={}", "2d20kh1+5>={}", "{}-1d20-1d4",
                                           "(3d6)=={}", "abs(4d6!-{})", "(1d20+5>={})*(2d6+3)",
                                           "1d20+{}>=1d20", "(1d20>={})*2d6!", "1d20+({}/2)d6",
                                           "{}d4+40d6"),
                         NamedByText());

TEST(DiceGroup, TakesWideDiceAndWideOutcomes) {
  for (const char* pattern : {"1d70000/{}", "1d3000*{}000000"}) {
    EXPECT_EQ(DiceRows(swept(pattern)).mismatch(9, {(std::uint64_t{1} << 32U) - 700, 5000}), "")
        << pattern;
  }
}

TEST(DiceGroup, EqualsEachRowsReferenceWhateverTheRowsShare) {
  check_property(60, [] {
    const std::string shared = draw_expression(ExpressionSize::ordinary);
    std::vector<std::string> texts{shared};
    for (int row = 0; row < 5; ++row) {
      const std::string other =
          draw_one_in(2) ? draw_term(ExpressionSize::ordinary) : draw_number(0, 30);
      const std::string text = draw_one_in(3) ? draw_operation(other, "(" + shared + ")")
                                              : draw_operation(shared, other);
      if (is_accepted(text)) texts.push_back(text);
    }
    RC_ASSERT(DiceRows(texts).mismatch(4, {3, 300}) == "");
  });
}

TEST(DiceGroup, RollsASharedTermOnce) {
  std::vector<dice::Formula> formulas;
  for (const char* text : {"1d20+5>=10", "1D20+6>=11", "(1d20>=10)*1d6", "1d6+1d20"})
    formulas.push_back(dice::make_formula(text));
  std::vector<const dice::Formula*> group;
  for (const dice::Formula& formula : formulas) group.push_back(&formula);
  const dice::GroupPlan plan = dice::plan_group(group);
  ASSERT_EQ(plan.parts.size(), 3U);
  EXPECT_EQ(plan.parts[0].rows.size(), 2U);
  // The last row's terms are on other streams, so they are other dice.
  std::vector<bool> shared;
  for (const auto& term : plan.terms) shared.push_back(term.is_shared);
  EXPECT_THAT(shared, ::testing::ElementsAre(true, false, false, false));
}

TEST(DiceGroup, IsOnlyForTheSameDiceOnAVectorKernel) {
  EXPECT_NE(key_of_dice("1d20+5"), key_of_dice("2d20kh1+5"));
  EXPECT_EQ(key_of_dice("5+3"), "");
  EXPECT_EQ(key_of_dice("1d1000000+3"), "");
  EXPECT_NE(key_of_dice("1d1000000>=3"), "");
  EXPECT_EQ(key_of_dice("1d5000000000"), "");
  EXPECT_EQ(DiceRows(swept("1d20+{}")).worker(kReferenceKernel), nullptr);
}

TEST(DiceGroup, FailsIfAnyRowDoes) {
  const DiceRows rows({"1d6!", "1d6!*1500000000000000000"});
  for (const std::string& kernel : simd::kernel_names()) {
    Tally tallies[2];
    Tally* const pointers[] = {&tallies[0], &tallies[1]};
    EXPECT_THROW(rows.worker(kernel)->play(1, {0, 100}, pointers), RunError);
  }
}

}  // namespace
}  // namespace dicesim::testing
