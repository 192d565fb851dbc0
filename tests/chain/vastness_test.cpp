#include "chain/vastness.hpp"

#include <gtest/gtest.h>

namespace dicesim::chain {
namespace {

// Rolls thirty dice, and remembers them as a number below `marks`.
class Scribbler final : public Process {
 public:
  explicit Scribbler(std::uint64_t marks) : marks_(marks) {}

  [[nodiscard]] std::size_t results() const override { return 1; }
  void start(Step& step) override { wait_for_die(step, Page{}, 6); }
  void take(StateView state, std::uint64_t face, Step& step) override {
    auto page = unpack<Page>(state);
    page.mark = (7 * page.mark + face) % marks_;
    if (++page.dice < 30) wait_for_die(step, page, 6);
  }

 private:
  struct Page {
    std::uint64_t mark = 0, dice = 0;
  };
  std::uint64_t marks_;
};

TEST(Vastness, TellsAProcessThatFitsFromOneThatIsFarTooLargeAndSoon) {
  for (const std::uint64_t marks : {1U, 101U, 10'007U, 1'000'000'007U}) {
    Scribbler process(marks);
    WorkBudget budget(1e9, {});
    EXPECT_EQ(looks_vast(process, 1e9, budget), marks > 1'000'000) << marks;
    EXPECT_GT(budget.left(), 1e9 - 1e7) << marks;
  }
}

// Draws a lot, and then only counts its dice. Two games match at every step, or at none.
class Lottery final : public Process {
 public:
  explicit Lottery(std::uint64_t lots) : lots_(lots) {}

  [[nodiscard]] std::size_t results() const override { return 1; }
  void start(Step& step) override { wait_for_die(step, Ticket{}, lots_); }
  void take(StateView state, std::uint64_t face, Step& step) override {
    auto ticket = unpack<Ticket>(state);
    if (ticket.dice == 0) ticket.lot = face;
    if (++ticket.dice < 500) wait_for_die(step, ticket, 6);
  }

 private:
  struct Ticket {
    std::uint64_t lot = 0, dice = 0;
  };
  std::uint64_t lots_;
};

TEST(Vastness, IsNotMisledByAFewLongGamesThatNeverMeet) {
  for (std::uint64_t lots = 100; lots <= 250; lots += 10) {
    Lottery process(lots);
    WorkBudget budget(1e9, {});
    EXPECT_FALSE(looks_vast(process, 3e8, budget)) << lots;
  }
}

}  // namespace
}  // namespace dicesim::chain
