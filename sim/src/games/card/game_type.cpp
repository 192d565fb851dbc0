#include "games/card/game_type.hpp"

#include "core/game_hooks.hpp"
#include "games/card/names.hpp"
#include "games/card/schema.hpp"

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

class CardType final : public GameType, public GameHooks {
 public:
  CardType() : GameType({"card", "The score card", "total", declared_rules()}) {}

  [[nodiscard]] Manner make_manner() const override {
    return {
        .verbs = {{Verb::analyze,
                   "Simulate a strategy for the score card, and show the distribution of totals",
                   {"--strategy simple", "--variant yahtzee --joker free -n 100k"}},
                  {Verb::sweep,
                   "Simulate several strategies or rules, and show a row for each",
                   {"--strategy simple,optimal",
                    "--variant yahtzee --joker forced,free,none -n 100k"}},
                  {Verb::solve,
                   "Give the exact figures of a strategy for the score card",
                   {"", "--variant yahtzee"}}},
        .replay_verb = "play",
        .least = "lowest card"};
  }

  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& rules) const override {
    return make_game_on(rules, kAutoKernel);
  }
  [[nodiscard]] std::unique_ptr<Game> make_game_on(const RuleSet& values,
                                                   std::string_view kernel) const override {
    const Rules rules = from_rule_set(values);
    return card::make_game(rules, make_strategy(values["strategy"].text(), rules, kernel));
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
  [[nodiscard]] std::optional<Subject> subject(const RuleSet& shared,
                                               const RuleSet& /*settings*/) const override {
    Subject played;
    if (shared.has("variant")) played.name = "The " + shared["variant"].as_typed() + " card";
    for (const auto& [name, value] : shared) {
      if (name != "variant" && !value.is_none())
        played.rules.push_back(name + " " + value.as_typed());
    }
    return played;
  }

  [[nodiscard]] Resolver prepare(Choices& choices, const Notify& note) const override {
    if (choices.verb == Verb::sweep && choices.axes.empty())
      choices.axes.push_back({"strategy", {"simple", "optimal"}});
    return GameHooks::prepare(choices, note);
  }
};

}  // namespace

std::shared_ptr<const GameType> make_type() { return std::make_shared<CardType>(); }

}  // namespace dicesim::card
