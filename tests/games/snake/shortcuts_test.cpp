// What a new rule relies on: the shortcuts decline it, and the general route is right without them.

#include "games/snake/shortcuts.hpp"

#include "games/snake/game.hpp"
#include "games/snake/random_rules.hpp"
#include "games/snake/rule_book.hpp"
#include "games/snake/schema.hpp"

namespace dicesim::testing {
namespace {

// Null if the rules are refused as endless.
std::unique_ptr<Game> game_if_it_ends(const snake::Board& board) try {
  return snake::game_on(board, snake::kNoTurnLimit);
} catch (const InputError&) {
  return nullptr;
}

TEST(SnakeShortcuts, AcceptOnlyTheRulesThatTheyName) {
  EXPECT_TRUE(snake::shortcuts_for(snake::chutes_and_ladders()).tuned_kernel);
  EXPECT_TRUE(snake::shortcuts_for({.capture = snake::Capture::swap}).chain_of_squares);
  EXPECT_TRUE(snake::shortcuts_for({.enter_on = 6}).shared_opening);

  const snake::Shortcuts missing = snake::shortcuts_for({.players = 2, .miss_turn = {5}});
  EXPECT_FALSE(missing.shared_opening || missing.chain_of_squares);
  EXPECT_TRUE(missing.tuned_kernel && missing.race);

  const auto capturing = snake::shortcuts_for({.players = 2, .capture = snake::Capture::swap});
  EXPECT_FALSE(capturing.shared_opening || capturing.race);
  EXPECT_TRUE(capturing.tuned_kernel);

  // A word that might be added one day.
  const auto none = snake::shortcuts_for({.overshoot = static_cast<snake::Overshoot>(99)});
  EXPECT_FALSE(none.tuned_kernel || none.shared_opening || none.chain_of_squares ||
               none.board_graph || none.long_throws || none.race);
}

TEST(SnakeShortcuts, ChangeNoGameAndNoFigure) {
  static constexpr int kCases = 60;
  int played_together = 0;
  int endless = 0;
  check_property(kCases, [&] {
    snake::Rules rules = draw_snake_rules(snake::plain_rules(), {12});
    if (draw_one_in(2)) rules = with_family_rules(rules);
    rules.players = std::min<std::int64_t>(rules.players, 2);
    SCOPED_TRACE(RuleValue::map_of(snake::to_rule_set(rules)).as_typed());
    if (rules.dice > 2 || refusal([&] { return snake::Board(rules); }) != "accepted") {
      RC_DISCARD("the rules are slow, or don't go together");
    }
    const snake::Board board(rules);
    const auto quick = game_if_it_ends(board);
    const auto general = game_if_it_ends(board.without_shortcuts());
    RC_ASSERT((quick == nullptr) == (general == nullptr));
    if (!quick) {
      ++endless;
      return;
    }
    const Exact expected = quick->solve(Budget::quick);
    const Exact found = general->solve(Budget::quick);
    if (expected.mean.value_or(1e9) > 200) RC_DISCARD("the game is slow");
    RC_ASSERT(std::abs(found.mean.value_or(0) / *expected.mean - 1) < 1e-10);
    RC_ASSERT(found.min == expected.min && found.max == expected.max);
    RC_ASSERT(kernel_mismatch(*general, 5, {0, 400}) == "");
    RC_ASSERT(tally_text(play(*general, kAutoKernel, 5, {0, 400})) ==
              tally_text(play(*quick, kAutoKernel, 5, {0, 400})));
    played_together += board.seats_together() > 1 ? 1 : 0;
  });
  EXPECT_GT(played_together, 0);
  EXPECT_GT(endless, 0);
}

TEST(SnakeRules, ThatCameLaterHaveTheirOwnWords) {
  for (const Rule& rule : snake::declared_rules()) {
    if (!rule.if_absent) continue;
    const snake::Wording wording = snake::rule_book().wording(rule.name);
    EXPECT_TRUE(wording.phrase && wording.sentence) << rule.name;
  }
}

}  // namespace
}  // namespace dicesim::testing
