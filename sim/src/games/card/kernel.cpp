// Plays a batch of games a round at a time. Dice are drawn and added up on vectors, and each
// decision is a look-up. The full card has too many plans to store, so before each round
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

// The totals of the games from `first` on, in order.
void tally_totals(std::span<const std::uint16_t> totals, std::uint64_t first, Tally& tally) {
  constexpr std::size_t kAtOnce = 10 * kTile;
  std::array<std::uint16_t, kAtOnce> in_order{};
  std::iota(in_order.begin(), in_order.end(), std::uint16_t{0});
  for (std::size_t at = 0; at < totals.size(); at += kAtOnce) {
    tally_batch(totals.subspan(at, std::min(kAtOnce, totals.size() - at)), in_order.data(),
                first + at, tally);
  }
}

class UpperCardWorker final : public Worker {
 public:
  explicit UpperCardWorker(const Policy& policy) : policy_(policy), tables_(*policy.upper) {}

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(HWY_TARGET); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    simd::for_each_batch(
        games.first, games.count, kUpperCardBatch, [&](std::uint64_t first, std::size_t count) {
          policy_.context.throw_if_stopped();
          std::fill_n(rows_.begin(), count, 0);
          std::fill_n(totals_.begin(), count, 0);
          for (std::uint32_t round = 0; round < kSides; ++round) {
            for (std::size_t at = 0; at < count; at += kTile) {
              const std::size_t in_tile = std::min(kTile, count - at);
              std::iota(dice_.offsets, dice_.offsets + in_tile, static_cast<std::uint32_t>(at));
              dice_.first_roll(seed, first, round, in_tile);
              play_round(&rows_[at], in_tile);
              score(at, in_tile, tally);
            }
          }
          add_bonuses(count, tally);
          tally_totals({totals_.data(), count}, first, tally);
        });
  }

 private:
  // Leaves each game's fill in place of its row.
  HWY_NOINLINE void play_round(std::uint32_t* rows, std::size_t games) {
    const std::uint8_t* const roll_of_code = hands().roll_of_code.data();
    const auto entry = [&](std::size_t i) { return rows[i] + roll_of_code[dice_.codes[i]]; };
    for (std::size_t reroll = 0; reroll < kRerolls; ++reroll) {
      const std::uint16_t* const keepers = tables_.packed_keepers[reroll].data();
#pragma GCC unroll 4
      for (std::size_t i = 0; i < games; ++i) dice_.codes[i] = keepers[entry(i)];
      dice_.reroll(reroll);
    }
    const std::uint32_t* const fills = tables_.fills.data();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < games; ++i) rows[i] = fills[entry(i)];
  }

  // The compiler vectorises the loops of these two.
  HWY_NOINLINE void score(std::size_t at, std::size_t games, Tally& tally) {
    alignas(64) std::uint16_t boxes[kTile];
    alignas(64) std::uint16_t points[kTile];
    for (std::size_t i = 0; i < games; ++i) {
      const std::uint32_t fill = rows_[at + i];
      rows_[at + i] = fill % (1U << UpperTables::kBoxBit);
      boxes[i] = static_cast<std::uint16_t>(fill % (1U << UpperTables::kPointsBit) >>
                                            UpperTables::kBoxBit);
      points[i] = static_cast<std::uint16_t>(fill >> UpperTables::kPointsBit);
      totals_[at + i] += points[i];
    }
    static_assert(kTile * kDice * kSides <= 0xFFFF);
    for (std::uint16_t box = 0; box < kSides; ++box) {
      std::uint16_t in_box = 0;
      for (std::size_t i = 0; i < games; ++i)
        in_box += static_cast<std::uint16_t>(points[i] * (boxes[i] == box ? 1 : 0));
      tally.count(kFirstBoxCounter + box, in_box);
    }
  }

  HWY_NOINLINE void add_bonuses(std::size_t games, Tally& tally) {
    int bonuses = 0;
    for (std::uint16_t& total : std::span(totals_).first(games)) {
      const int earned = total >= kBonusFrom ? 1 : 0;
      bonuses += earned;
      total = static_cast<std::uint16_t>(total + kUpperBonus * earned);
    }
    tally.count(kBonusCounter, bonuses);
  }

  DiceTile dice_;
  const Policy& policy_;
  const UpperTables& tables_;
  std::array<std::uint32_t, kUpperCardBatch> rows_{};  // where those of the games' states begin
  std::array<std::uint16_t, kUpperCardBatch> totals_{};
};

class FullCardWorker final : public Worker {
 public:
  explicit FullCardWorker(const Policy& policy) : policy_(policy), scorer_(policy.rules) {
    for (std::size_t roll = 0; roll < kRolls; ++roll) {
      for (std::size_t i = 0; const std::size_t keeper : hands_.roll(roll).keepers) {
        packed_keepers_[roll][i++] = packed_keeper(hands_.all[keeper]);
      }
    }
  }

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(HWY_TARGET); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    simd::for_each_batch(
        games.first, games.count, kFullCardBatch,
        [&](std::uint64_t first, std::size_t count) { play_batch(seed, {first, count}, tally); });
  }

 private:
  struct Card {
    State state;
    std::uint32_t offset = 0;
  };

  void play_batch(std::uint64_t seed, GameRange batch, Tally& tally) {
    cards_.resize(batch.count);
    for (std::size_t i = 0; i < cards_.size(); ++i) cards_[i] = {{}, static_cast<std::uint32_t>(i)};
    totals_.assign(batch.count, 0);
    for (std::uint32_t round = 0; round < scorer_.boxes(); ++round) {
      sort_by_state();
      for (std::size_t at = 0; at < cards_.size(); at += kTile) {
        policy_.context.throw_if_stopped();
        const auto cards = std::span(cards_).subspan(at, std::min(kTile, cards_.size() - at));
        for (std::size_t i = 0; i < cards.size(); ++i) dice_.offsets[i] = cards[i].offset;
        dice_.first_roll(seed, batch.first, round, cards.size());
        make_plans(cards);
        play_round(cards, tally);
      }
    }
    tally_totals(totals_, batch.first, tally);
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

  void make_plans(std::span<const Card> cards) {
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
    for (std::size_t reroll = 0; reroll < kRerolls; ++reroll) {
      for (std::size_t i = 0; i < cards.size(); ++i) {
        const std::size_t roll = hands_.roll_of_code[dice_.codes[i]];
        dice_.codes[i] = packed_keepers_[roll][(*plans_[i])[roll].keep(reroll)];
      }
      dice_.reroll(reroll);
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
  std::array<std::array<std::uint16_t, Decision::kMostKeepers>, kRolls> packed_keepers_{};
  std::array<const Plan*, kTile> plans_{};
  std::vector<Card> cards_;
  std::vector<Card> spare_;
  std::vector<std::uint16_t> totals_;  // by offset
  std::vector<State> distinct_;
  std::vector<Plan> made_plans_;
};

std::unique_ptr<Worker> make_worker(const Policy& policy) {
  if (policy.upper) return std::make_unique<UpperCardWorker>(policy);
  return std::make_unique<FullCardWorker>(policy);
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
