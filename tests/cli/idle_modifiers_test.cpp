// An explosion or a reroll that no face can match was meant as something else.

#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

using IdleModifier = Shell;

TEST_F(IdleModifier, IsRefusedWithWhatWasMeant) {
  for (const std::string verb : {"solve", "analyze", "sweep", "roll"})
    expect_error("dicesim dice " + verb + " '4d6!!>=7'", "4d6!!cs>=7 to count");
  expect_error("dicesim dice solve '4d6!>7kh3+1'", "4d6!!kh3cs>7+1 to count");
  expect_error("dicesim dice solve '1+4d6!p9'", "1+(4d6!p)=9 to test the total");
  expect_error("dicesim dice solve 2d6 '1d6ro9+1d8rr<1'", "1d6+1d8 to leave it out");
  expect_error("dicesim dice solve '{n}d6!!>=7' --var n=1..4", "1d6!!cs>=7");
  EXPECT_NEAR(first_result("dicesim dice solve '4d6!!cs>=7'")["exact"]["mean"], 2.0 / 3, 1e-12);
}

TEST_F(IdleModifier, InSomeRowsOfASweepIsTheEndOfItsRange) {
  const Ended ended = run("dicesim dice solve '1d{s}ro>=7' --var s=6,8 --format json");
  EXPECT_THAT(ended.err, HasSubstr("in '1d6ro>=7', no face"));
  const Json rows = parse_json(ended.out)["results"];
  EXPECT_DOUBLE_EQ(rows[0]["exact"]["mean"], 3.5);
  EXPECT_DOUBLE_EQ(rows[1]["exact"]["mean"], 3.75);
}

}  // namespace
}  // namespace dicesim::testing
