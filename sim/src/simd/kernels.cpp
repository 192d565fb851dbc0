#include "simd/kernels.hpp"

#include <cctype>

#include "dicesim/core/error.hpp"
#include "simd/config.hpp"

namespace dicesim::simd {
namespace {

const std::vector<std::int64_t>& vector_targets() {
  static const std::vector<std::int64_t> targets = [] {
    std::vector<std::int64_t> found = hwy::SupportedAndGeneratedTargets();
    std::erase(found, HWY_SCALAR);
    std::erase(found, HWY_EMU128);
    return found;
  }();
  return targets;
}

}  // namespace

std::string kernel_name(std::int64_t target) {
  std::string name = hwy::TargetName(target);
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return name;
}

std::vector<std::string> kernel_names() {
  std::vector<std::string> names;
  for (const std::int64_t target : vector_targets()) names.push_back(kernel_name(target));
  return names;
}

std::int64_t best_target() { return vector_targets().empty() ? 0 : vector_targets().front(); }

std::int64_t target_of(std::string_view kernel) {
  if (kernel == "auto") return best_target();
  if (kernel == "reference") return 0;
  for (const std::int64_t target : vector_targets()) {
    if (kernel_name(target) == kernel) return target;
  }
  throw InputError("this processor has no kernel named '" + std::string(kernel) + "'");
}

}  // namespace dicesim::simd
