#include "games/card/planner.hpp"

#include "simd/config.hpp"
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/card/planner.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicesim::card::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;
using Values = hn::Vec<Doubles>;
constexpr std::size_t kStates = hn::MaxLanes(Doubles());
// The value of a choice that the rules forbid.
constexpr double kIllegal = -1e9;
// Choices are made for this many rolls at once, whose chains of comparisons hide each other's
// latency.
constexpr std::size_t kRollsAtOnce = 6;

// A number for each state.
struct alignas(sizeof(double) * kStates) Lanes {
  double lane[kStates];

  [[nodiscard]] HWY_INLINE Values get() const { return hn::Load(Doubles(), lane); }
  HWY_INLINE void set(Values values) { hn::Store(values, Doubles(), lane); }
};

HWY_INLINE Values all(double value) { return hn::Set(Doubles(), value); }

// The best of some choices, which are offered from the least preferred to the most. The last to
// come within a tie of the best so far is then the most preferred of those that tie with the best
// of all.
struct ArgMax {
  Values best;
  Values choice;

  // An implicit constructor isn't compiled for the vector target, which on Arm is an error.
  HWY_INLINE ArgMax() = default;
  HWY_INLINE ArgMax(Values value, Values number) : best(value), choice(number) {}

  static HWY_INLINE ArgMax none() { return {all(kIllegal), all(0)}; }
  HWY_INLINE void offer(Values value, Values number) {
    choice = hn::IfThenElse(hn::Ge(hn::Add(value, all(kTieTolerance)), best), number, choice);
    best = hn::Max(best, value);
  }
};

// Finds the states' values or, with kPlans, their decisions. A Decision's bits are added up in a
// double.
template <bool kPlans>
class Round {
 public:
  Round(const Scorer& scorer, const double* state_values)
      : scorer_(scorer), state_values_(state_values) {}

  // Spare lanes repeat the last state.
  void solve(std::span<const State> states) {
    for (std::size_t i = 0; i < kStates; ++i) states_[i] = states[std::min(i, states.size() - 1)];
    value_scores();
    choose_boxes();
    for (const std::size_t roll : hands_.five_of_a_kind) choose_box_for_joker(roll);
    for (const Decision unit : {Decision::of(0, 1, 0), Decision::of(1, 0, 0)}) {
      average_over_rolls();
      choose_keepers(unit.bits);
    }
    if constexpr (!kPlans) average_over_rolls();
  }

  [[nodiscard]] double value(std::size_t lane) const { return values_[0].lane[lane]; }

  void copy_plan(std::size_t lane, Plan& plan) const {
    for (std::size_t roll = 0; roll < kRolls; ++roll) {
      plan[roll].bits = static_cast<std::uint16_t>(decisions_[roll].lane[lane]);
    }
  }

 private:
  [[nodiscard]] double value_of(const Entry& entry) const {
    return entry.gain + state_values_[entry.next.bits];
  }

  template <class OfState>
  [[nodiscard]] HWY_INLINE Values where_open(std::size_t box, OfState of_state) const {
    Lanes values;
    for (std::size_t i = 0; i < kStates; ++i)
      values.lane[i] = states_[i].is_open(box) ? of_state(states_[i]) : kIllegal;
    return values.get();
  }

  void value_scores() {
    open_count_ = 0;
    for (std::size_t box = scorer_.boxes(); box-- > 0;) {
      if (std::ranges::none_of(states_, [&](State state) { return state.is_open(box); })) continue;
      open_[open_count_++] = box;
      if (box < kSides || box == kYahtzeeBox) {
        for (const int points : hands_.possible_points[box]) {
          scores_[box][points].set(where_open(
              box, [&](State state) { return value_of(scorer_.enter(state, box, points)); }));
        }
      } else {
        // The other boxes lead to one state, whatever their points.
        const Values later =
            where_open(box, [&](State state) { return value_of(scorer_.enter(state, box, 0)); });
        for (const std::uint8_t points : hands_.possible_points[box])
          scores_[box][points].set(hn::Add(later, all(kNumbers[points])));
      }
    }
  }

  [[nodiscard]] std::span<const std::size_t> open_boxes() const {
    return {open_.data(), open_count_};
  }

  HWY_INLINE void set_last_roll(std::size_t roll, const ArgMax& box) {
    values_[kFirstRoll + roll].set(box.best);
    if constexpr (kPlans)
      decisions_[roll].set(hn::Mul(box.choice, all(Decision::of(0, 0, 1).bits)));
  }

  // A last roll is worth its best box.
  void choose_boxes() {
    for (std::size_t first = 0; first < kRolls; first += kRollsAtOnce) {
      const auto* points = &hands_.points[first];
      ArgMax found[kRollsAtOnce];
#pragma GCC unroll 6
      for (ArgMax& each : found) each = ArgMax::none();
      for (const std::size_t box : open_boxes()) {
        const Lanes* scores = scores_[box];
        const Values number = all(kNumbers[box]);
#pragma GCC unroll 6
        for (std::size_t i = 0; i < kRollsAtOnce; ++i)
          found[i].offer(scores[points[i][box]].get(), number);
      }
#pragma GCC unroll 6
      for (std::size_t i = 0; i < kRollsAtOnce; ++i) set_last_roll(first + i, found[i]);
    }
  }

  // A joker changes which boxes are legal and what they score, so those rolls are done again.
  void choose_box_for_joker(std::size_t roll) {
    if (std::ranges::none_of(states_, [&](State state) { return scorer_.is_joker(state, roll); }))
      return;
    Lanes options[kBoxes];
    for (const std::size_t box : open_boxes()) {
      for (std::size_t i = 0; i < kStates; ++i) {
        options[box].lane[i] = scorer_.is_legal(states_[i], box, roll)
                                   ? value_of(scorer_.score(states_[i], box, roll))
                                   : kIllegal;
      }
    }
    ArgMax found = ArgMax::none();
    for (const std::size_t box : open_boxes()) found.offer(options[box].get(), all(kNumbers[box]));
    set_last_roll(roll, found);
  }

  // A hand is worth the mean of the six that one more die makes.
  void average_over_rolls() {
    for (std::size_t hand = kFirstRoll; hand-- > 0;) {
      const auto& next = hands_.with_one_more[hand];
      const Values sum = hn::Add(hn::Add(hn::Add(values_[next[0]].get(), values_[next[1]].get()),
                                         hn::Add(values_[next[2]].get(), values_[next[3]].get())),
                                 hn::Add(values_[next[4]].get(), values_[next[5]].get()));
      values_[hand].set(hn::Mul(sum, all(1.0 / 6)));
    }
  }

  // A roll becomes worth its best keeper. `unit` is what one step in the keeper's index adds to a
  // Decision.
  void choose_keepers(double unit) {
    if constexpr (kPlans) {
      for (std::size_t at = 0; at < kRolls; at += kRollsAtOnce)
        choose_keepers_for(&hands_.rolls_by_keepers[at], unit);
    } else {
      // Where it doesn't matter which is best, each hand need only pass its best on to larger ones.
      for (std::size_t hand = 0; hand < kFirstRoll; ++hand) {
        const Values best = values_[hand].get();
#pragma GCC unroll 6
        for (const std::size_t larger : hands_.with_one_more[hand])
          values_[larger].set(hn::Max(values_[larger].get(), best));
      }
    }
  }

  // These rolls have the same number of keepers.
  HWY_INLINE void choose_keepers_for(const std::uint8_t* rolls, double unit) {
    const std::uint16_t* keepers[kRollsAtOnce];
    ArgMax found[kRollsAtOnce];
#pragma GCC unroll 6
    for (std::size_t i = 0; i < kRollsAtOnce; ++i) {
      keepers[i] = hands_.roll(rolls[i]).keepers.data();
      found[i] = ArgMax::none();
    }
    for (std::size_t index = hands_.roll(rolls[0]).keepers.size(); index-- > 0;) {
      const Values number = all(kNumbers[index]);
#pragma GCC unroll 6
      for (std::size_t i = 0; i < kRollsAtOnce; ++i)
        found[i].offer(values_[keepers[i][index]].get(), number);
    }
#pragma GCC unroll 6
    for (std::size_t i = 0; i < kRollsAtOnce; ++i) {
      values_[kFirstRoll + rolls[i]].set(found[i].best);
      Lanes& decision = decisions_[rolls[i]];
      decision.set(hn::Add(decision.get(), hn::Mul(found[i].choice, all(unit))));
    }
  }

  // Loading one of these is quicker than converting an integer.
  static constexpr auto kNumbers = [] {
    std::array<double, kPointValues> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<double>(i);
    return numbers;
  }();

  Lanes values_[kHands];
  Lanes decisions_[kRolls];
  Lanes scores_[kBoxes][kPointValues];  // the value of putting those points in that box
  const Scorer& scorer_;
  const Hands& hands_ = hands();
  const double* state_values_;
  std::array<State, kStates> states_{};
  std::array<std::size_t, kBoxes> open_{};  // in any lane, from the last box
  std::size_t open_count_ = 0;
};

void values(const Scorer& scorer, std::span<const State> states, double* state_values) {
  Round<false> round(scorer, state_values);
  for (std::size_t at = 0; at < states.size(); at += kStates) {
    round.solve(states.subspan(at));
    for (std::size_t i = at; i < std::min(at + kStates, states.size()); ++i) {
      state_values[states[i].bits] = round.value(i - at);
    }
  }
}

void plans(const Scorer& scorer, std::span<const State> states, const double* state_values,
           Plan* out) {
  Round<true> round(scorer, state_values);
  for (std::size_t at = 0; at < states.size(); at += kStates) {
    round.solve(states.subspan(at));
    for (std::size_t i = at; i < std::min(at + kStates, states.size()); ++i)
      round.copy_plan(i - at, out[i]);
  }
}

Planner make_planner() { return {HWY_TARGET, values, plans}; }

}  // namespace
}  // namespace dicesim::card::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::card {

HWY_EXPORT(make_planner);

Planner planner_for(std::string_view kernel) {
  return simd::for_target(HWY_DISPATCH_TABLE(make_planner), simd::target_of(kernel))();
}

}  // namespace dicesim::card
#endif
