// A board of 100 squares has thousands of single changes, and so billions of triples: far too many
// to solve. But the effects of changes on a figure's position roughly add up. So this solves the
// single changes, and then goes a level at a time, each with one more change, until a level meets
// every want. A level is a beam search in several rounds. Each round
//
//   - adds every single change to the best plans of the level before, predicts the results by
//     addition, and solves the most promising;
//   - shifts the ends of this level's best plans, which finds what addition misses;
//   - drops a change from each of those, which gives the next round better plans to add to.
//
// On a large board the first level goes in rounds too, with estimates for the effects.
// Once a plan meets the wants, only plans of less distance are tried. The budget is counted in the
// solver's steps, and batches don't depend on the threads, so neither does the answer.

#include "games/snake/tune/search.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "util/assert.hpp"

namespace dicesim::snake {
namespace {

/// The steps that each of the first levels may spend: a second or two of one processor.
constexpr double kLevelSteps = 2e9;
/// Levels after this one get less and less.
constexpr double kFullLevels = 3;
/// However slow or quick a board is to solve, a level may try so many.
constexpr double kFewestBoards = 128;
constexpr double kMostBoards = 16'000;
/// Every single change is tried if that costs no more than this many levels.
constexpr double kLevelsForAllSingles = 4;
constexpr std::size_t kRounds = 8;
/// Between reports of progress, and checks of the budget.
constexpr std::size_t kBatchesInRound = 4;
constexpr std::size_t kPredictionsInRound = 2'000'000;
/// A miss below this may be none under the real rules, or for a plan nearby.
constexpr double kPromisingMiss = 0.003;
/// How many times a level may solve its most promising plans under the real rules.
constexpr std::size_t kConfirmations = 8;
constexpr std::int64_t kAnyDistance = std::numeric_limits<std::int64_t>::max();

class Search {
 public:
  Search(const TuningProblem& problem, Candidates candidates, Trials& rough, Trials& exact,
         const std::function<void(double)>& on_progress)
      : problem_(problem),
        candidates_(std::move(candidates)),
        rough_(rough),
        exact_(exact),
        on_progress_(on_progress),
        board_steps_(rough.work()),
        bias_(problem.targets.size()) {
    DICESIM_EXPECT(rough.count() == 1 && exact.count() == 1);
    calibrate({});
  }

  bool run() {
    bool tried_every_single = false;
    while (level_ < problem_.most_changes && !is_met()) {
      const double miss_before = exact_.best()->score.miss;
      begin_level();
      if (level_ == 1) tried_every_single = solve_singles();
      if (level_ == 2) solve_relocations();
      if (level_ > 1 || !tried_every_single) play_rounds();
      finish_level();
      if (level_ > 1 && exact_.best()->score.miss >= miss_before) break;
    }
    return tried_every_single;
  }

 private:
  [[nodiscard]] bool is_met() const { return exact_.best()->meets_all(); }
  [[nodiscard]] bool ranks_roughly() const { return &rough_ != &exact_; }
  /// A plan of this level is of use only if its distance is less.
  [[nodiscard]] std::int64_t distance_to_beat() const {
    if (!is_met()) return kAnyDistance;
    return exact_.best()->plan.size() < level_ ? 0 : exact_.best()->score.distance;
  }
  [[nodiscard]] double position(const Trial& trial, std::size_t want) const {
    return trial.positions[want] + bias_[want];
  }
  [[nodiscard]] Score score_of(const Trial& trial) const {
    if (!ranks_roughly()) return trial.score;
    return {problem_.miss([&](std::size_t want) { return position(trial, want); }),
            trial.score.distance};
  }

  void begin_level() {
    ++level_;
    const double share = std::min(1.0, kFullLevels / static_cast<double>(level_));
    boards_ = share * std::clamp(kLevelSteps / board_steps_, kFewestBoards, kMostBoards);
    work_before_ = rough_.work();
    level_steps_ = std::max(share * kLevelSteps, 2 * boards_ * board_steps_);
    level_done_ = 0;
    confirmations_ = 0;
  }

  // Gives false if the level's budget ran out first. `share` is how much of the level this is.
  bool solve(const std::vector<Plan>& plans, double share) {
    const std::size_t batch = std::max<std::size_t>(round_size() / kBatchesInRound, 8);
    for (std::size_t first = 0; first < plans.size(); first += batch) {
      if (rough_.work() - work_before_ > level_steps_) return false;
      const std::size_t count = std::min(batch, plans.size() - first);
      rough_.solve(std::span(plans).subspan(first, count));
      level_done_ += share * static_cast<double>(count) / static_cast<double>(plans.size());
      report_progress();
    }
    return true;
  }

  void report_progress() const {
    const double levels = static_cast<double>(level_ - 1) + std::min(level_done_, 1.0);
    on_progress_(levels / static_cast<double>(problem_.most_changes));
  }

  [[nodiscard]] std::size_t round_size() const {
    return static_cast<std::size_t>(boards_) / kRounds + 1;
  }

  // Gives whether that was all of them.
  bool solve_singles() {
    const bool fits =
        static_cast<double>(problem_.changes.count()) <= kLevelsForAllSingles * boards_;
    level_steps_ *= fits ? kLevelsForAllSingles : 1;
    const bool is_done =
        fits ? solve(candidates_.singles(), 1) : solve(candidates_.strongest(2 * round_size()), 0);
    candidates_.learn(rough_);
    return fits && is_done;
  }

  // The effects of moving both ends of one jump are far from adding up, so none is predicted.
  void solve_relocations() {
    constexpr double kShare = 0.2;
    solve(problem_.changes.relocations(static_cast<std::uint64_t>(kShare * boards_)), 0);
  }

  // Whether a narrow want is hit is partly luck, so the last level plays on after a near miss.
  [[nodiscard]] std::size_t rounds_allowed() const {
    const bool is_near = !is_met() && exact_.best()->score.miss < kPromisingMiss;
    return is_near && level_ == problem_.most_changes ? 2 * kRounds : kRounds;
  }

  void play_rounds() {
    for (std::size_t round = 0; round < rounds_allowed(); ++round) {
      std::vector<Plan> plans = refinements(round_size() / 3);
      add_extensions(round_size() - plans.size(), plans);
      if (plans.empty() || !solve(plans, 1.0 / kRounds)) return;
      if (level_ == 1) candidates_.learn(rough_);
      if (ranks_roughly() && confirmations_ < kConfirmations / 2) confirm();
    }
  }

  [[nodiscard]] std::vector<const Trial*> shortlist(std::size_t level, std::size_t most,
                                                    const auto& is_eligible) const {
    Shortlist<const Trial*> list(most);
    for (const Trial& trial : rough_.with_changes(level)) {
      if (is_eligible(trial)) list.offer(score_of(trial), &trial);
    }
    return list.best();
  }

  // Up to so many new plans that are a shift or a dropped change away from this level's best.
  std::vector<Plan> refinements(std::size_t count) {
    const std::int64_t limit = distance_to_beat();
    const auto is_fresh = [&](const Trial& trial) {
      return trial.score.distance <= limit && !refined_.contains(&trial);
    };
    std::vector<Plan> plans;
    for (const Trial* trial : shortlist(level_, count, is_fresh)) {
      if (plans.size() >= count) break;
      refined_.insert(trial);
      std::vector<Plan> near;
      for (std::size_t dropped = 0; dropped < level_; ++dropped) {
        Plan fewer = trial->plan;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(dropped));
        if (problem_.changes.allows(fewer)) near.push_back(std::move(fewer));
      }
      std::ranges::move(problem_.changes.neighbours(trial->plan), std::back_inserter(near));
      for (Plan& plan : near) {
        if (plans.size() < count && distance_of(plan) < limit && !rough_.has_tried(plan))
          plans.push_back(std::move(plan));
      }
    }
    return plans;
  }

  // The most promising new plans that add a change to one of the level before.
  void add_extensions(std::size_t count, std::vector<Plan>& plans) const {
    const std::int64_t limit = distance_to_beat();
    Shortlist<Plan> list(count);
    std::unordered_set<Plan, PlanHash> offered(plans.begin(), plans.end());
    const auto leaves_room = [&](const Trial& trial) { return trial.score.distance + 1 < limit; };
    for (const Trial* parent :
         shortlist(level_ - 1, kPredictionsInRound / (candidates_.size() + 1) + 1, leaves_room)) {
      for (std::size_t item = 0; item < candidates_.size(); ++item) {
        Score score{.distance = parent->score.distance + candidates_[item].distance()};
        if (score.distance >= limit) continue;
        score.miss = problem_.miss([&](std::size_t want) {
          return position(*parent, want) + candidates_.effect(item, want);
        });
        if (!list.would_keep(score)) continue;
        Plan plan = with_change(parent->plan, candidates_[item]);
        if (!rough_.has_tried(plan) && problem_.changes.allows(plan) && offered.insert(plan).second)
          list.offer(score, std::move(plan));
      }
    }
    std::ranges::move(list.best(), std::back_inserter(plans));
  }

  // Takes the difference between the rough and the real game to be what it is for this plan.
  void calibrate(const Plan& plan) {
    const Trial* real = exact_.find(plan);
    for (std::size_t want = 0; real != nullptr && want < bias_.size(); ++want)
      bias_[want] = real->positions[want] - rough_.find(plan)->positions[want];
  }

  // This level's plans that the real rules have yet to judge, best first.
  [[nodiscard]] std::vector<const Trial*> unconfirmed(std::int64_t limit) const {
    std::vector<const Trial*> trials;
    for (const Trial& trial : rough_.with_changes(level_)) {
      if (trial.score.distance < limit && !exact_.has_tried(trial.plan)) trials.push_back(&trial);
    }
    std::ranges::stable_sort(trials, {}, [&](const Trial* trial) { return score_of(*trial); });
    return trials;
  }

  // How far inside its targets a plan lies, where that is least.
  [[nodiscard]] double slack_of(const Trial& trial) const {
    double slack = kUnbounded;
    for (std::size_t want = 0; want < bias_.size(); ++want)
      slack = std::min(slack, problem_.targets[want].slack(position(trial, want)));
    return slack;
  }

  // Solves two plans under the real rules: the best, which is often on the very edge of a want, and
  // the safest. Gives false if none is worth it.
  bool confirm(double largest_miss = kPromisingMiss) {
    std::vector<const Trial*> trials = unconfirmed(distance_to_beat());
    if (trials.empty() || score_of(*trials[0]).miss > largest_miss) return false;
    std::vector<Plan> plans{trials[0]->plan};
    const auto safest = std::ranges::max_element(
        trials.begin() + 1, trials.end(), {}, [&](const Trial* trial) { return slack_of(*trial); });
    if (safest != trials.end()) plans.push_back((*safest)->plan);
    exact_.solve(plans);
    calibrate(plans[0]);
    ++confirmations_;
    report_progress();
    return true;
  }

  void finish_level() {
    if (!ranks_roughly()) return;
    if (level_ == 1) {
      std::vector<Plan> singles;
      for (const Trial* trial : unconfirmed(kAnyDistance)) {
        if (singles.size() < kSinglesShown) singles.push_back(trial->plan);
      }
      exact_.solve(singles);
      if (!singles.empty()) calibrate(singles[0]);
    } else if (!is_met()) {
      confirm(kUnbounded);  // for the nearest, and for its bias
    }
    while (confirmations_ < kConfirmations && confirm()) {
    }
  }

  const TuningProblem& problem_;
  Candidates candidates_;
  Trials& rough_;
  Trials& exact_;
  const std::function<void(double)>& on_progress_;

  double board_steps_;        // to solve the unchanged board
  std::vector<double> bias_;  // for each want, a real position minus a rough one

  std::unordered_set<const Trial*> refined_;

  // The level in hand, which is its number of changes, and its budget.
  std::size_t level_ = 0;
  double boards_ = 0;
  double level_steps_ = 0;
  double work_before_ = 0;
  double level_done_ = 0;
  std::size_t confirmations_ = 0;
};

}  // namespace

bool search_changes(const TuningProblem& problem, Candidates candidates, Trials& rough,
                    Trials& exact, const std::function<void(double fraction)>& on_progress) {
  return Search(problem, std::move(candidates), rough, exact, on_progress).run();
}

}  // namespace dicesim::snake
