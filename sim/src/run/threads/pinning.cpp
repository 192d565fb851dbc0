#include "run/threads/pinning.hpp"

#include <sched.h>

#include <array>
#include <span>

#include "util/fail.hpp"
#include "util/files.hpp"

namespace dicesim {
namespace {

// One cpu_set_t holds 1,024 CPUs, and Linux can have 8,192.
using CpuMask = std::array<cpu_set_t, 8>;

bool set_affinity(std::span<const std::size_t> cpus) {
  CpuMask mask{};
  for (const std::size_t cpu : cpus) CPU_SET_S(cpu, sizeof mask, mask.data());
  return ::sched_setaffinity(0, sizeof mask, mask.data()) == 0;
}

}  // namespace

std::vector<std::size_t> allowed_cpus() {
  CpuMask mask{};
  if (::sched_getaffinity(0, sizeof mask, mask.data()) != 0)
    fail("can't tell which CPUs this process may use: {}", last_error());
  std::vector<std::size_t> cpus;
  for (std::size_t cpu = 0; cpu < mask.size() * CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof mask, mask.data())) cpus.push_back(cpu);
  }
  return cpus;
}

PinScope::PinScope(std::size_t cpu, std::span<const std::size_t> afterwards)
    : afterwards_(afterwards) {
  if (!set_affinity({&cpu, 1})) fail("can't bind a thread to a CPU: {}", last_error());
}

PinScope::~PinScope() { set_affinity(afterwards_); }

}  // namespace dicesim
