// A hand is a multiset of up to five dice. A hand of five is a roll, and the dice kept from a roll
// are a keeper. These tables number the hands, and say how they lead to each other.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dicesim/card/card.hpp"

namespace dicesim::card {

inline constexpr std::size_t kDice = 5;
inline constexpr std::size_t kSides = 6;
inline constexpr std::size_t kBoxes = 13;
/// Hands are numbered by size. The last kRolls of them have five dice, and are also rolls 0 to 251.
inline constexpr std::size_t kHands = 462;
inline constexpr std::size_t kRolls = 252;
inline constexpr std::size_t kFirstRoll = kHands - kRolls;

inline constexpr std::size_t kRerolls = 2;

/// The sum of these over five dice tells their roll: it is the counts of faces 1 to 5, in base 6.
inline constexpr std::array<std::uint16_t, kSides + 1> kFaceCodes{0, 1, 6, 36, 216, 1296, 0};

inline constexpr int kFullHousePoints = 25;
inline constexpr int kSmallStraightPoints = 30;
inline constexpr int kLargeStraightPoints = 40;
inline constexpr int kYahtzeePoints = 50;
/// The size of a table that is indexed by the points in a box.
inline constexpr std::size_t kPointValues = kYahtzeePoints + 1;

struct Hand {
  std::array<std::uint8_t, kSides> counts{};
  std::uint8_t size = 0;
  std::uint16_t code = 0;
  /// Each set of its dice that a player could keep. In a tie the earlier is preferred: more dice,
  /// then higher dice.
  std::vector<std::uint16_t> keepers;

  [[nodiscard]] std::vector<int> faces() const;
};

struct Hands {
  std::array<Hand, kHands> all;
  /// For each hand of fewer than five dice and each face, the hand with that die added.
  std::array<std::array<std::uint16_t, kSides>, kFirstRoll> with_one_more{};
  std::array<std::uint8_t, kDice * kFaceCodes[5] + 1> roll_of_code{};
  /// For each roll and box, without a joker.
  std::array<std::array<std::uint8_t, 16>, kRolls> points{};
  /// For each box, the points that it can hold, from the lowest.
  std::array<std::vector<std::uint8_t>, kBoxes> possible_points;
  /// For each roll, the face that all five dice show, or 0.
  std::array<std::uint8_t, kRolls> five_of{};
  /// For each face, the roll that is five of it.
  std::array<std::uint8_t, kSides> five_of_a_kind{};
  /// The rolls, by their number of keepers. Each number has a multiple of six of them.
  std::array<std::uint8_t, kRolls> rolls_by_keepers{};

  [[nodiscard]] const Hand& roll(std::size_t index) const { return all[kFirstRoll + index]; }
  /// Refuses a face that isn't from 1 to 6.
  [[nodiscard]] std::size_t roll_of(const Faces& faces) const;
};

const Hands& hands();

/// Marks the leftmost dice that make up the keeper.
Keep keep_of(const Faces& faces, const Hand& keeper);

}  // namespace dicesim::card
