#pragma once

#include "support/shell.hpp"
#include "util/text.hpp"

namespace dicesim::testing {

/// For a script, g.py, that a test writes.
class ScriptShell : public Shell {
 protected:
  void write_game(const std::string& body, const std::string& parameters = "") {
    write("g.py",
          "import random\nfrom fractions import Fraction\nfrom dicesim import d, given\ndef play(" +
              parameters + "):\n  " + replace_all(body, "\n", "\n  ") + "\n");
  }
  Json solved(const std::string& options = "") {
    return first_result("dicesim script solve g.py " + options);
  }

  /// Runs the command, which has neither a seed nor games, in every way that must give the same
  /// bytes; verifies and draws its result; and returns that.
  Json in_every_way(const std::string& command, int games) {
    const std::string seeded = "dicesim " + command + " --seed 3 --format json -n ";
    const std::string whole = seeded + std::to_string(games);
    const std::string expected = output(whole + " -j 1");
    EXPECT_EQ(output(whole + " -j 3"), expected);
    EXPECT_EQ(output(whole + " --kernel reference"), expected);
    output("rm -f c.json && " + seeded + "2 --checkpoint c.json");
    EXPECT_EQ(output(whole + " --checkpoint c.json"), expected);
    output("for i in 0 1 2; do " + whole + " --shard $i/3 -o $i.json || exit; done");
    EXPECT_EQ(output("dicesim merge 2.json 0.json 1.json --format json"), expected);
#if DICESIM_HAVE_MPI
    EXPECT_EQ(output("'" DICESIM_SOURCE_DIR "/scripts/mpirun-local' -n 2 " + whole + " --mpi"),
              expected);
#endif
    EXPECT_THAT(output("dicesim verify c.json"), HasSubstr("matches"));
    EXPECT_THAT(output("dicesim report c.json"), HasSubstr("<svg"));
    return parse_json(expected).at("results");
  }

  /// The last result of in_every_way(), with some of its text replaced, must not pass for sound.
  void expect_edit_is_caught(const std::string& old, const std::string& with) {
    const std::string text = read("c.json");
    ASSERT_THAT(text, HasSubstr(old));
    write("edited.json", replace_all(text, old, with));
    expect_error("dicesim report edited.json", "damaged");
    EXPECT_NE(run("dicesim verify edited.json").status, 0);
  }
};

}  // namespace dicesim::testing
