#include "run/threads/cgroup.hpp"

#include <map>

#include "support/checks.hpp"
#include "support/scratch.hpp"

namespace dicesim::testing {
namespace {

struct CgroupLayout {
  std::string name;
  std::string memberships;
  std::string mounts;
  std::map<std::string, std::string> quotas;  ///< By folder, in each 100,000 microseconds.
  std::optional<double> cpus;
};

std::string v2_mount(const std::string& top, const std::string& folder = "/sys/fs/cgroup") {
  return "35 24 0:30 " + top + " " + folder + " rw,nosuid shared:9 - cgroup2 cgroup2 rw\n";
}

std::string v1_mount(const std::string& top, const std::string& folder,
                     const std::string& controllers) {
  return "36 24 0:31 " + top + " " + folder + " ro,nosuid - cgroup cgroup rw," + controllers + "\n";
}

std::vector<CgroupLayout> cgroup_layouts() {
  const std::string pod = "/system.slice/kubepods-burstable-pod72.slice:cri-containerd:d24f";
  return {
      {"NoQuota", "0::/job\n", v2_mount("/"), {{"sys/fs/cgroup/job", "max"}}, std::nullopt},
      {"NoQuotaV1",
       "1:cpu:/\n",
       v1_mount("/", "/sys/fs/cgroup/cpu", "cpu"),
       {{"sys/fs/cgroup/cpu", "-1"}},
       std::nullopt},
      {"NoCgroups", "", "", {}, std::nullopt},
      {"SystemdSliceAboveItsService",
       "0::/a.slice/b.service/c\n",
       v2_mount("/"),
       {{"sys/fs/cgroup/a.slice", "250000"},
        {"sys/fs/cgroup/a.slice/b.service", "400000"},
        {"sys/fs/cgroup/a.slice/b.service/c", "max"}},
       2.5},
      {"SystemdHybrid",
       "5:cpuset:/other\n4:cpu,cpuacct:/a.slice\n1:name=systemd:/other\n0::/other\n",
       v2_mount("/", "/sys/fs/cgroup/unified") + v1_mount("/", "/sys/fs/cgroup/cpuset", "cpuset") +
           v1_mount("/", "/sys/fs/cgroup/cpu,cpuacct", "cpu,cpuacct"),
       {{"sys/fs/cgroup/cpu,cpuacct/a.slice", "200000"},
        {"sys/fs/cgroup/cpu,cpuacct/other", "10000"}},
       2},
      {"KubernetesWithColons",
       "0::" + pod + "\n",
       v2_mount("/"),
       {{"sys/fs/cgroup" + pod, "150000"}},
       1.5},
      {"KubernetesWithColonsV1",
       "3:cpu,cpuacct:" + pod + "\n",
       v1_mount(pod, "/sys/fs/cgroup/cpu,cpuacct", "cpu,cpuacct"),
       {{"sys/fs/cgroup/cpu,cpuacct", "50000"}},
       0.5},
      {"DockerWithItsOwnNamespace", "0::/\n", v2_mount("/"), {{"sys/fs/cgroup", "300000"}}, 3},
      {"AServiceInsideDockerV1",
       "2:cpuacct,cpu:/docker/x/b.service\n",
       v1_mount("/docker/x", "/sys/fs/cgroup/cpuacct,cpu", "cpuacct,cpu"),
       {{"sys/fs/cgroup/cpuacct,cpu", "400000"}, {"sys/fs/cgroup/cpuacct,cpu/b.service", "100000"}},
       1},
      {"AnEscapedNameAndAnUnusualFolder",
       "0::/a\\x2db.scope\n",
       v2_mount("/a\\134x2db.scope", "/my\\040groups"),
       {{"my groups", "200000"}},
       2},
      {"AMountOfAnotherContainer",
       "0::/docker/xy\n",
       v2_mount("/docker/x"),
       {{"sys/fs/cgroup", "100000"}},
       std::nullopt},
      {"AGroupOutsideTheNamespace",
       "0::/../other\n",
       v2_mount("/"),
       {{"sys/fs/cgroup", "100000"}},
       std::nullopt},
      {"NoMountTable", "0::" + pod + "\n", "", {{"sys/fs/cgroup" + pod, "150000"}}, 1.5},
      {"NoMountTableV1", "4:cpu,cpuacct:/docker/x\n", "", {{"sys/fs/cgroup/cpu", "50000"}}, 0.5},
      {"DamagedLines",
       "junk\n\n0::/\n",
       "- cgroup2\n1 2 3 4 5 6 -\n" + v2_mount("/"),
       {{"sys/fs/cgroup", "200000"}},
       2},
  };
}

using CpuQuota = ::testing::TestWithParam<CgroupLayout>;

TEST_P(CpuQuota, IsTheTightestThatApplies) {
  const CgroupLayout& layout = GetParam();
  const Scratch root;
  root.write("proc/self/cgroup", layout.memberships);
  root.write("proc/self/mountinfo", layout.mounts);
  for (const auto& [folder, quota] : layout.quotas) {
    if (layout.memberships.find(":cpu") == std::string::npos) {
      root.write(folder + "/cpu.max", quota + " 100000\n");
    } else {
      root.write(folder + "/cpu.cfs_quota_us", quota + "\n");
      root.write(folder + "/cpu.cfs_period_us", "100000\n");
    }
  }
  EXPECT_EQ(cpu_quota(root.path()), layout.cpus);
}

INSTANTIATE_TEST_SUITE_P(, CpuQuota, ::testing::ValuesIn(cgroup_layouts()),
                         [](const auto& layout) { return layout.param.name; });

}  // namespace
}  // namespace dicesim::testing
