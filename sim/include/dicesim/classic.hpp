// The interface of the classroom exercises that these games come from, under the exercises' names.
// Each function and constructor takes an optional Seed{42}; without one, its dice are fresh.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <iostream>
#include <limits>
#include <string>
#include <string_view>

#include "dicesim/card/card.hpp"
#include "dicesim/core/error.hpp"
#include "dicesim/random/stream.hpp"

// NOLINTBEGIN(readability-identifier-naming): the exercises fix these names
namespace dicesim::classic {

struct Seed {
  std::uint64_t value = fresh_seed();
};

/// Any integer. A fraction, such as a size of 2.5, doesn't compile.
struct Whole {
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Whole(Integer number)  // NOLINT(google-explicit-constructor)
      : value(number > 0 && static_cast<std::int64_t>(number) < 0
                  ? std::numeric_limits<std::int64_t>::max()
                  : static_cast<std::int64_t>(number)) {}
  std::int64_t value;
};

struct Analysis {
  double mean = 0;
  std::int64_t min = 0;
  std::int64_t max = 0;
  double median = 0;
};

/// Plays one snake game, and returns its turns. A size below 2 throws InputError.
std::int64_t game_snake(Whole size_of_plan, bool output, Seed seed = {},
                        std::ostream& out = std::cout);

/// Plays `count` games, and prints nothing.
Analysis analyze_game(Whole count, Whole size_of_plan, Seed seed = {});

/// Prints a line for each size from 2 to 50, with 100 games each.
void iterative_game_analysis(Seed seed = {}, std::ostream& out = std::cout);

/// The total of an expression such as "4d12".
std::int64_t rollDice(std::string_view expression, Seed seed = {});

class Die {
 public:
  Die() : Die(Seed{}) {}
  explicit Die(Seed seed) : Die(6, seed) {}
  explicit Die(int sides, Seed seed = {});

  int roll();
  [[nodiscard]] int getNumSides() const { return sides_; }
  /// 0 before the first roll.
  [[nodiscard]] int getCurrentValue() const { return value_; }
  /// "d6: 4"
  [[nodiscard]] std::string toString() const;

 private:
  Stream stream_;
  int sides_;
  int value_ = 0;
};

/// Five d6, which show 0 before their first roll.
class Dice {
 public:
  Dice() : Dice(Seed{}) {}
  explicit Dice(Seed seed) : stream_(seed.value, 0, 0, 6) {}

  void roll() { roll_marked({true, true, true, true, true}); }
  [[nodiscard]] std::array<int, 5> faces() const { return faces_; }
  /// "1 3 3 4 6"
  [[nodiscard]] std::string toString() const;

  [[nodiscard]] int onesValue() const { return sum_of(1); }
  [[nodiscard]] int twosValue() const { return sum_of(2); }
  [[nodiscard]] int threesValue() const { return sum_of(3); }
  [[nodiscard]] int foursValue() const { return sum_of(4); }
  [[nodiscard]] int fivesValue() const { return sum_of(5); }
  [[nodiscard]] int sixesValue() const { return sum_of(6); }

 private:
  friend class DiceScoreCard;
  void roll_marked(const std::array<bool, 5>& marked);
  [[nodiscard]] int sum_of(int face) const;

  Stream stream_;
  std::array<int, 5> faces_{};
};

/// The upper card. It doesn't count rolls: that is left to the program that uses it.
class DiceScoreCard {
 public:
  DiceScoreCard() : DiceScoreCard(Seed{}) {}
  explicit DiceScoreCard(Seed seed) : seed_(seed), dice_(seed) {}

  /// Rolls the dice that are marked true.
  void rollDice(const std::array<bool, 5>& marked) { dice_.roll_marked(marked); }
  void rollDice(const bool (&marked)[5]) { rollDice(std::to_array(marked)); }
  void rollDice(bool d1, bool d2, bool d3, bool d4, bool d5) {
    rollDice(std::array{d1, d2, d3, d4, d5});
  }
  [[nodiscard]] const Dice& getDice() const { return dice_; }

  /// Scoring a box twice throws InputError.
  void scoreOnes() { score(card::Box::ones); }
  void scoreTwos() { score(card::Box::twos); }
  void scoreThrees() { score(card::Box::threes); }
  void scoreFours() { score(card::Box::fours); }
  void scoreFives() { score(card::Box::fives); }
  void scoreSixes() { score(card::Box::sixes); }

  /// Each is -1 while it is empty.
  [[nodiscard]] int onesScore() const { return score_of(card::Box::ones); }
  [[nodiscard]] int twosScore() const { return score_of(card::Box::twos); }
  [[nodiscard]] int threesScore() const { return score_of(card::Box::threes); }
  [[nodiscard]] int foursScore() const { return score_of(card::Box::fours); }
  [[nodiscard]] int fivesScore() const { return score_of(card::Box::fives); }
  [[nodiscard]] int sixesScore() const { return score_of(card::Box::sixes); }
  [[nodiscard]] int bonusScore() const { return sheet_.boxes_filled() == 0 ? -1 : sheet_.bonus(); }
  [[nodiscard]] int totalScore() const { return sheet_.boxes_filled() == 0 ? -1 : sheet_.total(); }

  void displayScoresheet(std::ostream& out = std::cout) const;

 private:
  void score(card::Box box);
  [[nodiscard]] int score_of(card::Box box) const { return sheet_.score(box).value_or(-1); }

  Seed seed_;
  Dice dice_;
  card::Sheet sheet_;
};

inline std::ostream& operator<<(std::ostream& out, const Die& die) { return out << die.toString(); }
inline std::ostream& operator<<(std::ostream& out, const Dice& dice) {
  return out << dice.toString();
}

}  // namespace dicesim::classic
// NOLINTEND(readability-identifier-naming)
