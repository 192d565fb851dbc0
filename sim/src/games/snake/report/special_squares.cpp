#include "games/snake/report/special_squares.hpp"

#include <fmt/format.h>

#include <set>

namespace dicesim::snake {
namespace {

struct SpecialKind {
  std::vector<std::int64_t> Rules::* squares;
  const char* role;
  const char* name;
  const char* word;
  const char* colour;
};

// Dark enough for text on any shade, and apart from the jumps' colours.
constexpr SpecialKind kSpecialKinds[] = {
    {&Rules::miss_turn, "miss-turn", "miss a turn", "miss", "#7b2d8b"},
    {&Rules::roll_again, "roll-again", "roll again", "again", "#006b4f"},
};

constexpr double kSmallestWord = 7.5;

void draw_special_square(Canvas& canvas, const SpecialKind& kind, Point centre, double side) {
  const double stroke = std::clamp(side / 20, 1.2, 2.4);
  const double half = (side - stroke) / 2;
  canvas.add(fmt::format(
      "<rect class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" "
      "fill=\"none\" stroke=\"{}\" stroke-width=\"{:.1f}\"/>\n",
      kind.role, centre.x - half, centre.y - half, 2 * half, 2 * half, kind.colour, stroke));
  const Font font{std::min(13.0, side / 4.5)};
  if (font.size < kSmallestWord) return;
  const double height = font.size + 3;
  const double top = centre.y + half - height;
  canvas.box("banner", centre.x - half, top, 2 * half, height, kind.colour);
  canvas.text(centre.x, top + height / 2, kind.word, {"rule", font, Anchor::middle, "#fff"});
}

}  // namespace

std::vector<Key> special_square_keys(const Rules& rules) {
  std::vector<Key> keys;
  for (const SpecialKind& kind : kSpecialKinds) {
    if (!(rules.*kind.squares).empty()) keys.push_back({Mark::bars, kind.colour, kind.name});
  }
  return keys;
}

void draw_special_squares(Canvas& canvas, const Rules& rules, const Grid& grid) {
  for (const SpecialKind& kind : kSpecialKinds) {
    std::set<std::int64_t> cells;
    for (const std::int64_t square : rules.*kind.squares) {
      // Square 0 is off the picture.
      if (square > 0 && cells.insert((square - 1) / grid.per_cell).second) {
        draw_special_square(canvas, kind, grid.centre(square), grid.side);
      }
    }
  }
}

}  // namespace dicesim::snake
