// Speed is only ever a ratio within one run. Repetitions are interleaved, and the best is kept,
// since a busy machine can only slow a run down.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "bench/machine.hpp"
#include "cases.hpp"

namespace dicesim::bench {
namespace {

struct Case {
  std::string name;
  std::string baseline;
};

std::vector<Case>& cases() {
  static std::vector<Case> all;
  return all;
}

class RatioReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    GetOutputStream() << fmt::format("{}, {} CPUs; {}\n\n", bench::processor_name(),
                                     context.cpu_info.num_cpus, bench::build_description());
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      double& best = best_[run.run_name.function_name];
      best = std::max(best, run.counters.at("items_per_second").value);
    }
  }

  void Finalize() override {
    std::ostream& out = GetOutputStream();
    out << fmt::format("{:<36}{:>16}{:>9}  {}\n", "benchmark", "best a second", "ratio", "to");
    for (const Case& one : cases()) {
      if (!best_.contains(one.name)) continue;
      out << fmt::format("{:<36}{:>16.4g}", one.name, best_[one.name]);
      if (best_.contains(one.baseline))
        out << fmt::format("{:>9.3g}  {}", best_[one.name] / best_[one.baseline], one.baseline);
      out << '\n';
    }
  }

 private:
  std::map<std::string, double> best_;
};

}  // namespace

void add_case(const std::string& name, const std::string& baseline,
              std::function<std::function<std::uint64_t()>()> prepare) {
  cases().push_back({name, baseline});
  const auto timed =
      [prepare = std::move(prepare),
       run = std::make_shared<std::function<std::uint64_t()>>()](benchmark::State& state) {
        if (!*run) *run = prepare();
        std::uint64_t items = 0;
        while (state.KeepRunning()) items += (*run)();
        state.SetItemsProcessed(static_cast<std::int64_t>(items));
      };
  benchmark::RegisterBenchmark(name.c_str(), timed)->Iterations(1)->UseRealTime();
}

}  // namespace dicesim::bench

int main(int argc, char** argv) {
  // These come first, so that the command line can override them.
  std::string repetitions = "--benchmark_repetitions=7";
  std::string interleaving = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments{argv[0], repetitions.data(), interleaving.data()};
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;
  dicesim::bench::add_decision_cases();
  dicesim::bench::add_kernel_cases();
  dicesim::bench::add_process_cases();
  dicesim::bench::add_script_cases();
  dicesim::bench::add_solver_cases();
  dicesim::bench::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
}
