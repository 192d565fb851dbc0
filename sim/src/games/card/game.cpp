#include "core/reference_worker.hpp"
#include "core/schema.hpp"
#include "games/card/kernel.hpp"
#include "games/card/names.hpp"
#include "games/card/reference.hpp"
#include "games/card/schema.hpp"
#include "games/card/solver.hpp"
#include "simd/kernels.hpp"
#include "util/fail.hpp"

namespace dicesim::card {
namespace {

// Each is the time of a game, counted in dice of the snake game, and the games that make a batch.
constexpr CostHint kScalarStrategyCost{5000, 64};
constexpr CostHint kUpperCardCost{200, kUpperCardBatch};
constexpr CostHint kFullCardCost{10'000, kFullCardBatch};

class CardGame final : public Game {
 public:
  CardGame(Rules rules, std::shared_ptr<const Strategy> strategy, const RunContext& context)
      : strategy_(std::move(strategy)),
        policy_{rules, strategy_ ? strategy_->planned() : nullptr, {}, context} {
    if (!strategy_) refuse("a card game needs a strategy");
    if (policy_.strategy == nullptr) return;
    policy_.strategy->check_fits(rules);
    if (rules.variant == Variant::upper) policy_.upper.emplace(*policy_.strategy, rules, context);
  }

  [[nodiscard]] std::string name() const override { return "card"; }

  [[nodiscard]] std::vector<Counter> counters() const override {
    return counters_for(policy_.rules);
  }

  [[nodiscard]] CostHint cost() const override {
    if (policy_.strategy == nullptr) return kScalarStrategyCost;
    return policy_.upper ? kUpperCardCost : kFullCardCost;
  }

  [[nodiscard]] Exact solve(Budget budget) const override {
    return policy_.strategy == nullptr
               ? Game::solve(budget)
               : card::solve(policy_.rules, *policy_.strategy, policy_.context);
  }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(std::string_view kernel) const override {
    const std::int64_t target = policy_.strategy == nullptr ? 0 : simd::target_of(kernel);
    if (auto worker = make_vector_worker(policy_, target)) return worker;
    return make_reference_worker(
        policy_.context, [this](std::uint64_t seed, std::uint64_t game, Tally& tally) {
          record(play_game(policy_.rules, *strategy_, seed, game), game, tally);
        });
  }

 private:
  std::shared_ptr<const Strategy> strategy_;
  Policy policy_;
};

}  // namespace

std::unique_ptr<Game> make_game(Rules rules, std::shared_ptr<const Strategy> strategy,
                                const RunContext& context) {
  return std::make_unique<CardGame>(rules, std::move(strategy), context);
}

}  // namespace dicesim::card
