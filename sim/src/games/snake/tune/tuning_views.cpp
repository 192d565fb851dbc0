#include "games/snake/tune/tuning_views.hpp"

#include <algorithm>
#include <cmath>

#include "core/rules_json.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/subject.hpp"
#include "games/snake/tune/changes.hpp"
#include "games/snake/tune/wants.hpp"
#include "games/snake/words.hpp"

#include "report/numbers.hpp"
#include "result/figure.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

// For people

std::string yes_or_no(bool is_so) { return is_so ? "yes" : "no"; }

std::string becomes_text(const Change& change, const Plan& plan) {
  const std::optional<Jump> after = changed_jump(change.jump, plan);
  return after ? fmt::format("{}:{}", after->from, after->to) : kNoFigure;
}

Table singles_table(const Tuning& tuning) {
  Table table{{{"change", true}, {"squares"}}, {}};
  for (const Want& want : tuning.wants) table.columns.push_back({want.figure});
  table.columns.push_back({"all met"});
  const auto add = [&](Cells cells, const Variant& variant) {
    for (std::size_t i = 0; i < tuning.wants.size(); ++i)
      cells.push_back(value_text(tuning.wants[i], variant.values[i]));
    cells.push_back(yes_or_no(variant.meets_all));
    table.rows.push_back(std::move(cells));
  };
  add({"none", "0"}, tuning.original);
  for (const Variant& single : tuning.singles)
    add({change_text(single.changes[0]), std::to_string(single.changes[0].distance())}, single);
  return table;
}

Table changes_table(const Plan& plan) {
  Table table{{{"change", true}, {"squares"}, {"becomes"}}, {}};
  for (const Change& change : plan) {
    table.rows.push_back(
        {change_text(change), std::to_string(change.distance()), becomes_text(change, plan)});
  }
  return table;
}

Table wants_table(const Tuning& tuning) {
  const bool has_changed = !tuning.best.changes.empty();
  Table table{{{"figure", true}, {"wanted", true}, {has_changed ? "before" : "exact"}}, {}};
  if (has_changed) table.columns.push_back({"after"});
  table.columns.push_back({"met"});
  for (std::size_t i = 0; i < tuning.wants.size(); ++i) {
    const Want& want = tuning.wants[i];
    Cells& cells = table.rows.emplace_back(
        Cells{want.figure, range_text(want), value_text(want, tuning.original.values[i])});
    if (has_changed) cells.push_back(value_text(want, tuning.best.values[i]));
    cells.push_back(yes_or_no(tuning.best.values[i].is_met));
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

std::string tuning_prose(const Tuning& tuning, const RenderOptions& options) {
  const std::string& title = options.presentation.title;
  std::vector<std::string> opening = rules_in_words(to_rule_set(tuning.before));
  opening.push_back(wants_sentence(tuning));
  Report report{
      {Heading{title.empty() ? board_name(tuning) + ", tuned" : title}, paragraph_of(opening)}};
  if (!tuning.singles.empty()) report.add(Heading{"The single changes that help most", 2});
  if (!tuning.singles.empty()) report.add(singles_table(tuning));
  const Variant& best = tuning.best;
  if (!best.changes.empty())
    report.add(Heading{best.meets_all ? "The fewest changes" : "The nearest", 2});
  report.add(paragraph_of({verdict_of(tuning)}));
  report.add(changes_table(best.changes));
  if (!best.values.empty()) report.add(wants_table(tuning));
  if (!best.changes.empty() && !best.jumps.empty())
    report.add(
        Commands{"For this board, give the same rules with:", {option("jumps", best.jumps)}});
  report.add(paragraph_of(method_sentences(tuning)));
  report.add(warning_unless(tuning.complete));
  return write_report(report, options.format, {options.colour});
}

// For programs

// Whole turns are written as whole numbers, as `solve` writes them.
Json number_json(std::optional<double> value) {
  if (!value || std::isinf(*value)) return nullptr;
  const bool is_whole = *value == std::floor(*value) && *value < 9e15;
  return is_whole ? Json(static_cast<std::int64_t>(*value)) : Json(*value);
}

Json jump_json(std::optional<Jump> jump) {
  return jump ? Json::array({jump->from, jump->to}) : Json();
}

Json variant_json(const Tuning& tuning, const Variant& variant) {
  constexpr const char* kKinds[] = {"move_from", "move_to", "remove"};  // as in Change::Kind
  Json changes = Json::array();
  for (const Change& change : variant.changes) {
    changes.push_back({{"kind", kKinds[static_cast<std::size_t>(change.kind)]},
                       {"jump", jump_json(change.jump)},
                       {"becomes", jump_json(changed_jump(change.jump, variant.changes))},
                       {"distance", change.distance()}});
  }
  Json figures = Json::object();
  for (std::size_t i = 0; i < variant.values.size(); ++i) {
    figures[tuning.wants[i].figure] = {{"exact", number_json(variant.values[i].exact)},
                                       {"met", variant.values[i].is_met}};
  }
  return {{"changes", std::move(changes)},
          {"jumps", variant.jumps},
          {"figures", std::move(figures)},
          {"met", variant.meets_all}};
}

std::string tuning_json(const Tuning& tuning) {
  Json wants = Json::array();
  for (const Want& want : tuning.wants) {
    wants.push_back({{"figure", want.figure},
                     {"low", number_json(want.low)},
                     {"high", number_json(want.high)}});
  }
  Json singles = Json::array();
  for (const Variant& single : tuning.singles) singles.push_back(variant_json(tuning, single));
  const Json all{{"game", "snake"},
                 {"command", "tune"},
                 {"title", tuning.title.empty() ? Json() : Json(tuning.title)},
                 {"rules", json_of(to_rule_set(tuning.before))},
                 {"wants", std::move(wants)},
                 {"most_changes", tuning.most_changes},
                 {"original", variant_json(tuning, tuning.original)},
                 {"singles", std::move(singles)},
                 {"best", variant_json(tuning, tuning.best)},
                 {"tuned_rules", json_of(to_rule_set(tuning.after))},
                 {"boards_solved", tuning.boards_solved},
                 {"tried_every_single", tuning.tried_every_single},
                 {"ranked_without_capture", tuning.ranked_without_capture},
                 {"complete", tuning.complete}};
  std::vector<std::string> members;
  for (const auto& item : all.items())
    members.push_back(fmt::format("\"{}\":{}", item.key(), item.value().dump()));
  return "{" + join(members, ",\n ") + "}\n";
}

std::string tuning_csv(const Tuning& tuning) {
  std::vector<std::string> header{"row", "changes", "description", "distance", "jumps", "met"};
  for (const Want& want : tuning.wants) header.push_back(parse_figure(want.figure).column());
  Dataset data{header};
  const auto add = [&](const char* role, const Variant& variant) {
    if (variant.values.empty()) return;
    std::vector<std::string> changes;
    for (const Change& change : variant.changes) changes.push_back(change_text(change));
    Record values{Json(role),
                  Json(changes.size()),
                  Json(join(changes, "; ")),
                  Json(distance_of(variant.changes)),
                  Json(variant.jumps),
                  Json(variant.meets_all)};
    for (const Variant::Value& value : variant.values) values.push_back(number_json(value.exact));
    data.records.push_back(values);
  };
  add("original", tuning.original);
  for (const Variant& single : tuning.singles) add("single", single);
  add("best", tuning.best);
  return write_report({{data}}, Format::csv);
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

std::string value_text(const Want& want, const Variant::Value& value) {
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
  const Variant& best = tuning.best;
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

std::string notebook_html(const Tuning& tuning, const std::string& title) {
  Report report{{warning_unless(tuning.complete), Illustration{tuning_picture(tuning, title)},
                 paragraph_of({verdict_of(tuning)}), changes_table(tuning.best.changes)}};
  if (!tuning.best.values.empty()) report.add(wants_table(tuning));
  if (!tuning.singles.empty()) report.add(Heading{"The single changes that help most"});
  if (!tuning.singles.empty()) report.add(singles_table(tuning));
  report.add(paragraph_of(method_sentences(tuning)));
  return write_report(report, Format::html, {.is_fragment = true});
}

std::string render_tuning(const Tuning& tuning, const RenderOptions& options) {
  switch (options.format) {
    case Format::table:
    case Format::markdown: return tuning_prose(tuning, options);
    case Format::csv: return tuning_csv(tuning);
    case Format::json: return tuning_json(tuning);
    case Format::svg: return tuning_picture(tuning, options.presentation.title);
    default: refuse("a tuning can be a table, CSV, JSON, Markdown or SVG");
  }
}

}  // namespace dicesim::snake
