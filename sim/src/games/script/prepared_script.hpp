#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "chain/kernel.hpp"
#include "chain/search.hpp"
#include "games/script/choices/best_play.hpp"
#include "games/script/states/shared_work.hpp"
#include "games/script/states/solver.hpp"
#include "games/script/trial.hpp"

namespace dicesim::script {

/// "after the dice 3,1; `script play` shows it with --rolls 3,1", with any `players` before those.
Message dice_in_words(const std::vector<chain::Roll>& dice, const Message& players = {});

/// A script with its arguments, searched for defects and ready to play. The rows of its results
/// share it, and with it one table and one exploration. Threads may share it too.
class PreparedScript {
 public:
  /// Throws InputError for a fault, a game that may not end, or one that has no best play. `shared`
  /// may be used by all that have the same script.
  PreparedScript(const std::shared_ptr<const CompiledScript>& script, const Arguments& arguments,
                 const RunContext& context,
                 std::shared_ptr<SharedWork> shared = std::make_shared<SharedWork>());

  [[nodiscard]] const Invocation& invocation() const { return invocation_; }
  [[nodiscard]] GameSize size() const { return size_; }

  struct Tabulated {
    std::shared_ptr<const chain::Table> table;  ///< Null if there are too many states.
    /// A longer game might pass the limit on items, which only the reference counts.
    std::uint64_t most_rolls = 0;
    /// What its amounts stand for, if they are codes.
    std::shared_ptr<const std::vector<GameResult>> codes{};
  };
  /// It is made on first use, if it is worth making for this kernel and the games that are planned.
  [[nodiscard]] Tabulated table(std::string_view kernel, const RunContext& context) const;
  /// Whether one has been made; and whether none could be, at the greatest cost.
  [[nodiscard]] bool has_table() const { return has_table_; }
  [[nodiscard]] bool is_too_large_for_a_table() const { return is_too_large_; }

  /// Throws InputError if it finds that the game may not end.
  [[nodiscard]] Exact solve(std::size_t member, Budget budget, const RunContext& context) const;
  [[nodiscard]] std::vector<PairChance> solve_pairs(MemberPair members, Budget budget,
                                                    const RunContext& context) const;
  [[nodiscard]] std::optional<Distribution> distribution_through(std::size_t member,
                                                                 Outcome through, Budget budget,
                                                                 const RunContext& context) const;

 private:
  PreparedScript(Invocation invocation, GameSize size)
      : invocation_(std::move(invocation)), size_(size), shared_(std::make_shared<SharedWork>()) {}

  /// The same with a coded shape, for when a plain one turns out not to do.
  [[nodiscard]] const PreparedScript& coded() const;
  [[nodiscard]] Tabulated tabulate(double steps, const RunContext& context) const;
  /// Nothing if that needs codes.
  template <class Question>
  auto ask_solver(Budget budget, Question question) const
      -> std::optional<decltype(question(std::declval<ScriptSolver&>()))>;
  void refuse_defects(const RunContext& context);

  PlayedScript played_;
  Invocation invocation_;
  GameSize size_;
  std::shared_ptr<SharedWork> shared_;
  mutable std::mutex table_mutex_;
  mutable Tabulated table_;
  mutable double table_steps_ = 0;  // the most that has been offered for one
  mutable std::atomic<bool> has_table_ = false, is_too_large_ = false;
  mutable std::mutex solver_mutex_;
  mutable std::weak_ptr<ScriptSolver> solver_;
  mutable std::once_flag coding_;
  mutable std::unique_ptr<const PreparedScript> coded_;
  mutable std::once_flag drift_search_;
  mutable std::optional<Diagnostic> rare_drift_;
};

}  // namespace dicesim::script
