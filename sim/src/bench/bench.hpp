// The result of `dicesim bench`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/machine.hpp"

namespace dicesim::bench {

// The tests.
inline constexpr const char* kKernelTest = "kernel";  ///< One thread, on each kernel.
inline constexpr const char* kStrongTest = "strong";  ///< The same games in all, on more threads.
inline constexpr const char* kWeakTest = "weak";      ///< The same games for each thread.
inline constexpr const char* kSustainedTest = "sustained";  ///< A load held for a time.

// The yardsticks, which stand where a kernel's name would.
inline constexpr const char* kPlainLoop = "plain";
inline constexpr const char* kPhiloxAlone = "philox";

struct Measurement {
  std::string workload;
  std::string test;
  std::string kernel;
  std::size_t threads = 1;
  std::uint64_t games = 0;  ///< In a repeat, over all rows; or in the whole of a sustained test.
  /// Games a second in each repeat or interval, in order. Release 1.0.0 didn't store them.
  std::vector<double> rates{};
  std::vector<double> seconds{};  ///< In a sustained test, when each interval ended.

  // add() keeps these up to date.
  std::size_t repeats = 0;
  double best = 0;
  double median = 0;
  double worst = 0;

  void add(double rate);
  [[nodiscard]] bool is_sustained() const { return test == kSustainedTest; }
  /// From the best to the worst, as a share of the best. One repeat has none.
  [[nodiscard]] std::optional<double> spread() const;
  /// Whether the repeats differ too much for the figure to mean anything.
  [[nodiscard]] bool is_noisy() const;
  /// In a sustained test, the change from the median of the first quarter to that of the last.
  [[nodiscard]] std::optional<double> drift() const;
  /// Within its workload: "avx2", "weak, 4 threads".
  [[nodiscard]] std::string name() const;
};

/// How a measurement stands to the others of its workload, where that applies.
struct Ratios {
  std::optional<double> to_plain{};
  std::optional<double> share_of_philox{};
  std::optional<double> speedup{};
  std::optional<double> efficiency{};
};

struct Bench {
  std::string version{};
  std::string processor{};
  std::size_t cpus = 0;  ///< That the process could use.
  std::string build{};
  std::string signature{};
  std::size_t repeats = 0;
  std::string label{};
  std::string date{};  ///< When it began, in ISO 8601 and UTC. Release 1.0.0 has none.
  Hardware hardware{};
  std::vector<std::size_t> pinned_to{};  ///< CPUs, in the order that threads take them, or empty.
  std::optional<double> duration{};      ///< The seconds asked of each sustained test.
  bool complete = true;
  std::vector<Measurement> measurements{};

  /// In the order measured.
  [[nodiscard]] std::vector<std::string> workloads() const;
  /// The measurement of the same thing, or null.
  [[nodiscard]] const Measurement* find(const Measurement& like) const;
  [[nodiscard]] Ratios ratios(const Measurement& one) const;
  /// Reasons to distrust its figures.
  [[nodiscard]] std::vector<std::string> warnings() const;
};

/// "+3.2%", "-10.0%"
std::string signed_percent(double change);

}  // namespace dicesim::bench
