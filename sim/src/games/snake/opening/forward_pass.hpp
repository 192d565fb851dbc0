// When one player first comes to each part of a board without an end.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "games/snake/throws.hpp"

namespace dicesim::snake {

/// After its last jump a board repeats. A cut is a square that no trap leads back across, and the
/// stretches between cuts are all alike.
struct Stretches {
  std::int64_t first_cut = 0;
  std::int64_t length = 0;

  /// Nothing if every square has a trap that leads back across it.
  static std::optional<Stretches> of(const Rules& rules);
  [[nodiscard]] std::int64_t cut(std::int64_t index) const { return first_cut + index * length; }
};

/// The number of turns that some games have ended.
struct TurnsTaken {
  std::int64_t first = 0;
  std::vector<double> chances{};  ///< Of `first`, and so on.
  /// However unlikely; nothing if there is no such game, or `most` wasn't asked for.
  std::optional<std::int64_t> fewest{}, most{};
};

/// The games that first throw from the square of a cut, those that first throw from the next, and
/// so on for the highest throw. An added throw starts from where the one before it led.
using Arrivals = std::vector<TurnsTaken>;

/// A stretch is worked out in the same way whichever cuts were asked for before, so no digit of a
/// row's figures depends on the other rows. It is for one thread at a time.
class ForwardPass {
 public:
  /// Chances are held times this power of two, so that those near 1e-300 keep all their digits.
  static constexpr double kScale = 0x1p200;

  /// The board must reach a throw beyond cut 1. If `finds_most`, its games must have a longest.
  ForwardPass(const Board& board, Stretches stretches, bool finds_most, WorkBudget& budget);

  /// Throws OverBudget if all the stretches before the cut cost more than a quick solve may.
  std::shared_ptr<const Arrivals> arrivals_at(std::int64_t cut, const RunContext& context);

 private:
  struct Edge {
    double chance;
    std::size_t to;
  };
  struct Throws {
    std::vector<Edge> ending_turn;
    std::vector<Edge> within_turn;
    std::size_t resume_at = 0;  // the next square, unless an extra move leads back
  };
  // The throws from each square of a stretch. The squares after those lie beyond its cut.
  using Graph = std::vector<Throws>;
  struct Stage {
    std::shared_ptr<const Arrivals> arrivals;
    double budget_left;
  };

  [[nodiscard]] Arrivals cross(const Graph& graph, const Arrivals& entering,
                               WorkBudget& budget) const;
  void follow_chances(const Graph& graph, const Arrivals& entering, Arrivals& leaving,
                      WorkBudget& budget) const;
  static double play_turn(const Graph& graph, std::vector<double>& now, std::vector<double>& next,
                          std::vector<double>& thrown);
  [[nodiscard]] std::vector<std::optional<std::int64_t>> extreme_turns(const Graph& graph,
                                                                       const Arrivals& entering,
                                                                       int sign) const;

  std::size_t entries_;
  bool finds_most_;
  Graph stretch_;
  std::map<std::int64_t, Stage> stages_;  // by cut
};

}  // namespace dicesim::snake
