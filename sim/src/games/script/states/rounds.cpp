#include "games/script/states/rounds.hpp"

#include <numeric>
#include <optional>
#include <tuple>

#include "dicesim/core/game.hpp"

namespace dicesim::script {
namespace {

using chain::Step;

/// With no more sides, the chances are exact as doubles.
constexpr RoundLimits kLimitsOfLoop{
    .steps = 20'000, .work = 5'000'000, .sides = std::uint64_t{1} << 52U};
constexpr std::uint64_t kLeastStepsPerEnd = 50;
constexpr std::size_t kMostCachedBytes = 64U << 20U;

// Where some dice have led: a state, or none at the game's end; its die; and the amounts so far.
using RoundPlace = std::tuple<chain::State, std::uint64_t, std::vector<std::int64_t>>;
using Weights = std::map<RoundPlace, std::uint64_t>;

// It goes a die at a time, and keeps every weight over one denominator.
class RoundExpander {
 public:
  RoundExpander(chain::Process& process, RoundLimits limits, const std::function<bool()>& is_over,
                const StopToken& stop)
      : process_(process), limits_(limits), is_over_(is_over), stop_(stop) {}

  Round expand(const chain::Waiting& from) {
    Weights open{{{from.state, from.sides, std::vector<std::int64_t>(process_.results())}, 1}};
    while (!open.empty()) {
      std::uint64_t scale = 1;
      for (const auto& entry : open) {
        const std::uint64_t die = std::get<1>(entry.first), more = die / std::gcd(scale, die);
        if (more > limits_.sides / total_ / scale) return round_;
        scale *= more;
      }
      total_ *= scale;
      for (auto& entry : ends_) entry.second *= scale;
      Weights next;
      for (const auto& [place, weight] : open) {
        if (!follow(place, weight * (scale / std::get<1>(place)), next)) return round_;
      }
      open = std::move(next);
    }
    std::uint64_t last_face = 0;
    for (const auto& [place, weight] : ends_) {
      Step& end = round_.ends.emplace_back();
      std::tie(end.state, end.sides, end.amounts) = place;
      end.kind = end.sides == 0 ? Step::Kind::end : Step::Kind::roll;
      end.same_up_to = last_face += weight;
    }
    return std::move(round_);
  }

 private:
  bool follow(const RoundPlace& from, std::uint64_t weight_of_face, Weights& next) {
    const auto& [state, sides, amounts] = from;
    stop_.throw_if_stopped();
    for (std::uint64_t face = 1; face <= sides;) {
      step_.reset(amounts.size());
      process_.take(state, face, step_);
      round_.work += step_.work + step_.state.size();
      const bool goes_on = step_.kind == Step::Kind::roll;
      if ((!goes_on && step_.kind != Step::Kind::end) || ++round_.steps > limits_.steps ||
          round_.work > limits_.work || (step_.same_up_to == 0 && sides - face > limits_.steps)) {
        return false;
      }
      for (std::size_t result = 0; result < amounts.size(); ++result) {
        std::int64_t& amount = step_.amounts[result];
        if (__builtin_add_overflow(amount, amounts[result], &amount)) return false;
      }
      std::tie(std::get<0>(place_), std::get<1>(place_), std::get<2>(place_)) =
          std::tie(step_.state, step_.sides, step_.amounts);
      const std::uint64_t faces = std::clamp(step_.same_up_to, face, sides) - face + 1;
      (!goes_on || is_over_() ? ends_ : next)[place_] += weight_of_face * faces;
      face += faces;
    }
    return true;
  }

  chain::Process& process_;
  RoundLimits limits_;
  const std::function<bool()>& is_over_;
  const StopToken& stop_;
  Step step_;
  RoundPlace place_;
  Weights ends_;
  std::uint64_t total_ = 1;
  Round round_;
};

}  // namespace

Round expand_round(chain::Process& process, const chain::Waiting& from, RoundLimits limits,
                   const std::function<bool()>& is_over, const StopToken& stop) {
  return RoundExpander(process, limits, is_over, stop).expand(from);
}

std::shared_ptr<const Round> RoundCache::round_from(const chain::State& state, std::uint64_t sides,
                                                    ScriptProcess& process) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = rounds_.find(state); known != rounds_.end()) return known->second;
  }
  auto round = std::make_shared<const Round>(expand_round(
      process, {state, sides}, kLimitsOfLoop, [&] { return process.began_a_round(); },
      process.stop()));
  if (round->ends.empty()) round = nullptr;
  const std::lock_guard lock(mutex_);
  bytes_ += (2 * sizeof(Step) + state.size()) * (round ? round->ends.size() + 1 : 1);
  if (bytes_ > kMostCachedBytes) {
    rounds_.clear();
    bytes_ = 0;
  }
  return rounds_[state] = round;
}

// Turns a step that waits for one die into one that waits for the round's.
std::shared_ptr<const Round> RoundProcess::begin_round(Step& step) {
  if (step.kind != Step::Kind::roll) return nullptr;
  const std::uint64_t sides = step.sides;
  std::shared_ptr<const Round> round = cache_.round_from(step.state, sides, single_);
  if (round) {
    step.sides = round->ends.back().same_up_to;
    step.state.append(reinterpret_cast<const char*>(&sides), sizeof sides);
  } else {
    met_unknown_round_ = true;
    step.kind = Step::Kind::limit;
    step.work += kLimitsOfLoop.work;
  }
  return round;
}

bool RoundProcess::is_worthwhile() {
  Step step;
  step.reset(results());
  single_.start(step);
  const std::shared_ptr<const Round> round = begin_round(step);
  return round && round->steps >= kLeastStepsPerEnd * round->ends.size();
}

void RoundProcess::start(Step& step) {
  single_.start(step);
  begin_round(step);
}

void RoundProcess::take(chain::StateView state, std::uint64_t face, Step& step) {
  const std::size_t size = state.size() - sizeof(std::uint64_t);
  const std::shared_ptr<const Round> round =
      cache_.round_from(chain::State(state.substr(0, size)),
                        chain::unpack<std::uint64_t>(state.substr(size)), single_);
  step = *std::ranges::lower_bound(round->ends, face, {}, &Step::same_up_to);
  // The round is paid for whether or not it was known, so that no row depends on another.
  step.work = round->work / round->ends.size();
  begin_round(step);
  if (after_step_) after_step_(step);
}

}  // namespace dicesim::script
