#pragma once

#include "games/snake/tune/trials.hpp"

namespace dicesim::snake {

/// For each change, the logarithm of the factor by which it makes one player's mean grow, estimated
/// without solving the changed board. All are 0 if the board is too large to explain.
std::vector<double> estimate_growth(Rules rules, std::span<const Change> changes,
                                    const RunContext& context = {});

/// The changes that may be added to a plan, and what each is expected to do to each position.
class Candidates {
 public:
  /// Their effects are known only after learn().
  Candidates(const TuningProblem& problem, const RunContext& context);

  [[nodiscard]] std::size_t size() const { return changes_.size(); }
  [[nodiscard]] const Change& operator[](std::size_t index) const { return changes_[index]; }
  [[nodiscard]] double effect(std::size_t index, std::size_t want) const {
    return effects_[want][index];
  }

  /// Every change that is allowed on its own.
  [[nodiscard]] std::vector<Plan> singles() const;
  /// About so many of those: the strongest each way, for their distance.
  [[nodiscard]] std::vector<Plan> strongest(std::size_t count) const;

  /// A change that was solved on its own gets its true effects. Any other's are taken to be in
  /// proportion to its growth. That covers one which is allowed only beside a second change.
  void learn(const Trials& trials);

 private:
  const TuningProblem& problem_;
  std::vector<Change> changes_;
  std::vector<double> growth_;
  std::vector<std::vector<double>> effects_;
};

}  // namespace dicesim::snake
