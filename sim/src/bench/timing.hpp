// Deciding what `dicesim bench` measures, and timing it.
#pragma once

#include <functional>

#include "bench/bench.hpp"
#include "dicesim/core/stop_token.hpp"

namespace dicesim::bench {

inline constexpr std::size_t kDefaultRepeats = 5;
inline constexpr std::size_t kMaxRepeats = 1000;

/// What is left empty follows the baseline, if there is one, and otherwise has its default.
struct BenchRequest {
  std::vector<std::string> workloads{};
  std::vector<std::size_t> threads{};
  std::optional<std::uint64_t> games{};  ///< For each thread, over all of a sweep's rows.
  std::size_t repeats = kDefaultRepeats;
  std::optional<double> duration{};  ///< Seconds. It asks for sustained tests, and no others.
  bool pin = false;
};

/// This machine's description, and the measurements to take, with no rates yet. Throws InputError.
Bench plan_bench(BenchRequest request, const Bench* baseline = nullptr);

using ShowStatus = std::function<void(const std::string&)>;

/// Fills in the rates and the signature. Repeats are interleaved, so that a busy moment doesn't
/// fall on one measurement. A stop ends sustained tests, and drops those that have no rate yet.
void take_measurements(Bench& bench, const StopToken& stop, const ShowStatus& show);

}  // namespace dicesim::bench
