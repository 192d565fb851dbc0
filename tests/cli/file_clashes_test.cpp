#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

class FileClash : public Shell {
 protected:
  // By each way of naming the file, the command is refused and the file is as it was.
  void expect_kept(const std::string& name, const std::string& command) {
    const std::string before = read(name);
    output("rm -rf soft.svg hard.svg sub; mkdir sub; ln -s " + name + " soft.svg; ln " + name +
           " hard.svg");
    for (const std::string& path :
         {name, "sub/../" + name, std::string("soft.svg"), std::string("hard.svg")}) {
      expect_error("dicesim " + command + " " + path, "would replace it");
      EXPECT_EQ(read(name), before) << command << " " << path;
    }
  }
};

TEST_F(FileClash, NoOutputReplacesTheExperimentFile) {
  write("x.ini", "command = snake analyze\ngames = 10\n");
  for (const std::string option : {"-o", "--timing", "--checkpoint", "--plot"})
    expect_kept("x.ini", "run x.ini " + option);
  expect_kept("x.ini", "run - <x.ini -o");
}

TEST_F(FileClash, NoOutputReplacesABoardAScriptOrAResult) {
  write("b.json", R"({"size": 20, "ladders": [[3, 9]]})");
  write("x.ini", "command = snake solve\nboard = b.json\n");
  expect_kept("b.json", "run x.ini -o");
  expect_kept("b.json", "snake solve --board - <b.json --timing");
  expect_kept("b.json", "snake tune --board b.json --want mean=5 --save");
  write("g.py", "def play(): return 1\n");
  expect_kept("g.py", "script solve g.py -o");
  output("dicesim dice analyze 2d6 -n 10 -o r.json");
  expect_kept("r.json", "report r.json -o");
  expect_kept("r.json", "merge - <r.json -o");
}

TEST_F(FileClash, ACheckpointsLockTakesNoFileWithIt) {
  expect_error("dicesim dice analyze 2d6 --checkpoint c -o c.lock", "would replace it");
  write("c.lock", "mine");
  output("dicesim dice analyze 2d6 -n 10 --checkpoint c");
  EXPECT_EQ(read("c.lock"), "mine");
}

}  // namespace
}  // namespace dicesim::testing
