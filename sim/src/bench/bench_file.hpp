// The JSON and CSV of `dicesim bench`. Release 1.0.0's fields and columns come first, in their
// order.
#pragma once

#include "bench/comparison.hpp"

namespace dicesim::bench {

/// `comparison` may be null.
std::string bench_json(const Bench& bench, const Comparison* comparison = nullptr);
std::string bench_csv(const Bench& bench, const Comparison* comparison = nullptr);

/// These read the JSON of any release, and throw an InputError that names `path`.
Bench parse_bench(std::string_view text, const std::string& path);
Bench load_bench(const std::string& path);

/// Whether it is meant as one, even if it is damaged. It never reads from a pipe.
bool is_bench_file(const std::string& path);

}  // namespace dicesim::bench
