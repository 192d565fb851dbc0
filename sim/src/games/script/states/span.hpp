// Interval arithmetic for the numbers of a script, as if none could overflow.
#pragma once

#include <array>

#include "chain/foresight.hpp"
#include "games/script/vm/builtins.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script {

/// Holds every number that a value can be. It is empty for one that is never a number. An end at
/// kCount stays there when a small number is added, and one at kNoBound is no end.
struct Span {
  static constexpr Wide kCount = chain::Prospect::kCount;
  static constexpr Wide kNoBound = chain::Prospect::kNoBound;

  Wide low = 1;
  Wide high = 0;
  Wide leap = 0;  ///< The largest number that went into it in one piece.
  bool may_be_unbound = false;
  bool may_be_real = false;  ///< A float or a Fraction. It then has no ends.

  static Span between(Wide low, Wide high);
  static Span anything() { return {-kNoBound, kNoBound, 0, false, true}; }

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] Wide size() const;  ///< The greatest absolute value.
  bool operator==(const Span&) const = default;
};

inline constexpr Span kAnyCount{0, Span::kCount};

/// Holds both.
Span either(const Span& a, const Span& b);
/// `grown`, with each end that has moved since `before` taken far out, so that a loop settles.
Span widened(const Span& before, Span grown);

/// Of `a op b`, for the operators before `equal`.
Span span_of(Operator op, const Span& a, const Span& b);
/// Of max(a, b) or min(a, b), where an unbound `a` gives `b`.
Span span_of_better(bool greatest, const Span& a, const Span& b);
/// Of what a builtin gives, if `items` holds every number in any object. It sets `stored` to what
/// the builtin puts in one. An operand that is left out may be unbound.
Span span_of_builtin(Builtin builtin, const std::array<Span, 3>& operands, const Span& items,
                     Span& stored);
/// What is left of `a` where `a op b` holds, for the operators from `equal` to `less_equal`.
Span span_where(Operator op, Span a, const Span& b);

}  // namespace dicesim::script
