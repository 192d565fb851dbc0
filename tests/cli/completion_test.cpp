#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

struct Typing {
  std::string name;
  std::string typed;
  std::string arguments;  ///< What the line means after a Tab.
};

class Completion : public Shell, public ::testing::WithParamInterface<Typing> {};

// A real bash on a terminal, since it is readline that splits words and quotes names.
TEST_P(Completion, FillsInTheWord) {
  for (const char* file :
       {"my board.csv", "plain.csv", "boards/big one.json", "result.json", "chess set.csv"})
    write(file, "");
  write(".keys", ". '" DICESIM_SOURCE_DIR "/cli/packaging/completion.bash'\ndicesim " +
                     GetParam().typed + "\t\001printf '<%s>' >.line \nexit\n");
  output("INPUTRC=/dev/null HISTFILE= SHELL=/bin/sh script -qec 'bash --norc -i' /dev/null <.keys");
  EXPECT_THAT(read(".line"), HasSubstr(GetParam().arguments));
}

INSTANTIATE_TEST_SUITE_P(
    , Completion,
    ::testing::Values(
        Typing{"BuiltInBoard", "snake play --board chu", "<--board><chutes-and-ladders>"},
        Typing{"BoardFileBesideABuiltInName", "snake play --board c\te",
               "<--board><chess set.csv>"},
        Typing{"AnyBoard", "snake play --board \033*",
               "<chess set.csv><chutes-and-ladders><my board.csv><plain.csv><result.json>"},
        Typing{"BoardFile", "snake play --board pl", "<--board><plain.csv>"},
        Typing{"BoardWithASpace", "snake play --board my", "<--board><my board.csv>"},
        Typing{"BoardWithAnEscapedSpace", "snake play --board my\\ b", "<--board><my board.csv>"},
        Typing{"BoardInQuotes", "snake play --board 'my b", "<--board><my board.csv>"},
        Typing{"BoardInAFolder", "snake play --board bo\t", "<--board><boards/big one.json>"},
        Typing{"BoardAfterAnEqualsSign", "snake play --board=chu", "<--board=chutes-and-ladders>"},
        Typing{"ValueAfterAnEqualsSign", "snake play --overshoot=b", "<--overshoot=bounce>"},
        Typing{"EmbeddedFile", "script solve cra", "<solve><craps>"},
        Typing{"ScriptFileBesideABundledGame", "script solve che\ts", "<solve><chess set.csv>"},
        Typing{"OptionOfAScript", "script solve --fu", "<solve><--function>"},
        Typing{"OutputFile", "snake analyze -o re", "<-o><result.json>"},
        Typing{"StoredResult", "verify re", "<verify><result.json>"}),
    [](const auto& typing) { return typing.param.name; });

}  // namespace
}  // namespace dicesim::testing
