// Games a second: each workload on each kernel, the Philox ceiling, and more threads.

#include <benchmark/benchmark.h>

#include "bench/baselines.hpp"
#include "bench/workloads.hpp"
#include "cases.hpp"
#include "dicesim/card/card.hpp"
#include "dicesim/run/simulate.hpp"
#include "run/threads/executor.hpp"
#include "simd/kernels.hpp"

namespace dicesim::bench {
namespace {

// The reference plays this many times fewer games than a kernel.
constexpr std::uint64_t kReferenceShare = 256;

void add_simulation(const std::string& name, const std::string& baseline,
                    const bench::Workload& workload, std::uint64_t games, const std::string& kernel,
                    std::size_t threads = 1) {
  add_case(name, baseline, [=, &workload] {
    return [=, play = workload.prepare()] {
      return play(*make_thread_pool(threads, RunContext({}, kernel)), games);
    };
  });
}

// A sweep's rows one by one, which shows what sharing their dice is worth.
void add_rows_apart(const std::string& name, const std::string& baseline,
                    const bench::Workload& workload, const std::string& kernel) {
  add_case(name, baseline, [&workload, kernel] {
    return [&workload, kernel, rows = workload.make_games()] {
      for (const auto& row : rows)
        benchmark::DoNotOptimize(
            simulate(*row, {workload.games, bench::kSeed, 0, 1, kernel}).summary.mean);
      return workload.games * rows.size();
    };
  });
}

void add_workload(const bench::Workload& workload) {
  const std::string stem = workload.name + "/";
  const std::string yardstick = stem + (workload.plain.play ? "plain" : "reference");
  if (workload.plain.play) {
    add_simple_case(yardstick, "",
                    [&workload, games = workload.games / workload.plain.share * workload.rows()] {
                      workload.plain.play(games);
                      return games;
                    });
  }
  for (const std::string& kernel : simd::kernel_names()) {
    const std::string name = stem + kernel;
    add_simulation(name,
                   workload.variant_of.empty() ? yardstick : workload.variant_of + "/" + kernel,
                   workload, workload.games, kernel);
    if (workload.sweep) add_rows_apart(name + "-apart", name, workload, kernel);
  }
  add_simulation(stem + "reference", yardstick, workload, workload.games / kReferenceShare,
                 "reference");
}

}  // namespace

void add_kernel_cases() {
  for (const bench::Workload& workload : bench::workloads()) add_workload(workload);

  const bench::Workload& main = bench::workloads().front();
  add_case("snake-100/philox-alone", "snake-100/plain", [&] {
    return [&, blocks = bench::blocks_per_game()] {
      benchmark::DoNotOptimize(bench::philox_alone(
          static_cast<std::uint64_t>(blocks * static_cast<double>(main.games))));
      return main.games;
    };
  });
  for (std::size_t threads = 1; threads <= usable_cpus(); threads *= 2) {
    add_simulation("threads/" + std::to_string(threads), "threads/1", main,
                   4 * main.games * threads, "auto", threads);
  }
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
