#include <algorithm>

#include "games/snake/report/board_picture.hpp"
#include "games/snake/report/special_squares.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/subject.hpp"
#include "games/snake/tune/changes.hpp"
#include "games/snake/tune/tuning_report.hpp"
#include "report/plot/marks.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

/// On a larger board the squares' numbers need the picture's whole width.
constexpr std::int64_t kLargestSideBySide = 100;
constexpr double kGapBetweenBoards = 16;
constexpr Font kPanelFont{12.5};

struct BoardPanel {
  std::string name;
  const Rules& rules;
  const SolvedBoard& board;
  std::vector<Jump> marked{};
};

std::vector<Key> tuning_legend(const Tuning& tuning) {
  std::vector<Key> legend;
  const std::vector<Jump>& jumps = tuning.before.jumps;
  if (std::ranges::any_of(jumps, [](Jump jump) { return jump.to > jump.from; }))
    legend.push_back({Mark::line, jump_colour("ladder"), "ladder"});
  if (std::ranges::any_of(jumps, [](Jump jump) { return jump.to < jump.from; }))
    legend.push_back({Mark::line, jump_colour("snake"), "snake"});
  if (tuning.before.trap_every) legend.push_back({Mark::dashes, jump_colour("trap"), "trap"});
  for (const Key& key : special_square_keys(tuning.before)) legend.push_back(key);
  if (!tuning.best.changes.empty())
    legend.push_back({Mark::bars, marked_colour(), "the ends of a jump that changes"});
  return legend;
}

std::vector<std::string> figure_lines(const Tuning& tuning, const BoardPanel& panel, double width) {
  std::vector<std::string> figures;
  for (std::size_t i = 0; i < panel.board.values.size(); ++i) {
    const Want& want = tuning.wants[i];
    figures.push_back(want.figure + " " + value_text(want, panel.board.values[i]));
  }
  if (const std::string line = join(figures, ", "); kPanelFont.width(line) <= width) return {line};
  for (std::string& figure : figures) figure = kPanelFont.fitted(figure, width);
  return figures;
}

// The boards of a row start level, whatever is written above them. Gives their notes.
std::vector<std::string> draw_row(Canvas& canvas, const Tuning& tuning,
                                  const std::vector<const BoardPanel*>& panels) {
  const double step =
      (kPictureRight - kPictureMargin + kGapBetweenBoards) / static_cast<double>(panels.size());
  const double width = step - kGapBetweenBoards;
  const auto left_of = [&](std::size_t i) {
    return kPictureMargin + step * static_cast<double>(i);
  };
  double bottom = canvas.top;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    double y = canvas.top + kPanelFont.line_height() / 2;
    canvas.text(left_of(i), y, panels[i]->name, {"panel", {13.5, true}});
    for (const std::string& line : figure_lines(tuning, *panels[i], width))
      canvas.text(left_of(i), y += kPanelFont.line_height(), line, {"figures", kPanelFont});
    bottom = std::max(bottom, y + kPanelFont.line_height() / 2);
  }
  canvas.top = bottom + 4;
  DrawnBoard drawn;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    drawn = draw_marked_board(canvas, panels[i]->rules, panels[i]->marked, left_of(i), width);
    bottom = std::max(bottom, drawn.bottom);
  }
  canvas.top = bottom + 10;
  return drawn.notes;
}

}  // namespace

Illustration tuning_picture(const Tuning& tuning, const std::string& title) {
  const std::string rules = join(subject_of(to_rule_set(tuning.before), {}).rules, "; ");
  Canvas canvas(title.empty() ? board_name(tuning) + ": before and after tuning" : title,
                (tuning.complete ? "" : "INCOMPLETE. ") + rules);
  draw_legend(canvas, tuning_legend(tuning));

  const Plan& plan = tuning.best.changes;
  BoardPanel before{"Before", tuning.before, tuning.original};
  BoardPanel after{"After", tuning.after, tuning.best};
  for (const Change& change : plan) {
    if (!before.marked.empty() && before.marked.back() == change.jump) continue;
    before.marked.push_back(change.jump);
    if (const auto jump = changed_jump(change.jump, plan)) after.marked.push_back(*jump);
  }
  const bool is_stacked = tuning.before.size > kLargestSideBySide;
  if (is_stacked) draw_row(canvas, tuning, {&before});
  std::vector<std::string> caption =
      is_stacked ? draw_row(canvas, tuning, {&after}) : draw_row(canvas, tuning, {&before, &after});

  const bool is_nearest = !tuning.best.meets_all && !plan.empty();
  canvas.paragraph(
      is_nearest ? "The wants are not all met. These changes come nearest:" : verdict_of(tuning),
      {"verdict", {12.5, true}}, 2);
  for (const Change& change : plan)
    canvas.paragraph(capitalised(change_text(change)) + ".", {"change", kPanelFont}, 2);
  caption.insert(caption.begin(), {"Solved exactly.", wants_sentence(tuning)});
  return {canvas.finish(join(caption, " "))};
}

}  // namespace dicesim::snake
