#pragma once

#include <array>
#include <vector>

#include "dicesim/dice/pmf.hpp"

namespace dicesim::dice {

/// A pool holds dice of up to four sorts: explosions make dice that differ from the others.
inline constexpr std::size_t kSorts = 4;

/// One way that the pool can be made up.
struct Makeup {
  std::array<Value, kSorts> dice{};
  double chance = 0;
};

/// The total of the dice that the pool's selection keeps. It goes through the faces in order, and
/// asks how many of the remaining dice show each, so it never lists the rolls.
Pmf ranked_sum(const Pool& pool, const std::vector<Pmf>& sorts, const std::vector<Makeup>& makeups,
               Allowance& allowance);

/// The chance of exactly `hits` in `tries`, where `hit` + `miss` is 1.
double binomial_chance(Value tries, Value hits, double hit, double miss);

}  // namespace dicesim::dice
