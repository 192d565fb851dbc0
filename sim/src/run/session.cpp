#include "run/session.hpp"

#include <algorithm>

#include "dicesim/random/stream.hpp"
#include "run/margin.hpp"
#include "run/sweep.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// However often saves are asked for, they take no more than about a tenth of the time.
constexpr int kPlayPerSave = 9;
constexpr double kShortestEpochSeconds = 0.002;
constexpr double kLongestWaitSeconds = 1e9;  // within what the clock can count

}  // namespace

Session::Session(const Experiment& experiment, RunOptions options)
    : options_(std::move(options)),
      context_(context_of(options_)),
      plan_(plan_of(experiment, context_)) {
  if (!simulates(plan_.header.verb)) {
    if (!options_.checkpoint.empty())
      refuse("{} plays no games, so it has no checkpoint", name_of(plan_.header.verb));
    return;
  }
  if (!(options_.checkpoint_seconds > 0)) refuse("the time between checkpoints must be above 0");
  if (!options_.checkpoint.empty())
    checkpoint_.emplace(options_.checkpoint, GameTypes{experiment.game});
  const std::optional<std::uint64_t> saved_seed =
      checkpoint_ ? checkpoint_->saved_seed() : std::nullopt;
  plan_.header.seed = experiment.seed.value_or(saved_seed.value_or(fresh_seed()));
  if (!checkpoint_) return;
  head_start_ = checkpoint_->resume(plan_);
  std::uint64_t games = 0;
  for (const Tally& tally : head_start_.tallies) games += tally.games();
  if (games > 0)
    context_.note(remark("resuming, with {} from the checkpoint", counted(games, "game")));
}

RunReport Session::run(Executor& executor, const std::function<void(Row)>& on_row) {
  RunHooks hooks;
  bool has_saved_last = false;
  hooks.on_progress = options_.on_progress;
  hooks.on_row = [&](std::size_t index, Row row) {
    if (checkpoint_ && !has_saved_last) checkpoint_->keep(index, row);
    on_row(std::move(row));
  };
  if (checkpoint_) {
    hooks.epoch_seconds =
        std::clamp(options_.checkpoint_seconds, kShortestEpochSeconds, hooks.epoch_seconds);
    hooks.wants_snapshot = [this] { return Clock::now() >= next_save_; };
    hooks.on_snapshot = [&](std::size_t first, const std::vector<Row>& rows, bool is_last) {
      has_saved_last = is_last;
      if (save_failure_) return;
      for (const Row& row : rows) checkpoint_->keep(first++, row);
      save(false);
      if (save_failure_ && !is_last) throw Stopped();  // so that the rows still reach the caller
    };
  }
  const RunReport report = drive(
      {plan_, std::move(head_start_.tallies), head_start_.had_looser_limits}, executor, hooks);
  if (checkpoint_ && !report.stopped) save(true);
  return report;
}

void Session::save(bool complete) {
  if (!checkpoint_->has_games()) return;  // a file of none would only stand in another run's way
  const Clock::time_point start = Clock::now();
  try {
    checkpoint_->save(complete);
  } catch (const RunError&) {
    save_failure_ = std::current_exception();
  }
  const Clock::time_point end = Clock::now();
  const std::chrono::duration<double> asked(
      std::min(options_.checkpoint_seconds, kLongestWaitSeconds));
  next_save_ = end + std::max(std::chrono::duration_cast<Clock::duration>(asked),
                              kPlayPerSave * (end - start));
}

void Session::conclude(const RunReport& report) const {
  if (save_failure_) std::rethrow_exception(save_failure_);
  if (report.short_of_margin > 0) {
    context_.note(remark("{} reached the cap of {} before the margin",
                         counted(report.short_of_margin, "rule set"), option("games")));
  }
  if (report.gave_up > 0) {
    context_.note(
        {.text = fmt::format(
             "{} didn't reach the margin, as the mean still had no interval after {}",
             counted(report.gave_up, "rule set"), counted(kMostGamesWithoutInterval, "game")),
         .advice = worded("to play on, give a higher cap with {}", option("games"))});
  }
  if (report.all_alike > 0) {
    context_.note(
        remark("every game of {} had the same outcome, so its ± 0 proves nothing: another outcome "
               "could be missed if its chance is below 3 divided by the number of games",
               counted(report.all_alike, "rule set")));
  }
  if (options_.kernel != kReferenceKernel && report.needed_scalar_code) {
    context_.note(remark("this ran on scalar code, which is slower: {}",
                         plan_.game().declaration().why_scalar));
  }
}

RunContext context_of(const RunOptions& options) {
  return RunContext(options.stop, options.kernel, options.on_note);
}

std::unique_ptr<Executor> make_thread_pool(const RunOptions& options) {
  return make_thread_pool(options.threads, context_of(options));
}

}  // namespace dicesim
