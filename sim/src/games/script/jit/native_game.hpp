// A script's game as machine code, and the choice of when that is worth making.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "games/script/invocation.hpp"
#include "games/script/jit/ir.hpp"
#include "games/script/jit/runtime.hpp"

namespace dicesim::script::jit {

/// It is good for as long as the invocation that it was made from.
struct NativeGame {
  std::shared_ptr<void> code;  ///< An Entry.
  std::vector<std::int64_t> literals;
};

/// The code that one run has compiled. Only the arguments that all rows leave at their defaults are
/// part of it, so a sweep over others compiles once. Rows that differ in a top-level value differ
/// only in their literals, and the second such row compiles code that reads those from an array.
/// Threads may share it.
class CodeCache {
 public:
  /// Null if the program is too large, or if compiling it would take more than `most_steps`, which
  /// are those of a WorkBudget. Throws NoCompiler.
  std::shared_ptr<const NativeGame> compile(const Invocation& invocation, double most_steps);
  /// Says that rows differ in this variable, so that one which has its default is like the rest.
  void note_swept(const std::string& name);
  [[nodiscard]] std::size_t compilations() const { return compilations_; }

  [[nodiscard]] bool is_first_failure() { return !has_failed_.exchange(true); }

  /// The steps that the run has spent on the interpreter, or that its rows are going to.
  double add_steps(double steps) { return steps_ += steps; }

 private:
  struct Compiled {
    std::shared_ptr<void> code;
    std::vector<std::int64_t> literals;
    std::vector<bool> varies;
  };

  std::map<std::size_t, Value> default_arguments(const Invocation& invocation);

  std::mutex mutex_;
  std::set<std::string> swept_;
  std::map<std::string, Compiled> by_text_;
  std::atomic<std::size_t> compilations_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::atomic<double> steps_ = 0;
};

/// About the least that compiling takes.
inline constexpr double kFewestCompilingSteps = 1.2e8;

/// Plays the games of a seed, on one thread.
class NativePlayer {
 public:
  static constexpr std::size_t kBatch = simd::ByteStreams::kBatch;
  enum class End : std::uint8_t { kept, set_aside, gave_up };

  NativePlayer(std::shared_ptr<const NativeGame> game, const Invocation& invocation,
               std::int64_t target, std::uint64_t max_rolls,
               std::size_t items_between_collections = kItemsBetweenCollections);

  /// For up to kBatch games, which share their high 32 bits.
  void start_batch(std::uint64_t seed, std::uint64_t first_game, std::size_t games) {
    dice_.start_batch(seed, first_game, games);
  }
  /// Writes a result for each member, if the game is kept.
  End play(std::uint64_t game, std::span<GameResult> results);

 private:
  std::shared_ptr<const NativeGame> game_;
  const Invocation& invocation_;
  simd::ByteStreams dice_;
  Runtime runtime_;
};

}  // namespace dicesim::script::jit
