// The rules of scoring, on as much of a card as matters to the rest of the game.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>

#include "games/card/hands.hpp"

namespace dicesim::card {

inline constexpr int kBonusFrom = 63;
/// A state needs the upper total only up to the bonus.
inline constexpr std::size_t kUpperTotals = kBonusFrom + 1;
inline constexpr int kUpperBonus = 35;
inline constexpr int kYahtzeeBonus = 100;
inline constexpr auto kYahtzeeBox = static_cast<std::size_t>(Box::yahtzee);

inline std::size_t box_count(Rules rules) {
  return rules.variant == Variant::upper ? kSides : kBoxes;
}

/// Five dice in each upper box.
inline constexpr std::size_t kMostUpperPoints = 105;
/// A set of upper boxes has a bit for each, from Ones.
inline constexpr std::uint32_t kUpperBoxSets = 1U << kSides;

/// Which totals a set of upper boxes can hold.
using UpperSums = std::bitset<kMostUpperPoints + 1>;
UpperSums upper_sums(std::uint32_t boxes);

/// Upper totals are equivalent if the same further scores earn the bonus: with only Sixes open, 45
/// to 50 all need three sixes. This gives the lowest, by the filled upper boxes and the total.
using EquivalentTotals = std::array<std::array<std::uint8_t, kUpperTotals>, kUpperBoxSets>;
const EquivalentTotals& equivalent_totals();

/// Small enough to index a table. From the lowest bit: the lowest equivalent upper total, a bit for
/// each box that is filled, and whether another Yahtzee would earn 100.
struct State {
  std::uint32_t bits = 0;

  static constexpr unsigned kFirstBoxBit = 6;
  static constexpr std::uint32_t kEarnsExtra = 1U << (kFirstBoxBit + kBoxes);

  static std::size_t count(Rules rules) {
    return rules.variant == Variant::upper ? 1U << (kFirstBoxBit + kSides) : 2 * kEarnsExtra;
  }
  [[nodiscard]] int upper() const { return static_cast<int>(bits % kUpperTotals); }
  [[nodiscard]] std::uint32_t filled() const { return bits % kEarnsExtra >> kFirstBoxBit; }
  [[nodiscard]] bool is_open(std::size_t box) const {
    return (bits >> (kFirstBoxBit + box)) % 2 == 0;
  }
  [[nodiscard]] bool earns_extra() const { return bits >= kEarnsExtra; }
  bool operator==(const State&) const = default;
};

State state_of(const Sheet& sheet);

/// What scoring a box does.
struct Entry {
  int points = 0;  ///< In the box.
  int extra = 0;   ///< For another Yahtzee.
  int gain = 0;    ///< Both of those, and the upper bonus if this earns it.
  State next;
};

class Scorer {
 public:
  explicit Scorer(Rules rules) : rules_(rules) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] std::size_t boxes() const { return box_count(rules_); }

  [[nodiscard]] bool is_joker(State state, std::size_t roll) const {
    return hands_.five_of[roll] != 0 && !state.is_open(kYahtzeeBox) && rules_.joker != Joker::none;
  }

  [[nodiscard]] bool is_legal(State state, std::size_t box, std::size_t roll) const {
    if (!state.is_open(box)) return false;
    if (rules_.joker != Joker::forced || !is_joker(state, roll)) return true;
    const std::size_t own_box = hands_.five_of[roll] - 1U;
    if (state.is_open(own_box)) return box == own_box;
    return box >= kSides || state.filled() >> kSides == (1U << (kBoxes - kSides)) - 1;
  }

  [[nodiscard]] Entry score(State state, std::size_t box, std::size_t roll) const {
    if (!is_joker(state, roll)) return enter(state, box, hands_.points[roll][box]);
    constexpr std::uint8_t kAsJoker[kBoxes] = {
        0, 0, 0, 0, 0, 0, 0, 0, kFullHousePoints, kSmallStraightPoints, kLargeStraightPoints, 0, 0};
    const bool is_wild = !state.is_open(hands_.five_of[roll] - 1U) && kAsJoker[box] != 0;
    Entry entry = enter(state, box, is_wild ? kAsJoker[box] : hands_.points[roll][box]);
    entry.extra = state.earns_extra() ? kYahtzeeBonus : 0;
    entry.gain += entry.extra;
    return entry;
  }

  [[nodiscard]] Entry enter(State state, std::size_t box, int points) const {
    const int upper = std::min(kBonusFrom, state.upper() + (box < kSides ? points : 0));
    State next{(state.bits - static_cast<std::uint32_t>(state.upper())) |
               1U << (State::kFirstBoxBit + box)};
    next.bits |= equivalent_[next.filled() % kUpperBoxSets][static_cast<std::size_t>(upper)];
    if (box == kYahtzeeBox && points > 0 && rules_.joker != Joker::none)
      next.bits |= State::kEarnsExtra;
    // This is arithmetic since a branch here is often mispredicted.
    const int earns_bonus = int{upper == kBonusFrom} - int{state.upper() == kBonusFrom};
    return {points, 0, points + kUpperBonus * earns_bonus, next};
  }

 private:
  Rules rules_;
  const Hands& hands_ = hands();
  const EquivalentTotals& equivalent_ = equivalent_totals();
};

}  // namespace dicesim::card
