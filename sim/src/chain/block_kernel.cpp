#include "chain/block_kernel.hpp"

#include "simd/config.hpp"
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "chain/block_kernel.cpp"
#include <hwy/foreach_target.h>
// It must come second.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicesim::chain::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;
constexpr std::size_t kDoubles = hn::MaxLanes(Doubles());

// Each level waits for the one before, which is slow. But many loops are too unlikely to change any
// digit, and that can be seen for all the levels at once.
HWY_INLINE void apply_loop(double* block, double weight) {
  const Doubles tag;
  auto unchanged = hn::FirstN(tag, kDoubles);
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kBlockLevels; i += kDoubles) {
    const auto visits = hn::LoadU(tag, block + i);
    const auto looped = hn::Mul(hn::Set(tag, weight), hn::LoadU(tag, block + i - 1));
    unchanged = hn::And(unchanged, hn::Eq(hn::Add(visits, looped), visits));
  }
  if (hn::AllTrue(tag, unchanged)) return;
  double visits = block[-1];
  for (std::size_t i = 0; i < kBlockLevels; ++i) block[i] = visits = block[i] + weight * visits;
}

void sum_block(std::span<const CellSum> sums, double* cells) {
  const Doubles tag;
  for (const CellSum& sum : sums) {
    double* const target = cells + sum.target;
    if (sum.base == CellSum::kApplyLoop) {
      apply_loop(target, sum.weights[0]);
      continue;
    }
    const auto first_weight = hn::Set(tag, sum.weights[0]);
    const auto second_weight = hn::Set(tag, sum.weights[1]);
    const double* const first = cells + sum.sources[0];
    const double* const second = cells + sum.sources[1];
    const double* const base = cells + sum.base;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kBlockLevels; i += kDoubles) {
      const auto inflow = hn::Add(hn::Mul(first_weight, hn::LoadU(tag, first + i)),
                                  hn::Mul(second_weight, hn::LoadU(tag, second + i)));
      hn::StoreU(hn::Add(hn::LoadU(tag, base + i), inflow), tag, target + i);
    }
  }
}

}  // namespace
}  // namespace dicesim::chain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::chain {

HWY_EXPORT(sum_block);

SumBlock best_sum_block() {
  return simd::for_target(HWY_DISPATCH_TABLE(sum_block), simd::best_target());
}

}  // namespace dicesim::chain
#endif
