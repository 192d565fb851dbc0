// The cluster on a network of threads, so that it is tested in builds without MPI too.

#include "run/mpi/cluster.hpp"

#include <barrier>
#include <thread>

#include "core/shell_spelling.hpp"
#include "run/session.hpp"
#include "support/experiments.hpp"

namespace dicesim::testing {
namespace {

constexpr std::size_t kRanks = 3;

struct Wires {
  std::barrier<> everyone{kRanks};
  std::vector<std::string> messages{kRanks};
};

class FakeNetwork final : public Network {
 public:
  FakeNetwork(Wires& wires, std::size_t rank) : wires_(wires), rank_(rank) {}
  [[nodiscard]] std::size_t rank() const override { return rank_; }
  [[nodiscard]] std::size_t ranks() const override { return kRanks; }
  std::string broadcast(std::string message) override { return exchange(message).front(); }
  std::vector<std::string> gather(const std::string& message) override {
    std::vector<std::string> all = exchange(message);
    return rank_ == 0 ? all : std::vector<std::string>();
  }

 private:
  std::vector<std::string> exchange(const std::string& message) {
    wires_.messages[rank_] = message;
    wires_.everyone.arrive_and_wait();
    std::vector<std::string> all = wires_.messages;
    wires_.everyone.arrive_and_wait();
    return all;
  }

  Wires& wires_;
  std::size_t rank_;
};

struct ClusterRun {
  std::vector<std::string> tallies;
  RunReport report;
  std::string error;
};

// `stopped_rank`, if there is one, gets a signal after the first epoch.
ClusterRun run_on_cluster(const Experiment& experiment,
                          std::optional<std::size_t> stopped_rank = {}) {
  Wires wires;
  std::array<StopToken, kRanks> stops{};
  std::vector<std::jthread> followers;
  for (std::size_t rank = 1; rank < kRanks; ++rank) {
    followers.emplace_back([&, rank] {
      FakeNetwork network(wires, rank);
      EXPECT_EQ(Cluster(network, {"same"}, stops[rank]).follow(built_in_games()), 7);
    });
  }
  FakeNetwork network(wires, 0);
  Cluster cluster(network, {"same"}, stops[0]);
  Session session(experiment, {.stop = stops[0], .on_progress = [&](const Progress& progress) {
                                 if (stopped_rank && progress.games > 0)
                                   stops[*stopped_rank].request_stop(15);
                               }});
  ClusterRun result;
  try {
    result.report =
        session.run(*cluster.lead(session.plan().header, 1, session.context()),
                    [&](const Row& row) { result.tallies.push_back(tally_text(row.tally)); });
  } catch (const RunError& error) {
    result.error = ShellSpelling()(error.diagnostic());
  }
  cluster.dismiss(7);
  EXPECT_EQ(stops[0].reason(), stopped_rank ? 15 : 0);
  return result;
}

std::vector<std::string> tallies_of(const Experiment& experiment) {
  std::vector<std::string> tallies;
  for (const Row& row : run(experiment).rows) tallies.push_back(tally_text(row.tally));
  return tallies;
}

TEST(Cluster, GivesTheTalliesOfOneProcess) {
  for (const Experiment& experiment :
       {experiment_of("snake", Verb::sweep,
                      {{"size", {"5..9"}}, {"sides", {4, 6}}, {"players", {1, 3}}}, 1001),
        experiment_of("dice", Verb::analyze, {{"expression", {"1d1000000000", "(-2d6)"}}}, 2)}) {
    EXPECT_EQ(run_on_cluster(experiment).tallies, tallies_of(experiment));
  }
}

TEST(Cluster, NamesTheLowestGameThatFailsOnAnyRank) {
  Experiment experiment =
      experiment_of("snake", Verb::sweep, {{"size", {20, 100}}, {"max_turns", {81}}}, 1000);
  experiment.seed = 42;
  const auto spelled = [](const RunError& error) { return ShellSpelling()(error.diagnostic()); };
  EXPECT_THAT([&] { run(experiment); }, ::testing::Throws<RunError>(::testing::ResultOf(
                                            spelled, run_on_cluster(experiment).error)));
}

using StoppedRank = ::testing::TestWithParam<std::size_t>;

TEST_P(StoppedRank, LeavesAnUnbrokenRunOfGames) {
  const ClusterRun stopped =
      run_on_cluster(experiment_of("snake", Verb::analyze, {}, 1'000'000'000'000), GetParam());
  EXPECT_TRUE(stopped.report.stopped);
  EXPECT_EQ(stopped.tallies,
            tallies_of(experiment_of("snake", Verb::analyze, {}, stopped.report.games)));
}

INSTANTIATE_TEST_SUITE_P(Cluster, StoppedRank, ::testing::Values(0, 2),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace dicesim::testing
