// How a game's stored rules are put to people: in words, and as a command line.
#pragma once

#include <string>
#include <vector>

#include "dicesim/result/document.hpp"

namespace dicesim::cli {

struct RuleSets {
  /// With axes, only the rules that every row shares. Otherwise those of each row.
  std::vector<Json> rules;
  std::vector<Axis> axes;
  Json settings;
  bool for_replay = false;
};

struct GameView {
  std::string title;
  std::string outcome;  ///< "turns"
  std::string least;    ///< "shortest game"
  std::string most;
  std::string replay_verb;
  std::size_t most_outcome_lines = 0;  ///< More outcomes than this are grouped in a table.
  /// A rule that a sweep varies comes as text, such as "<size>".
  std::vector<std::string> (*describe)(const Json& rules) = nullptr;
  std::vector<std::string> (*arguments)(const RuleSets& sets) = nullptr;
};

const GameView& snake_view();
const GameView& dice_view();
const GameView& card_view();

/// For a game that the catalog knows.
inline const GameView& view_of(const std::string& game) {
  if (game == "snake") return snake_view();
  return game == "dice" ? dice_view() : card_view();
}

}  // namespace dicesim::cli
