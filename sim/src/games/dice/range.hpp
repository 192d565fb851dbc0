// The values that each part of an expression can take, found without rolling or solving.
#pragma once

#include "games/dice/expression.hpp"

namespace dicesim::dice {

inline constexpr Wide kUnbounded = ((Wide{1} << 126) - 1) * 2;

/// No value lies outside it. An end may be ±kUnbounded.
struct Range {
  Wide low = 0;
  Wide high = 0;
  bool tight = true;       ///< Both ends can come up.
  bool contiguous = true;  ///< So can everything between them.

  [[nodiscard]] bool holds(Wide value) const { return low <= value && value <= high; }
};

/// `count` must not go below 0.
Range pool_range(const Pool& pool, const Range& count);
/// A unary operator ignores `a`. A divisor's range may hold 0, which is taken not to come up.
Range operator_range(Op op, const Range& a, const Range& b);

}  // namespace dicesim::dice
