// The exact figures of a process: explore it, merge its states, and solve the Markov chain.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "chain/distribution.hpp"
#include "chain/exploration.hpp"
#include "chain/process.hpp"
#include "dicesim/core/game.hpp"

namespace dicesim::chain {

struct Question {
  /// Which of the process's results is the outcome.
  std::size_t outcome = 0;
  /// Their values are the process's results from `first_counter` on, in order.
  std::vector<Counter> counters{};
  std::size_t first_counter = 1;
};

/// Gives what the budget allows, and says in `why_missing` what stood in the way of the rest.
Exact solve(Process& process, const Question& question, Budget effort, const RunContext& context);
/// The same, where several questions share what is explored.
Exact solve(Exploration& exploration, const Question& question, const RunContext& context);

/// What can be said where an exploration has given no depth, or has met a defect.
Exact unsolved(const Obstacle& obstacle);

/// The distribution of one result, followed until its chance() of at most, at least and exactly
/// `through` are known, or as far as the budget allows. Nothing if even that is out of reach.
std::optional<Distribution> distribution_through(Process& process, std::size_t result,
                                                 Outcome through, Budget effort,
                                                 const RunContext& context);
std::optional<Distribution> distribution_through(Exploration& exploration, std::size_t result,
                                                 Outcome through, const RunContext& context);

}  // namespace dicesim::chain
