#include "result/partial_files.hpp"

#include <sys/xattr.h>

#include "support/experiments.hpp"

namespace dicesim::testing {
namespace {

class PartialFiles : public WithFiles {
 protected:
  // Writes a run of that many games to r.json, and returns its text.
  std::string commit(bool complete, std::uint64_t games, std::uint64_t seed = 1,
                     Format format = Format::json) {
    Experiment experiment = experiment_of("dice", Verb::analyze, {{"expression", {"2d6"}}}, games);
    experiment.seed = seed;
    Document document = run(experiment);
    document.complete = complete;
    const Coverage coverage{plan_of(document), {games}, format == Format::json, ""};
    std::string text = render(document, format);
    AtomicFile file(path("r.json"));
    file.write(text);
    (complete ? commit_finished : commit_unfinished)(file, &coverage,
                                                     [](const std::string& /*note*/) {});
    return text;
  }
};

TEST_F(PartialFiles, AreReplacedOnlyByMoreOfTheSameGames) {
  commit(false, 10);
  const std::string more = commit(false, 20);
  commit(false, 15);
  EXPECT_FALSE(has("r.json.partial.2"));
  const std::string other = commit(false, 99, 2);
  EXPECT_EQ(read("r.json.partial"), more);
  EXPECT_EQ(read("r.json.partial.2"), other);
  EXPECT_FALSE(has("r.json"));
}

TEST_F(PartialFiles, AreRemovedOnlyWhenTheirOwnRunIsComplete) {
  commit(false, 20);
  commit(false, 20, 2);
  commit(true, 10);
  EXPECT_TRUE(has("r.json.partial"));
  commit(true, 30);
  EXPECT_FALSE(has("r.json.partial"));
  EXPECT_TRUE(has("r.json.partial.2"));
}

TEST_F(PartialFiles, InAnyFormatOutlastOtherExperimentsAndShorterRuns) {
  const std::string saved = commit(false, 20, 1, Format::csv);
  commit(false, 30, 2, Format::csv);
  commit(false, 10, 1, Format::csv);
  commit(true, 30, 3, Format::csv);
  commit(true, 30, 3, Format::json);
  commit(true, 19, 1, Format::csv);
  EXPECT_EQ(read("r.json.partial"), saved);
  EXPECT_TRUE(has("r.json.partial.2"));

  if (::listxattr(path("r.json.partial").c_str(), nullptr, 0) <= 0)
    GTEST_SKIP() << "this file system has no extended attributes";
  commit(true, 20, 1, Format::csv);
  EXPECT_FALSE(has("r.json.partial"));
  EXPECT_TRUE(has("r.json.partial.2"));
}

TEST_F(PartialFiles, AreNeverAFileOfTheUsersOwn) {
  write("r.json.partial", "my notes");
  commit(false, 10);
  commit(true, 10);
  EXPECT_EQ(read("r.json.partial"), "my notes");
}

using Saving = WithFiles;

TEST_F(Saving, NeverReplacesTheBoard) {
  write("b.csv", "3,16\n");
  const Document document =
      run(experiment_of("snake", Verb::solve, {{"board", {path("b.csv")}}, {"size", {20}}}));
  std::filesystem::create_symlink(path("b.csv"), path("link.csv"));
  EXPECT_THAT(refusal([&] { save(document, path("link.csv")); }), HasSubstr("would replace it"));
  EXPECT_EQ(read("b.csv"), "3,16\n");
}

TEST_F(PartialFiles, TakeACheckpointThatAResultWouldReplace) {
  const std::string unfinished = commit(false, 20);
  std::filesystem::rename(path("r.json.partial"), path("r.json"));
  const std::string finished = commit(true, 10);
  EXPECT_EQ(read("r.json"), finished);
  EXPECT_EQ(read("r.json.partial"), unfinished);
}

}  // namespace
}  // namespace dicesim::testing
