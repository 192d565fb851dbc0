#include "file_clashes.hpp"

#include <algorithm>
#include <filesystem>

#include "options/parser.hpp"
#include "result/checkpoint.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

// Any other option that takes a file reads it, so a new one is safe until it is listed here.
constexpr std::string_view kOutputs[] = {"output", "checkpoint", "timing",
                                         "plot",   "save",       "records"};

struct UsedFile {
  std::string path;
  std::string role;
};

std::vector<UsedFile> inputs_of(const Command& command, const Arguments& arguments,
                                const std::string& experiment_file) {
  std::vector<UsedFile> inputs;
  const auto add = [&](const std::string& name, const char* role) {
    // The shell may have joined standard input to a file. A name that is no file is built in.
    const std::string path = name == "-" ? "/dev/stdin" : name;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) inputs.push_back({path, role});
  };
  add(experiment_file, "the experiment file");
  for (const std::string& operand : arguments.operands) {
    if (names_a_file(command.operands)) add(operand, "an input");
  }
  for (const auto& [name, value] : arguments.options) {
    if (std::ranges::count(kOutputs, name) == 0 && names_a_file(find_option(command, name).value))
      add(value, "an input");
  }
  return inputs;
}

}  // namespace

void check_file_clashes(const Command& command, const Arguments& arguments,
                        const std::string& experiment_file) {
  std::vector<UsedFile> used = inputs_of(command, arguments, experiment_file);
  const auto claim = [&](const std::string& path, const std::string& role) {
    for (const UsedFile& other : used) {
      if (!same_file(path, other.path)) continue;
      refuse("{} {} is the same file as {}, and would replace it", role, in_quotes(path),
             other.role);
    }
    used.push_back({path, role});
  };
  for (const std::string_view name : kOutputs) {
    const std::optional<std::string> path = arguments.get(name);
    std::error_code ignored;
    if (!path || *path == "-" || std::filesystem::is_other(*path, ignored)) continue;
    claim(*path, fmt::format("--{}", name));
    if (name == "checkpoint") claim(lock_path(*path), "the checkpoint's lock");
  }
}

}  // namespace dicesim::cli
