#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "chain/kernel.hpp"
#include "games/script/states/rounds.hpp"
#include "games/script/trial.hpp"

namespace dicesim::script {

/// A script with its arguments, searched for defects and ready to play. The rows of its results
/// share it, and with it one table. Threads may share it too.
class PreparedScript {
 public:
  /// Throws InputError for a fault or an endless game that the search finds. `rounds` may be shared
  /// by all that have the same script.
  PreparedScript(std::shared_ptr<const CompiledScript> script, const Arguments& arguments,
                 const RunContext& context,
                 std::shared_ptr<SharedRounds> rounds = std::make_shared<SharedRounds>());

  [[nodiscard]] const Invocation& invocation() const { return invocation_; }
  [[nodiscard]] GameSize size() const { return size_; }

  struct Tabulated {
    std::shared_ptr<const chain::Table> table;  ///< Null if there are too many states.
    /// A longer game might pass the limit on items, which only the reference counts.
    std::uint64_t most_rolls = 0;
  };
  /// It is made on first use.
  [[nodiscard]] Tabulated table(const RunContext& context) const;
  /// Whether one has been made.
  [[nodiscard]] bool has_table() const { return has_table_; }
  [[nodiscard]] Exact solve(std::size_t member, Budget budget, const RunContext& context) const;

 private:
  void refuse_defects(const RunContext& context) const;

  Invocation invocation_;
  GameSize size_;
  std::shared_ptr<SharedRounds> rounds_;
  mutable std::mutex mutex_;
  mutable std::optional<Tabulated> table_;
  mutable std::atomic<bool> has_table_ = false;
};

}  // namespace dicesim::script
