#include "games/snake/report/board_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "games/snake/board.hpp"
#include "games/snake/report/board_grid.hpp"
#include "games/snake/report/explanation.hpp"
#include "games/snake/report/special_squares.hpp"
#include "games/snake/report/square_numbers.hpp"
#include "games/snake/schema.hpp"
#include "report/numbers.hpp"
#include "report/plot/heat_map.hpp"
#include "report/plot/marks.hpp"
#include "report/results/finding.hpp"
#include "report/results/titles.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

constexpr std::size_t kMostJumps = 150;

constexpr const char* kLastSquareColour = "#cfd4da";
// The share of the squares, at each end, that may lie beyond the scale of shades.
constexpr double kOutlyingShare = 0.05;

// The body lies along the x axis, from the square where a player lands.
std::string jump_shape(std::string_view kind, double length, double unit) {
  const std::string head = fmt::format(R"(<circle r="{:.1f}" fill="{}" stroke="none"/>)",
                                       unit * (kind == "snake" ? 1.3 : 0.8), jump_colour(kind));
  if (kind == "trap")
    return head + fmt::format(R"(<path d="M0 0Q{:.1f} {:.1f} {:.1f} 0" stroke-dasharray="4 3"/>)",
                              length / 2, 4 * unit, length);
  if (kind == "ladder") {
    std::string path = fmt::format("M0 {0:.1f}H{1:.1f}M0 -{0:.1f}H{1:.1f}", unit, length);
    for (int rung = 1; rung * 2.4 * unit < length; ++rung)
      path += fmt::format("M{:.1f} -{:.1f}v{:.1f}", rung * 2.4 * unit, unit, 2 * unit);
    return fmt::format(R"(<path d="{}"/>)", path);
  }
  const int bends = std::max(2, static_cast<int>(length / (9 * unit)));
  std::string path =
      fmt::format("M0 0q{:.1f} {:.1f} {:.1f} 0", length / bends / 2, 2.5 * unit, length / bends);
  for (int bend = 1; bend < bends; ++bend) path += fmt::format("t{:.1f} 0", length / bends);
  return fmt::format(R"(<path d="{}" stroke-width="{:.1f}"/>)", path, 0.9 * unit) + head;
}

// Gives the room that it takes.
JumpPath draw_jump(Canvas& canvas, const std::string& kind, Jump jump, const Grid& grid,
                   double opacity, std::string_view remark) {
  const double unit = std::clamp(grid.side / 15, 1.6, 6.0);
  // Off the middle, to leave the top left of a square to its number.
  const auto end_on = [&](std::int64_t square) {
    const Point centre = grid.centre(square);
    return Point{centre.x + grid.side / 9, centre.y + grid.side / 8};
  };
  const Point from = end_on(jump.from);
  const Point to = end_on(jump.to);
  canvas.add(fmt::format(
      "<g class=\"jump\" transform=\"translate({:.1f} {:.1f}) rotate({:.1f})\" fill=\"none\" "
      "stroke=\"{}\" stroke-width=\"{:.1f}\" stroke-linecap=\"round\" opacity=\"{}\">"
      "<title>{} from {} to {}: {}</title>{}</g>\n",
      from.x, from.y, std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi,
      jump_colour(kind), 0.4 * unit, opacity, kind, jump.from, jump.to, remark,
      jump_shape(kind, std::hypot(to.x - from.x, to.y - from.y), unit)));
  return {from, to, unit * (kind == "ladder" ? 1.5 : 2)};
}

std::vector<JumpPath> draw_jumps(Canvas& canvas, std::vector<Explanation::JumpEffect> jumps,
                                 const Grid& grid) {
  std::ranges::stable_sort(jumps, std::greater(), &Explanation::JumpEffect::uses);
  jumps.resize(std::min(jumps.size(), kMostJumps));
  std::vector<JumpPath> paths;
  for (const Explanation::JumpEffect& effect : jumps) {
    paths.push_back(draw_jump(canvas, name_of(effect.kind), effect.jump, grid, 0.85,
                              significant(effect.uses, 3) + " uses"));
  }
  return paths;
}

// Every game ends on the last square, so that has no shade.
std::vector<double> landings_by_cell(const Explanation& explanation, const Grid& grid) {
  std::vector<double> landings(static_cast<std::size_t>(grid.cells));
  for (std::size_t square = 1; square + 1 < explanation.squares.size(); ++square) {
    landings[(square - 1) / static_cast<std::size_t>(grid.per_cell)] +=
        explanation.squares[square].landings;
  }
  landings.pop_back();
  return landings;
}

// A few squares, such as those where players wait for an exact throw, can be far from the rest.
// They would leave all the others one shade, so the scale stops short of them.
Scale shade_scale(std::vector<double> landings) {
  std::ranges::sort(landings);
  const auto outlying =
      static_cast<std::size_t>(kOutlyingShare * static_cast<double>(landings.size()));
  const double low = landings[outlying];
  const double high = landings[landings.size() - 1 - outlying];
  const double near = (high - low) / 4;
  Scale scale{landings.front(), landings.back()};
  if (near > 0 && scale.low < low - near) scale.low = low;
  if (near > 0 && scale.high > high + near) scale.high = high;
  scale.give_some_width();
  return scale;
}

std::string beyond_note(const std::vector<double>& landings, const Scale& scale) {
  const auto [least, most] = std::ranges::minmax(landings);
  std::vector<std::string> ends;
  if (least < scale.low) ends.push_back("down to " + significant(least, 2));
  if (most > scale.high) ends.push_back("up to " + significant(most, 3));
  return ends.empty() ? ""
                      : fmt::format("A few squares lie beyond the scale, {}.", listed(ends, "and"));
}

void draw_cells(Canvas& canvas, const Grid& grid, const std::vector<std::string>& colours) {
  canvas.add("<g stroke=\"#bbb\" stroke-width=\"0.5\">\n");
  for (std::int64_t cell = 0; cell < grid.cells; ++cell) {
    const Point centre = grid.centre(cell * grid.per_cell + 1);
    canvas.box("square", centre.x - grid.side / 2, centre.y - grid.side / 2, grid.side, grid.side,
               colours[static_cast<std::size_t>(cell)]);
  }
  canvas.add("</g>\n");
}

std::vector<Key> board_legend(const Rules& rules,
                              const std::vector<Explanation::JumpEffect>& jumps) {
  std::vector<Key> legend;
  for (const std::string kind : {"ladder", "snake", "trap"}) {
    if (std::ranges::any_of(jumps,
                            [&](const auto& effect) { return name_of(effect.kind) == kind; }))
      legend.push_back({kind == "trap" ? Mark::dashes : Mark::line, jump_colour(kind), kind});
  }
  for (const Key& key : special_square_keys(rules)) legend.push_back(key);
  legend.push_back({Mark::bars, kLastSquareColour, "the last square, where every game ends"});
  return legend;
}

}  // namespace

Illustration board_picture(const Layout& layout, const Row& row, const Explanation& explanation) {
  const Titles titles(layout, true);
  Canvas canvas(titles.title("where players land"), titles.subtitle());
  const Rules rules = from_rule_set(row.rules);
  draw_legend(canvas, board_legend(rules, explanation.jumps));
  const Grid grid(std::ssize(explanation.squares) - 1, canvas.top + 2);

  const std::vector<double> landings = landings_by_cell(explanation, grid);
  const Scale scale = shade_scale(landings);
  std::vector<std::string> colours;
  for (const double count : landings) colours.push_back(shade(scale(count)));
  colours.emplace_back(kLastSquareColour);
  draw_cells(canvas, grid, colours);
  const std::vector<JumpPath> paths = draw_jumps(canvas, explanation.jumps, grid);

  std::vector<std::string> notes{figure_sentence(layout, Figure(), row),
                                 beyond_note(landings, scale)};
  if (!draw_numbers(canvas, rules, grid, paths))
    notes.emplace_back("The squares wind upwards from the bottom left.");
  draw_special_squares(canvas, rules, grid);
  if (grid.per_cell > 1)
    notes.push_back(fmt::format("A cell is {} squares.",
                                with_commas(static_cast<std::uint64_t>(grid.per_cell))));
  if (explanation.jumps.size() > kMostJumps)
    notes.push_back(fmt::format("Only the {} most used jumps are drawn.", kMostJumps));
  // A jump from square 0 begins under the board.
  const bool starts_below =
      std::ranges::any_of(explanation.jumps, [](const Explanation::JumpEffect& effect) {
        return effect.jump.from == 0 || effect.jump.to == 0;
      });
  canvas.top = grid.bottom + (starts_below ? 16 + grid.side / 8 : 10);
  draw_colour_bar(canvas, "landings in a game, on average", scale, shade);
  canvas.top -= 6;
  return {canvas.finish(titles.caption(std::move(notes)))};
}

DrawnBoard draw_marked_board(Canvas& canvas, const Rules& rules, const std::vector<Jump>& marked,
                             double left, double width) {
  constexpr double kFaint = 0.3;
  constexpr std::size_t kMostFaint = 400;
  const Grid grid(rules.size, canvas.top, left, width);
  std::vector<std::string> colours(static_cast<std::size_t>(grid.cells), shade(0));
  colours.back() = kLastSquareColour;
  for (const Jump jump : marked) {
    for (const std::int64_t end : {jump.from, jump.to}) {
      if (end > 0) colours[static_cast<std::size_t>((end - 1) / grid.per_cell)] = marked_colour();
    }
  }
  draw_cells(canvas, grid, colours);

  const Board board(rules);
  const auto kind_of = [&](Jump jump) {
    if (!board.has_jump_from(jump.from)) return "trap";
    return jump.to > jump.from ? "ladder" : "snake";
  };
  std::vector<Jump> others;
  for (std::int64_t from = 0; from < rules.size && others.size() <= kMostFaint; ++from) {
    const Jump jump{from, board.destination(from)};
    if (jump.to != from && std::ranges::count(marked, jump) == 0) others.push_back(jump);
  }
  DrawnBoard drawn;
  if (others.size() > kMostFaint) {
    others.clear();
    drawn.notes.emplace_back("Only the jumps that change are drawn.");
  }
  std::vector<JumpPath> paths;
  for (const Jump jump : others)
    paths.push_back(draw_jump(canvas, kind_of(jump), jump, grid, kFaint, "kept"));
  for (const Jump jump : marked)
    paths.push_back(draw_jump(canvas, kind_of(jump), jump, grid, 1, "changed"));
  if (!draw_numbers(canvas, rules, grid, paths))
    drawn.notes.emplace_back("The squares wind upwards from the bottom left.");
  draw_special_squares(canvas, rules, grid);
  const auto starts_below = [](Jump jump) { return jump.from == 0 || jump.to == 0; };
  drawn.bottom =
      grid.bottom + (std::ranges::any_of(rules.jumps, starts_below) ? 6 + grid.side / 8 : 0);
  return drawn;
}

}  // namespace dicesim::snake
