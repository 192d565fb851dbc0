// The measurement behind `dicesim bench`: the main workload on each kernel, and on more threads.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dicesim::measure {

struct Measurement {
  std::string test;  ///< kernel, strong (the same games in all) or weak (the same for each thread)
  std::string kernel;
  std::size_t threads = 1;
  std::uint64_t games = 0;
  std::vector<double> rates{};  ///< Games per second in each repeat, from the best down.

  [[nodiscard]] double best() const { return rates.front(); }
  [[nodiscard]] double median() const {
    return (rates[rates.size() / 2] + rates[(rates.size() - 1) / 2]) / 2;
  }
  /// From the best to the worst, as a share of the best.
  [[nodiscard]] double spread() const { return 1 - rates.back() / best(); }
};

/// The first two are the plain loop and Philox alone, and each scaling test starts with one thread.
/// Repeats are interleaved, so that a busy moment doesn't fall on one of them.
std::vector<Measurement> measure_machine(std::vector<std::size_t> threads, std::uint64_t games,
                                         std::size_t repeats);

std::string processor_name();
std::string build_description();

}  // namespace dicesim::measure
