#include "games/card/hands.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "util/fail.hpp"

namespace dicesim::card {
namespace {

std::array<std::uint8_t, 16> points_of(const Hand& roll) {
  const std::vector<int> faces = roll.faces();
  const int sum = std::accumulate(faces.begin(), faces.end(), 0);
  const int most = std::ranges::max(roll.counts);
  int longest_run = 0;
  for (int run = 0; const int count : roll.counts) {
    run = count > 0 ? run + 1 : 0;
    longest_run = std::max(longest_run, run);
  }
  std::array<std::uint8_t, 16> points{};
  const auto set = [&](Box box, bool made, int value) {
    points[static_cast<std::size_t>(box)] = static_cast<std::uint8_t>(made ? value : 0);
  };
  for (std::size_t face = 0; face < kSides; ++face) {
    set(static_cast<Box>(face), true, roll.counts[face] * static_cast<int>(face + 1));
  }
  set(Box::three_of_a_kind, most >= 3, sum);
  set(Box::four_of_a_kind, most >= 4, sum);
  set(Box::full_house, most == 3 && std::ranges::count(roll.counts, 2) == 1, kFullHousePoints);
  set(Box::small_straight, longest_run >= 4, kSmallStraightPoints);
  set(Box::large_straight, longest_run == 5, kLargeStraightPoints);
  set(Box::yahtzee, most == 5, kYahtzeePoints);
  set(Box::chance, true, sum);
  return points;
}

void list_hands(Hands& table) {
  std::array<Hand, kHands>& all = table.all;
  std::map<std::array<std::uint8_t, kSides>, std::uint16_t> numbers{{all[0].counts, 0}};
  for (std::uint16_t index = 0; index < kFirstRoll; ++index) {
    for (std::size_t face = 0; face < kSides; ++face) {
      auto counts = all[index].counts;
      ++counts[face];
      const std::uint16_t larger =
          numbers.emplace(counts, static_cast<std::uint16_t>(numbers.size())).first->second;
      table.with_one_more[index][face] = larger;
      all[larger].counts = counts;
      all[larger].size = static_cast<std::uint8_t>(all[index].size + 1);
      all[larger].code = static_cast<std::uint16_t>(all[index].code + kFaceCodes[face + 1]);
    }
  }
}

void list_keepers(Hands& table) {
  std::array<Hand, kHands>& all = table.all;
  const auto preferred = [&](std::uint16_t a, std::uint16_t b) {
    if (all[a].size != all[b].size) return all[a].size > all[b].size;
    return std::lexicographical_compare(all[b].counts.rbegin(), all[b].counts.rend(),
                                        all[a].counts.rbegin(), all[a].counts.rend());
  };
  for (std::uint16_t index = 0; index < kHands; ++index) {
    // The smaller hands have added theirs already.
    std::vector<std::uint16_t>& keepers = all[index].keepers;
    keepers.push_back(index);
    std::ranges::sort(keepers, preferred);
    keepers.erase(std::unique(keepers.begin(), keepers.end()), keepers.end());
    if (index >= kFirstRoll) continue;
    for (const std::uint16_t larger : table.with_one_more[index])
      all[larger].keepers.insert(all[larger].keepers.end(), keepers.begin(), keepers.end());
  }
}

Hands make_hands() {
  Hands made;
  list_hands(made);
  list_keepers(made);
  for (std::size_t roll = 0; roll < kRolls; ++roll) {
    const Hand& hand = made.roll(roll);
    made.roll_of_code[hand.code] = static_cast<std::uint8_t>(roll);
    made.points[roll] = points_of(hand);
    if (std::ranges::max(hand.counts) < kDice) continue;
    made.five_of[roll] = static_cast<std::uint8_t>(hand.faces()[0]);
    made.five_of_a_kind[made.five_of[roll] - 1U] = static_cast<std::uint8_t>(roll);
  }
  for (std::size_t box = 0; box < kBoxes; ++box) {
    std::set<std::uint8_t> possible;
    for (const auto& points : made.points) possible.insert(points[box]);
    made.possible_points[box].assign(possible.begin(), possible.end());
  }
  std::iota(made.rolls_by_keepers.begin(), made.rolls_by_keepers.end(), 0);
  std::ranges::stable_sort(made.rolls_by_keepers, {},
                           [&](std::size_t roll) { return made.roll(roll).keepers.size(); });
  return made;
}

}  // namespace

std::vector<int> Hand::faces() const {
  std::vector<int> list;
  for (int face = 1; const std::uint8_t count : counts) list.insert(list.end(), count, face++);
  return list;
}

std::size_t Hands::roll_of(const Faces& faces) const {
  std::size_t code = 0;
  for (const int face : faces) {
    if (face < 1 || face > 6) refuse("a die shows 1 to 6, not {}", face);
    code += kFaceCodes[static_cast<std::size_t>(face)];
  }
  return roll_of_code[code];
}

const Hands& hands() {
  static const Hands table = make_hands();
  return table;
}

Keep keep_of(const Faces& faces, const Hand& keeper) {
  Keep keep{};
  auto wanted = keeper.counts;
  for (std::size_t die = 0; die < kDice; ++die) {
    std::uint8_t& left = wanted[static_cast<std::size_t>(faces[die] - 1)];
    keep[die] = left > 0;
    if (keep[die]) --left;
  }
  return keep;
}

}  // namespace dicesim::card
