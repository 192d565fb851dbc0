#include "games/snake/report/board_grid.hpp"

#include <tuple>

namespace dicesim::snake {
namespace {

constexpr std::int64_t kFewestColumns = 4;
// With more, there is no room for a square's number.
constexpr std::int64_t kMostNumberedColumns = 22;
// The columns, as multiples of those of a square grid.
constexpr double kNarrowest = 0.8;
constexpr double kWidest = 1.6;

}  // namespace

std::int64_t columns_for(std::int64_t cells) {
  const double root = std::sqrt(static_cast<double>(cells));
  const auto rank = [&](std::int64_t columns) {
    const bool fills_its_rows = cells % columns == 0;
    const auto width = static_cast<double>(columns);
    return std::tuple(fills_its_rows && columns % 10 == 0, fills_its_rows, columns % 10 == 0,
                      width >= root, -std::abs(width - root));
  };
  const std::int64_t first =
      std::max<std::int64_t>(kFewestColumns, std::llround(std::ceil(kNarrowest * root)));
  auto last = static_cast<std::int64_t>(kWidest * root);
  if (root <= kMostNumberedColumns) last = std::min(last, kMostNumberedColumns);
  std::int64_t best = first;
  for (std::int64_t columns = first; columns <= last; ++columns) {
    if (rank(columns) > rank(best)) best = columns;
  }
  return best;
}

}  // namespace dicesim::snake
