// /proc/self/cgroup names this process's group in each hierarchy, and /proc/self/mountinfo says
// where the hierarchy is mounted. A container often mounts only its own part of it. The quota of
// every group on the way down applies, so the tightest one counts.

#include "run/threads/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "util/text.hpp"

namespace dicesim {
namespace {

enum class CgroupVersion { one, two };

struct CgroupMount {
  CgroupVersion version;
  std::filesystem::path top_group;  // the group that the folder shows
  std::filesystem::path folder;
};

bool lists_cpu(std::string_view controllers) {
  return std::ranges::count(split(controllers, ','), "cpu") > 0;
}

// mountinfo writes these four characters in octal. The backslash goes last, so that it starts no
// new escape.
std::string unescape_mount_path(std::string_view field) {
  std::string path(field);
  for (const auto& [code, character] :
       {std::pair{"\\040", " "}, {"\\011", "\t"}, {"\\012", "\n"}, {"\\134", "\\"}})
    path = replace_all(path, code, character);
  return path;
}

// A line is: id, parent, device, top group, folder, options, any tags, "-", type, source, options.
std::vector<CgroupMount> cpu_mounts(const std::filesystem::path& root) {
  constexpr std::ptrdiff_t kFieldsBeforeTags = 6;
  constexpr std::ptrdiff_t kFieldsFromDash = 4;
  std::vector<CgroupMount> mounts;
  std::ifstream table(root / "proc/self/mountinfo");
  for (std::string line; std::getline(table, line);) {
    const std::vector<std::string_view> fields = split(line, ' ');
    const auto dash = std::ranges::find(fields, "-");
    if (dash - fields.begin() < kFieldsBeforeTags || fields.end() - dash < kFieldsFromDash)
      continue;
    const bool is_two = dash[1] == "cgroup2";
    if (!is_two && !(dash[1] == "cgroup" && lists_cpu(dash[3]))) continue;
    mounts.push_back({is_two ? CgroupVersion::two : CgroupVersion::one,
                      unescape_mount_path(fields[3]), unescape_mount_path(fields[4])});
  }
  if (!mounts.empty()) return mounts;
  return {{CgroupVersion::two, "/", "/sys/fs/cgroup"},
          {CgroupVersion::one, "/", "/sys/fs/cgroup/cpu"}};
}

// A line is "id:controllers:group", with no controllers in version 2. The group may hold colons.
std::optional<std::filesystem::path> own_group(const std::filesystem::path& root,
                                               CgroupVersion version) {
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3) continue;
    if (version == CgroupVersion::two ? fields[1].empty() : lists_cpu(fields[1]))
      return line.substr(fields[0].size() + fields[1].size() + 2);
  }
  return std::nullopt;
}

// No quota is written "max" in version 2, which doesn't read as a number, and -1 in version 1.
std::optional<double> quota_in(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return quota / period;
}

}  // namespace

std::optional<double> cpu_quota(const std::filesystem::path& root) {
  std::optional<double> tightest;
  for (const CgroupMount& mount : cpu_mounts(root)) {
    const std::optional<std::filesystem::path> own = own_group(root, mount.version);
    if (!own) continue;
    const std::filesystem::path below_top = own->lexically_relative(mount.top_group);
    // This mount shows some other part of the hierarchy.
    if (below_top.empty() || *below_top.begin() == "..") continue;
    for (std::filesystem::path group = below_top;; group = group.parent_path()) {
      if (const auto quota = quota_in(root / mount.folder.relative_path() / group))
        tightest = std::min(*quota, tightest.value_or(*quota));
      if (group.empty()) break;
    }
  }
  return tightest;
}

}  // namespace dicesim
