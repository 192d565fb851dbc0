#include "games/script/states/reduction.hpp"

#include <fmt/format.h>

#include <random>

#include "chain/explorer.hpp"
#include "chain/make_table.hpp"
#include "chain/random_games.hpp"
#include "chain/vastness.hpp"

namespace dicesim::script {
namespace {

// In the steps of a WorkBudget. A game that is explored within the first is left as it stands.
constexpr double kStepsBeforeTrials = 8e6;
/// Trials end once they have gone so long without a change, or at the latest after the second.
constexpr double kQuietTrialSteps = 4e6, kMostTrialSteps = 1e8;
constexpr int kQuietTrialGames = 200;
constexpr std::size_t kLongestTrial = 1500;
constexpr int kMostGenerations = 100;
/// A run of so many faces saves more than following the die costs.
constexpr std::uint64_t kShortestUsefulRun = 10;

// Plays games at random, and goes back to before a guess was first used whenever it changes.
class Trials {
 public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the guesses must repeat
  Trials(ScriptProcess& process, hidden::Guesses& guesses) : process_(process), guesses_(guesses) {}

  void run() {
    while (spent_ < kMostTrialSteps && quiet_steps_ < kQuietTrialSteps &&
           quiet_games_ < kQuietTrialGames) {
      process_.stop().throw_if_stopped();
      take_step();
    }
    guesses_.end_trials();
  }
  [[nodiscard]] bool saw_long_run() const { return saw_long_run_; }

 private:
  struct Move {
    chain::State state;
    std::uint64_t face = 0;
  };

  void take_step() {
    guesses_.begin_step(trail_.size());
    step_.reset(process_.results());
    trail_.empty() ? process_.start(step_)
                   : process_.take(trail_.back().state, trail_.back().face, step_);
    spent_ += chain::price_of(step_);
    quiet_steps_ += chain::price_of(step_);
    if (const std::optional<std::size_t> first_use = guesses_.take_change()) {
      trail_.resize(*first_use);
      quiet_steps_ = quiet_games_ = 0;
      return;
    }
    saw_long_run_ = saw_long_run_ || (!trail_.empty() &&
                                      step_.same_up_to >= trail_.back().face + kShortestUsefulRun);
    if (step_.sides == 0 || trail_.size() == kLongestTrial) {
      trail_.clear();
      ++quiet_games_;
    } else {
      trail_.push_back({step_.state, face_of(step_.sides)});
    }
  }

  // Rare rules are usually at a die's ends.
  std::uint64_t face_of(std::uint64_t sides) {
    constexpr std::uint64_t kOneIn = 16;
    const std::uint64_t luck = dice_() % kOneIn;
    return luck == 0 ? 1 : luck == 1 ? sides : dice_() % sides + 1;
  }

  ScriptProcess& process_;
  hidden::Guesses& guesses_;
  std::mt19937_64 dice_;
  std::vector<Move> trail_;
  chain::Step step_;
  double spent_ = 0, quiet_steps_ = 0;
  int quiet_games_ = 0;
  bool saw_long_run_ = false;
};

}  // namespace

std::string ContinuousGame::reason() const {
  return fmt::format(
      "line {} computes with a random float, which has too many values to list; one "
      "that is only compared with numbers, as in random() < 0.3, can be solved",
      problem.place ? problem.place->line : 0);
}

Reduction::Reduction(const Invocation& invocation, Rolls rolls, double patience)
    : invocation_(invocation),
      plain_plan_(std::make_shared<Plan>(invocation, rolls)),
      patience_(patience),
      may_round_(rolls != Rolls::exact) {
  renew();
}

void Reduction::renew() {
  ++generation_;
  process_.reset();
  ScriptProcess::Setup setup{.plan = plain_plan_,
                             .after_step = [this](const chain::Step& step) { after_step(step); }};
  if (stage_ == Stage::reduced) {
    guesses_->take_change();
    may_guess_ = may_guess_ && spent_ < patience_ && generation_ < kMostGenerations;
    setup.plan = plan_;
    setup.guesses = may_guess_ ? &*guesses_ : nullptr;
    setup.level_unit = level_unit_;
    // A helper is given no tallies.
    if (plan_->has(Plan::Role::helper) && level_unit_ == 0) {
      setup.helpers =
          &helpers_.emplace(invocation_, plan_, setup.guesses, may_round_ && !plan_->has_choices());
    }
  }
  process_.emplace(invocation_, std::move(setup));
}

// A helper whose results have no end, such as an exploding die, is no reason to begin again.
bool Reduction::solves_a_helper() {
  constexpr std::size_t kStepsTried = 300;
  if (!plan_->has(Plan::Role::helper)) return false;
  Helpers helpers(invocation_, plan_, nullptr, may_round_);
  ScriptProcess process(invocation_, {plan_, nullptr, &helpers});
  chain::RandomGames games(process, kStepsTried);
  for (std::size_t tried = 0; tried < kStepsTried && !helpers.has_solved_any(); ++tried)
    games.next();
  return helpers.has_solved_any();
}

bool Reduction::finds_reductions() {
  plan_ = std::make_shared<Plan>(invocation_, plain_plan_->rolls(), true);
  ScriptProcess process(invocation_,
                        {.plan = plan_, .guesses = &guesses_.emplace(), .level_unit = level_unit_});
  Trials trials(process, *guesses_);
  trials.run();
  const bool are_found = level_unit_ != 0 || guesses_->are_of_use() || solves_a_helper() ||
                         (trials.saw_long_run() && !plain_plan_->is_watched());
  stage_ = are_found ? Stage::reduced : Stage::plain;
  return are_found;
}

void Reduction::reduce_now(std::int64_t level_unit) {
  level_unit_ = level_unit;
  if (stage_ == Stage::first && finds_reductions()) renew();
}

bool Reduction::looks_vast(const RunContext& context) {
  const auto look = [&](ScriptProcess& process) {
    WorkBudget budget(chain::kMostTableSteps, context);
    return chain::looks_vast(process, chain::kMostTableSteps, budget);
  };
  if (!run(look)) return false;
  const int looked_at = generation_;
  reduce_now(level_unit_);
  return generation_ == looked_at || run(look);
}

bool Reduction::forgo_rounding() {
  if (!helpers_ || !helpers_->has_rounded()) return false;
  may_round_ = false;
  renew();
  return true;
}

void Reduction::charge(double steps) {
  spent_ += steps;
  if (stage_ == Stage::first && spent_ > kStepsBeforeTrials && finds_reductions())
    throw Superseded();
}

void Reduction::after_step(const chain::Step& step) {
  const hidden::Halt halt = process_->halt();
  if (stage_ == Stage::reduced && may_guess_) {
    // A fault is believed only of a game that nothing has been left out of.
    may_guess_ = guesses_->have_changed() || step.kind != chain::Step::Kind::fault;
    if (guesses_->have_changed() || !may_guess_) throw Superseded();
  }
  if (halt == hidden::Halt::continuous && !follows_stream(plain_plan_->rolls()))
    throw ContinuousGame(step.problem);
  if (halt == hidden::Halt::keeps_draw && stage_ == Stage::first && finds_reductions())
    throw Superseded();
  charge(chain::price_of(step));
}

}  // namespace dicesim::script
