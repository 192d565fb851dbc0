#pragma once

#include <filesystem>
#include <optional>

namespace dicesim {

/// The tightest CPU quota on this process, in CPUs, from either version of cgroups under `root`.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace dicesim
