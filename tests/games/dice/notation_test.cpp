#include "dicesim/dice/notation.hpp"

#include "games/dice/expressions.hpp"
#include "games/dice/roller.hpp"

namespace dicesim::testing {
namespace {

struct Said {
  std::string text;
  std::vector<std::string> parts;
};

using DiceRefusal = ::testing::TestWithParam<Said>;

TEST_P(DiceRefusal, SaysWhereAndWhy) {
  const std::string message = refusal([] { dice::make_game(GetParam().text); });
  for (const std::string& part : GetParam().parts) EXPECT_THAT(message, HasSubstr(part));
}

INSTANTIATE_TEST_SUITE_P(
    Notation, DiceRefusal,
    ::testing::ValuesIn(std::vector<Said>{
        {"3d6>=10", {"column 4", "write 3d6cs>=10 to count, or (3d6)>=10 for the total"}},
        {"4d6r1", {"column 4", "Roll20", "Foundry"}},
        {"4d6r1+1d0", {"column 4", "rr repeats, and ro rerolls once"}},
        {"1d6!=6", {"column 4"}},
        {"4d6kh3!", {"column 7", "orders"}},
        {"5d6kh3dl1", {"column 7", "one dh and one dl"}},
        {"2d6ro1!", {"column 7", dice::beyond_notation("both at once")}},
        {"2d6!min2", {"column 5"}},
        {"2d8rc3", {"column 4", "can't read 'rc3'"}},
        {"1d6xo", {"only once"}},
        {"{1d6,1d8,1d10}kh2", {"column 1", "group", "max(a,b)"}},
        {"{n}d6", {"--var n="}},
        {"1d8+@mod", {"column 5", "attribute"}},
        {"3dF.1kh1", {"column 3", "Fate"}},
        {"2d{1,2,4}", {"column 3", "custom faces"}},
        {"2d[1,2]", {"custom faces"}},
        {"1d(1d6)", {"rolled number of sides"}},
        {"[highest 3 of 4d6]", {"AnyDice"}},
        {"2 (3d8)", {"average of 3d8 as 13, not 2"}},
        {"14 (3d8)", {"as 13, not 14"}},
        {"3d8[cold", {"column 4", "never closed"}},
        {"4d6[str]kh3", {"column 9", "not inside one"}},
        {"3d8[glacé]+", {"column 12", "\n  3d8[glacé]+\n             ^"}},
        {"3d1!", {"never end"}},
        {"1d6rr<=6", {"never end"}},
        {"1d0", {"column 3"}},
        {"(1d4-2)d6", {"below 0"}},
        {"6/(1d2-1)", {"could be 0"}},
        {"1d18446744073709551617", {"column 3", "64"}},
        {"1d6ro18446744073709551617", {"column 6", "64"}},
        {"9223372036854775807+1d6", {"64"}},
        {"10d1000000000000000000", {"64"}},
        {"1000000000d6!", {"at most"}},
        {"2 d6", {"spaces"}},
        {"2d6foo", {"column 4"}},
        {"2d6+", {"column 5"}},
        {"(2d6", {"never closed"}},
        {"", {"empty"}},
        {"ceil(1d6)", {"one division"}},
        {"ceil(1d6/2/2)", {"one division"}},
        {"abs(1,2)", {"one argument"}},
        {"1<2<3", {"one comparison"}},
        {"1d6min5max2", {"min is above max"}},
        {std::string(101, '(') + "1" + std::string(101, ')'), {"nested"}},
        {std::string(10'001, '1'), {"10,000 characters"}},
        // Each of these goes wrong only on a roll whose chance underflows, or is cut off.
        {"6/(500d6*2-1000)", {"could be 0"}},
        {"6/(1d6!-601)", {"could be 0"}},
        {"(0-((500d6*2)==1002))d6", {"below 0"}},
        {"((500d6*2)==1002)*9223372036854775807*2", {"64"}}}),
    NamedByText());

using DiceNote = ::testing::TestWithParam<Said>;

TEST_P(DiceNote, IsGivenWhereAnotherToolWouldDiffer) {
  const std::vector<std::string> notes = dice::make_formula(GetParam().text).notes;
  ASSERT_EQ(notes.size(), GetParam().parts.size()) << join(notes, "\n");
  for (std::size_t i = 0; i < notes.size(); ++i)
    EXPECT_THAT(notes[i], HasSubstr(GetParam().parts[i]));
}

INSTANTIATE_TEST_SUITE_P(Notation, DiceNote,
                         ::testing::ValuesIn(std::vector<Said>{
                             {"10d6cs>4", {"Roll20 would read it as >=4"}},
                             {"4d6!kh3", {"!!"}},
                             {"d66+d66", {"1d6*10+1d6"}},
                             {"1d20cs>19+5", {"strict", "only marks criticals"}},
                             {"2d20kh1cs20", {"only marks criticals"}},
                             {"1d20>10", {"Roll20 would read it as >=10"}},
                             {"1d20+5<10", {"Roll20 would read it as <=10"}},
                             {"1d10/2*2", {"floor(1d10/2)"}},
                             {"(1d10/2+1)*2", {"floor(1d10/2)"}},
                             {"1d6/2+1d8/2", {"rounded down before"}},
                             {"10-1d6/2", {"rounded down before"}},
                             {"(1d6/2)d6", {"rounded down before"}},
                             {"(1d20+5>=15)*1d8+(1d20=20)*1d8", {"each 1d20 is a separate roll"}},
                             {"(d6>=4)*1D6", {"separate roll"}},
                             {"3(1d6)", {"3*(1d6)"}},
                             {"4d6kh3", {}},
                             {"6d10cs>=8", {}},
                             {"(3d6)>10", {}},
                             {"1d20>=1d20", {}},
                             {"1d6*10+1d6", {}},
                             {"8d6/2+3", {}},
                             {"floor(1d10/2)*2", {}},
                             {"6/2*1d6", {}},
                             {"13 (3d8)[cold]", {}}}),
                         NamedByText());

struct DiceSpellingCase {
  std::string text;
  std::string plainly;
};

using DiceSpelling = ::testing::TestWithParam<DiceSpellingCase>;

TEST_P(DiceSpelling, RollsAsThePlainFormDoes) {
  const auto rolled = [](const std::string& text) {
    return tally_text(play(*dice::make_game(text), kReferenceKernel, 1, {0, 50}));
  };
  EXPECT_EQ(rolled(GetParam().text), rolled(GetParam().plainly));
}

INSTANTIATE_TEST_SUITE_P(Notation, DiceSpelling,
                         ::testing::ValuesIn(std::vector<DiceSpellingCase>{
                             {"2D6 + 3", "2d6+3"},
                             {"1d8 − 1", "1d8-1"},
                             {"3d6\u00A0×\u00A010", "3d6*10"},
                             {"13 (3d8)", "3d8"},
                             {"10 (2d6 + 3) + 7 (2d6)", "2d6+3+2d6"},
                             {"1 (1d4 − 1)", "1d4-1"},
                             {"2*12 (4d6kh3)", "2*4d6kh3"},
                             {"21 (5d6!)", "5d6!"},
                             {"3d8[cold]", "3d8"},
                             {"1d8 [fire 1d4] + 3[Stärke] + (1d6)[]", "1d8+3+1d6"}}),
                         NamedByText());

// The first d6 faces of seed 42 are 2 6 6 4 2 2 6 3.
TEST(DiceRoll, ShowsItsDice) {
  const auto shown = [](std::string_view text) {
    return dice::show_roll(dice::make_formula(text), 42, 0);
  };
  EXPECT_EQ(shown("4d6kh3+1"), "4d6kh3+1: [(2), 6, 6, 4]+1 = 17");
  EXPECT_EQ(shown("2d6!p"), "2d6!p: [2, 6!, 5!, 3] = 16");
  EXPECT_EQ(shown("3d6ro2cs6f4"), "3d6ro2cs6f4: [(2r), 6*, 6*, 4f] = 1");
}

}  // namespace
}  // namespace dicesim::testing
