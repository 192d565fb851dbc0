// Games a second: the measurements of `dicesim bench` for every workload, and a few more.

#include <benchmark/benchmark.h>

#include "bench/timing.hpp"
#include "cases.hpp"
#include "dicesim/card/card.hpp"
#include "dicesim/run/simulate.hpp"

namespace dicesim::bench {
namespace {

void add_measurement(const std::string& name, const std::string& baseline, const Workload& workload,
                     const Measurement& one) {
  add_case(name, baseline, [=] {
    return [one, work = work_of(one, workload, workload.prepare())] {
      work(*pool_for(one));
      return one.games;
    };
  });
}

// A wider sweep would take a minute, row by row.
constexpr std::uint64_t kMostRowsApart = 1000;

// A sweep's rows one by one, which shows what sharing their dice is worth.
void add_rows_apart(const std::string& together, const Workload& workload,
                    const std::string& kernel) {
  add_case(together + "-apart", together, [=] {
    return [=, rows = workload.make_games()] {
      for (const auto& row : rows)
        benchmark::DoNotOptimize(
            simulate(*row, {workload.games, kSeed, 0, 1, kernel}).summary.mean);
      return workload.games * rows.size();
    };
  });
}

void add_workload(const Workload& workload) {
  const std::string yardstick = workload.name + (workload.plain.play ? "/plain" : "/reference");
  const std::uint64_t rows = workload.rows();
  for (const Measurement& one : plan_measurements(with_defaults({.workloads = {workload}}))) {
    if (one.test == kWeakTest && workload.name == kMainWorkload)
      add_measurement("threads/" + std::to_string(one.threads), "threads/1", workload, one);
    if (one.test != kKernelTest) continue;
    const std::string name = workload.name + "/" + one.kernel;
    const bool is_vector = !one.is_yardstick() && one.kernel != kReferenceKernel;
    const bool is_variant = is_vector && !workload.variant_of.empty();
    add_measurement(name, is_variant ? workload.variant_of + "/" + one.kernel : yardstick, workload,
                    one);
    if (is_vector && rows > 1 && rows <= kMostRowsApart) add_rows_apart(name, workload, one.kernel);
  }
}

}  // namespace

void add_kernel_cases() {
  for (const Workload& workload : workloads()) add_workload(workload);
  add_simple_case("card-yahtzee/4M-with-the-solve", "card-yahtzee/plain", [] {
    constexpr std::uint64_t kGames = 4'000'000;
    make_thread_pool(1)->for_each(1, [](std::size_t /*only*/) {
      const card::Rules rules{card::Variant::yahtzee};
      const auto game = card::make_game(rules, card::optimal_strategy(rules));
      benchmark::DoNotOptimize(game->solve(Budget::quick).mean);
      benchmark::DoNotOptimize(simulate(*game, {.games = kGames, .threads = 1}).summary.mean);
    });
    return kGames;
  });
}

}  // namespace dicesim::bench
