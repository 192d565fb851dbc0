// The one loop behind every command: play a range of games, merge, then decide.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "core/limits.hpp"
#include "dicesim/run/experiment.hpp"
#include "result/run_plan.hpp"
#include "run/threads/executor.hpp"

namespace dicesim {

struct Job {
  RunPlan plan;
  /// The games that the first rows have played already.
  std::vector<Tally> head_start{};
  /// Whether those were played under looser limits, and may not keep to these.
  bool had_looser_limits = false;
  /// If it isn't empty, the most games for each row, in place of what the request says.
  std::vector<std::uint64_t> most_games{};
  bool follows_margin = true;
};

struct RunHooks {
  /// Gets each row in order, when it is done. After a stop it gets those begun, marked incomplete.
  std::function<void(std::size_t index, Row row)> on_row;
  /// Optional: called a few times a second, on the thread that runs the experiment.
  std::function<void(const Progress&)> on_progress;
  /// Optional: asked between epochs whether to save; then it gets every row begun but not yet
  /// given to on_row, from index `first`. After a stop or a failure it gets them unasked, and
  /// first.
  std::function<bool()> wants_snapshot;
  std::function<void(std::size_t first, const std::vector<Row>& rows, bool is_last)> on_snapshot;
  double epoch_seconds = 0.25;
};

struct RunReport {
  std::size_t rows = 0;  ///< Given to on_row.
  std::size_t unplayable = 0;
  std::size_t short_of_margin = 0;  ///< Rows that reached the cap on games first.
  std::size_t gave_up = 0;    ///< Rows that never got an interval to hold against their margin.
  std::size_t all_alike = 0;  ///< Rows whose games had one outcome, of perhaps several.
  bool stopped = false;
  std::uint64_t games = 0;
  std::set<std::string> kernels;    ///< Those that were really used.
  bool needed_scalar_code = false;  ///< Some row had no faster way to be played.
};

/// Throws the failure of the lowest game of the earliest row that has one, after the rows before
/// it.
RunReport drive(Job job, Executor& executor, const RunHooks& hooks);

}  // namespace dicesim
