#include "games/snake/tune/tuner.hpp"

#include "dicesim/core/run_context.hpp"
#include "games/snake/board.hpp"
#include "games/snake/choices.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/subject.hpp"
#include "games/snake/tune/search.hpp"
#include "games/snake/tune/wants.hpp"
#include "util/fail.hpp"

namespace dicesim::snake {
namespace {

// Capture makes the players' squares one joint state, and a solve thousands of times slower.
std::optional<Rules> without_capture(Rules rules) {
  if (!has_captures(rules)) return std::nullopt;
  rules.capture = Capture::none;
  return rules;
}

class Tuner {
 public:
  Tuner(const RunPlan& run_plan, Tuning& tuning, const Machinery& machinery)
      : tuning_(tuning),
        machinery_(machinery),
        given_jumps_(from_rule_set(run_plan.header.request.setup.added).jumps),
        changes_(tuning.before),
        gauge_(tuning.wants),
        rough_rules_(without_capture(tuning.before)),
        rough_(changes_, gauge_.targets(), judge(rough_rules_.value_or(Rules()), Budget::quick),
               machinery),
        exact_(changes_, gauge_.targets(),
               judge(tuning.before, rough_rules_ ? Budget::full : Budget::quick), machinery) {}

  void run() {
    try {
      search();
    } catch (const Stopped&) {
      tuning_.complete = false;
    }
    tuning_.boards_solved = rough_.count() + exact_.count();
    const Trial* original = exact_.find({});
    if (original == nullptr) return;
    tuning_.original = variant_of(*original);
    tuning_.best = variant_of(*exact_.best());
    tuning_.after.jumps = changes_.jumps_after(tuning_.best.changes);

    std::vector<const Trial*> singles;
    for (const Trial& single : exact_.with_changes(1)) {
      if (single.merit.miss < original->merit.miss) singles.push_back(&single);
    }
    std::ranges::stable_sort(singles, {}, &Trial::merit);
    singles.resize(std::min(singles.size(), kSinglesShown));
    for (const Trial* single : singles) tuning_.singles.push_back(variant_of(*single));
  }

 private:
  // A changed board that is refused is passed over, but the user must hear why theirs is.
  [[nodiscard]] Judge judge(Rules rules, Budget budget) const {
    return [this, budget, rules = std::move(rules), unchanged = changes_.jumps_after({})](
               std::vector<Jump> jumps, const RunContext& context) {
      const bool is_unchanged = jumps == unchanged;
      Rules changed = rules;
      changed.jumps = std::move(jumps);
      try {
        return std::optional(
            gauge_.read(*make_game(std::move(changed), kNoTurnLimit, context), budget));
      } catch (const InputError&) {
        if (is_unchanged && !is_searching_) throw;
        return std::optional<Reading>();
      }
    };
  }

  void search() {
    machinery_.on_progress(0);
    const std::vector<Plan> unchanged(1);
    exact_.solve(unchanged);
    if (exact_.best()->merit.miss == 0 || tuning_.most_changes == 0) return;
    is_searching_ = true;
    if (rough_rules_) rough_.solve(unchanged);
    tuning_.ranked_without_capture = rough_.best() != nullptr;
    std::optional<Leverage> leverage;
    // As a job, so that it can be stopped.
    machinery_.for_each(
        1, [&](std::size_t /*only*/) { leverage.emplace(tuning_.before, machinery_.context); });
    const Problem problem{changes_, *leverage, gauge_.targets(),
                          static_cast<std::size_t>(tuning_.most_changes)};
    tuning_.tried_every_single = search_changes(
        problem, tuning_.ranked_without_capture ? rough_ : exact_, exact_, machinery_);
  }

  // Over a board's file, a start that is given up must be cancelled, and any trap there restored.
  [[nodiscard]] std::vector<Jump> jumps_option(const Plan& plan) const {
    if (tuning_.before.board.empty()) return changes_.jumps_after(plan);
    Rules bare = tuning_.before;
    bare.jumps.clear();
    const Board traps(std::move(bare));
    std::vector<Jump> jumps = given_jumps_;
    for (const Change& change : plan)
      jumps = overlaid(jumps, {{change.jump.from, traps.destination(change.jump.from)}});
    for (const Change& change : plan) {
      if (const auto after = changed_jump(change.jump, plan)) jumps = overlaid(jumps, {*after});
    }
    std::ranges::sort(jumps, {}, &Jump::from);
    return jumps;
  }

  [[nodiscard]] Variant variant_of(const Trial& trial) const {
    const std::vector<Jump> jumps = jumps_option(trial.plan);
    return {trial.plan, trial.reading.values, trial.reading.meets_all(),
            jumps.empty() ? "" : to_rule_set({.jumps = jumps})["jumps"].as_typed()};
  }

  Tuning& tuning_;
  const Machinery& machinery_;
  std::vector<Jump> given_jumps_;
  Changes changes_;
  Gauge gauge_;
  std::optional<Rules> rough_rules_;
  Trials rough_;
  Trials exact_;
  bool is_searching_ = false;
};

}  // namespace

Tuning tune_board(const RunPlan& run_plan, const std::vector<std::string>& wants,
                  std::int64_t most_changes, const Machinery& machinery) {
  const RuleSet rules = run_plan.rules_at(0);
  Tuning tuning;
  tuning.title = own_title(rules["board"], run_plan.header.request.setup);
  tuning.before = Board(from_rule_set(rules)).rules();
  tuning.after = tuning.before;
  tuning.after.board.clear();
  tuning.wants = parse_wants(run_plan, wants);
  tuning.most_changes = most_changes;
  Tuner(run_plan, tuning, machinery).run();
  return tuning;
}

}  // namespace dicesim::snake
