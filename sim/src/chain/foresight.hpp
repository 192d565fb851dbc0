// What a game can tell the solver about states that were never explored, from its rules alone.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "chain/process.hpp"
#include "stats/wide.hpp"

namespace dicesim::chain {

/// A game that waits for a die.
struct Waiting {
  State state;
  std::uint64_t sides = 0;
};

/// Bounds on what the rest of a game adds to a result, as if no number could overflow.
struct Prospect {
  /// Stands for a sum of small terms, one or so for each step. No game is long enough to pass it.
  static constexpr Wide kCount = Wide{1} << 70U;
  static constexpr Wide kNoBound = Wide{1} << 120U;

  Wide low = -kNoBound;
  Wide high = kNoBound;
  /// The largest number that is seen to go into the result in one piece, such as a prize.
  Wide leap = 0;
};

/// A game that tells nothing gets no min or max unless it is explored whole.
struct Foresight {
  /// Of one result, for a game in any of these states.
  std::function<Prospect(std::size_t result, std::span<const Waiting> games)> prospect{};
  /// The largest number that the rules count up to, of those no larger than `most`.
  std::function<double(double most)> horizon{};
  /// Where the results are put together, for a sum of amounts that passes 64 bits.
  std::optional<Place> results_at{};
  /// The result that is 1 for a game that is set aside. Every figure is then of the other games.
  std::optional<std::size_t> set_aside{};
};

}  // namespace dicesim::chain
