#include "bench.hpp"

#include <algorithm>

#include "bench/bench_file.hpp"
#include "bench/options.hpp"
#include "bench/timing.hpp"
#include "bench/views.hpp"
#include "bench/workloads.hpp"
#include "core/limits.hpp"
#include "core/lists.hpp"
#include "options/common.hpp"
#include "presenter.hpp"
#include "simd/kernels.hpp"
#include "util/fail.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

using bench::Bench;

bench::BenchRequest parse_bench_request(const Arguments& arguments) {
  bench::BenchRequest request{.pin = arguments.has("pin")};
  for (const std::string& list : arguments.all("workload")) {
    for (const std::string_view name : split(list, ',')) request.workloads.emplace_back(trim(name));
  }
  if (const auto list = arguments.get("threads")) {
    const auto parse = [](std::string_view text) {
      return parse_whole("--threads", text, 1, kMaxThreads);
    };
    for (const RuleValue& count : parse_list("--threads", *list, true, parse))
      request.threads.push_back(static_cast<std::size_t>(count.integer()));
  }
  if (arguments.has("games")) request.games = parse_games(arguments, 0);
  if (const auto text = arguments.get("repeats"))
    request.repeats = parse_whole("--repeats", *text, 1, bench::kMaxRepeats);
  if (const auto text = arguments.get("duration")) request.duration = bench::parse_duration(*text);
  if (request.duration && (request.games || arguments.has("repeats")))
    refuse("--duration plays until its time is up, so it takes neither --games nor --repeats");
  if (arguments.has("tolerance") && !arguments.has("baseline"))
    refuse("--tolerance needs --baseline FILE.json");
  return request;
}

void show_bench_status(const std::string& status) {
  if (const auto width = status_line_width()) show_status_line(status.substr(0, *width - 1));
}

void write_whole(Destination& destination, const std::string& text, bool complete = true) {
  destination.write(text);
  destination.commit(complete);
}

int run_bench(const Arguments& arguments) {
  if (arguments.has("list-kernels")) {
    for (const std::string& name : simd::kernel_names()) print(name + "\n");
    return 0;
  }
  if (arguments.has("list-workloads")) {
    print(bench::workloads_text());
    return 0;
  }
  const bench::BenchRequest request = parse_bench_request(arguments);
  const double tolerance = bench::parse_tolerance(arguments.get("tolerance").value_or("5%"));
  const Format format = parse_format(arguments);
  check_files_differ(arguments, arguments.all("baseline"));
  std::unique_ptr<Bench> baseline;
  if (const auto path = arguments.get("baseline"))
    baseline = std::make_unique<Bench>(bench::load_bench(*path));
  Bench bench = bench::plan_bench(request, baseline.get());
  if (baseline) bench::check_comparable(bench, *baseline);
  bench.version = DICESIM_VERSION;
  bench.label = printable(arguments.get("label").value_or(""));
  Destination output(arguments.get("output"));
  std::optional<Destination> picture;
  if (const auto path = plot_path(arguments)) picture.emplace(path);

  if (bench.duration) catch_stop_signals();
  bench::take_measurements(bench, signal_token(), show_bench_status);
  if (bench.measurements.empty()) {
    report_error("stopped before anything was measured");
    return status_for_signal(signal_token().reason());
  }
  std::unique_ptr<bench::Comparison> comparison;
  if (baseline && bench.complete)
    comparison = std::make_unique<bench::Comparison>(compare(bench, *baseline, tolerance));
  write_whole(output, bench_output(bench, comparison.get(), format, output.takes_colour()),
              bench.complete);
  if (picture) write_whole(*picture, bench::machines_svg({&bench, 1}), bench.complete);
  for (const std::string& warning : bench.warnings()) note({.text = warning});
  if (!bench.complete) return status_for_signal(signal_token().reason());
  if (!comparison) return 0;
  for (const std::string& warning : comparison->warnings) note({.text = warning});
  const std::size_t regressions = comparison->count(bench::Change::Verdict::regression);
  if (regressions > 0) report_error(counted(regressions, "regression") + " against the baseline");
  return regressions > 0 ? kFailed : 0;
}

}  // namespace

bool report_machines(const Arguments& arguments) {
  if (std::ranges::none_of(arguments.operands, bench::is_bench_file)) return false;
  check_files_differ(arguments, arguments.operands);
  const std::vector<Bench> machines = bench::load_machines(arguments.operands);
  for (const auto& [name, value] : arguments.options) {
    const bool is_page =
        (name == "format" && value == "html") ||
        (name == "output" && format_of_file(value).value_or(Format::html) == Format::html);
    if (!is_page && name != "plot" && name != "threads" && name != "kernel")
      refuse("a report of timings is a web page or a --plot, so it can't take --{} {}", name,
             printable(value));
  }
  Destination output(arguments.get("output"));
  if (const auto path = plot_path(arguments)) {
    Destination picture(path);
    write_whole(picture, bench::machines_svg(machines));
    if (!arguments.has("output") && !arguments.has("format")) return true;
  }
  write_whole(output, bench::machines_html(machines));
  return true;
}

Command bench_command() {
  return {
      "bench",
      "",
      "Measure this machine's speed, in about ten seconds",
      {{"Measurement",
        {{"workload", "LIST", "what to play, from --list-workloads; default: snake-100,snake-sweep",
          '\0', true, bench::workload_names()},
         {"threads", "LIST",
          "thread counts, such as 1,2,4 or 1..8; default: powers of two, and all the CPUs", 'j'},
         {"games", "N", "games for each thread in a measurement; default: the workload's own", 'n'},
         {"repeats", "R", "how many times to take each measurement; default 5"},
         {"duration", "TIME",
          "keep playing for this long, such as 30s or 10m, and show the rate over time"},
         {"pin", "", "bind each thread to a core"},
         {"list-workloads", "", "list the workloads, and measure nothing"},
         {"list-kernels", "", "list the instruction sets that can be used here, best first"}}},
       {"Comparison",
        {{"label", "TEXT", "a name for this machine or run"},
         {"baseline", "FILE", "compare with an earlier run's JSON; status 1 on a regression"},
         {"tolerance", "P%", "how much slower than the baseline still passes; default 5%"}}},
       {"Output", {format_option(), output_option(), plot_option()}}},
      {"--list-kernels", "--threads 1,2 --games 1M --repeats 3 --plot bench.svg",
       "--workload chutes --duration 1s --pin --label laptop -o held.json"},
      run_bench};
}

}  // namespace dicesim::cli
