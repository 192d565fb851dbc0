// When two results are of one experiment. Identity is what decides the games: the game, the seed
// and the rules. A limit, a board's name, or the way an expression is spelled is no part of it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "result/compare.hpp"
#include "result/run_plan.hpp"

namespace dicesim {

struct RowMatch {
  /// The first thing that makes them different experiments. The range of games isn't compared.
  std::optional<Difference> difference;
  /// Otherwise, for each row of `second`, the row of `first` that plays the same games.
  std::vector<std::size_t> rows;
};

/// The rows must come in the same order, but either may repeat one.
RowMatch match_rows(const RunPlan& first, const RunPlan& second);

/// Equal for plans that play the same games, row for row, from the same first game.
std::uint64_t identity_hash(const RunPlan& plan);

/// Each limit at the higher of its two values, under which the games of both can be played again.
RuleSet looser_limits(RuleSet limits, const RuleSet& other);

/// The first rule of a row that isn't what the stored sweep says; the sweep's value comes first.
std::optional<Difference> sweep_difference(const RunPlan& plan);

}  // namespace dicesim
