#include <chrono>
#include <cstdlib>
#include <ctime>
#include <thread>

#include "run/mpi/cluster.hpp"
#include "support/shell.hpp"

namespace dicesim::testing {
namespace {

using Mpi = Shell;

#if DICESIM_HAVE_MPI

std::string on_ranks(int ranks) {
  return "'" DICESIM_SOURCE_DIR "/scripts/mpirun-local' -n " + std::to_string(ranks) + " ";
}

TEST_F(Mpi, GivesTheBytesOfOneProcess) {
  for (const std::string experiment :
       {"snake sweep --size 2..80 --players 2 -n 5003", "dice analyze '3d6!' 1d1000000000 -n 2",
        "card sweep --margin 0.3"}) {
    const std::string command = "dicesim " + experiment + " --seed 9 --format json";
    const std::string expected = output(command);
    for (const int ranks : {1, 2, 3})
      EXPECT_EQ(output(on_ranks(ranks) + command + " --mpi"), expected) << ranks;
  }
}

TEST_F(Mpi, SharesAFreshSeedAndResumesOnOtherRanks) {
  output(on_ranks(3) + "dicesim snake analyze --mpi -n 5000 --checkpoint c.json");
  const std::string seed = text_member(parse_json(read("c.json")), "seed");
  EXPECT_EQ(output(on_ranks(2) + "dicesim snake analyze --mpi -n 9001 --checkpoint c.json"),
            output("dicesim snake analyze -n 9001 --seed " + seed));
}

TEST_F(Mpi, EndsEveryRankWithOneMessage) {
  expect_error(on_ranks(3) + "dicesim snake analyze --mpi --size 1", "--size must be");
  // A shell varies the argument, since Debian 13's mpirun crashes on "one : another" of any
  // programs.
  expect_error(
      on_ranks(2) + "sh -c 'exec dicesim snake analyze --mpi --size $((5 + OMPI_COMM_WORLD_RANK))'",
      "rank 1 has '6' where rank 0 has '5'");
  // The longest of these games is game 504, which falls to the second rank.
  expect_error(on_ranks(3) + "dicesim snake analyze --mpi --seed 42 -n 1000 --max-turns 81",
               "game 504 passed", 1);
}

// The processor time that a call takes, while the rank named here is late for it.
double seconds_busy(const Network& network, std::size_t late_rank,
                    const std::function<void()>& call) {
  if (network.rank() == late_rank) std::this_thread::sleep_for(std::chrono::milliseconds(500));
  const std::clock_t start = std::clock();
  call();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// This test starts itself on two ranks.
TEST_F(Mpi, SleepsWhileItWaitsForAnotherRank) {
  if (std::getenv("DICESIM_TEST_IS_A_RANK") == nullptr) {  // NOLINT(concurrency-mt-unsafe)
    const Ended ended =
        run("DICESIM_TEST_IS_A_RANK=1 " + on_ranks(2) +
            "'" DICESIM_BINARY_DIR
            "/tests/program_tests' --gtest_filter=Mpi.SleepsWhileItWaitsForAnotherRank");
    EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
    EXPECT_THAT(ended.out, HasSubstr("1 test."));
    return;
  }
  const std::unique_ptr<Network> network = join_mpi();
  // Too large for MPI to buffer, so the sender must wait for the receiver.
  const auto message_of = [](std::size_t rank) { return std::string(1'000'000, "ab"[rank]); };
  const std::string own = message_of(network->rank());
  std::vector<std::string> expected;
  if (network->rank() == 0) expected = {message_of(0), message_of(1)};
  for (const std::size_t late : {0U, 1U}) {
    EXPECT_LT(seconds_busy(*network, late, [&] { EXPECT_TRUE(network->gather(own) == expected); }),
              0.2);
    EXPECT_LT(seconds_busy(*network, late,
                           [&] { EXPECT_TRUE(network->broadcast(own) == message_of(0)); }),
              0.2);
  }
}

#else

TEST_F(Mpi, IsRefusedByABuildWithoutIt) {
  expect_error("dicesim snake analyze --mpi", "built without MPI");
}

#endif

}  // namespace
}  // namespace dicesim::testing
