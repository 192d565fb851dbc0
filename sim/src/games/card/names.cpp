#include "games/card/names.hpp"

#include "games/card/optimal.hpp"
#include "games/card/scoring.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::card {

const std::vector<std::string>& strategy_names() {
  static const std::vector<std::string> names{"optimal", "simple"};
  return names;
}

std::shared_ptr<const Strategy> make_strategy(std::string_view name, Rules rules,
                                              const RunContext& context) {
  if (choose_name("strategy", name, strategy_names()) != 0) return simple_strategy();
  return std::make_shared<OptimalStrategy>(rules, context);
}

std::string box_title(Box box) {
  constexpr std::array<const char*, kBoxes> kTitles{
      "Ones",       "Twos",           "Threes",          "Fours",
      "Fives",      "Sixes",          "Three of a kind", "Four of a kind",
      "Full house", "Small straight", "Large straight",  "Yahtzee",
      "Chance"};
  return kTitles.at(static_cast<std::size_t>(box));
}

std::string box_name(Box box) { return replace_all(lower_case(box_title(box)), " ", "_"); }

Box parse_box(std::string_view text, Rules rules) {
  const auto squeezed = [](std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char c) { return is_space(c) || c == '-' || c == '_'; });
    return letters;
  };
  const std::string typed = squeezed(text);
  std::vector<std::string> names;
  for (std::size_t index = 0; index < kBoxes; ++index) {
    const auto box = static_cast<Box>(index);
    const std::string number = std::to_string(index + 1);
    const bool meant = typed == squeezed(box_name(box)) || typed == number ||
                       (index < kSides && typed == number + "s");
    if (meant && index >= box_count(rules)) {
      refuse("the upper card has no {} box; the full card is {}", box_title(box),
             option("variant", "yahtzee"));
    }
    if (meant) return box;
    if (index < box_count(rules)) names.push_back(replace_all(box_name(box), "_", "-"));
  }
  return static_cast<Box>(choose_name("a box", text, names));
}

std::vector<Counter> counters_for(Rules rules) {
  std::vector<Counter> counters{{"bonus_count", "bonus_rate", "bonus_rate", {}, true},
                                {"box_totals", "box_means", "box_mean"}};
  for (std::size_t box = 0; box < box_count(rules); ++box) {
    counters.back().labels.push_back(box_name(static_cast<Box>(box)));
  }
  if (rules.variant == Variant::yahtzee) {
    counters.push_back({"yahtzee_bonus_total", "yahtzee_bonus_mean", "yahtzee_bonus_mean"});
  }
  return counters;
}

std::string sheet_text(const Sheet& sheet) {
  const bool is_full_card = sheet.rules().variant == Variant::yahtzee;
  std::string text = "Current Scoresheet:\n";
  const auto add_line = [&](const std::string& label, std::optional<int> score) {
    text += score ? fmt::format("{:<{}}{:>5}\n", label + ":", is_full_card ? 19 : 10, *score)
                  : label + ":\n";
  };
  const auto once_begun = [&](int sum) {
    return sheet.boxes_filled() > 0 ? std::optional(sum) : std::nullopt;
  };
  for (std::size_t index = 0; index < box_count(sheet.rules()); ++index) {
    const auto box = static_cast<Box>(index);
    add_line(fmt::format("{}. {}", index + 1, box_title(box)), sheet.score(box));
  }
  add_line("BONUS", once_begun(sheet.bonus()));
  if (is_full_card && sheet.rules().joker != Joker::none)
    add_line("YAHTZEE BONUS", once_begun(sheet.yahtzee_bonus()));
  add_line("TOTAL", once_begun(sheet.total()));
  return text;
}

}  // namespace dicesim::card
