// A whole card through the classic classes: each round goes for one face.

#include <dicesim/classic.hpp>
#include <iostream>

namespace classic = dicesim::classic;

namespace {

void roll_for(classic::DiceScoreCard& card, int face) {
  card.rollDice(true, true, true, true, true);
  for (int reroll = 0; reroll < 2; ++reroll) {
    std::array<bool, 5> others{};
    for (std::size_t die = 0; die < 5; ++die) others[die] = card.getDice().faces()[die] != face;
    card.rollDice(others);
  }
  const classic::Dice& dice = card.getDice();
  std::cout << dice.toString() << " adds up to "
            << dice.onesValue() + dice.twosValue() + dice.threesValue() + dice.foursValue() +
                   dice.fivesValue() + dice.sixesValue()
            << '\n';
}

}  // namespace

int main() {
  classic::Die d20(20, classic::Seed{42});
  d20.roll();
  std::cout << d20.toString() << " is " << d20.getCurrentValue() << " of " << d20.getNumSides()
            << '\n';
  classic::Dice practice(classic::Seed{7});
  practice.roll();
  std::cout << "A practice roll: " << practice << '\n';

  classic::DiceScoreCard card(classic::Seed{42});
  roll_for(card, 1);
  card.scoreOnes();
  roll_for(card, 2);
  card.scoreTwos();
  roll_for(card, 3);
  card.scoreThrees();
  roll_for(card, 4);
  card.scoreFours();
  roll_for(card, 5);
  card.scoreFives();
  roll_for(card, 6);
  card.scoreSixes();
  card.displayScoresheet();

  const int sum = card.onesScore() + card.twosScore() + card.threesScore() + card.foursScore() +
                  card.fivesScore() + card.sixesScore() + card.bonusScore();
  std::cout << (sum == card.totalScore() ? "The card adds up\n" : "The card is wrong\n");
}
