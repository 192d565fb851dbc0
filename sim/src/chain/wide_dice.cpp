// A die of 2^53 sides has few edges, and which it takes depends only on how its unit compares with
// their first units. The stream gives the lowest byte first. So after some bytes, all that matters
// is the rank of those bytes among the same bytes of the edges' first units: a higher byte that
// ties leaves it to the lower ones. A coin takes 14 states, and no unit is ever rejected.

#include "chain/wide_dice.hpp"

#include <algorithm>
#include <bit>

#include "random/layout.hpp"

namespace dicesim::chain {
namespace {

constexpr std::uint64_t kWidestRow = std::uint64_t{1} << 16U;

// The distinct values of the lowest `bits` of the first units, in rising order. The first is 0.
std::vector<std::uint64_t> low_parts(std::span<const std::uint64_t> first_units, unsigned bits) {
  std::vector<std::uint64_t> parts;
  for (const std::uint64_t unit : first_units) {
    parts.push_back(bits == 64 ? unit : unit % (std::uint64_t{1} << bits));
  }
  std::ranges::sort(parts);
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return parts;
}

std::vector<std::uint64_t> first_units_of(std::span<const Edge> edges) {
  const std::uint64_t sides = edges.back().last_face;
  const unsigned spare_bits = unit_bits(sides) - static_cast<unsigned>(std::countr_zero(sides));
  std::vector<std::uint64_t> units{0};
  for (const Edge& edge : edges.first(edges.size() - 1))
    units.push_back(edge.last_face << spare_bits);
  return units;
}

std::size_t states_to_spell(std::span<const Edge> edges) {
  if (!is_spelled_in_bytes(edges.back().last_face)) return 1;
  const std::vector<std::uint64_t> first_units = first_units_of(edges);
  std::size_t states = 0;
  for (unsigned bits = 0; bits < unit_bits(edges.back().last_face); bits += 8) {
    states += low_parts(first_units, bits).size();
  }
  return states;
}

// The edges already lead to the new numbers.
void spell(std::span<const Edge> edges, Automaton& spelled) {
  const std::vector<std::uint64_t> first_units = first_units_of(edges);
  const unsigned all_bits = unit_bits(edges.back().last_face);
  for (unsigned bits = 0; bits < all_bits; bits += 8) {
    const std::vector<std::uint64_t> lows = low_parts(first_units, bits),
                                     next = low_parts(first_units, bits + 8);
    const Node first_of_next = spelled.states() + static_cast<Node>(lows.size());
    for (const std::uint64_t low : lows) {
      for (std::uint64_t byte = 0; byte < 256; ++byte) {
        const auto rank = static_cast<Node>(std::ranges::upper_bound(next, byte << bits | low) -
                                            next.begin() - 1);
        Edge edge = bits + 8 == all_bits ? edges[rank] : Edge{.to = first_of_next + rank};
        edge.last_face = byte + 1;
        spelled.add_edge(edge);
      }
      spelled.finish_state();
    }
  }
}

}  // namespace

bool is_spelled_in_bytes(std::uint64_t sides) {
  return sides > kWidestRow && std::has_single_bit(sides);
}

std::optional<Automaton> with_wide_dice_in_bytes(const Automaton& automaton,
                                                 std::size_t most_states) {
  std::vector<Node> numbers;
  std::size_t states = 0;
  for (Node state = 0; state < automaton.states(); ++state) {
    numbers.push_back(static_cast<Node>(states));
    states += states_to_spell(automaton.from(state));
    if (states > most_states) return std::nullopt;
  }
  const Automaton moved = redirected(automaton, numbers, [](Node /*state*/) { return true; });
  Automaton spelled{.start = moved.start, .edges = {}, .amounts = automaton.amounts};
  for (Node state = 0; state < moved.states(); ++state) {
    if (is_spelled_in_bytes(moved.sides(state))) {
      spell(moved.from(state), spelled);
      continue;
    }
    for (const Edge& edge : moved.from(state)) spelled.add_edge(edge);
    spelled.finish_state();
  }
  return spelled;
}

}  // namespace dicesim::chain
