// Runs the top level of a file: the statements that a game needs, and the file's own checks.
#pragma once

#include <optional>

#include "games/script/compile/compiler.hpp"
#include "games/script/reach/skipped.hpp"
#include "games/script/vm/machine.hpp"

namespace dicesim::script {

class TopLevel {
 public:
  TopLevel(const CompilerInput& input, Purpose purpose, const StopToken& stop)
      : program_(compile(input, purpose)), machine_(program_, stop) {}

  /// Stops at a roll, and gives its place. Throws a Fault.
  std::optional<Position> run(const Reach& reach);

  /// Its heap holds the top-level values.
  Machine& machine() { return machine_; }
  /// What each variable has shared with the needed ones, whenever skipped code could have seen it.
  [[nodiscard]] const SharedVariables& shared() const { return shared_; }

 private:
  void note_shared(const Reach& reach);
  Sharing sharing_of(Value value, int depth);

  Program program_;
  Machine machine_;
  SharedVariables shared_;
  std::size_t items_seen_ = 0;
};

/// Refuses a file in which Python would stop at a skipped `assert`, `raise` or `print`. One that
/// needs dice, a long time, or code outside the subset can't be judged. `work` is what the needed
/// statements took.
void run_checks_of_file(const Source& source, const Node& file, const Reach& reach,
                        std::uint64_t work, const StopToken& stop);

}  // namespace dicesim::script
