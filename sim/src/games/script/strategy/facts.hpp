#pragma once

#include <string>

#include <vector>

#include "chain/state_set.hpp"
#include "games/script/choices/situation.hpp"
#include "games/script/strategy/table.hpp"

namespace dicesim::script {

/// Numbers the values that a strategy's situations hold.
class FactBook {
 public:
  /// In the order first met.
  FactId id_of(const SeenValue& seen);
  const Fact& operator[](FactId fact) const { return facts_[fact]; }

  /// Gives the table the facts in their own order, and numbers those in its rows anew.
  void hand_to(StrategyTable& table) &&;

 private:
  std::vector<Fact> facts_;
  chain::StateSet known_;  // their bytes
};

/// One of `--at face=4,dice=(6,6,2)`.
struct Condition {
  std::string name;
  std::string text;

  /// Spaces, quotes, the kind of brackets and the way that a number is written don't matter.
  [[nodiscard]] bool holds_for(const Fact& fact) const;
};

std::vector<Condition> parse_conditions(std::string_view text);

}  // namespace dicesim::script
