#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chain/process.hpp"
#include "chain/state_set.hpp"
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

/// The steps that earlier searches took. It saves time, and never changes what is found.
struct SearchMemo {
  struct Move {
    std::uint64_t face = 0;
    std::uint32_t to = 0;
    std::uint32_t work = 0;
  };
  struct Known {
    std::uint64_t sides = 0;
    std::uint32_t first_move = 0;
    std::uint32_t moves = 0;  ///< 0 until every face has been tried.
  };
  StateSet states;
  std::vector<Known> known;
  std::vector<Move> moves;
};

/// For processes that differ only in their start, such as a sweep's rows.
std::optional<Defect> find_defect(Process& process, SearchMemo& memo, const RunContext& context);

}  // namespace dicesim::chain
