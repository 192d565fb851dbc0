#pragma once

#include <functional>
#include <span>
#include <vector>

#include "run/open_row.hpp"

namespace dicesim {

/// The rows of a sweep that are alive at one time. They advance together, so that those which roll
/// the same dice can share them, and so that a stop leaves no unplayed row before a played one.
class Cohort {
 public:
  /// Opens rows from `first` on, in parallel: enough to fill an epoch, or as many as can usefully
  /// share their dice. `on_wait` gets how many rows' worth of solving is done, a few times a
  /// second.
  Cohort(Job& job, std::size_t first, Executor& executor, double epoch_work,
         const std::function<void(double rows)>& on_wait);

  /// Plays about this much work, and returns how much it was.
  double play_epoch(double work, RunReport& report);

  /// The rows that have not been taken.
  [[nodiscard]] std::span<const OpenRow> rows() const { return std::span(rows_).subspan(next_); }
  OpenRow take_first() { return std::move(rows_[next_++]); }

  [[nodiscard]] double work_to_go() const;
  /// The mean work that its rows had ahead of them when they were opened.
  [[nodiscard]] double work_per_row() const { return work_per_row_; }

 private:
  using Group = std::vector<OpenRow*>;

  std::vector<Group> groups();
  [[nodiscard]] std::uint64_t games_for(const Group& group, std::uint64_t most) const;

  std::uint64_t seed_;
  Executor* executor_;
  std::vector<OpenRow> rows_;
  std::size_t next_ = 0;
  double work_per_row_ = 0;
};

}  // namespace dicesim
