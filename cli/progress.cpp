#include "progress.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "console.hpp"
#include "options/common.hpp"
#include "report/numbers.hpp"
#include "report/progress_text.hpp"
#include "util/text.hpp"

namespace dicesim::cli {

ProgressMeter::ProgressMeter(const Arguments& arguments)
    : style_(static_cast<Style>(choose_name(
          "--progress", arguments.get("progress").value_or("auto"), {"auto", "always", "never"}))) {
  if (style_ == Style::bar && !status_line_width()) style_ = Style::nothing;
}

ProgressMeter::~ProgressMeter() { clear_status_line(); }

double ProgressMeter::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressMeter::update(const Progress& progress) {
  const double elapsed = seconds();
  if (style_ == Style::nothing || elapsed < std::max(1.0, next_line_at_)) return;
  if (style_ == Style::lines) {
    print_to_stderr(fmt::format("progress: {}\n", progress_text(progress, elapsed)));
    next_line_at_ = elapsed + std::min(elapsed, 60.0);
    return;
  }
  show_status_line(progress_bar(progress, elapsed, status_line_width().value_or(80) - 1));
}

void ProgressMeter::finish(std::string_view done) const {
  if (style_ != Style::nothing) print_to_stderr(fmt::format("{} in {:.2f} s\n", done, seconds()));
}

void ProgressMeter::finish(const RunReport& report) const {
  if (style_ == Style::nothing || report.games == 0) return;
  print_to_stderr(fmt::format("{} in {:.2f} s: {} games/s on {}\n", counted(report.games, "game"),
                              seconds(), short_count(static_cast<double>(report.games) / seconds()),
                              fmt::join(report.kernels, " and ")));
}

RunOptions watched_options(const Arguments& arguments, ProgressMeter& meter) {
  RunOptions options = parse_machine_options(arguments);
  options.on_note = note;
  options.on_progress = [&meter, has_begun = false](const Progress& progress) mutable {
    if (!std::exchange(has_begun, true)) catch_stop_signals();
    meter.update(progress);
  };
  return options;
}

}  // namespace dicesim::cli
