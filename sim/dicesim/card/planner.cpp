#include "dicesim/card/planner.hpp"

#include "dicesim/simd/config.hpp"
#include "dicesim/simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dicesim/card/planner.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicesim::card::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;
using Values = hn::Vec<Doubles>;
constexpr std::size_t kStates = hn::MaxLanes(Doubles());
constexpr double kIllegal = -1e9;

struct alignas(8 * kStates) Cell {
  double lane[kStates];

  [[nodiscard]] HWY_INLINE Values get() const { return hn::Load(Doubles(), lane); }
  HWY_INLINE void set(Values values) { hn::Store(values, Doubles(), lane); }
};

HWY_INLINE Values all(double value) { return hn::Set(Doubles(), value); }

class Round {
 public:
  Round(const Scorer& scorer, const double* to_come) : scorer_(scorer), to_come_(to_come) {}

  // Spare lanes repeat the last state.
  template <bool kPlans>
  void solve(std::span<const State> states) {
    for (std::size_t i = 0; i < kStates; ++i) states_[i] = states[std::min(i, states.size() - 1)];
    value_boxes();
    score_rolls<kPlans>();
    for (const double place : {double{Decision::kParts}, 1.0}) {
      average_over_rolls();
      choose_keeps<kPlans>(place);
    }
    if constexpr (!kPlans) average_over_rolls();
  }

  [[nodiscard]] double value(std::size_t lane) const { return worth_[0].lane[lane]; }

  void copy_plan(std::size_t lane, Plan& plan) const {
    for (std::size_t roll = 0; roll < kRolls; ++roll) {
      plan[roll].bits = static_cast<std::uint16_t>(decisions_[roll].lane[lane]);
    }
  }

 private:
  [[nodiscard]] double worth_of(const Entry& entry) const {
    return entry.gain + to_come_[entry.next.bits];
  }

  // Apart from jokers, a box's effect depends only on the dice of its face, or on whether it is 0.
  void value_boxes() {
    open_count_ = 0;
    for (std::size_t box = 0; box < scorer_.boxes(); ++box) {
      if (std::ranges::none_of(states_, [&](State state) { return state.is_open(box); })) continue;
      open_[open_count_++] = box;
      for (std::size_t level = 0; level <= (box < kSides ? kDice : 1); ++level) {
        const int points = static_cast<int>(box < kSides ? level * (box + 1) : level);
        for (std::size_t i = 0; i < kStates; ++i) {
          after_[box][level].lane[i] =
              states_[i].is_open(box) ? worth_of(scorer_.enter(states_[i], box, points)) - points
                                      : kIllegal;
        }
      }
    }
  }

  void value_jokers(std::size_t box, std::size_t roll, Cell& option) const {
    for (std::size_t i = 0; i < kStates; ++i) {
      if (!scorer_.is_joker(states_[i], roll)) continue;
      option.lane[i] = scorer_.is_legal(states_[i], box, roll)
                           ? worth_of(scorer_.score(states_[i], box, roll))
                           : kIllegal;
    }
  }

  template <bool kPlans>
  void score_rolls() {
    Cell options[kBoxes];
    for (std::size_t roll = 0; roll < kRolls; ++roll) {
      const auto& counts = hands_.roll(roll).counts;
      Values best = all(kIllegal);
      for (std::size_t i = 0; i < open_count_; ++i) {
        const std::size_t box = open_[i];
        const std::uint8_t points = hands_.points[roll][box];
        const std::size_t level = box < kSides ? counts[box] : std::min<std::size_t>(points, 1);
        options[i].set(hn::Add(after_[box][level].get(), all(points)));
        if (hands_.five_of[roll] != 0) value_jokers(box, roll, options[i]);
        best = hn::Max(best, options[i].get());
      }
      worth_[kFirstRoll + roll].set(best);
      if constexpr (kPlans) {
        const Values good_enough = hn::Sub(best, all(kTie));
        Values chosen = all(0);
        for (std::size_t i = open_count_; i-- > 0;) {
          chosen = hn::IfThenElse(hn::Ge(options[i].get(), good_enough),
                                  all(Decision::of(0, 0, open_[i]).bits), chosen);
        }
        decisions_[roll].set(chosen);
      }
    }
  }

  // A hand is worth the mean of the six that one more die makes.
  void average_over_rolls() {
    for (std::size_t hand = kFirstRoll; hand-- > 0;) {
      const auto& next = hands_.all[hand].with_one_more;
      const Values sum = hn::Add(hn::Add(hn::Add(worth_[next[0]].get(), worth_[next[1]].get()),
                                         hn::Add(worth_[next[2]].get(), worth_[next[3]].get())),
                                 hn::Add(worth_[next[4]].get(), worth_[next[5]].get()));
      worth_[hand].set(hn::Mul(sum, all(1.0 / 6)));
    }
  }

  // A roll becomes worth its best part.
  template <bool kPlans>
  void choose_keeps(double place) {
    if constexpr (kPlans) {
      for (std::size_t roll = 0; roll < kRolls; ++roll) choose_keep(roll, place);
    } else {
      for (std::size_t hand = 1; hand < kHands; ++hand) {
        Values best = worth_[hand].get();
        for (const std::uint16_t smaller : hands_.all[hand].with_one_less)
          best = hn::Max(best, worth_[smaller].get());
        worth_[hand].set(best);
      }
    }
  }

  // Going from the least preferred part to the most, the last to come within a tie of the best so
  // far is the most preferred of those that tie with the best of all.
  HWY_INLINE void choose_keep(std::size_t roll, double place) {
    const std::vector<std::uint16_t>& parts = hands_.roll(roll).parts;
    Values best = all(kIllegal);
    Values chosen = all(0);
    for (std::size_t i = parts.size(); i-- > 0;) {
      const Values value = worth_[parts[i]].get();
      chosen =
          hn::IfThenElse(hn::Ge(hn::Add(value, all(kTie)), best), all(kPartNumbers[i]), chosen);
      best = hn::Max(best, value);
    }
    worth_[kFirstRoll + roll].set(best);
    decisions_[roll].set(hn::Add(decisions_[roll].get(), hn::Mul(chosen, all(place))));
  }

  static constexpr auto kPartNumbers = [] {
    std::array<double, Decision::kParts> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<double>(i);
    return numbers;
  }();

  Cell worth_[kHands];
  Cell decisions_[kRolls];
  Cell after_[kBoxes][kDice + 1];  // what scoring a box leads to, beyond its own points
  const Scorer& scorer_;
  const Hands& hands_ = hands();
  const double* to_come_;
  std::array<State, kStates> states_{};
  std::array<std::size_t, kBoxes> open_{};  // in any lane
  std::size_t open_count_ = 0;
};

void values(const Scorer& scorer, std::span<const State> states, double* to_come) {
  Round round(scorer, to_come);
  for (std::size_t at = 0; at < states.size(); at += kStates) {
    round.solve<false>(states.subspan(at));
    for (std::size_t i = at; i < std::min(at + kStates, states.size()); ++i) {
      to_come[states[i].bits] = round.value(i - at);
    }
  }
}

void plans(const Scorer& scorer, std::span<const State> states, const double* to_come, Plan* out) {
  Round round(scorer, to_come);
  for (std::size_t at = 0; at < states.size(); at += kStates) {
    round.solve<true>(states.subspan(at));
    for (std::size_t i = at; i < std::min(at + kStates, states.size()); ++i)
      round.copy_plan(i - at, out[i]);
  }
}

}  // namespace
}  // namespace dicesim::card::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::card {

HWY_EXPORT(values);
HWY_EXPORT(plans);

void value_states(const Scorer& scorer, std::span<const State> states, double* to_come) {
  simd::for_target(HWY_DISPATCH_TABLE(values), simd::best_target())(scorer, states, to_come);
}

void plan_states(const Scorer& scorer, std::span<const State> states, const double* to_come,
                 Plan* plans) {
  simd::for_target(HWY_DISPATCH_TABLE(plans), simd::best_target())(scorer, states, to_come, plans);
}

}  // namespace dicesim::card
#endif
