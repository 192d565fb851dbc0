#include "run/cohort.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <map>
#include <mutex>

#include "dicesim/core/run_context.hpp"
#include "run/watched.hpp"

namespace dicesim {
namespace {

// These bound a cohort's memory, and how long its first epoch and its first row keep a user
// waiting.
struct CohortBounds {
  double rows;
  double work_in_a_batch;  // dice, for one batch of games in every row
  double seconds_to_open;
};
constexpr CohortBounds kUsualBounds{256, 2e9, 0.5};
// For rows that share their play, which each cohort must start afresh.
constexpr CohortBounds kWideBounds{16'384, 128e9, 5};

// Such rows are bounded by their histograms too, whose width grows as the root of a game's dice.
// This is the sum of those roots, over a copy for each thread and a few for the row itself. It
// comes to about 350 MB, with the exact distributions.
constexpr double kMostHistogramWidth = 4e6;
constexpr double kHistogramsInARow = 8;
// With very many threads, memory gives way.
constexpr double kMostHistogramsCounted = 64;

// How full a cohort is, by whichever bound it has come nearest.
class CohortRoom {
 public:
  CohortRoom(const Executor& executor, double epoch_work)
      : epoch_work_(epoch_work),
        histograms_(std::min(kHistogramsInARow + static_cast<double>(executor.threads()),
                             kMostHistogramsCounted)) {}

  [[nodiscard]] bool is_full(std::size_t rows_opening) const {
    Shares usual = usual_;
    usual.rows += static_cast<double>(rows_opening) / kUsualBounds.rows;
    return has_failed_ || usual.is_full() || wide_.is_full();
  }

  void add(const OpenRow& row, double seconds) {
    has_failed_ |= row.failure() != nullptr;
    const bool is_grouped = !row.done() && !row.dice_key().empty();
    const CostHint cost = is_grouped ? row.game()->cost() : CostHint();
    const CohortBounds& bounds = cost.shares_its_play ? kWideBounds : kUsualBounds;
    Shares& taken = cost.shares_its_play ? wide_ : usual_;
    taken.rows += 1 / bounds.rows;
    taken.time += seconds / bounds.seconds_to_open;
    if (!is_grouped) {
      taken.work += row.work_to_go() / epoch_work_;
      return;
    }
    const double dice = work_per_game(*row.game());
    taken.work += dice * static_cast<double>(cost.batch) / bounds.work_in_a_batch;
    if (cost.shares_its_play) taken.memory += histograms_ * std::sqrt(dice) / kMostHistogramWidth;
  }

 private:
  struct Shares {
    double rows = 0, time = 0, work = 0, memory = 0;
    [[nodiscard]] bool is_full() const { return std::max({rows, time, work, memory}) >= 1; }
  };

  double epoch_work_;
  double histograms_;
  bool has_failed_ = false;
  Shares usual_;
  Shares wide_;
};

}  // namespace

Cohort::Cohort(Job& job, std::size_t first, Executor& executor, double epoch_work,
               const std::function<void(double rows)>& on_wait)
    : seed_(job.plan.header.seed), executor_(&executor) {
  const std::size_t tasks = std::min(job.plan.rows - first, executor.cores());
  std::mutex mutex;  // for the next four
  std::map<std::size_t, OpenRow> opened;
  std::map<std::size_t, RunContext::Gauge> being_solved;
  CohortRoom room(executor, epoch_work);
  std::size_t next = first;
  const auto open_until_full = [&](std::size_t /*task*/) {
    std::unique_lock lock(mutex);
    while (!room.is_full(being_solved.size()) && next < job.plan.rows) {
      const std::size_t index = next++;
      const RunContext context = executor.context().with_progress_in(
          being_solved[index] = std::make_shared<std::atomic<double>>());
      lock.unlock();
      context.throw_if_stopped();
      const auto start = std::chrono::steady_clock::now();
      OpenRow row(job, index, context);
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      lock.lock();
      room.add(row, taken.count() / static_cast<double>(tasks));
      being_solved.erase(index);
      opened.emplace(index, std::move(row));
    }
  };
  const auto open = [&] { executor.for_each(tasks, open_until_full); };
  const auto rows_solved = [&] {
    const std::scoped_lock lock(mutex);
    auto rows = static_cast<double>(opened.size());
    for (const auto& [index, fraction] : being_solved) rows += *fraction;
    return rows;
  };
  on_wait ? run_watched(open, [&] { on_wait(rows_solved()); }) : open();
  rows_.reserve(opened.size());
  for (auto& [index, row] : opened) rows_.push_back(std::move(row));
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
  if (first.dice_key().empty()) return most;
  for (const OpenRow& other : rows()) {
    if (other.failure()) break;
    if (other.done() || other.dice_key() != first.dice_key()) continue;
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
