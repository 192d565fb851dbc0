#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chain/process.hpp"
#include "dicesim/core/run_context.hpp"

namespace dicesim::chain {

struct Roll {
  std::uint64_t sides = 0;
  std::uint64_t face = 0;
  bool operator==(const Roll&) const = default;
};

/// A reason to refuse a game before playing it.
struct Defect {
  enum class Kind : std::uint8_t {
    fault,    ///< The last of the dice, or the start if there are none, meets a fault.
    endless,  ///< The dice lead to `state`, from which no dice can end the game.
  };
  Kind kind = Kind::fault;
  std::vector<Roll> dice;  ///< The fewest that do it, and of those the lowest.
  Diagnostic problem;      ///< The fault's.
  State state;             ///< The endless state. A game there keeps coming back to it.
};

/// Searches the states nearest the start, within a budget that never changes. A fault comes before
/// an endless state. Limits are no defects.
std::optional<Defect> find_defect(Process& process, const RunContext& context);

}  // namespace dicesim::chain
