#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace dicesim::bench {

/// Registers a benchmark whose speed is reported as a ratio to that of `baseline`, which may be
/// empty. `run` returns how many items it did; `prepare` makes it, once, outside the timing.
void add_case(const std::string& name, const std::string& baseline,
              std::function<std::function<std::uint64_t()>()> prepare);

inline void add_simple_case(const std::string& name, const std::string& baseline,
                            const std::function<std::uint64_t()>& run) {
  add_case(name, baseline, [run] { return run; });
}

void add_decision_cases();
void add_kernel_cases();
void add_process_cases();
void add_script_cases();
void add_solver_cases();

}  // namespace dicesim::bench
