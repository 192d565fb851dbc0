// The family machine, on a wavefront. docs/internals/kernels.md explains how it works.
#pragma once

#include <memory>
#include <span>

#include "games/snake/family/lane_rules.hpp"

namespace dicesim::snake {

/// Plays a batch of games a block of dice at a time, for seats_together() players.
class FamilyKernel {
 public:
  /// Games are named by their offset from the batch's first.
  struct Progress {
    std::span<const std::uint16_t> live;  ///< In rising order.
    std::span<const std::uint16_t> finished;
    /// For each that has finished, the players' turns before the winning one.
    std::span<const std::uint32_t> turns;
  };

  virtual ~FamilyKernel() = default;
  /// The games must come from simd::for_each_batch(). One is given up, as finished, once it has had
  /// as many turns as it has in `to_beat`, unless that is empty.
  virtual Progress start(GameRange games, std::span<const std::uint32_t> to_beat) = 0;
  virtual Progress pass(std::uint64_t seed, std::uint32_t stream) = 0;
  /// The instruction set that it really uses.
  [[nodiscard]] virtual std::int64_t target() const = 0;
};

/// Null if the target has no vectors. The rules must outlive it.
std::unique_ptr<FamilyKernel> make_family_kernel(const LaneRules& rules, std::int64_t target);

}  // namespace dicesim::snake
