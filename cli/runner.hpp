#pragma once

#include "command.hpp"
#include "dicesim/run/experiment.hpp"

namespace dicesim::cli {

/// Runs analyze, sweep, solve or explain for any game, and returns the exit status.
int run_and_present(const Arguments& arguments, const Experiment& experiment);

/// Runs a job that may use oneTBB on no more threads than --threads allows.
void with_threads(const Arguments& arguments, const std::function<void(const RunContext&)>& job);

}  // namespace dicesim::cli
