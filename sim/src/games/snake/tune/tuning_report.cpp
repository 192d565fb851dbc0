#include "games/snake/tune/tuning_report.hpp"

#include <cmath>

#include "core/schema.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/subject.hpp"
#include "games/snake/tune/changes.hpp"
#include "games/snake/tune/wants.hpp"
#include "games/snake/words.hpp"
#include "report/numbers.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

Cell met_cell(bool is_met) { return is_met ? "yes" : "no"; }

Cell value_cell(const Tuning& tuning, const SolvedBoard& board, std::size_t want) {
  return written_cell(board.values[want].exact, value_text(tuning.wants[want], board.values[want]));
}

Table singles_table(const Tuning& tuning) {
  Table table{{{"change", true}, {"squares"}}};
  for (const Want& want : tuning.wants) table.columns.push_back({want.figure});
  table.columns.push_back({"all met"});
  const auto add = [&](const std::string& change, const SolvedBoard& board) {
    Cells& cells = table.rows.emplace_back(Cells{change, whole_cell(distance_of(board.changes))});
    for (std::size_t i = 0; i < tuning.wants.size(); ++i)
      cells.push_back(value_cell(tuning, board, i));
    cells.push_back(met_cell(board.meets_all));
  };
  add("none", tuning.original);
  for (const SolvedBoard& single : tuning.singles) add(change_text(single.changes[0]), single);
  return table;
}

Table changes_table(const Plan& plan) {
  Table table{{{"change", true}, {"squares"}, {"becomes"}}};
  for (const Change& change : plan) {
    const std::optional<Jump> after = changed_jump(change.jump, plan);
    table.rows.push_back({change_text(change), whole_cell(change.distance()),
                          after ? fmt::format("{}:{}", after->from, after->to) : kNoFigure});
  }
  return table;
}

Table wants_table(const Tuning& tuning) {
  const bool has_changed = !tuning.best.changes.empty();
  Table table{{{"figure", true}, {"wanted", true}, {has_changed ? "before" : "exact"}}};
  if (has_changed) table.columns.push_back({"after"});
  table.columns.push_back({"met"});
  for (std::size_t i = 0; i < tuning.best.values.size(); ++i) {
    const Want& want = tuning.wants[i];
    Cells& cells = table.rows.emplace_back(
        Cells{want.figure, range_text(want), value_cell(tuning, tuning.original, i)});
    if (has_changed) cells.push_back(value_cell(tuning, tuning.best, i));
    cells.push_back(met_cell(tuning.best.values[i].is_met));
  }
  return table;
}

std::vector<std::string> method_sentences(const Tuning& tuning) {
  if (tuning.boards_solved <= 1) return {};
  std::vector<std::string> all{fmt::format("Every figure is exact. The search solved {}.",
                                           counted(tuning.boards_solved, "board"))};
  if (tuning.complete && !tuning.tried_every_single)
    all.emplace_back(
        "There are too many single changes to try them all, so it tried the most promising.");
  if (tuning.ranked_without_capture)
    all.emplace_back("It ranked them without capture, and solved the most promising with it.");
  return all;
}

}  // namespace

std::string board_name(const Tuning& tuning) {
  if (!tuning.title.empty()) return tuning.title;
  const std::string file = subject_of(to_rule_set(tuning.before), {}).name;
  return file.empty() ? "The snake game" : printable(file);
}

std::string change_text(const Change& change) {
  const bool is_snake = change.jump.to < change.jump.from;
  const std::string jump =
      fmt::format("{} {}:{}", is_snake ? "snake" : "ladder", change.jump.from, change.jump.to);
  if (change.kind == Change::Kind::remove) return "remove " + jump;
  const char* start = is_snake ? "head" : "foot";
  const char* end = is_snake ? "tail" : "top";
  return fmt::format("move the {} of {} to {}",
                     change.kind == Change::Kind::move_from ? start : end, jump, change.square);
}

std::string value_text(const Want& want, const SolvedBoard::Value& value) {
  constexpr int kFewestDigits = 6;
  constexpr int kMostDigits = 15;
  if (std::isinf(value.exact)) return "unbounded";
  const auto text = [&](double number, int digits) {
    return want.is_chance ? significant(100 * number, digits) + "%" : significant(number, digits);
  };
  int digits = kFewestDigits;
  const auto looks_like = [&](std::optional<double> end) {
    return end && text(*end, digits) == text(value.exact, digits);
  };
  while (!value.is_met && digits < kMostDigits && (looks_like(want.low) || looks_like(want.high)))
    ++digits;
  return text(value.exact, digits);
}

std::string wants_sentence(const Tuning& tuning) {
  std::vector<std::string> wanted;
  for (const Want& want : tuning.wants) wanted.push_back(want.figure + " " + range_text(want));
  return "Wanted: " + listed(wanted, "and") + ".";
}

std::string verdict_of(const Tuning& tuning) {
  const SolvedBoard& best = tuning.best;
  const std::size_t count = best.changes.size();
  if (best.values.empty()) return "The board was not solved.";
  if (best.meets_all && count == 0) return "The board already meets every want.";
  if (best.meets_all)
    return fmt::format("{} {} every want.", counted(count, "change"),
                       count == 1 ? "meets" : "meet");
  if (Changes(tuning.before).count() == 0)
    return "The wants are not met, and the board has no snake or ladder to change.";
  if (tuning.most_changes == 0) return "The wants are not met, and no change was allowed.";
  return fmt::format("No way was found to meet every want with at most {}{}.",
                     counted(static_cast<std::uint64_t>(tuning.most_changes), "change"),
                     count == 0 ? ", or to come any nearer" : "");
}

Report tuning_report(const Tuning& tuning, Medium medium, const std::string& title) {
  Report report;
  report.add(Heading{title.empty() ? board_name(tuning) + ", tuned" : title});
  // A picture has the rules and the wants, and a large board is slow to draw for nothing.
  if (medium == Medium::prose || medium == Medium::page) {
    std::vector<std::string> opening = rules_in_words(to_rule_set(tuning.before));
    opening.push_back(wants_sentence(tuning));
    report.add(paragraph_of(opening));
  }
  if (medium != Medium::prose && medium != Medium::data)
    report.add(Picture(tuning_picture(tuning, title)));

  if (!tuning.singles.empty()) {
    report.add(Heading{"The single changes that help most", 2});
    report.add(singles_table(tuning));
  }
  const SolvedBoard& best = tuning.best;
  if (!best.changes.empty())
    report.add(Heading{best.meets_all ? "The fewest changes" : "The nearest", 2});
  report.add(Paragraph{{verdict_of(tuning)}, Paragraph::Tone::finding});
  report.add(changes_table(best.changes));
  report.add(wants_table(tuning));
  if (!best.changes.empty() && !best.jumps.empty()) {
    const RuleValue jumps = parse_value(*find_rule(declared_rules(), "jumps"), best.jumps);
    report.add(Commands{"For this board, give the same rules with:", {option("jumps", jumps)}});
  }
  report.add(paragraph_of(method_sentences(tuning)));
  report.add(warning_unless(tuning.complete));
  report.add(tuning_dataset(tuning));
  return report;
}

std::string write_tuning(const Tuning& tuning, Format format, const std::string& title,
                         WriteOptions options, const Spelling& spelling) {
  if (format == Format::json) return tuning_json(tuning);
  const FormatDeclaration& declared = declaration_of(format);
  if (!declared.is_usual && format != Format::svg) refuse("a tuning has no {} form", declared.name);
  const Medium medium = options.is_fragment ? Medium::notebook : declared.medium;
  return write_report(tuning_report(tuning, medium, title), format, options, spelling);
}

}  // namespace dicesim::snake
