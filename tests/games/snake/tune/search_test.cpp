// The search against brute force, which lists boards without the search's own code.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "dicesim/tune.hpp"

namespace dicesim::snake {
namespace {

constexpr std::int64_t kSmallSize = 14;
constexpr Jump kSmallJumps[] = {{3, 7}, {9, 5}, {12, 8}};

struct ListedBoard {
  std::int64_t changes = 0;
  std::int64_t distance = 0;
  std::vector<Jump> jumps{};
  double mean = 0;
  double sd = 0;
  double median = 0;
};

bool has_clash(const std::vector<Jump>& jumps) {
  return std::ranges::any_of(jumps, [&](Jump jump) {
    return std::ranges::count(jumps, jump.from, &Jump::from) > 1 ||
           std::ranges::count(jumps, jump.to, &Jump::from) > 0;
  });
}

// Each of the boards with each thing that can become of this jump, within three changes.
std::vector<ListedBoard> with_every_fate(const std::vector<ListedBoard>& boards, Jump jump) {
  std::vector<ListedBoard> all;
  for (const ListedBoard& board : boards) {
    all.push_back({board.changes + 1, board.distance + std::abs(jump.to - jump.from), board.jumps});
    for (std::int64_t from = 1; from < kSmallSize; ++from) {
      for (std::int64_t to = 1; to <= kSmallSize; ++to) {
        if ((to <=> from) != (jump.to <=> jump.from)) continue;
        ListedBoard& next = all.emplace_back(board);
        next.changes += (from != jump.from ? 1 : 0) + (to != jump.to ? 1 : 0);
        next.distance += std::abs(from - jump.from) + std::abs(to - jump.to);
        next.jumps.push_back({from, to});
        if (next.changes > 3 || has_clash(next.jumps)) all.pop_back();
      }
    }
  }
  std::erase_if(all, [](const ListedBoard& board) { return board.changes > 3; });
  return all;
}

struct BruteCase {
  std::string name;
  std::vector<std::string> wants;
  std::function<bool(const ListedBoard&)> meets;
  std::int64_t changes;
};

// The first that meets the wants, by changes and then by distance.
ListedBoard by_brute_force(const BruteCase& wanted) {
  std::vector<ListedBoard> boards(1);
  for (const Jump jump : kSmallJumps) boards = with_every_fate(boards, jump);
  std::ranges::sort(boards, {},
                    [](const ListedBoard& one) { return std::tuple(one.changes, one.distance); });
  for (ListedBoard& board : boards) {
    Rules rules = plain_rules();
    rules.size = kSmallSize;
    rules.sides = 4;
    rules.overshoot = Overshoot::win;
    rules.jumps = board.jumps;
    const Exact exact = make_game(rules)->solve(Budget::full);
    board.mean = *exact.mean;
    board.sd = std::sqrt(*exact.variance);
    board.median = order_statistics(exact)->median;
    if (wanted.meets(board)) return board;
  }
  return {-1};
}

class AgainstBruteForce : public ::testing::TestWithParam<BruteCase> {};

TEST_P(AgainstBruteForce, FindsTheFewestChangesAndTheLeastDistance) {
  const ListedBoard expected = by_brute_force(GetParam());
  ASSERT_EQ(expected.changes, GetParam().changes);
  const Tuning tuning = tune({{{"preset", {"plain"}},
                               {"size", {kSmallSize}},
                               {"sides", {4}},
                               {"overshoot", {"win"}},
                               {"jumps", {"3:7,9:5,12:8"}}},
                              GetParam().wants});
  ASSERT_TRUE(tuning.best.meets_all);
  std::int64_t distance = 0;
  for (const Change& change : tuning.best.changes) distance += change.distance();
  EXPECT_EQ(std::ssize(tuning.best.changes), expected.changes);
  EXPECT_EQ(distance, expected.distance);
  EXPECT_FALSE(has_clash(tuning.after.jumps));
}

std::vector<BruteCase> brute_cases() {
  using B = const ListedBoard&;
  return {
      {"shorter", {"mean=..6.5"}, [](B b) { return b.mean <= 6.5; }, 1},
      {"longer", {"median=9.."}, [](B b) { return b.median >= 9; }, 1},
      {"steadier", {"sd=..1.5"}, [](B b) { return b.sd <= 1.5; }, 2},
      {"narrow", {"mean=7.50..7.51"}, [](B b) { return b.mean >= 7.5 && b.mean <= 7.51; }, 3},
      {"much_longer", {"mean=14.."}, [](B b) { return b.mean >= 14; }, 3},
      {"opposed", {"median=6..", "sd=..1.6"}, [](B b) { return b.median >= 6 && b.sd <= 1.6; }, 2},
  };
}

INSTANTIATE_TEST_SUITE_P(Tuning, AgainstBruteForce, ::testing::ValuesIn(brute_cases()),
                         [](const auto& one) { return one.param.name; });

}  // namespace
}  // namespace dicesim::snake
