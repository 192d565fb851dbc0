#include "games/script/states/helpers.hpp"

#include <map>

#include "chain/exploration.hpp"
#include "games/script/states/rounds.hpp"

namespace dicesim::script {
namespace {

constexpr RoundLimits kLimitsOfCall{
    .steps = 60'000, .work = 10'000'000, .sides = std::uint64_t{1} << 63U};
/// For a call with a loop, in the steps of a WorkBudget.
constexpr double kMostStepsOfCall = 1.5e8;
/// Calls that overlap, as a fight's do with each health, would cost more than playing them.
constexpr std::uint64_t kMostWorkOfFunction = 100'000'000;
constexpr std::size_t kDeepestCall = 16;
/// A call that may last any time is followed to the end of a double's range. If its results go on
/// too, as an exploding die's do, playing it is better, since they may be amounts.
constexpr std::size_t kMostResultsOfEndlessCall = 40, kMostResults = 1U << 15U;
/// So many calls may turn out to be a single die, or none, before a function is given up.
constexpr int kMostIdleCalls = 8;

}  // namespace

// One call as a process, whose result is the number of what it returns.
class Helpers::Call final : public chain::Process {
 public:
  Call(ScriptProcess& process, const chain::State& call) : process_(process), call_(call) {}

  [[nodiscard]] std::size_t results() const override { return 1; }
  void start(chain::Step& step) override {
    advance(step, [&] { process_.enter(call_, step); });
  }
  void take(chain::StateView state, std::uint64_t face, chain::Step& step) override {
    advance(step, [&] { process_.take(state, face, step); });
  }

  [[nodiscard]] bool is(const chain::State& call) const { return call == call_; }

  std::vector<std::string> returned;
  std::uint64_t work = 0;
  bool has_failed = false;

 private:
  template <class Run>
  void advance(chain::Step& step, Run run) {
    step.reset(process_.results());
    if (!has_failed) run();
    step.amounts.assign(1, 0);
    work += step.work + step.state.size();
    const bool ends = step.kind == chain::Step::Kind::end;
    has_failed = has_failed || step.kind == chain::Step::Kind::fault ||
                 (ends && !process_.has_plain_result()) ||
                 (step.has_failed() && process_.halt() != hidden::Halt::none) ||
                 returned.size() > kMostResults;
    if (has_failed) {
      step.kind = chain::Step::Kind::limit;
    } else if (ends) {
      const auto [found, is_new] = numbers_.try_emplace(step.state, returned.size());
      if (is_new) returned.push_back(step.state);
      step.amounts[0] = static_cast<std::int64_t>(found->second);
      step.state.clear();
    }
  }

  ScriptProcess& process_;
  const chain::State& call_;
  std::unordered_map<std::string, std::size_t> numbers_;
};

Helpers::Helpers(const Invocation& invocation, std::shared_ptr<const Plan> plan,
                 hidden::Guesses* guesses, bool may_round)
    : invocation_(invocation),
      setup_{std::move(plan), guesses, this, true},
      may_round_(may_round),
      records_(setup_.plan->program().functions.size()) {}

bool Helpers::tries(const Record& record) const {
  return record.failures < kMostIdleCalls && record.work < kMostWorkOfFunction &&
         under_way_.size() < kDeepestCall;
}

bool Helpers::may_solve(const Function& function) const {
  const Record& record = records_[setup_.plan->program().index_of(function)];
  return record.has_odds || tries(record);
}

std::optional<hidden::Odds> Helpers::odds_of(Call& call, const chain::Step& first) {
  const StopToken& stop = invocation_.script().stop();
  const Round round =
      expand_round(call, {first.state, first.sides}, kLimitsOfCall, [] { return false; }, stop);
  if (!round.ends.empty()) {
    std::vector<std::uint64_t> weights;
    std::uint64_t face = 0;
    for (const chain::Step& end : round.ends)
      weights.push_back(end.same_up_to - std::exchange(face, end.same_up_to));
    return hidden::Odds::of_weights(weights);
  }
  if (!may_round_ || call.has_failed) return std::nullopt;
  try {
    WorkBudget budget(kMostStepsOfCall, RunContext(stop));
    chain::Explorer explorer(call, budget);
    chain::explore_until(explorer, chain::kLeastMeasured, budget);
    if (call.has_failed || explorer.limit() || explorer.surely_lost() > chain::kLeastMeasured)
      return std::nullopt;
    const chain::Model model(explorer.automaton(), budget);
    if (model.has_endless_states() || model.lost() > chain::kLeastMeasured ||
        (!model.is_whole() && call.returned.size() > kMostResultsOfEndlessCall)) {
      return std::nullopt;
    }
    std::vector<double> chances(call.returned.size());
    for (chain::Node node = 0; node < model.chain().nodes(); ++node) {
      for (const chain::Transition& step : model.chain().from(node)) {
        if (step.to != chain::kEnd) continue;
        const auto result = static_cast<std::size_t>(model.automaton().amounts[0][step.label]);
        chances[result] += model.visits()[node] * step.probability;
      }
    }
    // A result whose chance has underflowed could still be a min or a max.
    if (std::ranges::count(chances, 0.0) > 0) return std::nullopt;
    if (!model.is_whole()) chances.push_back(chain::kLeastMeasured);
    has_rounded_ = true;
    return hidden::Odds::of_chances(std::move(chances));
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

std::size_t Helpers::solve(const Function& function, const chain::State& call) {
  // A call that comes to itself has frames without end.
  for (Call* outer : under_way_) outer->has_failed = outer->has_failed || outer->is(call);
  if (const auto known = numbers_.find(call); known != numbers_.end()) return known->second;
  Record& record = records_[setup_.plan->program().index_of(function)];
  if (!tries(record)) return 0;
  numbers_[call] = 0;
  if (under_way_.size() == processes_.size())
    processes_.push_back(std::make_unique<ScriptProcess>(invocation_, setup_));
  Call solving(*processes_[under_way_.size()], call);
  under_way_.push_back(&solving);
  chain::Step first;
  solving.start(first);
  const bool rolls = first.kind == chain::Step::Kind::roll;
  std::optional<hidden::Odds> odds = rolls ? odds_of(solving, first) : std::nullopt;
  under_way_.pop_back();
  work_ += solving.work;
  record.work += solving.work;
  if (!odds) {
    record.failures += rolls ? kMostIdleCalls : record.has_odds ? 0 : 1;
    return 0;
  }
  record.has_odds = true;
  solved_.push_back({call, std::move(solving.returned), *std::move(odds)});
  return numbers_[call] = solved_.size();
}

}  // namespace dicesim::script
