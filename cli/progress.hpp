#pragma once

#include <chrono>

#include "command.hpp"
#include "run/driver.hpp"

namespace dicesim::cli {

/// Shows how a run is going, as --progress asks.
class ProgressMeter {
 public:
  explicit ProgressMeter(const Arguments& arguments);
  ~ProgressMeter();
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;

  void update(const Progress& progress);
  /// Says how fast it went, wherever progress is shown.
  void finish(const RunReport& report) const;
  /// The same for other work: "1,200 boards solved".
  void finish(std::string_view done) const;
  [[nodiscard]] double seconds() const;

 private:
  enum class Style : std::uint8_t { bar, lines, nothing };

  Style style_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_line_at_ = 0;
};

/// The machine's options, with notes and the meter, for a verb that plays no games. Signals stop it
/// from its first progress on, and not before: reading a terminal must end at Ctrl-C.
RunOptions watched_options(const Arguments& arguments, ProgressMeter& meter);

}  // namespace dicesim::cli
