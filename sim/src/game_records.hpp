// The games of an experiment, one by one. A game depends only on its rules, the seed and its index,
// so they are simply played again, whether the run was resumed, merged or stopped by a margin.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "report/results/layout.hpp"
#include "run/driver.hpp"
#include "util/atomic_file.hpp"

namespace dicesim {

/// Some games of one set of rules.
struct RecordBatch {
  GameRange games;
  Record rules{};  ///< Those that vary between rows.
  /// For each of the remaining columns, each game's value. Labels are text. A column that these
  /// rules lack is empty.
  std::vector<std::vector<std::optional<GameResult>>> columns{};
  std::string text{};  ///< For the caller's own use.
};

class GameRecords {
 public:
  /// `games` has how many each row played. Refuses a verb that plays none.
  GameRecords(const RunPlan& plan, const std::vector<std::uint64_t>& games);
  explicit GameRecords(const Document& document);

  /// "game", the rules that vary, and then the results.
  [[nodiscard]] std::vector<std::string> names() const;

  /// `prepare` gets each batch on the thread that played it, and `take` then gets them in order.
  /// Both of these throw Stopped if the run is stopped.
  void play(Executor& executor, const std::function<void(RecordBatch&)>& prepare,
            const std::function<void(const RecordBatch&)>& take) const;
  /// It commits the file.
  void write_csv(Executor& executor, AtomicFile& file) const;

 private:
  // The rows that are different results of the same games.
  struct RuleGroup {
    std::vector<std::size_t> rows;
    std::uint64_t games = 0;
  };
  class Player;

  [[nodiscard]] std::string result_name(const RuleSet& rules) const;
  std::size_t column_of(const std::string& name);

  Layout layout_;
  std::vector<Layout::RuleColumn> varying_;
  std::vector<RuleGroup> groups_;
  std::vector<std::string> results_;
  std::vector<std::size_t> column_of_row_;
};

}  // namespace dicesim
