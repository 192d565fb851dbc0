#include "report/progress_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/numbers.hpp"

namespace dicesim {
namespace {

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 48 * 3600 ? fmt::format("{:.1f} h", seconds / 3600)
                             : fmt::format("{:.0f} days", seconds / 86400);
}

}  // namespace

std::string progress_text(const Progress& progress, double elapsed) {
  const std::string done =
      progress.fraction > 0 ? fmt::format("{:3.0f}%  ", 100 * progress.fraction) : "";
  if (progress.solving || progress.games == 0 || progress.fraction <= 0) {
    return fmt::format("{}solving, {} so far", done, duration_text(elapsed));
  }
  return fmt::format("{}{} games/s  {} left", done,
                     short_count(static_cast<double>(progress.games) / elapsed),
                     duration_text(elapsed * (1 / progress.fraction - 1)));
}

std::string progress_bar(const Progress& progress, double elapsed, std::size_t room) {
  const std::size_t width = std::clamp<std::size_t>(room, 45, 75) - 45;
  const auto filled = static_cast<std::size_t>(progress.fraction * static_cast<double>(width));
  return fmt::format("[{:<{}}] {}", std::string(filled, '#'), width,
                     progress_text(progress, elapsed))
      .substr(0, room);
}

}  // namespace dicesim
