#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/stats/exact.hpp"
#include "dicesim/stats/tally.hpp"

namespace dicesim {

/// The games first, first + 1, ..., first + count - 1.
struct GameRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  [[nodiscard]] std::uint64_t end() const { return first + count; }
};

/// Something that a game counts beside its outcome: one value, or one for each label.
struct Counter {
  std::string total_name{};           ///< "win_counts"
  std::string mean_name{};            ///< "win_rates"
  std::string column{};               ///< "win_rate"; a CSV column is this, "_" and a label
  std::vector<std::string> labels{};  ///< Empty for a single value.
  bool is_rate = false;               ///< It counts games, so its mean is a probability.
  [[nodiscard]] std::size_t size() const { return labels.empty() ? 1 : labels.size(); }
};

/// Helps to cut a run into tasks. It never changes a result.
struct CostHint {
  double dice_per_game = 10;
  std::uint64_t batch = 1024;  ///< Fewer games than this in a task would slow the worker down.
};

/// How much work a solver may do. It is judged from the size of the problem, never by the clock.
enum class Budget {
  quick,  ///< Beside a simulation: a fraction of a second.
  full,   ///< On its own: seconds.
};

/// The kernel that picks the best instruction set present.
inline constexpr std::string_view kAutoKernel = "auto";
/// The kernel that plays the plain scalar rules.
inline constexpr std::string_view kReferenceKernel = "reference";

/// Plays games on one thread, and owns the scratch space for that.
class Worker {
 public:
  virtual ~Worker() = default;
  /// A game's outcome may depend only on the rules, the seed and the game's index.
  virtual void play(std::uint64_t seed, GameRange games, Tally& tally) = 0;
  /// The kernel that it really uses.
  [[nodiscard]] virtual std::string kernel() const { return std::string(kReferenceKernel); }
};

/// One set of valid rules. It is immutable, shared between threads, and outlives its workers.
class Game {
 public:
  virtual ~Game() = default;
  [[nodiscard]] virtual std::string name() const = 0;
  /// Every rule, as the text of a JSON object.
  [[nodiscard]] virtual std::string rules() const { return "{}"; }
  [[nodiscard]] virtual std::vector<Counter> counters() const { return {}; }
  [[nodiscard]] virtual CostHint cost() const { return {}; }
  [[nodiscard]] virtual Exact solve(Budget /*budget*/) const {
    Exact unknown;
    unknown.why_missing = "this game has no exact solver";
    return unknown;
  }
  /// A game without vector code ignores `kernel`.
  [[nodiscard]] virtual std::unique_ptr<Worker> make_worker(std::string_view kernel) const = 0;
};

/// Throws if the run that this thread works for was asked to stop. Long loops call it now and then.
void throw_if_stopped();

}  // namespace dicesim
