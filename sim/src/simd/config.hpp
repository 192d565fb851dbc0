// Chooses the instruction sets that vector code is compiled for. It comes before any other
// Highway header.
#pragma once

#include <hwy/detect_compiler_arch.h>

// The kernels rely on what a byte shuffle does with an index out of range, which Highway defines
// only for x86 and Arm. Any other processor gets no vector code, and plays on the reference.
#if HWY_ARCH_X86 || HWY_ARCH_ARM
#define HWY_WANT_AVX3_DL
#define HWY_COMPILE_ALL_ATTAINABLE
#else
#define HWY_COMPILE_ONLY_SCALAR
#endif
// Vectors of unknown size can't be array elements, and SSSE3 is too rare to be worth compiling.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)

#include <hwy/targets.h>

#include <cstddef>
#include <cstdint>

/// Whether the target being compiled has real vectors.
#define DICESIM_VECTOR_TARGET (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)
/// Whether it has AVX-512, and whether it also has VBMI and VBMI2. Better targets have lower bits.
#define DICESIM_AVX512 (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
#define DICESIM_VBMI (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL)
/// Whether it is x86 without AVX-512: 16 registers, no masks, and shuffles within 128-bit blocks.
#define DICESIM_X86_NO_AVX512 (HWY_ARCH_X86 && !DICESIM_AVX512)

namespace dicesim::simd {

/// Kernels work on groups of this many games, whatever the vector width: one bit each in a word.
inline constexpr std::size_t kGroup = 64;
/// They take this many games through all of their stages at a time, within the first-level cache.
inline constexpr std::size_t kTile = 6 * kGroup;

/// The version of a function that HWY_EXPORT made for `target`, or the portable one for 0.
template <class Function, std::size_t kSize>
Function for_target(Function const (&table)[kSize], std::int64_t target) {
  if constexpr (kSize == 1) return table[0];
  hwy::ChosenTarget chosen;
  chosen.Update(target);
  return table[chosen.GetIndex()];
}

}  // namespace dicesim::simd
