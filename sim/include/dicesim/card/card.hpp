// The score card. A round is a roll of five d6 and up to two rerolls, after which one open box is
// scored. The outcome of a game is the card's total. docs/card.md has the rules in full.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dicesim/core/game.hpp"

namespace dicesim::card {

enum class Variant { upper, yahtzee };

/// What five of a kind does when the Yahtzee box is already filled.
enum class Joker { forced, free, none };

enum class Box {
  ones,
  twos,
  threes,
  fours,
  fives,
  sixes,
  three_of_a_kind,
  four_of_a_kind,
  full_house,
  small_straight,
  large_straight,
  yahtzee,
  chance,
};

struct Rules {
  Variant variant = Variant::upper;
  Joker joker = Joker::forced;
};

/// The five dice, from left to right.
using Faces = std::array<int, 5>;
/// Which of them are not rolled again.
using Keep = std::array<bool, 5>;

/// One player's card. A change that the rules forbid throws InputError, and leaves it as it was.
class Sheet {
 public:
  explicit Sheet(Rules rules = {}) : rules_(rules) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  /// Nothing for a box that is open.
  [[nodiscard]] std::optional<int> score(Box box) const {
    return scores_[static_cast<std::size_t>(box)];
  }
  [[nodiscard]] int boxes_filled() const;
  [[nodiscard]] bool full() const;
  [[nodiscard]] int upper_total() const;
  [[nodiscard]] int bonus() const;
  [[nodiscard]] int yahtzee_bonus() const { return yahtzee_bonus_; }
  [[nodiscard]] int total() const;

  /// The boxes that these dice may go in, in the card's order.
  [[nodiscard]] std::vector<Box> legal_boxes(const Faces& faces) const;
  /// What they would put in a box.
  [[nodiscard]] int points(Box box, const Faces& faces) const;

  void fill(Box box, const Faces& faces);
  /// Fills a box with a score from an earlier round.
  void write_in(Box box, int points);

 private:
  void check_open(Box box) const;

  Rules rules_;
  std::array<std::optional<int>, 13> scores_{};
  int yahtzee_bonus_ = 0;
};

class PlannedStrategy;

/// A way to play. It is called from many threads at once, and must depend only on its arguments.
class Strategy {
 public:
  virtual ~Strategy() = default;
  [[nodiscard]] virtual std::string name() const = 0;
  /// Asked twice a round, with `rolls_left` 2 and then 1.
  [[nodiscard]] virtual Keep keep(const Sheet& sheet, const Faces& faces, int rolls_left) const = 0;
  /// One of sheet.legal_boxes(faces).
  [[nodiscard]] virtual Box choose(const Sheet& sheet, const Faces& faces) const = 0;
  /// A built-in strategy can be planned ahead, and so be played on vectors and solved.
  [[nodiscard]] virtual const PlannedStrategy* planned() const { return nullptr; }
};

/// Maximises the expected total under these rules. It is solved now, in parallel.
std::shared_ptr<const Strategy> optimal_strategy(Rules rules);

/// For the upper card: always goes for the open face with the most dice, the higher on a tie.
std::shared_ptr<const Strategy> simple_strategy();

/// Throws InputError if a built-in strategy doesn't fit the rules.
std::unique_ptr<Game> make_game(Rules rules, std::shared_ptr<const Strategy> strategy,
                                const RunContext& context = {});

}  // namespace dicesim::card
