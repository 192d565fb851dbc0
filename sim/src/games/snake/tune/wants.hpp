// Reading wants, and measuring a solved game against them.
#pragma once

#include <string>
#include <vector>

#include "games/snake/tune/trials.hpp"
#include "result/figure.hpp"

namespace dicesim::snake {

/// Each text is a want such as `median=14..16`, or several with commas. Those on one figure become
/// one. Refuses a want that is malformed, or that contradicts another on its figure.
std::vector<Want> parse_wants(const RunPlan& plan, const std::vector<std::string>& texts);

/// "17 to 18", "at most 38", "at least 60%"
std::string range_text(const Want& want);

class Gauge {
 public:
  explicit Gauge(std::vector<Want> wants);

  [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
  /// Solves the game. Throws InputError if a figure is out of reach.
  [[nodiscard]] Reading read(const Game& game, Budget budget) const;

 private:
  std::vector<Want> wants_;
  std::vector<Figure> figures_;
  std::vector<Target> targets_;
};

}  // namespace dicesim::snake
