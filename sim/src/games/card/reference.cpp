#include "games/card/reference.hpp"

#include "games/card/scoring.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::card {

RoundDice::RoundDice(std::uint64_t seed, std::uint64_t game, int round)
    : stream_(seed, game, static_cast<std::uint32_t>(round), kSides) {
  reroll({});
}

void RoundDice::reroll(const Keep& keep) {
  if (rolls_left_ == 0)
    refuse("there are no rerolls left: a round has two, and then a box must be scored");
  --rolls_left_;
  for (std::size_t die = 0; die < kDice; ++die) {
    if (!keep[die]) faces_[die] = static_cast<int>(stream_.roll());
  }
}

Sheet play_game(Rules rules, const Strategy& strategy, std::uint64_t seed, std::uint64_t game,
                const Spectator& spectator) {
  Sheet sheet(rules);
  for (int round = 0; !sheet.full(); ++round) {
    RoundDice dice(seed, game, round);
    while (dice.rolls_left() > 0) {
      const Keep keep = strategy.keep(sheet, dice.faces(), dice.rolls_left());
      if (spectator.on_keep) spectator.on_keep(sheet, dice, keep);
      dice.reroll(keep);
    }
    const Box box = strategy.choose(sheet, dice.faces());
    if (spectator.on_score) spectator.on_score(sheet, dice, box);
    try {
      sheet.fill(box, dice.faces());
    } catch (const InputError& error) {
      fail("the strategy {} broke the rules in game {}, round {}: {}", in_quotes(strategy.name()),
           game, round + 1, error.diagnostic());
    }
  }
  return sheet;
}

void record(const Sheet& sheet, std::uint64_t game, Tally& tally) {
  tally.add(sheet.total(), game);
  tally.count(kBonusCounter, sheet.bonus() > 0 ? 1 : 0);
  for (std::size_t box = 0; box < box_count(sheet.rules()); ++box) {
    tally.count(kFirstBoxCounter + box, sheet.score(static_cast<Box>(box)).value_or(0));
  }
  tally.count(kExtraCounter, sheet.yahtzee_bonus());
}

}  // namespace dicesim::card
