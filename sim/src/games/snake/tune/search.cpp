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

#include <cmath>
#include <limits>
#include <unordered_set>

#include "games/snake/tune/menu.hpp"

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
/// A rough miss below this may be none under the real rules.
constexpr double kPromisingMiss = 0.003;
/// How many times a level may solve its most promising plans under the real rules.
constexpr std::size_t kConfirmations = 8;

class Search {
 public:
  Search(const Problem& problem, Trials& rough, Trials& exact, const Machinery& machinery)
      : changes_(problem.changes),
        targets_(problem.targets),
        most_changes_(problem.most_changes),
        rough_(rough),
        exact_(exact),
        machinery_(machinery),
        board_steps_(rough.work()),
        bias_(targets_.size()),
        menu_(changes_, problem.leverage, targets_.size()) {
    calibrate({});
  }

  bool run() {
    bool tried_every_single = false;
    while (level_ < most_changes_ && !is_met()) {
      const double miss_before = exact_.best()->merit.miss;
      begin_level();
      if (level_ == 1) tried_every_single = solve_singles();
      if (level_ == 2) solve_relocations();
      if (level_ > 1 || !tried_every_single) play_rounds();
      finish_level();
      if (level_ > 1 && exact_.best()->merit.miss >= miss_before) break;
    }
    return tried_every_single;
  }

 private:
  [[nodiscard]] bool is_met() const { return exact_.best()->merit.miss == 0; }
  [[nodiscard]] bool ranks_roughly() const { return &rough_ != &exact_; }
  /// A plan of this level is of use only if its distance is less.
  [[nodiscard]] std::int64_t distance_to_beat() const {
    if (!is_met()) return std::numeric_limits<std::int64_t>::max();
    return exact_.best()->plan.size() < level_ ? 0 : exact_.best()->merit.distance;
  }
  [[nodiscard]] double position(const Trial& trial, std::size_t want) const {
    return trial.reading.positions[want] + bias_[want];
  }
  [[nodiscard]] Merit merit_of(const Trial& trial) const {
    if (!ranks_roughly()) return trial.merit;
    return {miss_of(targets_, [&](std::size_t want) { return position(trial, want); }),
            trial.merit.distance};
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
    machinery_.on_progress(levels / static_cast<double>(most_changes_));
  }

  [[nodiscard]] std::size_t round_size() const {
    return static_cast<std::size_t>(boards_) / kRounds + 1;
  }

  // Gives whether that was all of them.
  bool solve_singles() {
    const bool fits = static_cast<double>(changes_.count()) <= kLevelsForAllSingles * boards_;
    level_steps_ *= fits ? kLevelsForAllSingles : 1;
    const bool is_done =
        fits ? solve(menu_.singles(), 1) : solve(menu_.strongest(2 * round_size()), 0);
    menu_.learn(rough_);
    return fits && is_done;
  }

  // The effects of moving both ends of one jump are far from adding up, so none is predicted.
  void solve_relocations() {
    constexpr double kShare = 0.2;
    solve(changes_.relocations(static_cast<std::uint64_t>(kShare * boards_)), 0);
  }

  void play_rounds() {
    for (std::size_t round = 0; round < kRounds; ++round) {
      std::vector<Plan> plans = refinements(round_size() / 3);
      add_extensions(round_size() - plans.size(), plans);
      if (plans.empty() || !solve(plans, 1.0 / kRounds)) return;
      if (level_ == 1) menu_.learn(rough_);
      if (ranks_roughly() && confirmations_ < kConfirmations / 2) confirm();
    }
  }

  [[nodiscard]] std::vector<const Trial*> shortlist(std::size_t level, std::size_t most,
                                                    const auto& is_eligible) const {
    Shortlist<const Trial*> list(most);
    for (const Trial& trial : rough_.with_changes(level)) {
      if (is_eligible(trial)) list.offer(merit_of(trial), &trial);
    }
    return std::move(list).take();
  }

  // Up to so many new plans that are a shift or a dropped change away from this level's best.
  std::vector<Plan> refinements(std::size_t count) {
    const std::int64_t limit = distance_to_beat();
    const auto is_fresh = [&](const Trial& trial) {
      return trial.merit.distance <= limit && !refined_.contains(&trial);
    };
    std::vector<Plan> plans;
    for (const Trial* trial : shortlist(level_, count, is_fresh)) {
      if (plans.size() >= count) break;
      refined_.insert(trial);
      std::vector<Plan> near;
      for (std::size_t dropped = 0; dropped < level_; ++dropped) {
        Plan fewer = trial->plan;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(dropped));
        if (changes_.allows(fewer)) near.push_back(std::move(fewer));
      }
      std::ranges::move(changes_.neighbours(trial->plan), std::back_inserter(near));
      for (Plan& plan : near) {
        if (plans.size() < count && distance_of(plan) < limit &&
            !rough_.has_tried(fingerprint(plan)))
          plans.push_back(std::move(plan));
      }
    }
    return plans;
  }

  // The most promising new plans that add a change to one of the level before.
  void add_extensions(std::size_t count, std::vector<Plan>& plans) const {
    const std::int64_t limit = distance_to_beat();
    Shortlist<Plan> list(count);
    std::unordered_set<std::uint64_t> offered;
    for (const Plan& plan : plans) offered.insert(fingerprint(plan));
    const auto leaves_room = [&](const Trial& trial) { return trial.merit.distance + 1 < limit; };
    for (const Trial* parent :
         shortlist(level_ - 1, kPredictionsInRound / (menu_.size() + 1) + 1, leaves_room)) {
      const std::uint64_t of_parent = fingerprint(parent->plan);
      for (std::size_t item = 0; item < menu_.size(); ++item) {
        Merit merit{.distance = parent->merit.distance + menu_[item].distance()};
        if (merit.distance >= limit) continue;
        merit.miss = miss_of(targets_, [&](std::size_t want) {
          return position(*parent, want) + menu_.effect(item, want);
        });
        if (!list.would_keep(merit)) continue;
        const std::uint64_t key = of_parent + fingerprint(menu_[item]);
        if (rough_.has_tried(key) || !offered.insert(key).second) continue;
        if (Plan plan = with_change(parent->plan, menu_[item]); changes_.allows(plan))
          list.offer(merit, std::move(plan));
      }
    }
    for (Plan& plan : std::move(list).take()) plans.push_back(std::move(plan));
  }

  // Takes the difference between the rough and the real game to be what it is for this plan.
  void calibrate(const Plan& plan) {
    const Trial* real = exact_.find(plan);
    for (std::size_t want = 0; real != nullptr && want < bias_.size(); ++want)
      bias_[want] = real->reading.positions[want] - rough_.find(plan)->reading.positions[want];
  }

  // This level's plans that the real rules have yet to judge, best first.
  [[nodiscard]] std::vector<const Trial*> unconfirmed(std::int64_t limit) const {
    std::vector<const Trial*> trials;
    for (const Trial& trial : rough_.with_changes(level_)) {
      if (trial.merit.distance < limit && !exact_.has_tried(fingerprint(trial.plan)))
        trials.push_back(&trial);
    }
    std::ranges::stable_sort(trials, {}, [&](const Trial* trial) { return merit_of(*trial); });
    return trials;
  }

  // How far inside its targets a plan lies, where that is least.
  [[nodiscard]] double slack_of(const Trial& trial) const {
    double slack = std::numeric_limits<double>::infinity();
    for (std::size_t want = 0; want < targets_.size(); ++want) {
      slack = std::min({slack, position(trial, want) - targets_[want].low,
                        targets_[want].high - position(trial, want)});
    }
    return slack;
  }

  // Solves two plans under the real rules: the best, which is often on the very edge of a want, and
  // the safest. Gives false if none is worth it.
  bool confirm(double largest_miss = kPromisingMiss) {
    std::vector<const Trial*> trials = unconfirmed(distance_to_beat());
    if (trials.empty() || merit_of(*trials[0]).miss > largest_miss) return false;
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
      for (const Trial* trial : unconfirmed(std::numeric_limits<std::int64_t>::max())) {
        if (singles.size() < kSinglesShown) singles.push_back(trial->plan);
      }
      exact_.solve(singles);
      if (!singles.empty()) calibrate(singles[0]);
    } else if (!is_met()) {
      confirm(std::numeric_limits<double>::infinity());  // for the nearest, and for its bias
    }
    while (confirmations_ < kConfirmations && confirm()) {
    }
  }

  const Changes& changes_;
  const std::vector<Target>& targets_;
  std::size_t most_changes_;
  Trials& rough_;
  Trials& exact_;
  const Machinery& machinery_;

  double board_steps_;        // to solve the unchanged board
  std::vector<double> bias_;  // for each want, a real position minus a rough one
  Menu menu_;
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

bool search_changes(const Problem& problem, Trials& rough, Trials& exact,
                    const Machinery& machinery) {
  return Search(problem, rough, exact, machinery).run();
}

}  // namespace dicesim::snake
