#include "dicesim/tune.hpp"

#include "dicesim/catalog.hpp"
#include "games/snake/board_writer.hpp"
#include "games/snake/tune/tuner.hpp"
#include "games/snake/tune/tuning_views.hpp"
#include "run/session.hpp"
#include "run/sweep.hpp"
#include "util/atomic_file.hpp"
#include "util/fail.hpp"

namespace dicesim::snake {

Tuning tune(const TuneRequest& request, const RunOptions& options) {
  if (request.changes < 0 || request.changes > kMostChanges) {
    refuse("the number of changes must be from 0 to {}, not {}", kMostChanges, request.changes);
  }
  const std::unique_ptr<Executor> pool = make_thread_pool(options);
  // Like `explain`, it takes one value for each rule; like `solve`, it has figures.
  RunPlan plan = plan_of({game_type("snake"), Verb::explain, request.rules}, pool->context());
  plan.header.verb = Verb::solve;

  const auto for_each = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
    pool->for_each(count, job);
  };
  const auto on_progress = [&](double fraction) {
    if (options.on_progress) options.on_progress({.fraction = fraction, .solving = true});
  };
  return tune_board(plan, request.wants, request.changes, {for_each, on_progress, pool->context()});
}

std::string render(const Tuning& tuning, Format format, const std::string& title) {
  return render_tuning(tuning, {.format = format, .presentation = {.title = title}});
}

void save_board(const Tuning& tuning, const std::string& path) {
  AtomicFile file(path);
  file.write(board_text(tuning.after, tuning.title, path));
  file.commit();
}

}  // namespace dicesim::snake
