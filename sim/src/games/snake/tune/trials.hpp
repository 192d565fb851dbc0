// The boards that a search has solved, and how near each comes to the wants.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <unordered_map>

#include "games/snake/tune/changes.hpp"
#include "games/snake/tune/shortlist.hpp"

namespace dicesim::snake {

/// A figure's position is a continuous stand-in for it, on a scale where changes roughly add up.
/// This is the range of positions that meets a want.
struct Target {
  double low = 0;
  double high = 0;
};

/// How far the positions lie outside their targets, in all.
inline double miss_of(std::span<const Target> targets, const auto& position_of) {
  double miss = 0;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const double position = position_of(i);
    miss += std::max({targets[i].low - position, position - targets[i].high, 0.0});
  }
  return miss;
}

/// What solving a board tells: for each want, its figure and that figure's position.
struct Reading {
  std::vector<Variant::Value> values;
  std::vector<double> positions;

  [[nodiscard]] bool meets_all() const {
    return std::ranges::all_of(values, &Variant::Value::is_met);
  }
};

/// Solves the board with these jumps, on any thread. It gives nothing if a game might not end, or a
/// figure is out of reach.
using Judge =
    std::function<std::optional<Reading>(std::vector<Jump> jumps, const RunContext& context)>;

struct Trial {
  Plan plan;
  Reading reading;
  Merit merit;
};

struct Machinery {
  /// Calls job(0) to job(count - 1), in parallel. It may throw Stopped.
  std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)> for_each;
  std::function<void(double fraction)> on_progress;
  RunContext context{};
};

class Trials {
 public:
  /// The references must outlive it.
  Trials(const Changes& changes, const std::vector<Target>& targets, Judge judge,
         const Machinery& machinery)
      : changes_(changes), targets_(targets), judge_(std::move(judge)), machinery_(machinery) {}

  /// Solves, in parallel, those that are new. After a stop it keeps those that were done.
  void solve(std::span<const Plan> plans);

  [[nodiscard]] bool has_tried(std::uint64_t fingerprint) const {
    return tried_.contains(fingerprint);
  }
  /// Null if it wasn't tried, or had no reading.
  [[nodiscard]] const Trial* find(const Plan& plan) const;
  /// Those with so many changes, in the order in which they were given.
  [[nodiscard]] const std::deque<Trial>& with_changes(std::size_t count) const;

  /// Of those that meet every want, that with the fewest changes and then the least distance.
  /// Failing any, the nearest. Null before the first reading.
  [[nodiscard]] const Trial* best() const { return best_; }
  [[nodiscard]] std::uint64_t count() const { return tried_.size(); }
  /// The steps of all the solving.
  [[nodiscard]] double work() const { return work_; }

 private:
  const Trial* add(const Plan& plan, Reading reading);

  const Changes& changes_;
  const std::vector<Target>& targets_;
  Judge judge_;
  const Machinery& machinery_;
  std::unordered_map<std::uint64_t, const Trial*> tried_;
  std::deque<std::deque<Trial>> by_count_;
  const Trial* best_ = nullptr;
  double work_ = 0;
};

}  // namespace dicesim::snake
