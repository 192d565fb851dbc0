#include "games/snake/report/square_numbers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

namespace dicesim::snake {
namespace {

constexpr double kSmallestNumber = 7.5;
constexpr double kNumberInset = 1.5;

// Where a number may stand in its square, from -1 to 1 each way, in order of preference. The top
// right comes last, since there it could be read together with its neighbour's.
constexpr Point kNumberPlaces[] = {{-1, -1}, {-1, 0}, {-1, 1}, {1, 1},
                                   {1, 0},   {0, 1},  {0, -1}, {1, -1}};

double distance_to(const JumpPath& path, double x, double y) {
  const double across = path.to.x - path.from.x;
  const double down = path.to.y - path.from.y;
  const double length_squared = std::max(across * across + down * down, 1e-9);
  const double share = std::clamp(
      ((x - path.from.x) * across + (y - path.from.y) * down) / length_squared, 0.0, 1.0);
  return std::hypot(path.from.x + share * across - x, path.from.y + share * down - y);
}

// How far the jumps reach into a box, judged at its corners and its middles. 0 if none does.
double intrusion(const std::vector<JumpPath>& paths, Point centre, Point half) {
  double total = 0;
  for (const JumpPath& path : paths) {
    for (const double x : {centre.x - half.x, centre.x, centre.x + half.x}) {
      for (const double y : {centre.y - half.y, centre.y, centre.y + half.y})
        total += std::max(0.0, path.reach - distance_to(path, x, y));
    }
  }
  return total;
}

}  // namespace

bool draw_numbers(Canvas& canvas, const Rules& rules, const Grid& grid,
                  const std::vector<JumpPath>& paths) {
  const double widest = Font{1}.width(std::to_string(grid.cells));
  const Font font{
      std::min({14.0, grid.side * (grid.side > 40 ? 0.25 : 0.32), (grid.side - 4) / widest})};
  if (font.size < kSmallestNumber) return false;
  for (std::int64_t square = 1; square <= grid.cells; ++square) {
    const Point centre = grid.centre(square);
    std::vector<JumpPath> near = paths;
    std::erase_if(near, [&](const JumpPath& path) {
      return distance_to(path, centre.x, centre.y) > grid.side + path.reach;
    });
    const std::string number = std::to_string(square);
    const Point half{font.width(number) / 2, font.size / 2};
    const bool has_banner =
        std::ranges::count(rules.miss_turn, square) + std::ranges::count(rules.roll_again, square) >
        0;
    Point best;
    double least = std::numeric_limits<double>::infinity();
    for (const Point& place : kNumberPlaces) {
      if (has_banner && place.y > 0) continue;
      const Point at{centre.x + place.x * (grid.side / 2 - kNumberInset - half.x),
                     centre.y + place.y * (grid.side / 2 - kNumberInset - half.y)};
      if (const double taken = intrusion(near, at, half); taken < least) {
        best = at;
        least = taken;
      }
    }
    canvas.text(best.x, best.y, number, {"number", font, Anchor::middle});
  }
  return true;
}

}  // namespace dicesim::snake
