// An unfinished result goes beside its file, as FILE.partial, so that it never replaces a finished
// one. That is itself replaced or removed only for a file that has all its games; failing that, the
// next goes to FILE.partial.2, and so on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "result/run_plan.hpp"
#include "util/atomic_file.hpp"

namespace dicesim {

/// The games that a file being written holds.
struct Coverage {
  RunPlan plan;
  std::vector<std::uint64_t> games;  ///< Of each row that was begun.
  bool is_json = false;
  std::string checkpoint;  ///< The path of the run's own, if it has one.
};

/// Refuses a path that leads to a file which the experiment read, such as its board.
void check_not_an_input(const RunPlan& plan, const std::string& path);

/// Replaces the file, and removes the partial files that this makes stale. An unfinished run that
/// it would have replaced is moved to a partial file. `coverage` is null for what isn't a result.
void commit_finished(AtomicFile& file, const Coverage* coverage, const Notify& note);

/// Commits it as a partial file, unless one holds all of it already, and notes where that is.
void commit_unfinished(AtomicFile& file, const Coverage* coverage, const Notify& note);

}  // namespace dicesim
