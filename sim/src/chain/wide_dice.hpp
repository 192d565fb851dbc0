#pragma once

#include <optional>

#include "chain/automaton.hpp"

namespace dicesim::chain {

/// Whether it is too wide for a table's row, but can be read a byte at a time, as random()'s can.
bool is_spelled_in_bytes(std::uint64_t sides);

/// The same game on the same bytes, with a d256 for each byte of such a die. Nothing if it would
/// have more than `most_states`.
std::optional<Automaton> with_wide_dice_in_bytes(const Automaton& automaton,
                                                 std::size_t most_states);

}  // namespace dicesim::chain
