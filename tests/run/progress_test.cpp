#include "dicesim/core/run_context.hpp"

#include <thread>

#include "dicesim/run/experiment.hpp"
#include "support/checks.hpp"

namespace dicesim::testing {
namespace {

// Its solver stands still halfway, until that has been seen.
class WatchedGame final : public Game {
 public:
  WatchedGame(const std::atomic<bool>& seen, RunContext context)
      : seen_(seen), context_(std::move(context)) {}
  [[nodiscard]] std::string name() const override { return "watched"; }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(std::string_view /*kernel*/) const override {
    return nullptr;
  }
  [[nodiscard]] Exact solve(Budget /*budget*/) const override {
    context_.report_progress(0.5);
    for (int waits = 0; waits < 3000 && !seen_; ++waits) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    Exact exact;
    exact.mean = 1;
    return exact;
  }

 private:
  const std::atomic<bool>& seen_;
  RunContext context_;
};

class WatchedType final : public GameType {
 public:
  explicit WatchedType(const std::atomic<bool>& seen)
      : GameType({"watched", "Watched"}), seen_(seen) {}
  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& rules) const override {
    return make_game_in({}, {}, rules);
  }
  [[nodiscard]] std::unique_ptr<Game> make_game_in(const RunContext& context,
                                                   const Setup& /*setup*/,
                                                   const RuleSet& /*rules*/) const override {
    return std::make_unique<WatchedGame>(seen_, context);
  }

 private:
  const std::atomic<bool>& seen_;
};

TEST(Progress, IsShownWhileASolverWorks) {
  std::atomic<bool> seen = false;
  const auto watch = [&](const Progress& progress) {
    if (progress.solving && progress.fraction == 0.5) seen = true;
  };
  run({std::make_shared<WatchedType>(seen), Verb::solve}, {.threads = 1, .on_progress = watch});
  EXPECT_TRUE(seen);
}

}  // namespace
}  // namespace dicesim::testing
