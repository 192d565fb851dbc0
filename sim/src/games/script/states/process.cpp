#include "games/script/states/process.hpp"

#include "games/script/choices/situation.hpp"
#include "games/script/reference.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"

namespace dicesim::script {

ScriptProcess::ScriptProcess(const Invocation& invocation)
    : invocation_(invocation),
      machine_(invocation.script().silent(), invocation.script().stop()),
      codec_(invocation),
      extractor_(invocation) {}

template <class Run>
void ScriptProcess::advance(chain::Step& step, Run run) {
  using StepKind = chain::Step::Kind;
  try {
    step.sides = run();
    if (step.sides == 0) {
      read_outcomes(machine_, invocation_, step.amounts);
    } else {
      step.kind = StepKind::roll;
      if (const Value choice = machine_.choice(); choice.is_object()) {
        step.kind = StepKind::choice;
        step.minimize = is_minimizing(choice);
        write_situation(choice, step.seen);
      }
      extractor_.extract(machine_, step.amounts);
      codec_.save(machine_, step.state);
    }
  } catch (const Fault& failure) {
    step.reset(results());
    step.kind = failure.is_limit ? StepKind::limit : StepKind::fault;
    step.problem = invocation_.script().source().point_at(failure.at, failure.message);
  }
  // Only loops and calls count their work as they go. A step seldom runs much of a function.
  constexpr std::size_t kShareOfFunction = 8;
  step.work =
      machine_.heap().work() + machine_.frames().back().function->code.size() / kShareOfFunction;
}

void ScriptProcess::start(chain::Step& step) {
  advance(step, [&] { return machine_.start(invocation_.values()); });
}

void ScriptProcess::take(chain::StateView state, std::uint64_t face, chain::Step& step) {
  advance(step, [&] {
    codec_.restore(state, machine_);
    return machine_.resume(face);
  });
}

ScriptProcess::Description ScriptProcess::describe(chain::StateView state) {
  constexpr std::size_t kMostVariablesShown = 12;
  codec_.restore(state, machine_);
  // An amount's value in a state is always 0, and would only mislead.
  std::vector<std::int64_t> amounts(results());
  const std::span<const Value* const> extracted = extractor_.extract(machine_, amounts);
  std::vector<std::string> variables;
  for (const Frame& frame : machine_.frames()) {
    frame.for_each_kept([&](Register which) {
      const Value& value = machine_.registers(frame)[which];
      if (which >= frame.function->variables.size() || value.is(Type::unbound) ||
          variables.size() == kMostVariablesShown || std::ranges::count(extracted, &value) > 0) {
        return;
      }
      variables.push_back(frame.function->variables[which] + " = " + brief_text(value));
    });
  }
  return {machine_.position(), join(variables, ", ")};
}

}  // namespace dicesim::script
