#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "result/writing.hpp"

namespace dicesim {

/// The file that a run holds, and then removes, to show that it is using a checkpoint.
std::string lock_path(const std::string& checkpoint);

/// A result document that a run keeps up to date, and that the same run can go on from. No save
/// ever has fewer games in a row than the file had.
class Checkpoint {
 public:
  /// Claims the file, and reads it if it exists. Refuses one that is damaged or in use.
  Checkpoint(std::string path, const GameTypes& types);
  ~Checkpoint();
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  [[nodiscard]] std::optional<std::uint64_t> saved_seed() const;

  struct HeadStart {
    std::vector<Tally> tallies;  ///< For the first rows.
    bool had_looser_limits = false;
  };

  /// Call it once, before the rest. Refuses a checkpoint that this run would not pass through.
  HeadStart resume(const RunPlan& plan);

  /// `index` is at most one past the rows that it has.
  void keep(std::size_t index, const Row& row);
  [[nodiscard]] bool has_games() const;
  void save(bool complete);

 private:
  struct KeptRow {
    RowText text;
    std::uint64_t games = 0;
  };
  class Lock;

  [[noreturn]] void refuse_because(const Message& why) const;
  void check_continues(const Document& saved) const;

  std::string path_;
  std::unique_ptr<Lock> lock_;
  std::optional<Document> saved_;
  RunPlan plan_;
  std::vector<KeptRow> rows_;
  bool holds_an_unplayable_row_ = false;
};

}  // namespace dicesim
