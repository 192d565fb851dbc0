// A game that drifts away never comes back to a state, so no search of its states shows that it is
// endless, and it looks like any long game. The difference is in its tests. To end, a long game
// must take some branch that it has not been taking. So a long game is played again with a
// breakpoint before each test, which notes how far the test is from going the other way (the branch
// distance of Korel, 1990). If every such distance keeps growing, or stays at a floor that it has
// met very often, no end is coming nearer. A far barrier, a big count or a rare roll each has a
// distance that does neither.

#include "games/script/states/drift.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "games/script/compile/flow.hpp"
#include "games/script/reference.hpp"
#include "games/script/vm/builtins.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"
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
/// Of a larger container, only so many items are measured.
constexpr std::size_t kMostItemsMeasured = 16;

constexpr double kNoDistance = std::numeric_limits<double>::infinity();

struct Reading {
  bool truth = false;
  double distance = 0;
};

std::span<const Value> measured_items(Value value) {
  if (!value.is_object() || value.is(Type::text)) return {};
  return std::span(value.items()).first(std::min(value.items().size(), kMostItemsMeasured));
}

double magnitude_of(Value value) {
  if (value.is_number()) return static_cast<double>(value.number);
  return value.is_object() ? static_cast<double>(value.items().size()) : 0;
}

double distance_between(Value a, Value b, int levels = 2) {
  double distance = std::abs(magnitude_of(a) - magnitude_of(b));
  const std::span<const Value> left = measured_items(a), right = measured_items(b);
  for (std::size_t at = 0; levels > 0 && at < std::min(left.size(), right.size()); ++at) {
    distance += distance_between(left[at], right[at], levels - 1);
  }
  return distance;
}

Reading read_comparison(Heap& heap, Operator op, Value a, Value b) {
  const bool truth = compare(heap, op, a, b);
  if (op != Operator::in && op != Operator::not_in) return {truth, distance_between(a, b)};
  // The nearest item may be left behind on the way to another, so it is the farthest that counts.
  // A range's first two items are its ends.
  const std::span<const Value> items =
      b.is(Type::range) ? measured_items(b).first(2) : measured_items(b);
  double farthest = 0;
  for (const Value item : items) farthest = std::max(farthest, distance_between(a, item));
  return {truth, farthest};
}

bool calls(const Instruction& in, std::initializer_list<Builtin> builtins) {
  return in.op == Op::builtin && std::ranges::count(builtins, static_cast<Builtin>(in.detail)) > 0;
}

bool operates(const Instruction& in, std::initializer_list<Operator> operators) {
  return in.op >= Op::operate && in.op <= Op::floor_divide_number &&
         std::ranges::count(operators, static_cast<Operator>(in.detail)) > 0;
}

bool is_branch(const Instruction& in) {
  return (in.op >= Op::jump_if && in.op <= Op::count_down) ||
         calls(in, {Builtin::any, Builtin::all});
}

// These can rise for a long time and then fall, as n % 1000000 and min(a, b) do. So the distance to
// their turning point is watched too.
bool may_turn(const Instruction& in) {
  return in.op == Op::better || in.op == Op::multiply ||
         operates(in, {Operator::modulo, Operator::bit_and}) ||
         calls(in, {Builtin::abs, Builtin::min, Builtin::max});
}

bool is_test(const Instruction& in) { return is_branch(in) || may_turn(in); }

Reading read_turn(const Instruction& in, const Value* r) {
  const double b = magnitude_of(r[in.b]);
  if (calls(in, {Builtin::abs})) return {b < 0, std::abs(b)};
  if (in.op == Op::builtin) {
    double low = kNoDistance, high = -kNoDistance;
    for (const Value item : measured_items(r[in.b])) {
      low = std::min(low, magnitude_of(item));
      high = std::max(high, magnitude_of(item));
    }
    return {false, std::max(high - low, 0.0)};
  }
  const double c = in.c == kNoRegister ? in.n : magnitude_of(r[in.c]);
  if (in.op == Op::better) return {b < c, std::abs(b - c)};
  if (in.op == Op::multiply) return {false, std::max(std::abs(b), std::abs(c))};
  const double left = std::abs(c) - std::abs(b);
  return {left > 0, std::max(left, 0.0)};
}

Reading read_test(Heap& heap, const Instruction& in, const Value* r) {
  if (may_turn(in)) return read_turn(in, r);
  const Value b = r[in.b];
  if (in.op == Op::jump_if || in.op == Op::count_down) {
    return {is_true(b), std::abs(magnitude_of(b))};
  }
  if (steps_a_loop(in.op)) {
    const double left =
        in.op == Op::next_in_range
            ? (magnitude_of(r[in.b + 1]) - magnitude_of(b)) / magnitude_of(r[in.b + 2])
            : static_cast<double>(length_of(b) - items_passed(r[in.b + 1].number));
    return {left > 0, std::abs(left)};
  }
  if (in.op == Op::builtin) {
    double sum = 0;
    for (const Value item : measured_items(b)) sum += std::abs(magnitude_of(item));
    return {is_true(call_builtin(heap, static_cast<Builtin>(in.detail), b, {}, {})), sum};
  }
  const Value c = in.c == kNoRegister ? Value::integer(in.n) : r[in.c];
  return read_comparison(heap, static_cast<Operator>(in.detail), b, c);
}

// A breakpoint is a roll into a new last register, since the machine pauses at a roll.
Function with_breakpoints(const Function& plain) {
  Function watched = plain;
  watched.code.clear();
  watched.positions.clear();
  std::vector<std::int32_t> moved_to;
  for (std::size_t at = 0; at < plain.code.size(); ++at) {
    moved_to.push_back(static_cast<std::int32_t>(watched.code.size()));
    if (is_test(plain.code[at])) {
      watched.code.push_back({.op = Op::roll, .a = static_cast<Register>(plain.registers), .n = 1});
    }
    watched.code.push_back(plain.code[at]);
    watched.positions.resize(watched.code.size(), plain.positions[at]);
  }
  for (const Instruction& in : plain.code) {
    if (!may_jump(in.op)) continue;
    const std::int32_t now_at = moved_to[plain.index_of(&in)] + (is_test(in) ? 1 : 0);
    watched.code[static_cast<std::size_t>(now_at)].jump =
        moved_to[plain.index_of(&in + in.jump)] - now_at;
  }
  ++watched.registers;
  watched.live = find_live_registers(watched);
  prepare_for_dispatch(watched);
  return watched;
}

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

  Verdict watch(std::uint64_t game, std::uint64_t length) {
    Program program = invocation_.script().silent();
    std::vector<std::vector<TestRecord>> records;
    for (Function& function : program.functions) {
      function = with_breakpoints(function);
      records.emplace_back(function.code.size());
    }
    try {
      record(program, game, length, records);
    } catch (const Fault&) {
      return {};  // with its breakpoints, it has passed a limit sooner
    }
    return verdict_on(program, records);
  }

 private:
  void record(const Program& program, std::uint64_t game, std::uint64_t length,
              std::vector<std::vector<TestRecord>>& records) const {
    Machine machine(program, invocation_.script().stop());
    MixedDice dice(0, game);
    std::uint64_t sides = machine.start(invocation_.values());
    for (std::uint64_t rolled = 0; sides != 0 && rolled < length;) {
      const Frame& frame = machine.frames().back();
      if (frame.at->a + 1U != frame.function->registers) {
        ++rolled;
        sides = machine.resume(dice.roll(sides));
        continue;
      }
      const auto function = static_cast<std::size_t>(frame.function - program.functions.data());
      records[function][frame.function->index_of(frame.at)].add(
          read_test(machine.heap(), frame.at[1], machine.registers(frame)), rolled, length);
      sides = machine.resume(1);
    }
  }

  static Verdict verdict_on(const Program& program,
                            const std::vector<std::vector<TestRecord>>& records) {
    Verdict verdict;
    for (std::size_t function = 0; function < records.size(); ++function) {
      for (std::size_t at = 0; at < records[function].size(); ++at) {
        const TestRecord& test = records[function][at];
        if (!test.is_one_way()) continue;
        if (test.growth() < kRecedingGrowth) {
          verdict.may_end |= test.visits_at_least < kVisitsOfAFloor;
        } else if (test.growth() > verdict.growth &&
                   is_branch(program.functions[function].code[at + 1])) {
          verdict.growth = test.growth();
          verdict.at = program.functions[function].positions[at];
        }
      }
    }
    return verdict;
  }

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
    const Verdict verdict = finder.watch(game, played.dice);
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
