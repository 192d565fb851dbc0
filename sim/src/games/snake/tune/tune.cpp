#include "dicesim/tune.hpp"

#include <algorithm>

#include "games/snake/board.hpp"
#include "games/snake/board_writer.hpp"
#include "games/snake/choices.hpp"
#include "games/snake/game_type.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/subject.hpp"
#include "games/snake/tune/search.hpp"
#include "games/snake/tune/tuning_report.hpp"
#include "run/session.hpp"
#include "run/sweep.hpp"
#include "util/atomic_file.hpp"
#include "util/fail.hpp"

namespace dicesim::snake {
namespace {

// Over a board's file, a start that is given up must be cancelled, and any trap there restored.
std::string jumps_option(const TuningProblem& problem, const Setup& setup, const Plan& plan) {
  std::vector<Jump> jumps = problem.changes.jumps_after(plan);
  if (!problem.rules.board.empty()) {
    Rules bare = problem.rules;
    bare.jumps.clear();
    const Board traps(std::move(bare));
    jumps = from_rule_set(setup.added).jumps;
    for (const Change& change : plan)
      jumps = overlaid(jumps, {{change.jump.from, traps.destination(change.jump.from)}});
    for (const Change& change : plan) {
      if (const auto after = changed_jump(change.jump, plan)) jumps = overlaid(jumps, {*after});
    }
    std::ranges::sort(jumps, {}, &Jump::from);
  }
  return jumps.empty() ? "" : to_rule_set({.jumps = jumps})["jumps"].as_typed();
}

void record_answers(const TuningProblem& problem, const Setup& setup, const Trials& trials,
                    Tuning& tuning) {
  const auto solved = [&](const Trial& trial) {
    return SolvedBoard{trial.plan, trial.values, trial.meets_all(),
                       jumps_option(problem, setup, trial.plan)};
  };
  const Trial& original = *trials.find({});
  tuning.original = solved(original);
  tuning.best = solved(*trials.best());
  tuning.after.jumps = problem.changes.jumps_after(tuning.best.changes);

  std::vector<const Trial*> singles;
  for (const Trial& single : trials.with_changes(1)) {
    if (single.score.miss < original.score.miss) singles.push_back(&single);
  }
  std::ranges::stable_sort(singles, {}, &Trial::score);
  singles.resize(std::min(singles.size(), kSinglesShown));
  for (const Trial* single : singles) tuning.singles.push_back(solved(*single));
}

bool can_solve_unchanged(Trials& trials) try {
  trials.solve(std::vector<Plan>(1));
  return true;
} catch (const InputError&) {
  return false;
}

void search_on(Executor& pool, const Setup& setup, const RunOptions& options, Tuning& tuning) {
  const auto on_progress = [&](double fraction) {
    if (options.on_progress) options.on_progress({.fraction = fraction, .solving = true});
  };
  const TuningProblem problem{tuning.before, Changes(tuning.before),
                              std::vector<Target>(tuning.wants.begin(), tuning.wants.end()),
                              static_cast<std::size_t>(tuning.most_changes)};
  // Capture makes the players' squares one joint state, and a solve thousands of times slower.
  const bool captures = has_captures(problem.rules);
  Trials exact(problem, problem.rules.capture, captures ? Budget::full : Budget::quick, pool);
  Trials rough(problem, Capture::none, Budget::quick, pool);
  try {
    on_progress(0);
    exact.solve(std::vector<Plan>(1));
    if (!exact.best()->meets_all() && problem.most_changes > 0) {
      tuning.ranked_without_capture = captures && can_solve_unchanged(rough);
      tuning.tried_every_single =
          search_changes(problem, Candidates(problem, pool.context()),
                         tuning.ranked_without_capture ? rough : exact, exact, on_progress);
    }
  } catch (const Stopped&) {
    tuning.complete = false;
  }
  tuning.boards_solved = rough.count() + exact.count();
  if (exact.best() != nullptr) record_answers(problem, setup, exact, tuning);
}

}  // namespace

Tuning tune(const TuneRequest& request, const RunOptions& options) {
  if (request.changes < 0 || request.changes > kMostChanges) {
    refuse("{} must be from 0 to {}, not {}", option("changes"), kMostChanges, request.changes);
  }
  const std::unique_ptr<Executor> pool = make_thread_pool(options);
  // Like `explain`, it takes one value for each rule; like `solve`, it has figures.
  RunPlan plan = plan_of({make_type(), Verb::explain, request.rules}, pool->context());
  plan.header.verb = Verb::solve;
  const Setup& setup = plan.header.request.setup;
  const RuleSet rules = plan.rules_at(0);

  Tuning tuning;
  tuning.title = own_title(rules["board"], setup);
  tuning.before = Board(from_rule_set(rules)).rules();
  tuning.after = tuning.before;
  tuning.after.board.clear();
  tuning.wants = parse_wants(plan, request.wants);
  tuning.most_changes = request.changes;
  search_on(*pool, setup, options, tuning);
  return tuning;
}

std::string render(const Tuning& tuning, Format format, const std::string& title) {
  return write_tuning(tuning, format, title);
}

void save_board(const Tuning& tuning, const std::string& path) {
  AtomicFile file(path);
  file.write(board_text(tuning.after, tuning.title, path));
  file.commit();
}

}  // namespace dicesim::snake
