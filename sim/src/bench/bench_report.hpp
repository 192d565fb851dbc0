// What a benchmark has to show, for one machine or for several side by side.
#pragma once

#include <span>

#include "bench/bench.hpp"
#include "report/report.hpp"

namespace dicesim::bench {

/// As a picture alone, it is the first of the charts that show the most machines.
Report bench_report(std::span<const Bench> machines, Medium medium, const std::string& title = "");

// The parts of a report.

/// Its summary, or its name if this program doesn't have it.
std::string workload_title(const std::string& name);

struct MachineChart {
  Chart chart;
  std::size_t machines = 0;  ///< That it shows.
};

/// Speed by threads, and over time: those for which there are measurements.
std::vector<MachineChart> charts_of(std::span<const Bench> machines, const std::string& workload);

}  // namespace dicesim::bench
