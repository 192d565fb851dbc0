#include "bench/machine.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <latch>

#include "bench/workloads.hpp"
#include "run/threads/pinning.hpp"
#include "support/checks.hpp"
#include "support/scratch.hpp"

namespace dicesim::testing {
namespace {

using CpuList = std::vector<std::size_t>;

// Two sockets of two cores, whose two threads are numbered side by side.
class EightCpus : public ::testing::Test, public Scratch {
 protected:
  EightCpus() {
    for (int cpu = 0; cpu < 8; ++cpu) {
      const auto put = [&](const std::string& name, const std::string& text) {
        write(fmt::format("cpu{}/{}", cpu, name), text + "\n");
      };
      const auto add_cache = [&](const std::string& level, const char* type, const char* size,
                                 int sharers) {
        const std::string folder = "cache/index" + level;
        put(folder + "/level", level);
        put(folder + "/type", type);
        put(folder + "/size", size);
        put(folder + "/shared_cpu_list", group(cpu, sharers));
      };
      put("topology/thread_siblings_list", group(cpu, 2));
      put("topology/physical_package_id", std::to_string(cpu / 4));
      add_cache("1", "Data", "32K", 2);
      add_cache("3", "Unified", "8192K", 4);
    }
    write("cpu8/online", "0\n");
    write("online", "0-7\n");
  }

  static std::string group(int cpu, int size) {
    return fmt::format("{}-{}", cpu / size * size, cpu / size * size + size - 1);
  }
};

TEST_F(EightCpus, AreCountedWithTheirCaches) {
  const bench::Hardware hardware = bench::read_hardware(path());
  std::string text = fmt::format("{} {} {}", hardware.sockets, hardware.cores, hardware.threads);
  for (const bench::Cache& cache : hardware.caches)
    text += fmt::format(", {} {}x{}", cache.name, cache.count, cache.bytes);
  EXPECT_EQ(text, "2 4 8, L1d 4x32768, L3 2x8388608");
  EXPECT_EQ(bench::read_hardware(path("hidden")).threads, 0);
}

TEST_F(EightCpus, AreTakenACoreAtATime) {
  EXPECT_EQ(bench::distinct_cores_first({0, 1, 2, 3, 4, 5, 6, 7}, path()),
            CpuList({0, 2, 4, 6, 1, 3, 5, 7}));
  EXPECT_EQ(bench::distinct_cores_first({1, 2, 3, 7}, path()), CpuList({1, 2, 7, 3}));
  EXPECT_EQ(bench::distinct_cores_first({0, 1, 2}, path("hidden")), CpuList({0, 1, 2}));
}

// What the system says of each of the pool's threads, while all of them are at work.
std::vector<CpuList> affinities(Executor& pool, std::size_t threads) {
  std::vector<CpuList> found(threads);
  std::latch all_here(static_cast<std::ptrdiff_t>(threads));
  pool.for_each(threads, [&](std::size_t /*job*/) {
    found.at(static_cast<std::size_t>(tbb::this_task_arena::current_thread_index())) =
        allowed_cpus();
    all_here.arrive_and_wait();
  });
  return found;
}

TEST(APinnedPool, BindsEachThreadAndThenFreesIt) {
  const CpuList all = allowed_cpus();
  EXPECT_THAT(
      affinities(*make_pinned_pool(3, {}, {all.back(), all.front()}), 3),
      ::testing::ElementsAre(CpuList{all.back()}, CpuList{all.front()}, CpuList{all.back()}));
  EXPECT_EQ(allowed_cpus(), all);
  EXPECT_THAT(affinities(*make_thread_pool(3), 3), ::testing::Each(all));
}

TEST(APinnedPool, FailsIfTheSystemWontBindIt) {
  EXPECT_THROW(affinities(*make_pinned_pool(1, {}, {8191}), 1), RunError);
}

// The card's strategies take long to solve, and the signature plays them.
TEST(EveryWorkload, PlaysAllOfItsRows) {
  const auto pool = make_thread_pool(1);
  for (const bench::Workload& workload : bench::workloads()) {
    EXPECT_EQ(bench::named_workload(workload.name).summary, workload.summary);
    if (workload.name.starts_with("card-")) continue;
    EXPECT_EQ(bench::play_rows(*pool, workload.prepare(), 2), 2 * workload.rows()) << workload.name;
  }
  EXPECT_EQ(bench::named_workload("chutes-sweep").rows(), 63);
  EXPECT_EQ(bench::named_workload("chutes-capture").rows(), 1);
}

}  // namespace
}  // namespace dicesim::testing
