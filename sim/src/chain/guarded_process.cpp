#include "chain/guarded_process.hpp"

#include <algorithm>
#include <map>
#include <new>
#include <utility>

#include "random/mixed_dice.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::chain {
namespace {

/// A few whole games of most kinds, in well under a millisecond.
constexpr std::size_t kRepeatedSteps = 500;

struct TakenStep {
  State from;
  std::uint64_t face;  // 0 for the start
  Step step{};
};

void take_step(Process& process, const TakenStep& which, Step& step) {
  step.reset(process.results());
  which.face == 0 ? process.start(step) : process.take(which.from, which.face, step);
}

}  // namespace

GuardedProcess::GuardedProcess(std::unique_ptr<Process> process, std::size_t results)
    : process_(std::move(process)), results_(results) {
  if (!process_) refuse("the game's maker made no process");
  if (process_->results() != results) {
    refuse("the process has {}, but its outcome and the values of its counters come to {}",
           counted(process_->results(), "result"), results);
  }
}

void GuardedProcess::start(Step& step) {
  guard(step, [&] { process_->start(step); });
}

void GuardedProcess::take(StateView state, std::uint64_t face, Step& step) {
  guard(step, [&] { process_->take(state, face, step); });
}

template <class Run>
void GuardedProcess::guard(Step& step, Run run) const try {
  run();
  check(step);
} catch (const Stopped&) {
  throw;
} catch (const std::bad_alloc&) {
  throw;
} catch (const std::exception&) {
  step.reset(results_);
  step.kind = Step::Kind::fault;
  step.problem = diagnostic_of(std::current_exception());
}

void GuardedProcess::check(const Step& step) const {
  if (step.amounts.size() != results_) {
    refuse("a step has {}, and needs {}", counted(step.amounts.size(), "amount"), results_);
  }
  if (step.kind == Step::Kind::roll && step.sides == 0) refuse("a die needs at least one side");
  if (step.kind == Step::Kind::choice && step.sides == 0)
    refuse("a choice needs at least one option");
  if (step.kind == Step::Kind::choice && !has_choices()) {
    refuse_and_advise("the game waits for a choice, but says that it has none",
                      "give a struct decide(State, int option) const, or a Process has_choices()");
  }
  if (step.kind == Step::Kind::end && step.sides != 0) {
    refuse("a step has a die, but its kind ends the game; wait_for_die() sets both");
  }
}

ProcessMaker checked_maker(ProcessMaker maker, std::size_t results) {
  return [maker = std::move(maker), results] {
    return std::make_unique<GuardedProcess>(maker ? maker() : nullptr, results);
  };
}

void refuse_hidden_state(Process& process) {
  MixedDice dice(0, 0);
  std::vector<TakenStep> taken;
  std::map<State, std::uint64_t> sides_by_state;
  for (TakenStep next{"", 0}; taken.size() < kRepeatedSteps;) {
    take_step(process, next, next.step);
    const Step& step = taken.emplace_back(std::exchange(next, {"", 0})).step;
    if (step.kind != Step::Kind::roll) continue;
    if (sides_by_state.emplace(step.state, step.sides).first->second != step.sides) {
      refuse_and_advise("one state of the game waits for two different dice",
                        "put what decides the die in the state");
    }
    next = {step.state, dice.roll(step.sides)};
  }
  Step again;
  std::ranges::reverse(taken);
  for (const TakenStep& first : taken) {
    take_step(process, first, again);
    if (again.kind == first.step.kind && again.state == first.step.state &&
        again.sides == first.step.sides && again.amounts == first.step.amounts) {
      continue;
    }
    refuse_and_advise("the game did two different things with the same state and the same face",
                      "keep all that changes in the state, and take every chance from a die");
  }
}

}  // namespace dicesim::chain
