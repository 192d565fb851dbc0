// Rolls one dice term for a batch of games, by the method that its plan names.

#if defined(DICESIM_DICE_TERM_ROLLER_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef DICESIM_DICE_TERM_ROLLER_INL_HPP
#undef DICESIM_DICE_TERM_ROLLER_INL_HPP
#else
#define DICESIM_DICE_TERM_ROLLER_INL_HPP
#endif

#include <map>

#include "games/dice/long_roll-inl.hpp"
#include "games/dice/machine-inl.hpp"

#if DICESIM_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace dicesim::dice::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

class TermRoller {
 public:
  TermRoller(std::size_t most_games, StopToken stop)
      : stop_(std::move(stop)), in_order_(padded(most_games)), few_totals_(padded(most_games)) {
    std::iota(in_order_.begin(), in_order_.end(), std::uint16_t{0});
  }

  void start_batch(std::uint64_t seed, GameRange batch) {
    seed_ = seed;
    batch_ = batch;
  }

  /// The offsets of games that are in their own order: 0, 1, 2, ...
  [[nodiscard]] const std::uint16_t* in_order() const { return in_order_.data(); }

  /// `counts` has the number of dice for each game, or one number for them all. This calls
  /// take(totals, offsets) until each game has come once; a game's offset is from the batch's
  /// first.
  template <class Take>
  void roll(const TermPlan& plan, std::span<const Value> counts, Take take) {
    if (plan.first_words > 0) {
      return take(plan.first_words == 1 ? roll_few<1>(plan.pool, counts[0])
                                        : roll_few<2>(plan.pool, counts[0]),
                  in_order());
    }
    const auto [fewest, most] = std::ranges::minmax(counts);
    const bool few_long_rolls = batch_.count < kGroup / 4 && fewest >= kLongRoll;
    std::span<const std::uint16_t> left(in_order(), batch_.count);
    const auto roll_on = [&](auto& wavefront) {
      run(wavefront, plan, counts);
      left = wavefront.live();
      const bool stayed_in_order = left.empty() && wavefront.blocks() == 1;
      take(wavefront.results(), stayed_in_order ? in_order() : wavefront.finished().data());
    };
    if (fewest >= 0 && most <= plan.most_dice && !few_long_rolls) {
      if (plan.shape == TermPlan::Shape::lanes16) roll_on(narrow_);
      if (plan.shape == TermPlan::Shape::lanes32) roll_on(wide_);
    }
    if (!left.empty()) take(roll_one_by_one(plan.pool, counts, left), left.data());
  }

 private:
  // Null for a die with too many sides.
  const Decoder* decoder_for(const Pool& pool) {
    const auto sides = static_cast<std::uint64_t>(pool.sides);
    if (high_word(sides) != 0) return nullptr;
    return &decoders_.try_emplace(sides, DieShape(sides)).first->second;
  }

  // So few dice need no wavefront, nor even a whole block.
  template <std::size_t kWords>
  HWY_NOINLINE std::span<const std::int16_t> roll_few(const Pool& pool, Value count) {
    const ByteFaces& die = decoder_for(pool)->byte_faces();
    auto sum = sum_first_words < kWords, DICESIM_VBMI ? ByteMethod::table : ByteMethod::multiply > ;
    if (die.method() == ByteMethod::steps) sum = sum_first_words<kWords, ByteMethod::steps>;
    std::array<std::uint16_t, kTile> lacking{};
    const VectorPhilox philox(seed_, pool.stream);
    for (std::size_t at = 0; at < batch_.count; at += kTile) {
      const std::size_t games = std::min<std::size_t>(kTile, batch_.count - at);
      philox.across_games<kWords>(batch_.first, &in_order_[at], games, 0, blocks_);
      const std::size_t listed =
          sum(blocks_, games, die, static_cast<std::int16_t>(count),
              static_cast<std::int16_t>(pool.offset), &few_totals_[at], lacking.data());
      for (const std::size_t lane : std::span(lacking).first(listed)) {
        SeededFaces faces(pool, seed_, batch_.first + at + lane, stop_);
        few_totals_[at + lane] = static_cast<std::int16_t>(roll_pool(pool, count, faces));
      }
    }
    return {few_totals_.data(), batch_.count};
  }

  // Games that could overflow their lanes are left unfinished.
  template <class Lanes>
  HWY_NOINLINE void run(Lanes& wavefront, const TermPlan& plan, std::span<const Value> counts) {
    const Decoder& decoder = *decoder_for(plan.pool);
    const VectorPhilox philox(seed_, plan.pool.stream);
    wavefront.start(batch_.first, batch_.count, plan, counts);
    while (!wavefront.live().empty() && wavefront.blocks() < plan.safe_units / decoder.units()) {
      stop_.throw_if_stopped();
      wavefront.pass(philox, decoder);
    }
  }

  HWY_NOINLINE std::span<const Value> roll_one_by_one(const Pool& pool,
                                                      std::span<const Value> counts,
                                                      std::span<const std::uint16_t> offsets) {
    const Decoder* decoder = decoder_for(pool);
    totals_.clear();
    for (const std::uint16_t offset : offsets) {
      const Value count = counts[counts.size() == 1 ? 0 : offset];
      if (count >= kLongRoll) {
        totals_.push_back(
            LongRoll(pool, seed_, batch_.first + offset, stop_).total(count, decoder));
      } else {
        stop_.throw_if_stopped();
        SeededFaces faces(pool, seed_, batch_.first + offset, stop_);
        totals_.push_back(roll_pool(pool, count, faces));
      }
    }
    return totals_;
  }

  BlockTile blocks_{};
  StopToken stop_;
  Wavefront<Machine<std::int16_t>> narrow_;
  Wavefront<Machine<std::int32_t>> wide_;
  std::map<std::uint64_t, Decoder> decoders_;
  std::vector<std::uint16_t> in_order_;
  simd::Column<std::int16_t> few_totals_;
  std::vector<Value> totals_;
  std::uint64_t seed_ = 0;
  GameRange batch_;
};

}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
