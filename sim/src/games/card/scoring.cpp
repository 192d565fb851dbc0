#include "games/card/scoring.hpp"

namespace dicesim::card {
namespace {

// One more point matters only if the open boxes could score exactly what is then still needed.
EquivalentTotals find_equivalent_totals() {
  EquivalentTotals lowest{};
  for (std::uint32_t filled = 0; filled < kUpperBoxSets; ++filled) {
    const UpperSums to_come = upper_sums(~filled);
    for (std::uint8_t total = 1; total < kUpperTotals; ++total)
      lowest[filled][total] =
          to_come[kUpperTotals - 1 - total] ? total : lowest[filled][total - 1U];
  }
  return lowest;
}

}  // namespace

UpperSums upper_sums(std::uint32_t boxes) {
  UpperSums sums(1);
  for (std::size_t face = 1; face <= kSides; ++face) {
    if ((boxes >> (face - 1)) % 2 == 0) continue;
    for (std::size_t die = 0; die < kDice; ++die) sums |= sums << face;
  }
  return sums;
}

const EquivalentTotals& equivalent_totals() {
  static const EquivalentTotals table = find_equivalent_totals();
  return table;
}

}  // namespace dicesim::card
