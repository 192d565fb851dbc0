#include "games/card/game_type.hpp"

#include "core/game_types.hpp"
#include "games/card/names.hpp"
#include "games/card/schema.hpp"
#include "util/fail.hpp"

namespace dicesim::card {
namespace {

std::string joker_sentence(const RuleValue& joker) {
  if (joker == "forced") {
    return "Another Yahtzee earns 100 and is a joker, forced into its upper box if that is open.";
  }
  if (joker == "free") {
    return "Another Yahtzee earns 100 and may go in any box; it is a joker if its upper box is "
           "filled.";
  }
  return "Another Yahtzee earns nothing extra, and is no joker.";
}

GameType::Declaration card_declaration() {
  const Setting yahtzee = option("variant", "yahtzee");
  const Setting fewer_games = option("games", "100k");
  return {
      .name = "card",
      .title = "The score card",
      .unit = "total",
      .rules = declared_rules(),
      .verbs = {{Verb::analyze,
                 "Simulate a strategy for the score card, and show the distribution of totals",
                 {{option("strategy", "simple")}, {yahtzee, option("joker", "free"), fewer_games}}},
                {Verb::sweep,
                 "Simulate several strategies or rules, and show a row for each",
                 {{option("strategy", "simple,optimal")},
                  {yahtzee, option("joker", "forced,free,none"), fewer_games}}},
                {Verb::solve,
                 "Give the exact figures of a strategy for the score card",
                 {{}, {yahtzee}}}},
      .replay = Call{"card", "play"},
      .least = "lowest card"};
}

class CardType final : public GameType {
 public:
  CardType() : GameType(card_declaration()) {}

  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& rules) const override {
    return make_game_in({}, {}, rules);
  }
  [[nodiscard]] std::unique_ptr<Game> make_game_in(const RunContext& context,
                                                   const Setup& /*setup*/,
                                                   const RuleSet& values) const override {
    const Rules rules = from_rule_set(values);
    return card::make_game(rules, make_strategy(values["strategy"].text(), rules, context),
                           context);
  }
  [[nodiscard]] std::vector<Counter> counters(const RuleSet& rules) const override {
    return counters_for(from_rule_set(rules));
  }

  [[nodiscard]] std::vector<std::string> describe(const RuleSet& shared) const override {
    std::vector<std::string> sentences{
        "Five dice, with up to two rerolls a round. Ones to Sixes earn a bonus of 35 if they total "
        "63."};
    if (shared["variant"] == "upper")
      sentences.emplace_back("The upper card has only those six boxes.");
    if (shared["variant"] == "yahtzee") {
      sentences.emplace_back("The yahtzee card has all 13 boxes.");
      if (shared.has("joker")) sentences.push_back(joker_sentence(shared["joker"]));
    }
    if (shared.has("strategy"))
      sentences.push_back("The strategy is " + shared["strategy"].as_typed() + ".");
    return sentences;
  }

  // A score means little without its card and its strategy, so they are told even as defaults.
  [[nodiscard]] Subject subject(const RuleSet& shared, const Setup& /*setup*/) const override {
    Subject played;
    if (shared.has("variant")) played.name = "The " + shared["variant"].as_typed() + " card";
    for (const auto& [name, value] : shared) {
      if (name != "variant" && !value.is_none())
        played.rules.push_back(name + " " + value.as_typed());
    }
    return played;
  }

  [[nodiscard]] RuleResolver prepare(Choices& choices, const RunContext& context) const override {
    if (choices.verb == Verb::sweep && choices.axes.empty())
      choices.axes.push_back({"strategy", {"simple", "optimal"}});
    return GameType::prepare(choices, context);
  }
};

}  // namespace

std::shared_ptr<const GameType> make_type() { return std::make_shared<CardType>(); }

}  // namespace dicesim::card
