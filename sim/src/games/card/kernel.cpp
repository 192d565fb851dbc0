// Plays a batch of games a round at a time. Dice are drawn and added up on vectors, and each
// decision is a look-up in a plan. The full card has too many plans to store, so before each round
// its games are sorted by state, and those in one state share a plan that is made on the spot.

#include "games/card/kernel.hpp"

#include <numeric>

#include "games/card/reference.hpp"
#include "simd/batches.hpp"
#include "simd/config.hpp"
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/card/kernel.cpp"
#include <hwy/foreach_target.h>

#include "games/card/dice_tile-inl.hpp"
#include "simd/count-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicesim::card::HWY_NAMESPACE {
namespace {

#if DICESIM_VECTOR_TARGET

// Totals are tallied this many at a time.
constexpr std::size_t kTallyBatch = 10 * kTile;

class VectorWorker final : public Worker {
 public:
  explicit VectorWorker(const Policy& policy) : policy_(policy), scorer_(policy.rules) {
    for (std::size_t roll = 0; roll < kRolls; ++roll) {
      for (std::size_t i = 0; const std::size_t keeper : hands_.roll(roll).keepers) {
        kept_[roll][i++] = {hands_.all[keeper].code,
                            static_cast<std::uint16_t>(kDice - hands_.all[keeper].size)};
      }
    }
  }

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(HWY_TARGET); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    const std::size_t batch = policy_.plans.empty() ? kFullCardBatch : kUpperCardBatch;
    simd::for_each_batch(
        games.first, games.count, batch,
        [&](std::uint64_t first, std::size_t count) { play_batch(seed, {first, count}, tally); });
  }

 private:
  struct Card {
    State state;
    std::uint32_t offset = 0;
  };

  struct Kept {
    std::uint16_t code = 0;
    std::uint16_t to_roll = 0;
  };

  void play_batch(std::uint64_t seed, GameRange batch, Tally& tally) {
    cards_.resize(batch.count);
    for (std::size_t i = 0; i < cards_.size(); ++i) cards_[i] = {{}, static_cast<std::uint32_t>(i)};
    totals_.assign(batch.count, 0);
    for (std::uint32_t round = 0; round < scorer_.boxes(); ++round) {
      if (policy_.plans.empty()) sort_by_state();
      for (std::size_t at = 0; at < cards_.size(); at += kTile) {
        policy_.context.throw_if_stopped();
        const auto cards = std::span(cards_).subspan(at, std::min(kTile, cards_.size() - at));
        for (std::size_t i = 0; i < cards.size(); ++i) dice_.offsets[i] = cards[i].offset;
        dice_.draw(seed, batch.first, round, cards.size());
        find_plans(cards);
        play_round(cards, tally);
      }
    }
    std::array<std::uint16_t, kTallyBatch> in_order{};
    std::iota(in_order.begin(), in_order.end(), std::uint16_t{0});
    for (std::size_t at = 0; at < totals_.size(); at += kTallyBatch) {
      const std::span<const std::uint16_t> part(&totals_[at],
                                                std::min(kTallyBatch, totals_.size() - at));
      tally_batch(part, in_order.data(), batch.first + at, tally);
    }
    tally.count(kBonusCounter, std::ranges::count_if(cards_, [](Card card) {
                  return card.state.upper() == kBonusFrom;
                }));
  }

  // A radix sort, in two passes.
  void sort_by_state() {
    constexpr unsigned kDigitBits = 10;
    constexpr std::uint32_t kDigits = 1U << kDigitBits;
    static_assert(State::kEarnsExtra < kDigits * kDigits);
    spare_.resize(cards_.size());
    for (const unsigned shift : {0U, kDigitBits}) {
      std::array<std::uint32_t, kDigits> next{};
      for (const Card& card : cards_) ++next[(card.state.bits >> shift) % kDigits];
      std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
      for (const Card& card : cards_) spare_[next[(card.state.bits >> shift) % kDigits]++] = card;
      cards_.swap(spare_);
    }
  }

  void find_plans(std::span<const Card> cards) {
    if (!policy_.plans.empty()) {
      for (std::size_t i = 0; i < cards.size(); ++i)
        plans_[i] = &policy_.plans[cards[i].state.bits];
      return;
    }
    made_plans_.resize(kTile);
    distinct_.clear();
    for (std::size_t i = 0; i < cards.size(); ++i) {
      if (distinct_.empty() || distinct_.back() != cards[i].state)
        distinct_.push_back(cards[i].state);
      plans_[i] = &made_plans_[distinct_.size() - 1];
    }
    policy_.strategy->plan(distinct_, made_plans_.data(), kernel());
  }

  void play_round(std::span<Card> cards, Tally& tally) {
    dice_.roll();
    for (std::size_t reroll = 0; reroll < kRerolls; ++reroll) {
      for (std::size_t i = 0; i < cards.size(); ++i) {
        const std::size_t roll = hands_.roll_of_code[dice_.codes[i]];
        const Kept kept = kept_[roll][(*plans_[i])[roll].keep(reroll)];
        dice_.codes[i] = kept.code;
        dice_.to_roll[i] = kept.to_roll;
      }
      dice_.roll();
    }
    std::array<int, kBoxes> box_totals{};
    int extras = 0;
    for (std::size_t i = 0; i < cards.size(); ++i) {
      const std::size_t roll = hands_.roll_of_code[dice_.codes[i]];
      const std::size_t box = (*plans_[i])[roll].box();
      const Entry entry = scorer_.score(cards[i].state, box, roll);
      cards[i].state = entry.next;
      totals_[cards[i].offset] += static_cast<std::uint16_t>(entry.gain);
      box_totals[box] += entry.points;
      extras += entry.extra;
    }
    for (std::size_t box = 0; box < kBoxes; ++box)
      tally.count(kFirstBoxCounter + box, box_totals[box]);
    tally.count(kExtraCounter, extras);
  }

  DiceTile dice_;
  const Policy& policy_;
  const Hands& hands_ = hands();
  Scorer scorer_;
  std::array<std::array<Kept, Decision::kMostKeepers>, kRolls> kept_{};
  std::array<const Plan*, kTile> plans_{};
  std::vector<Card> cards_;
  std::vector<Card> spare_;
  std::vector<std::uint16_t> totals_;  // by offset
  std::vector<State> distinct_;
  std::vector<Plan> made_plans_;
};

std::unique_ptr<Worker> make_worker(const Policy& policy) {
  return std::make_unique<VectorWorker>(policy);
}

#else

std::unique_ptr<Worker> make_worker(const Policy& /*policy*/) { return nullptr; }

#endif

}  // namespace
}  // namespace dicesim::card::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::card {

HWY_EXPORT(make_worker);

std::unique_ptr<Worker> make_vector_worker(const Policy& policy, std::int64_t target) {
  if (target == 0) return nullptr;
  return simd::for_target(HWY_DISPATCH_TABLE(make_worker), target)(policy);
}

}  // namespace dicesim::card
#endif
