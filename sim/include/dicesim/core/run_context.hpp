// All that the games of one run share, and that no other run sees. It is passed down to whatever
// works for the run, so that several can go on at once in one process.
#pragma once

#include <atomic>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>

#include "dicesim/core/diagnostic.hpp"
#include "dicesim/core/stop_token.hpp"

namespace dicesim {

/// The kernel that picks the best instruction set present.
inline constexpr std::string_view kAutoKernel = "auto";
/// The kernel that plays the plain scalar rules.
inline constexpr std::string_view kReferenceKernel = "reference";

/// Copies share one run, and threads may share a copy. None of it changes a result.
class RunContext {
 public:
  /// A number that one thread writes while another reads it.
  using Gauge = std::shared_ptr<std::atomic<double>>;

  /// A run of its own, which nothing stops and nobody hears.
  RunContext() : RunContext(StopToken()) {}
  explicit RunContext(StopToken stop, std::string kernel = std::string(kAutoKernel),
                      Notify on_note = {});

  [[nodiscard]] const StopToken& stop() const { return stop_; }
  void throw_if_stopped() const { stop_.throw_if_stopped(); }
  [[nodiscard]] const std::string& kernel() const;

  /// About how many games a row will play, so that a game can judge what is worth preparing. It is
  /// infinite if that isn't known.
  [[nodiscard]] double planned_games() const { return planned_games_; }
  [[nodiscard]] RunContext with_planned_games(double games) const;

  /// Only on the thread that runs the experiment.
  void note(const Diagnostic& found) const;

  /// The run's one object of this class, made on first use. It must guard itself against threads,
  /// and keep no RunContext, or the run would never be freed.
  template <class Cache>
  [[nodiscard]] Cache& cache() const {
    return *static_cast<Cache*>(
        find_cache(typeid(Cache), [] { return std::make_shared<Cache>(); }));
  }

  /// A solver that can tell how far it has come, from 0 to 1, says so here.
  void report_progress(double fraction) const;
  /// A solver's budget tells what it spends here.
  void count_work(double steps) const;
  /// The same run, with one of those two going to a gauge.
  [[nodiscard]] RunContext with_progress_in(Gauge fraction) const;
  [[nodiscard]] RunContext with_work_in(Gauge steps) const;

 private:
  struct Shared;

  void* find_cache(std::type_index type, const std::function<std::shared_ptr<void>()>& make) const;

  StopToken stop_;
  std::shared_ptr<Shared> shared_;
  Gauge progress_;
  Gauge work_;
  double planned_games_ = std::numeric_limits<double>::infinity();
};

}  // namespace dicesim
