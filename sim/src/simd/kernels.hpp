#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dicesim::simd {

/// The instruction sets that are both built in and present, best first.
std::vector<std::string> kernel_names();

/// The Highway target for a kernel's name; 0 means the reference. Throws std::invalid_argument.
std::int64_t target_of(std::string_view kernel);

std::int64_t best_target();
std::string kernel_name(std::int64_t target);

}  // namespace dicesim::simd
