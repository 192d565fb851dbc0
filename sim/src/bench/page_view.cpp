// The pictures and the page of one machine or several.

#include <fmt/format.h>

#include <algorithm>

#include "bench/bench_file.hpp"
#include "bench/views.hpp"

#include "report/numbers.hpp"
#include "report/plot/chart.hpp"
#include "report/plot/svg.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::bench {
namespace {

using Machines = std::span<const Bench>;

struct Curve {
  std::string label;
  std::vector<Point> points;
  Mark mark = Mark::line;
};

struct MachineChart {
  std::string svg;
  std::size_t machines = 0;
};

std::vector<std::string> all_workloads(Machines machines) {
  Bench together;
  for (const Bench& bench : machines)
    together.measurements.insert(together.measurements.end(), bench.measurements.begin(),
                                 bench.measurements.end());
  return together.workloads();
}

std::vector<Point> by_threads(const Bench& bench, const std::string& workload,
                              std::string_view test) {
  std::vector<Point> points;
  for (const Measurement& one : bench.measurements) {
    if (one.workload == workload && one.test == test)
      points.push_back({static_cast<double>(one.threads), one.best});
  }
  std::ranges::sort(points, {}, &Point::x);
  return points;
}

// Among other machines, each has a single curve.
std::vector<Curve> scaling_curves(const Bench& bench, const std::string& workload, bool is_alone) {
  const std::vector<Point> weak = by_threads(bench, workload, kWeakTest);
  if (weak.empty()) return {};
  if (!is_alone) return {{bench.label, weak}};
  const std::vector<Point> strong = by_threads(bench, workload, kStrongTest);
  std::vector<Curve> curves{
      {"strong scaling", strong}, {"weak scaling", weak}, {"ideal", strong, Mark::dashes}};
  for (Point& point : curves.back().points) point.y = point.x * strong.front().y / strong.front().x;
  if (const Measurement* plain = bench.find({workload, kKernelTest, kPlainLoop}))
    curves.push_back({"plain loop", {{1, plain->best}}, Mark::rings});
  return curves;
}

std::vector<Curve> sustained_curves(const Bench& bench, const std::string& workload,
                                    bool is_alone) {
  std::vector<Curve> curves;
  for (const Measurement& one : bench.measurements) {
    if (one.workload != workload || !one.is_sustained()) continue;
    curves.push_back({(is_alone ? "" : bench.label + ", ") + counted(one.threads, "thread"), {}});
    for (std::size_t i = 0; i < one.rates.size(); ++i)
      curves.back().points.push_back({one.seconds[i], one.rates[i]});
  }
  return curves;
}

MachineChart machine_chart(Machines machines, const std::string& workload, bool over_time) {
  const bool is_alone = machines.size() == 1;
  MachineChart drawn;
  std::vector<Curve> curves;
  for (const Bench& bench : machines) {
    const std::vector<Curve> own =
        (over_time ? sustained_curves : scaling_curves)(bench, workload, is_alone);
    curves.insert(curves.end(), own.begin(), own.end());
    if (!own.empty()) ++drawn.machines;
  }
  if (curves.empty()) return drawn;
  std::string subtitle = over_time ? "Speed over time" : "Speed by threads";
  if (is_alone) {
    const Bench& bench = machines.front();
    subtitle += fmt::format(": {}, kernel {}", bench.label.empty() ? bench.processor : bench.label,
                            bench.measurements.back().kernel);
  } else if (!over_time) {
    subtitle += ", in weak scaling";
  }
  Chart chart{workload_title(workload), subtitle, over_time ? "seconds" : "threads",
              "games per second"};
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Curve& curve = curves[i];
    const std::string colour =
        curve.mark == Mark::dashes ? std::string(kInk) : series_colour(i, curves.size());
    chart.layers.push_back({curve.mark, colour, curve.points});
    if (curve.mark == Mark::line) chart.layers.push_back({Mark::dots, colour, curve.points});
    chart.legend.push_back({curve.mark, colour, curve.label});
  }
  drawn.svg = picture_svg(chart);
  return drawn;
}

Table facts_table(Machines machines) {
  Table table;
  for (const auto& fact : machine_facts(machines.front())) table.columns.push_back({fact[0], true});
  for (const Bench& bench : machines) {
    table.rows.emplace_back();
    for (const auto& fact : machine_facts(bench))
      table.rows.back().push_back(fact[1].empty() ? kNoFigure : fact[1]);
  }
  return table;
}

// A sustained test's best interval would hide what it is there to show.
double headline_rate(const Measurement& one) { return one.is_sustained() ? one.median : one.best; }

Cells rate_cells(Machines machines, const Measurement& like) {
  Cells cells{like.name()};
  const Measurement* first = machines.front().find(like);
  for (const Bench& bench : machines) {
    const Measurement* one = bench.find(like);
    const std::optional<double> spread = one != nullptr ? one->spread() : std::nullopt;
    cells.push_back(one != nullptr ? short_count(headline_rate(*one)) : kNoFigure);
    cells.push_back(spread ? fixed(100 * *spread, 0) + "%" : kNoFigure);
    if (&bench == &machines.front()) continue;
    cells.push_back(one != nullptr && first != nullptr
                        ? fixed(headline_rate(*one) / headline_rate(*first), 2) + "x"
                        : kNoFigure);
  }
  return cells;
}

Table rates_table(Machines machines, const std::string& workload) {
  Table table{{{"test", true}}, {}};
  Bench together;
  for (const Bench& bench : machines) {
    table.columns.push_back({.title = "games/s", .group = bench.label});
    table.columns.push_back({"spread"});
    if (&bench != &machines.front()) table.columns.push_back({"vs first"});
    for (const Measurement& one : bench.measurements) {
      if (one.workload == workload && together.find(one) == nullptr)
        together.measurements.push_back(one);
    }
  }
  std::ranges::stable_sort(together.measurements, {},
                           [](const Measurement& one) { return std::pair(one.test, one.threads); });
  for (const Measurement& one : together.measurements)
    table.rows.push_back(rate_cells(machines, one));
  return table;
}

std::vector<std::string> remarks_on(Machines machines) {
  std::vector<std::string> remarks{
      "A rate is the best of its repeats, or the median of a sustained test. The spread runs from "
      "the best to the worst."};
  for (const Bench& bench : machines) {
    std::vector<std::string> own = bench.warnings();
    if (!bench.complete) own.emplace_back("it was stopped before the end");
    if (bench.signature != machines.front().signature)
      own.emplace_back("its signature isn't the first machine's, so it played other games");
    for (const std::string& remark : own)
      remarks.push_back(fmt::format("{}: {}.", bench.label, remark));
  }
  return remarks;
}

}  // namespace

std::vector<Bench> load_machines(const std::vector<std::string>& paths) {
  std::vector<Bench> machines;
  for (const std::string& path : paths) {
    Bench bench = load_bench(path);
    const std::string wanted = bench.label.empty() ? printable(path) : bench.label;
    bench.label = wanted;
    for (int number = 2; std::ranges::count(machines, bench.label, &Bench::label) > 0; ++number)
      bench.label = fmt::format("{} ({})", wanted, number);
    machines.push_back(std::move(bench));
  }
  return machines;
}

std::string machines_svg(Machines machines) {
  MachineChart fullest;
  for (const std::string& workload : all_workloads(machines)) {
    for (const bool over_time : {false, true}) {
      MachineChart chart = machine_chart(machines, workload, over_time);
      if (chart.machines > fullest.machines) fullest = std::move(chart);
    }
  }
  if (fullest.machines == 0)
    refuse("there is nothing to draw: no test of weak scaling, and no sustained one");
  return fullest.svg;
}

std::string machines_html(Machines machines) {
  const std::string title = "The speed of dicesim on " + counted(machines.size(), "machine");
  Report page{{Heading{title}, facts_table(machines), paragraph_of(remarks_on(machines))}};
  for (const std::string& workload : all_workloads(machines)) {
    page.add(Heading{workload_title(workload), 2});
    for (const bool over_time : {false, true})
      page.add(Illustration{machine_chart(machines, workload, over_time).svg});
    page.add(rates_table(machines, workload));
  }
  return write_report(page, Format::html);
}

}  // namespace dicesim::bench
