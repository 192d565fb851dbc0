// Timings for people: as text, as a picture, and as a page.
#pragma once

#include <span>

#include "bench/comparison.hpp"
#include "dicesim/render/format.hpp"
#include "report/formats.hpp"

namespace dicesim::bench {

/// As a table, CSV or JSON. `comparison` may be null.
std::string bench_output(const Bench& bench, const Comparison* comparison, Format format,
                         bool colour = false);
/// The workloads' names, each with what it plays.
std::string workloads_text();

/// The runs in these files, each with a label of its own: by default, its file's name.
std::vector<Bench> load_machines(const std::vector<std::string>& paths);
/// The first of the charts that shows the most machines.
std::string machines_svg(std::span<const Bench> machines);
std::string machines_html(std::span<const Bench> machines);

// What those share.

/// A workload's summary, or its name if this release doesn't have it.
std::string workload_title(const std::string& name);
/// Pairs of a name and a value, which is empty if it isn't known.
std::vector<std::array<std::string, 2>> machine_facts(const Bench& bench);

}  // namespace dicesim::bench
