#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

TEST(ScriptAdvice, GivesTheSameGameWhenItIsFollowed) {
  const std::vector<ScriptCase> cases = cases_in("advice.txt");
  ASSERT_GE(cases.size(), 10);
  std::vector<std::string> sources;
  for (const ScriptCase& one : cases) {
    const std::size_t arrow = one.text.find("==>\n");
    for (const std::string& body : {one.text.substr(0, arrow), one.text.substr(arrow + 4)}) {
      const bool is_file = body.find("def play") != std::string::npos;
      sources.push_back(is_file ? "from dicesim import d\n" + body
                                : replace_all(playing(body), "d, pool", "d"));
    }
  }
  const Json odds = ask_python("odds", {{"sources", sources}});
  for (std::size_t at = 0; at < cases.size(); ++at) {
    SCOPED_TRACE(cases[at].name);
    EXPECT_THAT(refusal_of(sources[2 * at]), ::testing::HasSubstr(cases[at].name));
    EXPECT_EQ(odds[2 * at], odds[2 * at + 1]);
    EXPECT_EQ(make_game(sources[2 * at + 1], {})->solve(Budget::quick).pmf.size(),
              odds[2 * at].size());
  }
}

}  // namespace
}  // namespace dicesim::script
