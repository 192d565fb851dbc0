// Rows that share their openings must each get the reference's games.

#include <set>

#include "games/snake/opening/batch.hpp"
#include "games/snake/opening/plan.hpp"
#include "games/snake/random_rules.hpp"
#include "games/snake/reference.hpp"
#include "simd/kernels.hpp"

namespace dicesim::testing {
namespace {

using snake::Overshoot;
using snake::Rules;
using Sizes = std::vector<std::int64_t>;

Sizes sizes_between(std::int64_t first, std::int64_t last, std::int64_t step = 1) {
  Sizes sizes;
  for (std::int64_t size = first; size <= last; size += step) sizes.push_back(size);
  return sizes;
}

class SizedBoards {
 public:
  SizedBoards(Rules rules, const Sizes& sizes, std::uint64_t max_turns = snake::kDefaultMaxTurns) {
    for (const std::int64_t size : sizes) {
      rules.size = size;
      boards_.push_back(std::make_unique<snake::Board>(rules));
      rows.push_back({boards_.back().get(), max_turns, static_cast<double>(size) / 3});
    }
  }

  [[nodiscard]] std::string on_reference(std::size_t row, GameRange games) const {
    Tally tally;
    for (std::uint64_t game = games.first; game < games.end(); ++game) {
      const snake::Board& board = *boards_[row];
      record(board, play_seeded_game(board, rows[row].max_turns, kSeed, game), game, tally);
    }
    return tally_text(tally);
  }

  /// Compares each instruction set with the reference, and gives the sizes that any declined.
  [[nodiscard]] Sizes declined(GameRange games) const {
    std::vector<std::string> expected(rows.size());
    std::set<std::int64_t> sizes;
    for (const std::string& kernel : simd::kernel_names()) {
      std::vector<Tally> tallies(rows.size());
      const std::vector<std::size_t> unplayed =
          make_opening_batch(rows, simd::target_of(kernel))->play(kSeed, games, each_of(tallies));
      for (std::size_t row = 0; row < rows.size(); ++row) {
        if (std::ranges::binary_search(unplayed, row)) {
          sizes.insert(boards_[row]->size());
          EXPECT_EQ(tallies[row].games(), 0);
          continue;
        }
        if (expected[row].empty()) expected[row] = on_reference(row, games);
        EXPECT_EQ(tally_text(tallies[row]), expected[row])
            << kernel << ", size " << boards_[row]->size();
      }
    }
    return {sizes.begin(), sizes.end()};
  }

  /// As a run plays them. Only one row in `every` is compared.
  void expect_group_matches(GameRange games, std::size_t every) const {
    ASSERT_EQ(shared_openings(rows).size(), 1);
    for (const std::string& kernel : simd::kernel_names()) {
      std::vector<Tally> tallies(rows.size());
      make_vector_group_worker(rows, simd::target_of(kernel))->play(kSeed, games, each_of(tallies));
      for (std::size_t row = 0; row < rows.size(); row += every)
        EXPECT_EQ(tally_text(tallies[row]), on_reference(row, games)) << kernel << ", row " << row;
    }
  }

  std::vector<snake::KernelRules> rows;

 private:
  static constexpr std::uint64_t kSeed = 0x1234'5678'9ABC;

  static std::vector<Tally*> each_of(std::vector<Tally>& tallies) {
    std::vector<Tally*> each;
    for (Tally& tally : tallies) each.push_back(&tally);
    return each;
  }

  std::vector<std::unique_ptr<snake::Board>> boards_;
};

class SharedOpening : public ::testing::Test {
  void SetUp() override {
    if (simd::kernel_names().empty()) GTEST_SKIP() << "this processor has no vector code";
  }
};

TEST_F(SharedOpening, PlaysEverySizeAcrossWindowsUnderEachOvershootRule) {
  for (const Overshoot overshoot : {Overshoot::stay, Overshoot::bounce, Overshoot::win}) {
    EXPECT_EQ(SizedBoards({.overshoot = overshoot}, sizes_between(2, 70)).declined({5, 130}),
              Sizes());
  }
}

TEST_F(SharedOpening, PlaysSizesWithGapsAndAtTheEdgesOfALane) {
  const Sizes sizes{127, 128, 129, 158, 159, 254, 255, 256, 257, 1000, 1031, 1032, 65'535, 65'537};
  EXPECT_EQ(SizedBoards({}, sizes).declined({0, 3}), Sizes());
}

TEST_F(SharedOpening, PlaysBatchesThatEndAtAStripOrATile) {
  for (const std::uint64_t games : {1U, 128U, 129U, 384U, 385U, 1536U})
    EXPECT_EQ(SizedBoards({.players = 2}, {20, 60}).declined({7, games}), Sizes()) << games;
}

TEST_F(SharedOpening, CountsEndingsThatOutlastAByte) {
  const SizedBoards boards({.weights = {1, 20, 20, 20, 20, 20}}, {45, 46});
  const Tally tally = play(*snake::make_game(boards.rows[0].board->rules()), kReferenceKernel,
                           0x1234'5678'9ABC, {0, 300});
  ASSERT_GT(tally.max().value, 300);
  EXPECT_EQ(boards.declined({0, 300}), Sizes());
}

TEST_F(SharedOpening, PlaysRacesWithExtraMovesAndSquaresThatLeadOnTwice) {
  const Rules rules{.start = 5,
                    .extra_move_on = 6,
                    .trap_every = 7,
                    .setback = 7,
                    .players = 3,
                    .jumps = {{5, 9}, {9, 2}, {30, 44}}};
  EXPECT_EQ(SizedBoards(rules, sizes_between(45, 85, 3)).declined({0, 40}), Sizes());
}

TEST_F(SharedOpening, PlaysTheFamilyRulesThatTheDiceDecide) {
  for (const std::int64_t enter_on : {1, 4, 6}) {
    const Rules rules{.extra_move_on = 6,
                      .players = 2,
                      .jumps = {{1, 9}},
                      .enter_on = enter_on,
                      .three_in_a_row = snake::ThreeInARow::stop};
    EXPECT_EQ(SizedBoards(rules, sizes_between(10, 90, 8)).declined({0, 150}), Sizes());
  }
}

TEST_F(SharedOpening, DeclinesOnlyWhatItCannotFollow) {
  // A snake from the last squares, to beyond those that a table holds.
  EXPECT_EQ(SizedBoards({.jumps = {{298, 3}}}, {300, 301, 340}).declined({0, 200}),
            (Sizes{300, 301}));
  // An ending of thousands of moves.
  EXPECT_EQ(SizedBoards({.weights = {1, 999, 999, 0, 999, 999}}, {30}).declined({0, 200}),
            Sizes{30});
  // A move of over 127 squares.
  EXPECT_EQ(SizedBoards({.weights = {1, 1, 1, 60, 1, 1}, .overshoot = Overshoot::win}, {300})
                .declined({0, 200}),
            Sizes{300});
  // More dice than the limit on turns.
  EXPECT_EQ(SizedBoards({}, {50, 2000}, 400).declined({0, 200}), Sizes{2000});
}

TEST_F(SharedOpening, LeavesWhatItDeclinesToTheWavefront) {
  SizedBoards({.jumps = {{298, 3}}}, sizes_between(299, 500)).expect_group_matches({0, 60}, 50);
  SizedBoards({}, sizes_between(300, 700), 260).expect_group_matches({0, 60}, 50);
}

TEST_F(SharedOpening, CarriesAGamesIndexPast32BitsAndPlaysSeveralBatches) {
  SizedBoards({}, sizes_between(200, 330)).expect_group_matches({(1ULL << 32U) - 70, 1700}, 65);
}

TEST_F(SharedOpening, MatchesTheReferenceUnderRandomRules) {
  std::size_t played = 0;
  check_property(120, [&] {
    Rules rules = draw_snake_rules(draw_snake_die(), {30, 140});
    const std::int64_t highest = snake::highest_throw(rules);
    if (highest == 0 || highest > 64) return;
    rules.size = std::max(rules.size, snake::last_named_square(rules) + 1);
    Sizes sizes;
    for (int row = 0; row < 6; ++row, rules.size += draw_between(1, 24)) {
      if (quick_snake_game(rules)) sizes.push_back(rules.size);
    }
    if (sizes.empty()) return;
    const auto first = static_cast<std::uint64_t>(draw_between(0, 1 << 20));
    played += sizes.size() - SizedBoards(rules, sizes).declined({first, 25}).size();
    RC_ASSERT(!HasFailure());
  });
  EXPECT_GT(played, 200);
}

TEST(OpeningPlan, KeepsRowsWithOtherFamilyRulesApart) {
  std::set<std::string> keys;
  for (const Rules& rules :
       {Rules{.extra_move_on = 6}, Rules{.extra_move_on = 6, .enter_on = 1},
        Rules{.extra_move_on = 6, .enter_on = 6},
        Rules{.extra_move_on = 6, .three_in_a_row = snake::ThreeInARow::stop}}) {
    keys.insert(snake::opening_key(snake::Board(rules)));
  }
  EXPECT_EQ(keys.size(), 4);
}

TEST(OpeningPlan, SharesOnlyWhereItPaysAndTheRulesAgree) {
  EXPECT_THAT(shared_openings(SizedBoards({}, sizes_between(2, 50)).rows), ::testing::IsEmpty());
  EXPECT_THAT(shared_openings(SizedBoards({}, {1000, 5000}).rows), ::testing::IsEmpty());
  EXPECT_THAT(shared_openings(SizedBoards({.miss_turn = {6}}, sizes_between(500, 700)).rows),
              ::testing::IsEmpty());

  const SizedBoards wide({}, sizes_between(2, 1000));
  const SizedBoards other({.setback = 4}, sizes_between(500, 700));
  std::vector<snake::KernelRules> group(wide.rows.rbegin(), wide.rows.rend());
  group.insert(group.end(), other.rows.begin(), other.rows.end());
  const auto lists = shared_openings(group);
  ASSERT_EQ(lists.size(), 2);
  EXPECT_EQ(lists[0].back(), 0);
  EXPECT_GT(lists[0].size(), 700);
  EXPECT_LT(lists[0].size(), 990);
  EXPECT_EQ(lists[1].size(), other.rows.size());
}

}  // namespace
}  // namespace dicesim::testing
