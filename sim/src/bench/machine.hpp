// What Linux tells of the machine, and what the compiler tells of the build.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dicesim::bench {

inline constexpr const char* kCpuFolder = "/sys/devices/system/cpu";

struct Cache {
  std::string name;         ///< L1d, L1i, L2, L3
  std::uint64_t bytes = 0;  ///< Of each.
  std::uint64_t count = 0;
};

/// Of the whole machine, whichever CPUs this process may use. A count that isn't known is 0.
struct Hardware {
  std::string model{};
  std::uint64_t sockets = 0;
  std::uint64_t cores = 0;
  std::uint64_t threads = 0;
  std::vector<Cache> caches{};
};

Hardware read_hardware(const std::string& folder = kCpuFolder);

/// These CPUs, with one from every physical core before a second from any.
std::vector<std::size_t> distinct_cores_first(std::vector<std::size_t> cpus,
                                              const std::string& folder = kCpuFolder);

std::string processor_name();
std::string build_description();

}  // namespace dicesim::bench
