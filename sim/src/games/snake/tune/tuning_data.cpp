// A Tuning for programs. docs/tuning.md describes the members.

#include <fmt/format.h>

#include <cmath>

#include "core/rules_json.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/tune/changes.hpp"
#include "games/snake/tune/tuning_report.hpp"
#include "result/figure.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

// Whole turns are written as whole numbers, as `solve` writes them.
Json number_json(std::optional<double> value) {
  if (!value || std::isinf(*value)) return nullptr;
  const bool is_whole = *value == std::floor(*value) && *value < 9e15;
  return is_whole ? Json(static_cast<std::int64_t>(*value)) : Json(*value);
}

Json jump_json(std::optional<Jump> jump) {
  return jump ? Json::array({jump->from, jump->to}) : Json();
}

Json board_json(const Tuning& tuning, const SolvedBoard& board) {
  constexpr const char* kKinds[] = {"move_from", "move_to", "remove"};  // as in Change::Kind
  Json changes = Json::array();
  for (const Change& change : board.changes) {
    changes.push_back({{"kind", kKinds[static_cast<std::size_t>(change.kind)]},
                       {"jump", jump_json(change.jump)},
                       {"becomes", jump_json(changed_jump(change.jump, board.changes))},
                       {"distance", change.distance()}});
  }
  Json figures = Json::object();
  for (std::size_t i = 0; i < board.values.size(); ++i) {
    figures[tuning.wants[i].figure] = {{"exact", number_json(board.values[i].exact)},
                                       {"met", board.values[i].is_met}};
  }
  return {{"changes", std::move(changes)},
          {"jumps", board.jumps},
          {"figures", std::move(figures)},
          {"met", board.meets_all}};
}

}  // namespace

std::string tuning_json(const Tuning& tuning) {
  Json wants = Json::array();
  for (const Want& want : tuning.wants) {
    wants.push_back({{"figure", want.figure},
                     {"low", number_json(want.low)},
                     {"high", number_json(want.high)}});
  }
  Json singles = Json::array();
  for (const SolvedBoard& single : tuning.singles) singles.push_back(board_json(tuning, single));
  const Json all{{"game", "snake"},
                 {"command", "tune"},
                 {"title", tuning.title.empty() ? Json() : Json(tuning.title)},
                 {"rules", json_of(to_rule_set(tuning.before))},
                 {"wants", std::move(wants)},
                 {"most_changes", tuning.most_changes},
                 {"original", board_json(tuning, tuning.original)},
                 {"singles", std::move(singles)},
                 {"best", board_json(tuning, tuning.best)},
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

Dataset tuning_dataset(const Tuning& tuning) {
  Dataset data{{"row", "changes", "description", "distance", "jumps", "met"}};
  for (const Want& want : tuning.wants) data.names.push_back(parse_figure(want.figure).column());
  const auto add = [&](const char* role, const SolvedBoard& board) {
    if (board.values.empty()) return;
    std::vector<std::string> changes;
    for (const Change& change : board.changes) changes.push_back(change_text(change));
    Record record{role,        changes.size(), join(changes, "; "), distance_of(board.changes),
                  board.jumps, board.meets_all};
    for (const SolvedBoard::Value& value : board.values) record.push_back(number_json(value.exact));
    data.records.push_back(std::move(record));
  };
  add("original", tuning.original);
  for (const SolvedBoard& single : tuning.singles) add("single", single);
  add("best", tuning.best);
  return data;
}

}  // namespace dicesim::snake
