#include "games/view.hpp"
#include "options/lists.hpp"

namespace dicesim::cli {
namespace {

std::string joker_sentence(const std::string& joker) {
  if (joker == "forced")
    return "Another Yahtzee earns 100 and is a joker, forced into its upper box if that is open.";
  if (joker == "free")
    return "Another Yahtzee earns 100 and may go in any box; it is a joker if its upper box is "
           "filled.";
  return joker == "none" ? "Another Yahtzee earns nothing extra, and is no joker."
                         : "The joker rule is " + joker + ".";
}

std::vector<std::string> describe_card(const Json& rules) {
  const auto text = [&](const char* rule) { return plain_text(member(rules, rule)); };
  std::vector<std::string> sentences{
      "Five dice, with up to two rerolls a round. Ones to Sixes earn a bonus of 35 if they total "
      "63."};
  if (text("variant") == "upper") {
    sentences.emplace_back("The upper card has only those six boxes.");
  } else {
    sentences.emplace_back(text("variant") == "yahtzee" ? "The yahtzee card has all 13 boxes."
                                                        : "The card is <variant>.");
    sentences.push_back(joker_sentence(text("joker")));
  }
  sentences.push_back("The strategy is " + text("strategy") + ".");
  return sentences;
}

std::vector<std::string> card_arguments(const RuleSets& sets) {
  Json rules = sets.rules.front();
  if (!has_value(rules, "variant") || rules["variant"] == "upper") rules.erase("joker");
  for (const Axis& axis : sets.axes) {
    rules.erase(axis.name);
    rules[axis.name] = list_text(axis.values);
  }
  std::vector<std::string> words;
  for (const auto& rule : rules.items())
    words.insert(words.end(), {"--" + rule.key(), plain_text(rule.value())});
  return words;
}

}  // namespace

const GameView& card_view() {
  static const GameView view{"The score card", "total", "lowest card", "highest",
                             "play",           45,      describe_card, card_arguments};
  return view;
}

}  // namespace dicesim::cli
