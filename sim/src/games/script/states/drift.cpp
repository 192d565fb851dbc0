// A game that drifts away never comes back to a state, so no search of its states shows that it is
// endless, and it looks like any long game. The difference is in its tests. To end, a long game
// must take some branch that it has not been taking. So a long game is played again with a
// watcher, which notes how far the test is from going the other way (the branch
// distance of Korel, 1990). If every such distance keeps growing, or stays at a floor that it has
// met very often, no end is coming nearer. A far barrier, a big count or a rare roll each has a
// distance that does neither.

#include "games/script/states/drift.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "games/script/states/distances.hpp"
#include "random/mixed_dice.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

/// A game is long once it has rolled this many dice, or done this much work, or passed a limit on
/// memory. But one with fewer dice than the last number is too short to judge.
constexpr std::uint64_t kLongGameDice = 1U << 20U;
constexpr std::uint64_t kLongGameWork = 50'000'000;
constexpr std::uint64_t kFewestDiceJudged = 8192;
/// The first 1/4096 of a long game is its early part, and all but its first quarter is late.
constexpr std::uint64_t kEarlyDivisor = 4096;
constexpr std::uint64_t kLateDivisor = 4;
/// A distance recedes if its least late value is this many times its greatest early one. A fair
/// walk can do that by luck, so several games must; but only a biased one grows by the second.
constexpr double kRecedingGrowth = 2;
constexpr double kRunawayGrowth = 200;
constexpr int kRecedingGamesNeeded = 3;
constexpr int kMostGamesWatched = 10;
constexpr std::uint64_t kFewestGamesTried = 8;
/// A least distance that comes up this often, and is never passed, is a floor.
constexpr std::uint64_t kVisitsOfAFloor = 200;

constexpr double kNoDistance = std::numeric_limits<double>::infinity();

// What one test did in a long game.
struct TestRecord {
  double greatest_early = -1;
  double least_late = kNoDistance;
  std::uint64_t visits_at_least = 0;
  bool went[2] = {false, false};  // late

  void add(Reading reading, std::uint64_t rolled, std::uint64_t length) {
    if (rolled <= length / kEarlyDivisor || greatest_early < 0) {
      greatest_early = std::max(greatest_early, reading.distance);
    }
    if (rolled < length / kLateDivisor) return;
    went[reading.truth ? 1 : 0] = true;
    if (reading.distance < least_late) visits_at_least = 0;
    least_late = std::min(least_late, reading.distance);
    visits_at_least += reading.distance == least_late ? 1 : 0;
  }
  [[nodiscard]] bool is_one_way() const { return went[0] != went[1]; }
  [[nodiscard]] double growth() const { return least_late / std::max(greatest_early, 1.0); }
};

struct Verdict {
  double growth = 0;     // of the distance that recedes fastest
  Position at = 0;       // of its test
  bool may_end = false;  // some other test may be nearing its turn
};

// Plays one long game again, and keeps a record of each of its tests.
class TestRecorder final : public Watcher {
 public:
  TestRecorder(const Invocation& invocation, std::uint64_t length)
      : invocation_(invocation),
        program_(invocation.script().silent()),
        machine_(program_, invocation.script().stop()),
        length_(length) {
    for (Function& function : program_.functions) {
      records_.emplace_back(function.code.size());
      for (std::size_t at = 0; at < function.code.size(); ++at) {
        if (is_test(function.code[at])) add_watch(function, at);
      }
    }
    machine_.watch_with(*this);
  }

  Verdict verdict_on(std::uint64_t game) {
    MixedDice dice(0, game);
    try {
      std::uint64_t sides = machine_.start(invocation_.values());
      while (sides != 0 && ++rolled_ < length_) sides = machine_.resume(dice.roll(sides));
    } catch (const Fault&) {
      return {};  // measuring has passed a limit sooner
    }
    return verdict();
  }

  const Instruction* before(const Instruction* at, Value* r) override {
    const Function& function = *machine_.frames().back().function;
    records_[program_.index_of(function)][function.index_of(at)].add(
        read_test(machine_.heap(), *at, r), rolled_, length_);
    return at;
  }

 private:
  [[nodiscard]] Verdict verdict() const {
    Verdict found;
    for (std::size_t function = 0; function < records_.size(); ++function) {
      for (std::size_t at = 0; at < records_[function].size(); ++at) {
        const TestRecord& test = records_[function][at];
        if (!test.is_one_way()) continue;
        if (test.growth() < kRecedingGrowth) {
          found.may_end |= test.visits_at_least < kVisitsOfAFloor;
        } else if (test.growth() > found.growth &&
                   is_branch(program_.functions[function].code[at])) {
          found.growth = test.growth();
          found.at = program_.functions[function].positions[at];
        }
      }
    }
    return found;
  }

  const Invocation& invocation_;
  Program program_;
  Machine machine_;
  std::uint64_t length_;
  std::uint64_t rolled_ = 0;
  std::vector<std::vector<TestRecord>> records_;
};

class DriftFinder {
 public:
  explicit DriftFinder(const Invocation& invocation)
      : invocation_(invocation),
        machine_(invocation.script().silent(), invocation.script().stop()) {}

  struct Played {
    std::uint64_t dice = 0;
    bool is_long = false;
    std::optional<Diagnostic> limit{};
  };

  Played play(std::uint64_t game) {
    MixedDice dice(0, game);
    std::uint64_t rolled = 0;
    try {
      for (std::uint64_t sides = machine_.start(invocation_.values()); sides != 0; ++rolled) {
        if (rolled == kLongGameDice || machine_.heap().work() > kLongGameWork)
          return {rolled, true};
        sides = machine_.resume(dice.roll(sides));
      }
    } catch (const Fault& failure) {
      if (!failure.is_limit) return {rolled, false};
      return {rolled, rolled >= kFewestDiceJudged,
              invocation_.script().source().point_at(failure.at, failure.message)};
    }
    return {rolled, false};
  }
  [[nodiscard]] std::uint64_t work_of_last() { return machine_.heap().work(); }

 private:
  const Invocation& invocation_;
  Machine machine_;
};

}  // namespace

std::optional<Diagnostic> find_drift(const Invocation& invocation, DriftSearch search) {
  // An ordinary die takes some tens of instructions.
  constexpr std::uint64_t kWorkPerDie = 100;
  // Games of middling length are charged only so much, so that one doesn't end the search.
  const std::uint64_t most_charged = search.dice / kFewestGamesTried;
  DriftFinder finder(invocation);
  std::uint64_t charged = 0, dice = 0;
  int watched = 0, receding = 0;
  for (std::uint64_t game = 0; game < search.games && watched < kMostGamesWatched; ++game) {
    if (watched == 0 && (charged >= search.dice || dice >= std::max(search.dice, kLongGameDice)))
      break;
    const DriftFinder::Played played = finder.play(game);
    const std::uint64_t size = std::max(played.dice, finder.work_of_last() / kWorkPerDie);
    charged += std::min(size, most_charged);
    dice += size;
    if (played.limit && !played.is_long && search.reports_limits) return played.limit;
    if (!played.is_long) continue;
    if (played.dice < kFewestDiceJudged) break;
    const Verdict verdict = TestRecorder(invocation, played.dice).verdict_on(game);
    if (verdict.growth == 0 && watched == 0) break;  // it is merely long
    ++watched;
    if (verdict.may_end || verdict.growth == 0) continue;
    if (verdict.growth < kRunawayGrowth && ++receding < kRecedingGamesNeeded) continue;
    Diagnostic found = invocation.script().source().point_at(
        verdict.at, "the game may never end: it drifts ever further from changing this test");
    found.advice = "give it another way to end, such as a limit on its turns";
    found.sequel = fmt::format("Game {} of seed 0 is still moving away after {} dice", game,
                               with_commas(played.dice));
    return found;
  }
  return std::nullopt;
}

}  // namespace dicesim::script
