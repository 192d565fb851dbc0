// Random snake games, for property tests.
#pragma once

#include "dicesim/core/error.hpp"
#include "dicesim/snake/rules.hpp"
#include "support/checks.hpp"
#include "support/property.hpp"

namespace dicesim::testing {

inline snake::Rules draw_snake_die() {
  snake::Rules rules = snake::plain_rules();
  rules.sides = draw_among<std::int64_t>({6, 6, 6, 2, 3, 15, 20, 129, 256, 300});
  if (draw_one_in(4)) {
    const auto heaviest = draw_among<std::int64_t>({2, 40, 3000, 1'000'000});
    for (std::int64_t face = 0; face < rules.sides; ++face) {
      rules.weights.push_back(
          draw_one_in(6) ? 0 : static_cast<std::uint64_t>(draw_between(1, heaviest)));
    }
  }
  return rules;
}

inline snake::Rules draw_snake_rules(snake::Rules rules,
                                     std::initializer_list<std::int64_t> largest = {30, 140, 270,
                                                                                    700}) {
  using snake::Overshoot;
  rules.size = draw_between(2, draw_among(largest));
  if (draw_one_in(2)) rules.start = draw_between(0, rules.size - 1);
  if (draw_one_in(4)) rules.dice = draw_between(2, 4);
  if (draw_one_in(2)) rules.add_throw_on = draw_between(rules.dice, rules.dice * rules.sides);
  if (draw_one_in(3)) rules.extra_move_on = draw_between(rules.dice, rules.dice * rules.sides);
  if (draw_one_in(2)) rules.trap_every = draw_between(2, 24);
  rules.setback = draw_between(0, 12);
  rules.overshoot = draw_among({Overshoot::stay, Overshoot::bounce, Overshoot::win});
  if (draw_one_in(4)) rules.players = draw_between(2, 5);
  if (!draw_one_in(2)) return rules;
  for (std::int64_t from = draw_between(0, rules.size); from < rules.size;
       from += draw_between(1, rules.size / 3 + 1)) {
    rules.jumps.push_back({from, draw_between(0, rules.size)});
  }
  return rules;
}

/// Each family rule is on about half of the time.
inline snake::Rules with_family_rules(snake::Rules rules) {
  using snake::Capture;
  using snake::ThreeInARow;
  const auto draw_throw = [&] { return draw_between(rules.dice, rules.dice * rules.sides); };
  if (draw_one_in(2)) rules.enter_on = draw_throw();
  if (draw_one_in(2)) {
    rules.extra_move_on = draw_throw();
    rules.three_in_a_row = draw_among({ThreeInARow::stop, ThreeInARow::undo, ThreeInARow::start});
  }
  for (std::int64_t square = draw_between(0, rules.size); square < rules.size;
       square += draw_between(1, rules.size / 4 + 1)) {
    (draw_one_in(2) ? rules.roll_again : rules.miss_turn).push_back(square);
  }
  if (draw_one_in(2)) {
    rules.capture = draw_among({Capture::start, Capture::swap});
    rules.players = draw_among<std::int64_t>({2, 2, 3, 4, 5, 16});
  }
  return rules;
}

/// Null for rules that could never end, or would take too long to test.
inline std::unique_ptr<Game> quick_snake_game(const snake::Rules& rules) {
  if (rules.size * rules.sides * rules.dice > 30'000) return nullptr;
  try {
    // The mean may be too costly to find, as it is with captures, so a few games are tried too.
    play(*snake::make_game(rules, 600), kReferenceKernel, 1, {0, 3});
  } catch (const InputError&) {
    return nullptr;
  } catch (const RunError&) {
    return nullptr;
  }
  auto game = snake::make_game(rules);
  return game->cost().dice_per_game <= 1000 ? std::move(game) : nullptr;
}

}  // namespace dicesim::testing
