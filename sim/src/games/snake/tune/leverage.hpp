#pragma once

#include <vector>

#include "dicesim/snake/explain.hpp"
#include "dicesim/snake/tuning.hpp"

namespace dicesim::snake {

/// Estimates what any change does to the length of a game, without solving the changed board.
class Leverage {
 public:
  /// Every estimate is 0 if the board is too large to explain.
  explicit Leverage(Rules rules, const RunContext& context = {});

  /// The logarithm of the factor by which one player's mean grows.
  [[nodiscard]] double of(const Change& change) const;

 private:
  [[nodiscard]] double landings(std::int64_t square) const;
  [[nodiscard]] double turns_to_go(std::int64_t square) const;

  std::vector<Explanation::Square> squares_;
  std::int64_t start_;
};

}  // namespace dicesim::snake
