#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/card/plan.hpp"

namespace dicesim::card {

/// Enough games of the upper card to repay bringing a round's tables into the cache.
inline constexpr std::size_t kUpperCardBatch = 15360;
/// The larger a batch of the full card, the more games share each plan that must be made.
inline constexpr std::size_t kFullCardBatch = 1 << 18;

/// A keeper in 16 bits: its code, and below that the number of dice to roll.
inline constexpr unsigned kToRollBits = 3;
inline std::uint16_t packed_keeper(const Hand& keeper) {
  return static_cast<std::uint16_t>(std::size_t{keeper.code} << kToRollBits |
                                    (kDice - keeper.size));
}

/// The upper card has so few states that what comes of every decision can be worked out beforehand.
/// Each table has an entry for each roll, in a row for each state. The empty card's is the first.
struct UpperTables {
  /// A fill has where the next state's row begins, and above that the box, and then its points.
  static constexpr unsigned kBoxBit = 20;
  static constexpr unsigned kPointsBit = 24;

  UpperTables(const PlannedStrategy& strategy, Rules rules, const RunContext& context);

  std::array<std::vector<std::uint16_t>, kRerolls> packed_keepers;
  std::vector<std::uint32_t> fills;
};

/// A strategy, in the form that the kernel looks its decisions up in.
struct Policy {
  Rules rules;
  const PlannedStrategy* strategy = nullptr;
  /// The full card has none: a worker makes the plans that its batch needs.
  std::optional<UpperTables> upper;
  RunContext context;
};

/// A worker on the vector kernel for a Highway target; null if there is none.
std::unique_ptr<Worker> make_vector_worker(const Policy& policy, std::int64_t target);

}  // namespace dicesim::card
