#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/bench_file.hpp"
#include "bench/views.hpp"
#include "bench/workloads.hpp"
#include "report/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::bench {
namespace {

constexpr double kBarCharacters = 30;

std::string table_text(const Table& table, bool colour) {
  return write_report({{table}}, Format::table, {colour});
}

std::string times(std::optional<double> ratio, int decimals) {
  return ratio ? fixed(ratio, decimals) + "x" : kNoFigure;
}

std::string share_text(std::optional<double> share, int decimals) {
  return share ? fixed(100 * *share, decimals) + "%" : kNoFigure;
}

std::string cache_text(const Cache& cache) {
  constexpr double kKibi = 1024;
  const double kibibytes = static_cast<double>(cache.bytes) / kKibi;
  return fmt::format("{} {} x {}", cache.name, cache.count,
                     kibibytes < kKibi ? significant(kibibytes, 4) + " KiB"
                                       : significant(kibibytes / kKibi, 4) + " MiB");
}

std::string sustained_text(const Measurement& one, bool colour) {
  Table table{{{"seconds"}, {"games/s"}, {"of the best"}, {"", true}}, {}};
  for (std::size_t i = 0; i < one.rates.size(); ++i) {
    const double share = one.rates[i] / one.best;
    table.rows.push_back(
        {fixed(one.seconds[i], 2), short_count(one.rates[i]), share_text(share, 0),
         std::string(static_cast<std::size_t>(std::lround(kBarCharacters * share)), '#')});
  }
  const std::optional<double> drift = one.drift();
  return fmt::format(
      "Held on {}, with kernel {}\n{}The median is {} games/s{}.\n", counted(one.threads, "thread"),
      one.kernel, table_text(table, colour), short_count(one.median),
      drift ? ", and the last quarter is " + signed_percent(*drift) + " on the first" : "");
}

std::string workload_text(const Bench& bench, const std::string& workload, bool colour) {
  Table kernels{{{"one thread", true}, {"games/s"}, {"spread"}, {"vs plain"}}, {}};
  if (bench.find({workload, kKernelTest, kPhiloxAlone}) != nullptr)
    kernels.columns.push_back({"of Philox alone"});
  Table scaling{
      {{"scaling", true}, {"threads"}, {"games/s"}, {"spread"}, {"speed-up"}, {"efficiency"}}, {}};
  std::vector<std::string> parts;
  for (const Measurement& one : bench.measurements) {
    if (one.workload != workload) continue;
    const Ratios ratios = bench.ratios(one);
    const std::string spread = (one.is_noisy() ? "! " : "") + share_text(one.spread(), 0);
    if (one.is_sustained()) {
      parts.push_back(sustained_text(one, colour));
    } else if (one.test == kKernelTest) {
      kernels.rows.push_back(
          {one.kernel, short_count(one.best), spread, times(ratios.to_plain, 1)});
      if (ratios.share_of_philox)
        kernels.rows.back().push_back(share_text(ratios.share_of_philox, 1));
    } else {
      scaling.rows.push_back({one.test, std::to_string(one.threads), short_count(one.best), spread,
                              times(ratios.speedup, 2), share_text(ratios.efficiency, 0)});
    }
  }
  if (!kernels.rows.empty()) parts.push_back(table_text(kernels, colour));
  if (!scaling.rows.empty()) parts.push_back(table_text(scaling, colour));
  return bold(workload_title(workload), colour) + "\n" + join(parts, "\n");
}

std::string comparison_text(const Bench& bench, const Comparison& comparison, bool colour) {
  constexpr double kWidestShown = 10;
  Table table{{{"workload", true},
               {"test", true},
               {"before"},
               {"now"},
               {"change"},
               {"from"},
               {"to"},
               {"verdict", true}},
              {}};
  for (const Change& change : comparison.changes) {
    const Measurement& one = bench.measurements[change.index];
    const bool is_boundless = change.high > kWidestShown * (1 + change.change);
    table.rows.push_back(
        {one.workload, one.name(), short_count(change.before), short_count(one.median),
         signed_percent(change.change), signed_percent(change.low),
         is_boundless ? "any" : signed_percent(change.high), change.verdict_name()});
  }
  return fmt::format(
      "{}\n{}These are median games/s. A regression is a loss of over {}% across the whole "
      "interval: "
      "{} found.\n",
      bold("Against " + comparison.baseline, colour), table_text(table, colour),
      significant(100 * comparison.tolerance), comparison.count(Change::Verdict::regression));
}

std::string key_text(const Bench& bench) {
  return fmt::format(
      "{} plain is a std::mt19937 loop,\n"
      "and philox only makes the random numbers. Strong scaling shares out a fixed number of "
      "games;\n"
      "weak scaling gives each thread the same number. The signature is the same on every "
      "machine.\n",
      bench.repeats == 1
          ? "Each rate was measured once, so it has no spread."
          : fmt::format("Each rate is the best of {}; the spread runs from that to the worst.",
                        bench.repeats));
}

}  // namespace

std::string workload_title(const std::string& name) {
  const Workload* workload = find_workload(name);
  return workload != nullptr ? workload->summary : name;
}

std::vector<std::array<std::string, 2>> machine_facts(const Bench& bench) {
  const Hardware& hardware = bench.hardware;
  std::vector<std::string> caches;
  for (const Cache& cache : hardware.caches) caches.push_back(cache_text(cache));
  std::vector<std::string> cpus;
  for (const std::size_t cpu : bench.pinned_to) cpus.push_back(std::to_string(cpu));
  const std::string topology =
      fmt::format("{}, {}, {}", counted(hardware.sockets, "socket"),
                  counted(hardware.cores, "core"), counted(hardware.threads, "thread"));
  return {{"label", bench.label},
          {"processor", (hardware.model.empty() ? bench.processor : hardware.model) + ", " +
                            counted(bench.cpus, "CPU")},
          {"topology", hardware.threads == 0 ? "" : topology},
          {"caches", join(caches, ", ")},
          {"pinned to", join(cpus, ",")},
          {"build", fmt::format("dicesim {}, {}", bench.version, bench.build)},
          {"date", bench.date},
          {"signature", bench.signature}};
}

std::string bench_output(const Bench& bench, const Comparison* comparison, Format format,
                         bool colour) {
  if (format == Format::json) return bench_json(bench, comparison);
  if (format == Format::csv) return bench_csv(bench, comparison);
  std::vector<std::string> parts(1);
  for (const auto& fact : machine_facts(bench)) {
    if (!fact[1].empty()) parts[0] += fmt::format("{:<11}{}\n", fact[0], fact[1]);
  }
  for (const std::string& workload : bench.workloads())
    parts.push_back(workload_text(bench, workload, colour));
  if (!bench.duration) parts.push_back(key_text(bench));
  if (!bench.complete) parts.emplace_back("It was stopped before the end.\n");
  if (comparison != nullptr) parts.push_back(comparison_text(bench, *comparison, colour));
  return join(parts, "\n");
}

std::string workloads_text() {
  std::size_t width = 0;
  for (const Workload& workload : workloads()) width = std::max(width, workload.name.size());
  std::string text;
  for (const Workload& workload : workloads())
    text += fmt::format("{:<{}}  {}\n", workload.name, width, workload.summary);
  return text;
}

}  // namespace dicesim::bench
