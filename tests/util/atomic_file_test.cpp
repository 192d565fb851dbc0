#include "util/atomic_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "support/checks.hpp"
#include "support/scratch.hpp"

namespace dicesim::testing {
namespace {

TEST(AtomicFile, ReplacesNothingUntilItIsCommitted) {
  const Scratch scratch;
  scratch.write("real", "old");
  std::filesystem::create_symlink("real", scratch.path("link"));
  AtomicFile(scratch.path("link")).write(std::string(1 << 20, 'x'));
  EXPECT_EQ(scratch.read("real"), "old");
  AtomicFile file(scratch.path("link"));
  file.write("new");
  file.commit();
  EXPECT_EQ(scratch.read("real"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 2);
}

TEST(AtomicFile, KeepsTheOwnerGroupAndMode) {
  const Scratch scratch;
  scratch.write("r", "old");
  if (::chown(scratch.path("r").c_str(), 1234, 567) != 0) GTEST_SKIP() << "it needs root";
  ::chmod(scratch.path("r").c_str(), 0640);
  AtomicFile(scratch.path("r")).commit();
  struct stat status{};
  ASSERT_EQ(::stat(scratch.path("r").c_str(), &status), 0);
  EXPECT_EQ(std::tuple(status.st_size, status.st_uid, status.st_gid, status.st_mode & 0777U),
            std::tuple(0, 1234U, 567U, 0640U));
}

TEST(AtomicFile, RescuesItsTextWhenTheNameIsTaken) {
  const Scratch scratch;
  const std::string text = std::string(100'000, 'x') + "end";
  AtomicFile file(scratch.path("r.csv"));
  file.write(text);
  scratch.write("r.csv/inside", "");
  try {
    file.commit();
    FAIL();
  } catch (const RunError& error) {
    const std::string message = error.what();
    EXPECT_THAT(message, ::testing::EndsWith(".csv"));
    EXPECT_EQ(read_file(message.substr(message.find(" is in ") + 7), 1), text);
  }
}

}  // namespace
}  // namespace dicesim::testing
