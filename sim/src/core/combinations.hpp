#pragma once

#include <vector>

#include "core/game_types.hpp"

namespace dicesim {

/// The rows of a sweep: every combination of its axes' values, with the last axis varying fastest.
/// Where a rule doesn't apply (Rule::only_with), only its first value makes a row.
class Combinations {
 public:
  /// Refuses more than a sweep may have.
  Combinations(const GameType& type, std::vector<Axis> axes);

  /// Those of a stored sweep, or an InputError if they can't be that many. Release 1.0.0 made a row
  /// for every value, whether or not its rule applied.
  static Combinations of_stored(const GameType& type, std::vector<Axis> axes, std::size_t rows);

  [[nodiscard]] std::size_t size() const { return kept_.size(); }
  /// Which of its values each axis has in a row.
  [[nodiscard]] std::vector<std::size_t> places(std::size_t row) const;
  [[nodiscard]] Combination at(std::size_t row) const;

 private:
  explicit Combinations(std::vector<Axis> axes);

  std::vector<Axis> axes_;
  std::vector<std::uint32_t> kept_;  // each row's number among all the combinations
};

}  // namespace dicesim
