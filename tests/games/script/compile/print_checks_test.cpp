#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

// A game with a counter, a history and a word, which are all that most prints show.
std::string game_that_prints(const std::string& arguments) {
  return playing(
      "names, log, turns, word = ['Ann', 'Bob'], [], 0, 'go'\nwhile turns < 3:\n  turns += 1\n"
      "  face = d(6)\n  log.append(face)\n  print(" +
      arguments + ")\nreturn sum(log)");
}

// Whether a game fails when nobody listens.
bool fails_unheard(const Invocation& invocation, std::uint64_t game) {
  GameResult outcome;
  try {
    ReferencePlayer(invocation, kDefaultMaxRolls).play(kTestSeed, game, {&outcome, 1});
  } catch (const RunError&) {
    return true;
  }
  return false;
}

TEST(UnheardPrints, ThatCannotFailLeaveNoCode) {
  const auto length = [](const std::string& arguments) {
    return compiled(game_that_prints(arguments))->silent().functions[0].code.size();
  };
  for (const char* arguments :
       {"'turn', turns, log, sep='|'", "f'{turns:>3} {word!r:5} {face:.2f}'",
        "'turn ' + str(turns + 1) + word", "names[turns % 2], log[-1], log[1:], len(log)",
        "'s' if turns != 1 else ''", "*log, *reversed(log)", "', '.join(str(x * 2) for x in log)",
        "sum(log) // 2, max(log), sorted(log), log.count(6)", "'-' * turns, '%d' % turns",
        "(1, 2, 3, 4, 5, 6)[face - 1]", "face in log and turns > 1"}) {
    EXPECT_EQ(length(arguments), length("")) << arguments;
  }
}

TEST(UnheardPrints, FailJustWhereTheyDoInPython) {
  constexpr std::uint64_t kGames = 8;
  std::vector<std::string> sources;
  for (const char* arguments :
       {"names[face]", "log[turns]", "(1, 2, 3, 4, 5, 6)[face]", "'turn ' + turns",
        "turns // (face - 1)", "{1: 'one'}[face]", "f'{log:>3}'", "f'{word:d}'", "f'{face:.2}'",
        "f'{(face if face < 6 else None):3}'", "', '.join(log)", "names[9] if face == 6 else ''",
        "face > 1 or names[9]", "1 < face < names[9]", "word < face", "len(face)", "*face",
        "max(log[1:])", "[names[x] for x in log]", "1, sep=face", "-word", "log[::face - 1]",
        "1 << face - 2", "log.index(6)", "face ** -1", "(face - 1) ** -1", "f'{face ** -1:d}'",
        // Python has the first two, and the subset doesn't.
        "face ** 99 // len(log + [1][:face])", "*set(log)", "int('3') + face", "word.count('o')",
        "[str(face) + '%d'][0] % 3"}) {
    sources.push_back(game_that_prints(arguments));
  }
  sources.push_back(playing("if d(2) == 1: bonus = 1\nprint(bonus)\nreturn 1"));
  const auto expected = python_transcripts(sources, kGames);
  for (std::size_t at = 0; at < sources.size(); ++at) {
    const auto invocation = invoked(sources[at]);
    for (std::uint64_t game = 0; game < kGames; ++game) {
      EXPECT_EQ(fails_unheard(*invocation, game), expected[at][game].ends_with("fault\n"))
          << sources[at] << "game " << game;
    }
  }
}

TEST(UnheardPrints, AFaultIsRefusedWithItsLine) {
  EXPECT_THAT(testing::refusal([] { make_game(game_that_prints("names[face]"), {}); }),
              ::testing::ContainsRegex(":9: index [2-6] is out of range"));
}

}  // namespace
}  // namespace dicesim::script
