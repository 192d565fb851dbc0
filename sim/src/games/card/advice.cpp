#include "games/card/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/rules_json.hpp"
#include "games/card/game_type.hpp"
#include "games/card/names.hpp"
#include "games/card/schema.hpp"
#include "util/text.hpp"

namespace dicesim::card {
namespace {

std::string option_text(const Advice::Option& option) {
  if (!option.keep)
    return fmt::format("score {} ({})", lower_case(box_title(option.box)), option.points);
  if (option.keep->empty()) return "keep none";
  return "keep " + faces_text(*option.keep) + (option.keep->size() == kDice ? " (all)" : "");
}

}  // namespace

Advice advise(const OptimalStrategy& strategy, const Sheet& sheet, const Faces& dice,
              int rolls_left) {
  Advice advice{sheet.rules(), dice, rolls_left, sheet.total(), {}};
  const std::vector<Choice> choices = strategy.rank(sheet, dice, rolls_left);
  for (const Choice& choice : choices) {
    const bool keeps = choice.kept != nullptr;
    advice.options.push_back(
        {keeps ? std::optional(choice.kept->faces()) : std::nullopt, choice.box,
         keeps ? 0 : sheet.points(choice.box, dice), choice.expected_total,
         std::max(0.0, choices.front().expected_total - choice.expected_total)});
  }
  return advice;
}

Table advice_table(const Advice& advice, std::size_t most_rows) {
  Table table{{{"choice", true}, {"expected total"}, {"cost"}}, {}};
  for (const Advice::Option& option : advice.options) {
    if (table.rows.size() == most_rows) break;
    table.rows.push_back(
        {option_text(option), number_cell(option.expected_total, 4),
         table.rows.empty() ? written_cell(0, "best") : number_cell(option.cost, 4)});
  }
  return table;
}

Report advice_report(const Advice& advice) {
  Paragraph position = paragraph_of(make_type()->describe(to_rule_set(advice.rules, "optimal")));
  position.sentences.emplace_back(
      fmt::format("The dice are {}, with {} left and {} on the card.", faces_text(advice.dice),
                  counted(static_cast<std::uint64_t>(advice.rolls_left), "reroll"),
                  counted(static_cast<std::uint64_t>(advice.total), "point")));
  Dataset data{{"choice", "expected_total", "cost"}};
  for (const Advice::Option& option : advice.options)
    data.records.push_back(
        {Json(option_text(option)), Json(option.expected_total), Json(option.cost)});
  return {{position, advice_table(advice, advice.options.size()), data}};
}

Json advice_json(const Advice& advice) {
  Json choices = Json::array();
  for (const Advice::Option& option : advice.options) {
    Json& entry = choices.emplace_back(Json{{"choice", option_text(option)}});
    entry.update(option.keep ? Json{{"keep", *option.keep}}
                             : Json{{"box", box_name(option.box)}, {"points", option.points}});
    entry.update({{"expected_total", option.expected_total}, {"cost", option.cost}});
  }
  return {{"rules", json_of(to_rule_set(advice.rules, "optimal"))},
          {"dice", advice.dice},
          {"rolls_left", advice.rolls_left},
          {"total", advice.total},
          {"choices", choices}};
}

std::string faces_text(std::span<const int> faces) {
  return fmt::format("{}", fmt::join(faces, " "));
}

}  // namespace dicesim::card
