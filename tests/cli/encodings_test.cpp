// Every file that the program reads is decoded in one way.

#include "support/checks.hpp"
#include "support/shell.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

using Encodings = Shell;

TEST_F(Encodings, AnExperimentFileMayHaveAnInvalidByteOnlyWhereItIsHarmless) {
  const std::string experiment = "command = dice solve\nargument = 2d6\nformat = csv\n";
  write("clean.ini", experiment);
  for (const std::string line : {"# caf\xE9", "[caf\xE9]", "title = caf\xE9"}) {
    write("a.ini", experiment + line);
    const auto ran = run("dicesim run a.ini");
    EXPECT_EQ(ran.out, output("dicesim run clean.ini"));
    EXPECT_THAT(ran.err, HasSubstr("a.ini, line 4: a byte here isn't valid"));
  }
  write("a.ini", experiment + "output = caf\xE9.csv");
  expect_error("dicesim run a.ini",
               "a.ini, line 4: a byte here isn't valid text; save it as UTF-8");
}

TEST_F(Encodings, AStoredResultOpensWithAByteOrderMark) {
  write("b.txt", "title: Cafe\n97 -> 2\n");
  output("dicesim snake analyze --board b.txt -n 99 -o r.json");
  write("marked.json", "\uFEFF" + read("r.json"));
  output("iconv -f UTF-8 -t UTF-16 r.json > wide.json");
  for (const std::string name : {"marked.json", "wide.json"})
    EXPECT_EQ(output("dicesim report --format json " + name), read("r.json"));

  write("title.json", replace_all(read("r.json"), "Cafe", "Caf\xE9"));
  const auto verified = run("dicesim verify title.json");
  EXPECT_THAT(verified.out, HasSubstr("matches"));
  EXPECT_THAT(verified.err, HasSubstr("title.json, line 2: a byte here isn't valid"));
  write("rule.json", replace_all(read("r.json"), "stay", "st\xE9y"));
  expect_error("dicesim verify rule.json",
               "line 4: a byte here isn't valid text; save it as UTF-8");
}

TEST_F(Encodings, StoredTimingsOpenInUtf16) {
  const std::string timings = "'" + data_path("bench-1.0.0.json") + "'";
  output("cp " + timings + " b.json");
  const std::string page = output("dicesim report b.json");
  output("iconv -f UTF-8 -t UTF-16 " + timings + " > b.json");
  EXPECT_EQ(output("dicesim report b.json"), page);
}

}  // namespace
}  // namespace dicesim::testing
