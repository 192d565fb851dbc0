#include <cmath>

#include "core/reference_worker.hpp"
#include "core/schema.hpp"
#include "dicesim/core/game.hpp"
#include "games/snake/family/worker.hpp"
#include "games/snake/kernel.hpp"
#include "games/snake/reference.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/solver.hpp"
#include "simd/kernels.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

/// What making a game may spend on its mean, to size tasks and to refuse games that are too long.
constexpr double kCheapSolveSteps = 4e7;
constexpr std::int64_t kUsualBoard = 120;

class SnakeGame final : public Game {
 public:
  SnakeGame(Rules rules, std::uint64_t max_turns, const RunContext& context)
      : board_(std::move(rules), context), reach_(explore(board_)), settings_{&board_, max_turns} {
    check_can_end(board_, reach_);
    const Rules& in_force = board_.rules();
    if (has_family_rules(in_force) && throws_fit_lanes(in_force))
      family_.emplace(board_, max_turns);
    settings_.dice_per_seat =
        static_cast<double>(in_force.dice) +
        2 * static_cast<double>(in_force.size) / static_cast<double>(in_force.sides);
    try {
      WorkBudget budget(kCheapSolveSteps, context);
      const Solver solver(board_, reach_, budget);
      check_mean(solver, budget);
      const double dice = solver.mean_dice() / static_cast<double>(seats_together(in_force));
      if (std::isfinite(dice)) settings_.dice_per_seat = std::max(settings_.dice_per_seat, dice);
    } catch (const OverBudget&) {
      // The estimate stands, and a game that passes the limit is found by playing it.
    }
  }

  [[nodiscard]] std::string name() const override { return "snake"; }

  [[nodiscard]] std::vector<Counter> counters() const override {
    return counters_for(board_.rules().players);
  }

  [[nodiscard]] CostHint cost() const override {
    const double dice = settings_.dice_per_seat + 10;
    return {dice * static_cast<double>(board_.rules().players), dice < 1e5 ? 4096U : 192U};
  }

  [[nodiscard]] Exact solve(Budget effort) const override {
    return snake::solve(board_, reach_, budget_for(effort));
  }

  [[nodiscard]] std::optional<Distribution> distribution_through(Outcome through,
                                                                 Budget effort) const override {
    try {
      WorkBudget budget(budget_for(effort), board_.context());
      return Solver(board_, reach_, budget).race(budget, through).rounds;
    } catch (const OverBudget&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(std::string_view kernel) const override {
    const std::int64_t target = simd::target_of(kernel);
    if (auto worker = family_ ? family_->make(target) : make_vector_worker(settings_, target)) {
      return worker;
    }
    return make_reference_worker(
        board_.context(), [this](std::uint64_t seed, std::uint64_t game, Tally& tally) {
          record(board_, play_seeded_game(board_, settings_.max_turns, seed, game), game, tally);
        });
  }

  [[nodiscard]] std::string dice_key(std::string_view kernel) const override {
    return kernel == kReferenceKernel ? "" : snake::dice_key(board_);
  }

  [[nodiscard]] std::unique_ptr<GroupWorker> make_group_worker(
      std::span<const Game* const> group, std::string_view kernel) const override {
    std::vector<KernelRules> rows;
    rows.reserve(group.size());
    for (const Game* game : group) rows.push_back(static_cast<const SnakeGame&>(*game).settings_);
    return make_vector_group_worker(rows, simd::target_of(kernel));
  }

 private:
  // Two players who capture on a usual board take a second or so. That is worth waiting for.
  [[nodiscard]] Budget budget_for(Budget asked) const {
    const bool is_usual = seats_together(board_.rules()) == 2 && board_.size() <= kUsualBoard;
    return is_usual ? Budget::full : asked;
  }

  void check_mean(const Solver& solver, WorkBudget& budget) const {
    const auto limit = static_cast<double>(settings_.max_turns);
    if (settings_.max_turns == kNoTurnLimit || solver.mean() <= limit) return;
    double mean = solver.mean() / static_cast<double>(solver.racers());
    try {
      mean = solver.game_mean(budget);
    } catch (const OverBudget&) {
      // Games this long have a geometric tail, for which the share above is right.
    }
    if (mean <= limit) return;
    refuse_and_advise(
        fmt::format("a game would take {} {} on average, past the limit of {}",
                    std::isfinite(mean) ? fmt::format("about {:.3g}", mean) : "over 1e300",
                    board_.rules().players == 1 ? "turns" : "rounds",
                    with_commas(settings_.max_turns)),
        worded("change the rules, raise {}, or use {}", option("max_turns"),
               Call{"snake", "solve"}));
  }

  Board board_;
  Reach reach_;
  KernelRules settings_;
  std::optional<FamilyWorkers> family_;  // for rules that the tuned kernel declines
};

}  // namespace

std::unique_ptr<Game> make_game(Rules rules, std::uint64_t max_turns, const RunContext& context) {
  return std::make_unique<SnakeGame>(std::move(rules), max_turns, context);
}

}  // namespace dicesim::snake
