#include "games/snake/family/kernel.hpp"

#include "simd/config.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/snake/family/kernel.cpp"
#include <hwy/foreach_target.h>

#include "games/snake/family/machine-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicesim::snake::HWY_NAMESPACE {
namespace {

#if DICESIM_VECTOR_TARGET

template <class Lane>
class LaneKernel final : public FamilyKernel {
 public:
  explicit LaneKernel(const LaneRules& rules) : wavefront_(rules), decoder_(rules.board.die()) {}

  Progress start(GameRange games, std::span<const std::uint32_t> to_beat) override {
    wavefront_.start(games.first, games.count, to_beat);
    return progress();
  }

  Progress pass(std::uint64_t seed, std::uint32_t stream) override {
    wavefront_.pass(VectorPhilox(seed, stream), decoder_);
    return progress();
  }

  [[nodiscard]] std::int64_t target() const override { return HWY_TARGET; }

 private:
  [[nodiscard]] Progress progress() const {
    return {wavefront_.live(), wavefront_.finished(), wavefront_.results()};
  }

  Wavefront<FamilyMachine<Lane>> wavefront_;
  Decoder decoder_;
};

#endif

std::unique_ptr<FamilyKernel> new_family_kernel([[maybe_unused]] const LaneRules& rules) {
#if DICESIM_VECTOR_TARGET
  if (rules.fits_bytes) return std::make_unique<LaneKernel<std::uint8_t>>(rules);
  return std::make_unique<LaneKernel<std::uint32_t>>(rules);
#else
  return nullptr;
#endif
}

}  // namespace
}  // namespace dicesim::snake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::snake {

HWY_EXPORT(new_family_kernel);

std::unique_ptr<FamilyKernel> make_family_kernel(const LaneRules& rules, std::int64_t target) {
  if (target == 0) return nullptr;
  return simd::for_target(HWY_DISPATCH_TABLE(new_family_kernel), target)(rules);
}

}  // namespace dicesim::snake
#endif
