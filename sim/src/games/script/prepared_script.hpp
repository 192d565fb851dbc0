#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "chain/kernel.hpp"
#include "chain/search.hpp"
#include "games/script/choices/best_play.hpp"
#include "games/script/jit/native_game.hpp"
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
  [[nodiscard]] bool has_table() const { return has_table_; }

  /// Null unless that is worth making: for this kernel, and for the games that are planned or that
  /// the run has `interpreted` since it last asked.
  [[nodiscard]] std::shared_ptr<const jit::NativeGame> native(std::string_view kernel,
                                                              const RunContext& context,
                                                              std::uint64_t interpreted) const;
  [[nodiscard]] bool is_native() const { return is_native_; }
  /// Whether it has been tried at any cost, and failed.
  [[nodiscard]] bool is_never_native() const { return is_never_native_; }

  /// Throws InputError if it finds that the game may not end.
  [[nodiscard]] Exact solve(std::size_t member, Budget budget, const RunContext& context) const;
  [[nodiscard]] std::vector<PairChance> solve_pairs(MemberPair members, Budget budget,
                                                    const RunContext& context) const;
  [[nodiscard]] std::optional<Distribution> distribution_through(std::size_t member,
                                                                 Outcome through, Budget budget,
                                                                 const RunContext& context) const;

  [[nodiscard]] Fractions solve_fractions(const FractionQuestion& question,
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
  [[nodiscard]] double interpreted_steps() const;
  /// Whether or not its strategy is the very best.
  [[nodiscard]] Fractions fractions_as_played(const FractionQuestion& question,
                                              const RunContext& context) const;
  void refuse_defects(const RunContext& context);

  PlayedScript played_;
  Invocation invocation_;
  GameSize size_;
  std::shared_ptr<SharedWork> shared_;
  mutable std::mutex table_mutex_;
  mutable Tabulated table_;
  mutable double table_steps_ = 0;  // the most that has been offered for one
  mutable std::atomic<bool> has_table_ = false, is_vast_ = false;
  mutable std::mutex native_mutex_;
  mutable std::shared_ptr<const jit::NativeGame> native_;
  mutable double native_steps_ = 0;  // the most that has been offered for it
  mutable std::atomic<bool> is_native_ = false, is_never_native_ = false;
  mutable std::mutex solver_mutex_;
  mutable std::weak_ptr<ScriptSolver> solver_;
  mutable std::once_flag coding_;
  mutable std::unique_ptr<const PreparedScript> coded_;
  mutable std::once_flag drift_search_;
  mutable std::optional<Diagnostic> rare_drift_;
};

}  // namespace dicesim::script
