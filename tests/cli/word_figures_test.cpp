// Figures of games whose outcomes are words.

#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

class WordFigures : public Shell {
 protected:
  void write_game(const std::string& result) {
    write("g.py", "from dicesim import d\ndef play():\n    n = d(5)\n    return " + result + "\n");
  }
  Json figures(const std::string& list, std::size_t row = 0) {
    return document("dicesim script solve g.py --figure " + list)["results"][row]["figures"];
  }
};

TEST_F(WordFigures, HaveNoOrderAndNoIndex) {
  write_game("'good' if n == 5 else 'bad'");
  for (const std::string figure : {"at-least:good", "at-most:good", "exactly:1", "at-most:0"})
    expect_error("dicesim script solve g.py --figure " + figure, "'exactly:good'");
  EXPECT_DOUBLE_EQ(figures("exactly:good")["exactly:good"]["exact"], 0.2);
}

TEST_F(WordFigures, ANumberAppliesOnlyToTheResultsThatAreNumbers) {
  write_game("{'n': n, 'grade': 'good' if n == 5 else 'bad'}");
  EXPECT_DOUBLE_EQ(figures("at-most:1")["at-most:1"]["exact"], 0.2);
  EXPECT_TRUE(figures("at-most:1", 1)["at-most:1"]["exact"].is_null());
  expect_error("dicesim script solve g.py --figure at-least:good", "'exactly:good'");
}

TEST_F(WordFigures, MayBeDigitsOrHoldCommas) {
  write_game("['yes', 'yes', 'yes, but', '7', 'mode,a'][n - 1]");
  const Json found = figures("'exactly:yes, but,exactly:yes,mode,exactly:7, exactly:mode,a'");
  EXPECT_DOUBLE_EQ(found["exactly:yes, but"]["exact"], 0.2);
  EXPECT_DOUBLE_EQ(found["exactly:yes"]["exact"], 0.4);
  EXPECT_DOUBLE_EQ(found["exactly:7"]["exact"], 0.2);
  EXPECT_DOUBLE_EQ(found["exactly:mode,a"]["exact"], 0.2);
  EXPECT_TRUE(found.contains("mode"));
  output("dicesim script analyze g.py -n 100 --figure 'exactly:yes, but' -o r.json");
  EXPECT_THAT(output("dicesim verify r.json"), HasSubstr("matches"));
}

TEST_F(WordFigures, ThatOrderedWordsInAnOlderFileAreLeftOut) {
  const Json found = first_result(
      "dicesim report '" + data_path("release-1.1.0/script-ordered-words.json") + "'")["figures"];
  EXPECT_EQ(found.size(), 1);
  EXPECT_DOUBLE_EQ(found["exactly:good"]["exact"], 1.0 / 6);
}

}  // namespace
}  // namespace dicesim::testing
