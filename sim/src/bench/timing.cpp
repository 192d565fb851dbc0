#include "bench/timing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ctime>
#include <map>

#include "bench/baselines.hpp"
#include "bench/workloads.hpp"
#include "core/limits.hpp"
#include "report/numbers.hpp"
#include "run/threads/pinning.hpp"
#include "simd/kernels.hpp"
#include "util/text.hpp"

namespace dicesim::bench {
namespace {

// The reference plays fewer games, so as to take about as long as a kernel.
constexpr std::uint64_t kReferenceShare = 64;
// Strong scaling shares out the games of at most this many threads, since one must play them all.
constexpr std::uint64_t kMostStrongShares = 8;
// A sustained test has an interval a second, within these bounds.
constexpr double kFewestIntervals = 8;
constexpr double kMostIntervals = 60;
// It plays in batches of at most this long, and heeds a stop between them.
constexpr double kLongestBatchSeconds = 0.25;

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::max(std::chrono::duration<double>(Clock::now() - start_).count(), 1e-9);
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", ::gmtime_r(&now, &parts))};
}

const Workload& named_workload(std::string_view name) {
  return workloads()[choose_name("--workload", name, workload_names())];
}

void follow_baseline(BenchRequest& request, const Bench& baseline) {
  if (request.workloads.empty()) {
    request.workloads = baseline.workloads();
    std::erase_if(request.workloads,
                  [](const std::string& name) { return find_workload(name) == nullptr; });
  }
  if (!request.threads.empty()) return;
  for (const Measurement& one : baseline.measurements) {
    if (one.threads <= usable_cpus()) request.threads.push_back(one.threads);
  }
}

void fill_defaults(BenchRequest& request) {
  if (request.workloads.empty()) {
    if (!request.duration) request.workloads.push_back(workloads()[0].name);
    request.workloads.push_back(workloads()[1].name);
  }
  std::vector<std::size_t>& threads = request.threads;
  if (threads.empty()) {
    threads.push_back(usable_cpus());
    for (std::size_t count = 1; count < usable_cpus() && !request.duration; count *= 2)
      threads.push_back(count);
  }
  if (!request.duration) threads.push_back(1);  // what a speed-up is measured from
  std::ranges::sort(threads);
  threads.erase(std::unique(threads.begin(), threads.end()), threads.end());
}

std::uint64_t default_games(const Workload& workload, const Bench* baseline) {
  const Measurement* before =
      baseline != nullptr ? baseline->find({workload.name, kWeakTest, ""}) : nullptr;
  const bool is_usable =
      before != nullptr && before->kernel != kReferenceKernel && before->games <= kMaxGames;
  return is_usable ? before->games : workload.games * workload.rows();
}

std::string best_kernel() {
  const std::vector<std::string> kernels = simd::kernel_names();
  return kernels.empty() ? std::string(kReferenceKernel) : kernels.front();
}

void plan_repeats(const Workload& workload, std::uint64_t games,
                  const std::vector<std::size_t>& threads, std::vector<Measurement>& all) {
  check_game_range(0, games * threads.back());
  const std::uint64_t rows = workload.rows();
  const auto add = [&](const char* test, const std::string& kernel, std::size_t count,
                       std::uint64_t wanted) {
    if (kernel == kReferenceKernel) wanted /= kReferenceShare;
    all.push_back(
        {workload.name, test, kernel, count, std::max<std::uint64_t>(wanted / rows, 1) * rows});
  };
  if (workload.plain.play) add(kKernelTest, kPlainLoop, 1, games / workload.plain.share);
  if (&workload == &workloads().front()) add(kKernelTest, kPhiloxAlone, 1, games);
  for (const std::string& kernel : simd::kernel_names()) add(kKernelTest, kernel, 1, games);
  add(kKernelTest, std::string(kReferenceKernel), 1, games);
  const std::uint64_t shared = games * std::min<std::uint64_t>(threads.back(), kMostStrongShares);
  for (const std::size_t count : threads) add(kStrongTest, best_kernel(), count, shared);
  for (const std::size_t count : threads) add(kWeakTest, best_kernel(), count, games * count);
}

// A workload that is ready to be timed.
struct Prepared {
  explicit Prepared(const Workload& chosen)
      : workload(&chosen), rows(chosen.rows()), play(chosen.prepare()) {}

  const Workload* workload;
  std::uint64_t rows;
  Play play;
};

double time_once(const Measurement& one, const Prepared& prepared, const Bench& bench,
                 double philox_blocks) {
  const bool is_yardstick = one.kernel == kPlainLoop || one.kernel == kPhiloxAlone;
  const auto pool = make_pinned_pool(
      one.threads, RunContext({}, is_yardstick ? best_kernel() : one.kernel), bench.pinned_to);
  pool->for_each(one.threads, [](std::size_t /*thread*/) {});  // sets up the arena
  const auto games = static_cast<double>(one.games);
  const Stopwatch watch;
  if (is_yardstick) {
    pool->for_each(1, [&](std::size_t /*only*/) {
      if (one.kernel == kPlainLoop) {
        prepared.workload->plain.play(one.games);
      } else {
        philox_alone(static_cast<std::uint64_t>(philox_blocks * games));
      }
    });
  } else {
    prepared.play(*pool, one.games / prepared.rows);
  }
  return games / watch.seconds();
}

// The games a row that take about this long. It stays fixed, so every interval has the same work.
std::uint64_t batch_lasting(double seconds, const Prepared& prepared, Executor& pool) {
  for (std::uint64_t games = 1;; games *= 2) {
    const Stopwatch watch;
    prepared.play(pool, games);
    if (watch.seconds() < seconds / 2) continue;
    // Once more, so that a single hiccup can't leave the batches tiny.
    const Stopwatch again;
    prepared.play(pool, games);
    if (again.seconds() >= seconds / 2) return games;
  }
}

void hold_load(Measurement& one, const Prepared& prepared, Executor& pool, double duration,
               const StopToken& stop, const ShowStatus& show) {
  const double interval =
      duration / std::clamp(std::floor(duration), kFewestIntervals, kMostIntervals);
  const std::uint64_t batch =
      batch_lasting(std::min(interval / 2, kLongestBatchSeconds), prepared, pool);
  const Stopwatch watch;
  for (double began = 0; (began < duration || one.repeats < 2) && stop.reason() == 0;) {
    const double due = std::min(duration, (std::floor(began / interval) + 1) * interval);
    std::uint64_t games = 0;
    double now = began;
    while (games == 0 || (now < due && stop.reason() == 0)) {
      games += prepared.play(pool, batch);
      now = watch.seconds();
      show(fmt::format("{}: {:.0f} of {:.0f} s, {} games/s", one.workload, now, duration,
                       short_count(static_cast<double>(games) / (now - began))));
    }
    one.games += games;
    one.add(static_cast<double>(games) / (now - began));
    one.seconds.push_back(now);
    began = now;
  }
}

}  // namespace

Bench plan_bench(BenchRequest request, const Bench* baseline) {
  if (baseline != nullptr) follow_baseline(request, *baseline);
  fill_defaults(request);
  Bench bench{.processor = processor_name(),
              .cpus = usable_cpus(),
              .build = build_description(),
              .repeats = request.duration ? 1 : request.repeats,
              .date = utc_now(),
              .hardware = read_hardware(),
              .duration = request.duration};
  if (request.pin) bench.pinned_to = distinct_cores_first(allowed_cpus());
  for (const std::string& name : request.workloads) {
    const Workload& workload = named_workload(name);
    if (std::ranges::count(bench.measurements, workload.name, &Measurement::workload) > 0) continue;
    if (request.duration) {
      for (const std::size_t count : request.threads)
        bench.measurements.push_back({workload.name, kSustainedTest, best_kernel(), count});
    } else {
      plan_repeats(workload, request.games.value_or(default_games(workload, baseline)),
                   request.threads, bench.measurements);
    }
  }
  return bench;
}

void take_measurements(Bench& bench, const StopToken& stop, const ShowStatus& show) {
  show("preparing");
  bench.signature = signature(std::string(kAutoKernel));
  std::map<std::string, Prepared> prepared;
  for (const std::string& name : bench.workloads()) prepared.emplace(name, named_workload(name));
  if (bench.duration) {
    for (Measurement& one : bench.measurements) {
      if (stop.reason() != 0) break;
      hold_load(one, prepared.at(one.workload),
                *make_pinned_pool(one.threads, RunContext({}, one.kernel), bench.pinned_to),
                *bench.duration, stop, show);
    }
    bench.complete = stop.reason() == 0;
    std::erase_if(bench.measurements, [](const Measurement& one) { return one.rates.empty(); });
    return;
  }
  const double philox_blocks = blocks_per_game();
  for (std::size_t repeat = 1; repeat <= bench.repeats; ++repeat) {
    for (Measurement& one : bench.measurements) {
      show(fmt::format("repeat {} of {}: {}", repeat, bench.repeats, one.workload));
      one.add(time_once(one, prepared.at(one.workload), bench, philox_blocks));
    }
  }
}

}  // namespace dicesim::bench
