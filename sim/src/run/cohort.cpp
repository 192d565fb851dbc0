#include "run/cohort.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <map>
#include <optional>

#include "dicesim/core/run_context.hpp"

namespace dicesim {
namespace {

// These bound a cohort's memory, and how long its first epoch and its first row keep a user
// waiting.
constexpr std::size_t kMostRows = 256;
constexpr double kMostWorkInABatch = 2e9;  // dice, for one batch of games in every row
constexpr double kMostSecondsToOpen = 0.5;

constexpr std::chrono::milliseconds kProgressInterval{250};

// How much of a cohort a row fills, by whichever bound it comes nearest.
double room_taken(const OpenRow& row, double epoch_work, double share_of_time) {
  if (row.failure()) return 1;
  if (row.done()) return share_of_time;
  const double batch_work =
      work_per_game(*row.game()) * static_cast<double>(row.game()->cost().batch);
  return std::max(share_of_time, row.dice_key().empty() ? row.work_to_go() / epoch_work
                                                        : batch_work / kMostWorkInABatch);
}

// One solve can take many seconds, so the work moves to another thread and this one reports.
void run_watched(const std::function<void()>& work, const std::function<void()>& on_wait) {
  // If no thread can be started, get() does the work.
  std::future<void> done = std::async(std::launch::async | std::launch::deferred, work);
  while (done.wait_for(kProgressInterval) == std::future_status::timeout) on_wait();
  done.get();
}

}  // namespace

Cohort::Cohort(Job& job, std::size_t first, Executor& executor, double epoch_work,
               const std::function<void(double rows)>& on_wait)
    : seed_(job.plan.header.seed), executor_(&executor) {
  std::vector<std::optional<OpenRow>> opened(std::min(kMostRows, job.plan.rows - first));
  std::vector<RunContext::Gauge> solved(opened.size());
  for (RunContext::Gauge& gauge : solved) gauge = std::make_shared<std::atomic<double>>();
  std::atomic<std::size_t> next = 0;
  std::atomic<double> filled = 0;
  const std::size_t tasks = std::min(opened.size(), executor.cores());
  const auto open_until_full = [&](std::size_t /*task*/) {
    for (std::size_t row = 0; filled < 1 && (row = next++) < opened.size(); *solved[row] = 1) {
      executor.context().throw_if_stopped();
      const auto start = std::chrono::steady_clock::now();
      opened[row].emplace(job, first + row, executor.context().with_progress_in(solved[row]));
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      filled += room_taken(*opened[row], epoch_work,
                           taken.count() / kMostSecondsToOpen / static_cast<double>(tasks));
    }
  };
  const auto open = [&] { executor.for_each(tasks, open_until_full); };
  const auto report = [&] {
    double rows = 0;
    for (const RunContext::Gauge& fraction : solved) rows += *fraction;
    on_wait(rows);
  };
  on_wait ? run_watched(open, report) : open();
  for (std::optional<OpenRow>& row : opened) {
    if (row) rows_.push_back(std::move(*row));
  }
  work_per_row_ = work_to_go() / static_cast<double>(rows_.size());
}

double Cohort::work_to_go() const {
  double work = 0;
  for (const OpenRow& row : rows()) work += row.work_to_go();
  return work;
}

// Rows are grouped if they roll the same dice and stand at the same game. None after a row that has
// failed will be reported, so those aren't played.
std::vector<Cohort::Group> Cohort::groups() {
  std::vector<Group> groups;
  std::map<std::pair<std::string_view, std::uint64_t>, std::size_t> by_dice;
  for (OpenRow& row : std::span(rows_).subspan(next_)) {
    if (row.failure()) break;
    if (row.done()) continue;
    std::size_t group = groups.size();
    if (!row.dice_key().empty())
      group = by_dice.try_emplace({row.dice_key(), row.played()}, group).first->second;
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(&row);
  }
  return groups;
}

// Rows from a checkpoint may stand at different games. Those ahead wait, and the rest stop level
// with them, so that they go on as one group.
std::uint64_t Cohort::games_for(const Group& group, std::uint64_t most) const {
  const OpenRow& first = *group.front();
  for (const OpenRow* row : group) most = std::min(most, row->games_to_decision());
  for (const OpenRow& other : rows()) {
    if (other.failure()) break;
    if (other.done() || first.dice_key().empty() || other.dice_key() != first.dice_key()) continue;
    if (other.played() < first.played()) return 0;
    if (other.played() > first.played()) most = std::min(most, other.played() - first.played());
  }
  return most;
}

double Cohort::play_epoch(double work, RunReport& report) {
  std::vector<Group> playing = groups();
  std::erase_if(playing, [&](const Group& group) { return games_for(group, 1) == 0; });
  if (playing.empty()) return 0;
  double work_in_all_rows = 0;
  for (const Group& group : playing) {
    for (const OpenRow* row : group) work_in_all_rows += work_per_game(*row->game());
  }
  const auto affordable = static_cast<std::uint64_t>(std::min(work / work_in_all_rows, 1e18));
  const std::uint64_t batches = (executor_->cores() + playing.size() - 1) / playing.size();

  std::vector<Slice> slices;
  for (const Group& group : playing) {
    const std::uint64_t least =
        std::max<std::uint64_t>(1, batches * group.front()->game()->cost().batch);
    Slice& slice = slices.emplace_back(
        Slice{{}, {group.front()->next_game(), games_for(group, std::max(affordable, least))}});
    for (const OpenRow* row : group) slice.rows.push_back({row->game(), &row->rules()});
  }
  const std::vector<RowResult> results = executor_->play(seed_, slices);

  std::vector<OpenRow*> owners;  // of the results that can be used
  double work_done = 0;
  for (std::size_t index = 0; index < slices.size(); ++index) {
    const Group& group = playing[index];
    const auto own = std::span(results).subspan(owners.size(), group.size());
    const bool has_failed =
        std::ranges::any_of(own, [](const RowResult& result) { return result.failure != nullptr; });
    if (has_failed && group.size() > 1) {
      for (OpenRow* row : group) row->play_alone_for(slices[index].games.count);
      break;
    }
    owners.insert(owners.end(), group.begin(), group.end());
    if (has_failed) break;
    report.games += slices[index].games.count * group.size();
    for (const OpenRow* row : group)
      work_done += work_per_game(*row->game()) * static_cast<double>(slices[index].games.count);
  }
  executor_->for_each(owners.size(), [&](std::size_t row) { owners[row]->add(results[row]); });
  return work_done;
}

}  // namespace dicesim
