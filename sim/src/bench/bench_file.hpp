// A benchmark's JSON. docs/bench.md describes it.
#pragma once

#include "bench/bench.hpp"
#include "util/json.hpp"

namespace dicesim::bench {

Json bench_json(const Bench& bench);
/// Flat objects for CSV: one for each measurement, or for each interval of a sustained one.
std::vector<Json> bench_records(const Bench& bench);

/// These throw an InputError that names `path`.
Bench parse_bench(std::string_view text, const std::string& path);
Bench load_bench(const std::string& path);

/// Whether it is meant as one, even if it is damaged. It never reads from a pipe.
bool is_bench_file(const std::string& path);

}  // namespace dicesim::bench
