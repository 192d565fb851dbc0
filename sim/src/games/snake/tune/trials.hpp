// The boards that a search has solved, and how near each comes to the wants.
#pragma once

#include <deque>
#include <span>
#include <unordered_map>

#include "games/snake/tune/changes.hpp"
#include "games/snake/tune/shortlist.hpp"
#include "games/snake/tune/target.hpp"
#include "run/threads/executor.hpp"

namespace dicesim::snake {

/// What is to be tuned, and to what.
struct TuningProblem {
  Rules rules;
  Changes changes;
  std::vector<Target> targets;
  std::size_t most_changes = 0;

  /// How far the positions, by the want's index, lie outside their targets in all.
  [[nodiscard]] double miss(const auto& position_of) const {
    double sum = 0;
    for (std::size_t want = 0; want < targets.size(); ++want)
      sum += targets[want].miss(position_of(want));
    return sum;
  }
};

/// The board under a plan, solved.
struct Trial {
  Plan plan;
  std::vector<SolvedBoard::Value> values{};  ///< For each want.
  std::vector<double> positions{};           ///< Likewise.
  Score score{};

  [[nodiscard]] bool meets_all() const { return score.miss == 0; }
};

class Trials {
 public:
  /// Boards are solved with this capture in the place of the problem's. It begins with none solved.
  Trials(const TuningProblem& problem, Capture capture, Budget budget, Executor& pool);

  /// Solves, in parallel, those that are new. It passes over a changed board whose games might not
  /// end, or whose figures are out of reach, but throws the InputError of the unchanged one. After
  /// a stop it keeps those that were done, and throws Stopped.
  void solve(std::span<const Plan> plans);

  [[nodiscard]] bool has_tried(const Plan& plan) const { return tried_.contains(plan); }
  /// Null if it wasn't tried, or was passed over.
  [[nodiscard]] const Trial* find(const Plan& plan) const;
  /// Those with so many changes, in the order in which they were given.
  [[nodiscard]] const std::deque<Trial>& with_changes(std::size_t count) const {
    return by_changes_[count];
  }
  /// Of those that meet every want, that with the fewest changes and then the least distance.
  /// Failing any, the nearest. Null if none is solved.
  [[nodiscard]] const Trial* best() const { return best_; }
  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// The solver's steps for them all.
  [[nodiscard]] double work() const { return work_; }

 private:
  [[nodiscard]] std::optional<Trial> solve_one(const Plan& plan, const RunContext& context) const;
  void keep(Trial solved);

  const TuningProblem& problem_;
  Capture capture_;
  Budget budget_;
  Executor& pool_;
  std::unordered_map<Plan, const Trial*, PlanHash> tried_;
  std::vector<std::deque<Trial>> by_changes_;
  const Trial* best_ = nullptr;
  std::uint64_t count_ = 0;
  double work_ = 0;
};

}  // namespace dicesim::snake
