#include "dicesim/run/experiment.hpp"

#include "run/session.hpp"

namespace dicesim {

void run_into(Document& document, Session& session, Executor& executor,
              const std::function<void(const Row&)>& on_row) {
  const RunPlan& plan = session.plan();
  document = {plan.header, {}, {}, false};
  std::exception_ptr failure;
  try {
    const RunReport report = session.run(executor, [&](Row row) {
      if (on_row) on_row(row);
      document.rows.push_back(std::move(row));
    });
    document.complete = !report.stopped;
    session.conclude(report);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  for (std::size_t row = document.rows.size(); row < plan.rows; ++row) {
    document.pending.push_back(plan.rules_at(row));
  }
  if (failure) std::rethrow_exception(failure);
}

Document run(const Experiment& experiment, const RunOptions& options) {
  Session session(experiment, options);
  const std::unique_ptr<Executor> pool = make_thread_pool(options.threads, session.context());
  Document document;
  run_into(document, session, *pool, options.on_row);
  return document;
}

}  // namespace dicesim
