// Arithmetic on columns, which have a value for each game of a batch, or one value for them all.
// The loops are plain, and the compiler vectorises them for each instruction set.

#if defined(DICESIM_DICE_COLUMNS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_DICE_COLUMNS_INL_HPP
#undef DICESIM_DICE_COLUMNS_INL_HPP
#else
#define DICESIM_DICE_COLUMNS_INL_HPP
#endif

#include <functional>

#include "games/dice/expression.hpp"
#include "simd/batches.hpp"
#include "simd/lanes-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::dice::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

template <class T>
HWY_INLINE void spread(simd::Column<T>& column, std::size_t games) {
  column.resize(games, T{column[0]});
}

template <class T, class Function>
HWY_INLINE void combine(simd::Column<T>& a, const simd::Column<T>& b, Function function) {
  T* const left = a.data();
  const T* const right = b.data();
  for (std::size_t i = 0, size = a.size(); i < size; ++i)
    left[i] = static_cast<T>(function(left[i], right[i]));
}

// For numbers of up to 18 bits, a float's quotient never rounds as far as the next whole number.
HWY_INLINE int floor_divide_small(int a, int b) {
  const int toward_zero = static_cast<int>(static_cast<float>(a) / static_cast<float>(b));
  return toward_zero - (static_cast<int>(toward_zero * b != a) & static_cast<int>((a ^ b) < 0));
}

template <class T>
HWY_INLINE void compare_columns(Op op, simd::Column<T>& a, const simd::Column<T>& b) {
  const auto if_less = static_cast<T>(apply(op, 0, 1));
  const auto if_equal = static_cast<T>(apply(op, 0, 0));
  const auto if_greater = static_cast<T>(apply(op, 1, 0));
  combine(a, b, [=](T x, T y) {
    const T otherwise = x == y ? if_equal : if_greater;
    return x < y ? if_less : otherwise;
  });
}

/// The result replaces `a`, which for a unary operator is `b`. Only 64-bit columns may overflow,
/// and then this throws RunError.
template <class T>
HWY_NOINLINE void apply_to_columns(Op op, bool may_overflow, simd::Column<T>& a,
                                   simd::Column<T>& b) {
  if (a.size() < b.size()) spread(a, b.size());
  if (b.size() < a.size()) spread(b, a.size());
  if (is_comparison(op)) return compare_columns(op, a, b);
  if (op == Op::min) return combine(a, b, [](T x, T y) { return std::min(x, y); });
  if (op == Op::max) return combine(a, b, [](T x, T y) { return std::max(x, y); });
  if (!may_overflow) {
    if (op == Op::add) return combine(a, b, std::plus<>());
    if (op == Op::subtract) return combine(a, b, std::minus<>());
    if (op == Op::multiply) return combine(a, b, std::multiplies<>());
    if (op == Op::negate) return combine(a, b, [](T /*x*/, T y) { return -y; });
    if (op == Op::abs) return combine(a, b, [](T /*x*/, T y) { return y < 0 ? -y : y; });
  }
  if constexpr (sizeof(T) == sizeof(Value)) {
    combine(a, b, [op](T x, T y) { return apply(op, x, y); });
  } else if (op == Op::ceil) {
    combine(a, b, [](T x, T y) HWY_ATTR { return -floor_divide_small(-x, y); });
  } else if (op == Op::round) {
    combine(a, b, [](T x, T y) HWY_ATTR { return floor_divide_small(2 * x + y, 2 * y); });
  } else {
    combine(a, b, [](T x, T y) HWY_ATTR { return floor_divide_small(x, y); });
  }
}

}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
