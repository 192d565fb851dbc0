#pragma once

#include <sys/types.h>

#include "support/checks.hpp"
#include "support/scratch.hpp"
#include "util/json.hpp"

namespace dicesim::testing {

struct Ended {
  int status = 0;  ///< 128 plus the signal, if one killed it.
  std::string out;
  std::string err;
};

/// Runs bash commands in a scratch folder, with the real `dicesim` on the path.
class Shell : public ::testing::Test, public Scratch {
 protected:
  pid_t start(const std::string& command);
  Ended wait_for(pid_t process);
  Ended run(const std::string& command) { return wait_for(start(command)); }

  /// These expect status 0.
  std::string output(const std::string& command);
  Json document(const std::string& command) {
    return parse_json(output(command + " --format json"));
  }
  Json first_result(const std::string& command) { return document(command).at("results").at(0); }

  /// One message that holds `cause`, the status, and nothing on standard output.
  void expect_error(const std::string& command, const std::string& cause, int status = 2);

  /// Waits until a checkpoint has more than this many games, and returns how many.
  std::uint64_t wait_for_games(const std::string& checkpoint, std::uint64_t games);
  std::uint64_t saved_games(const std::string& checkpoint);
};

}  // namespace dicesim::testing
