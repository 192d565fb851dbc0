#include "bench/machine.hpp"

#include <fmt/format.h>
#include <hwy/highway.h>
#include <oneapi/tbb/version.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "util/text.hpp"

namespace dicesim::bench {
namespace {

// Empty if it can't be read: a container or an emulator may hide any of these files.
std::string system_line(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  return line;
}

std::string cpuinfo_field(std::string_view key) {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::vector<std::string_view> parts = split(line, ':');
    if (parts.size() > 1 && trim(parts[0]) == key)
      return printable(trim(line.substr(parts[0].size() + 1)));
  }
  return "";
}

// A virtual machine often has a vague name, and Arm has none, but these numbers tell the design.
std::string processor_model() {
  std::vector<std::string> numbers;
  for (const std::string_view key :
       {"cpu family", "model", "stepping", "CPU implementer", "CPU part"}) {
    const std::string value = cpuinfo_field(key);
    if (!value.empty()) numbers.push_back(fmt::format("{} {}", split(key, ' ').back(), value));
  }
  return processor_name() + (numbers.empty() ? "" : " (" + join(numbers, ", ") + ")");
}

// The CPUs that share a core all list the same siblings.
std::string core_of(const std::filesystem::path& cpu) {
  return system_line(cpu / "topology/thread_siblings_list");
}

// For each name and size, the groups of CPUs that share one such cache.
using CacheUsers = std::map<std::pair<std::string, std::uint64_t>, std::set<std::string>>;

void add_caches(const std::filesystem::path& cpu, CacheUsers& caches) {
  constexpr std::uint64_t kKibibyte = 1024;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(cpu / "cache", error)) {
    const std::filesystem::path& cache = entry.path();
    const std::uint64_t bytes =
        kKibibyte * std::strtoull(system_line(cache / "size").c_str(), nullptr, 10);
    if (bytes == 0) continue;
    const std::string type = system_line(cache / "type");
    const std::string name = "L" + system_line(cache / "level") +
                             (type == "Unified" ? "" : lower_case(type.substr(0, 1)));
    caches[{name, bytes}].insert(system_line(cache / "shared_cpu_list"));
  }
}

}  // namespace

Hardware read_hardware(const std::string& folder) {
  Hardware hardware{processor_model()};
  std::set<std::string> sockets;
  std::set<std::string> cores;
  CacheUsers caches;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string core = core_of(entry.path());
    if (core.empty()) continue;  // not a CPU, or one that is offline
    ++hardware.threads;
    cores.insert(core);
    sockets.insert(system_line(entry.path() / "topology/physical_package_id"));
    add_caches(entry.path(), caches);
  }
  hardware.sockets = sockets.size();
  hardware.cores = cores.size();
  for (const auto& [kind, users] : caches)
    hardware.caches.push_back({kind.first, kind.second, users.size()});
  return hardware;
}

std::vector<std::size_t> distinct_cores_first(std::vector<std::size_t> cpus,
                                              const std::string& folder) {
  std::map<std::string, std::size_t> seen;
  std::map<std::size_t, std::size_t> place_in_core;
  for (const std::size_t cpu : cpus)
    place_in_core[cpu] = seen[core_of(fmt::format("{}/cpu{}", folder, cpu))]++;
  std::ranges::sort(cpus, {}, [&](std::size_t cpu) { return std::pair(place_in_core[cpu], cpu); });
  return cpus;
}

std::string processor_name() {
  if (std::string name = cpuinfo_field("model name"); !name.empty()) return name;
  utsname system{};
  return ::uname(&system) == 0 ? system.machine : "unknown";
}

std::string build_description() {
#ifdef __clang__
  const std::string compiler = fmt::format("clang++ {}.{}", __clang_major__, __clang_minor__);
#else
  const std::string compiler = fmt::format("g++ {}.{}", __GNUC__, __GNUC_MINOR__);
#endif
#ifdef __OPTIMIZE__
  const char* optimised = "optimised";
#else
  const char* optimised = "NOT optimised";
#endif
  return fmt::format("{}, {}, Highway {}.{}.{}, oneTBB {}", compiler, optimised, HWY_MAJOR,
                     HWY_MINOR, HWY_PATCH, TBB_runtime_version());
}

}  // namespace dicesim::bench
