#include "games/script/choices/players.hpp"

#include "core/lists.hpp"
#include "core/schema.hpp"
#include "games/script/entry/entry.hpp"
#include "run/sweep.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

std::string way_in_words(const std::string& player) {
  if (player == "optimal") return "plays as well as it can";
  if (player == "random") return "chooses at random";
  return player == "first" ? "takes the first option" : "follows " + printable(player) + "()";
}

// An empty name stands for a rule that wasn't given.
std::string player_in(const RuleValue& value) { return value.is_none() ? "" : value.text(); }

std::vector<RuleValue> players_in(const std::vector<Axis>& axes, std::string_view rule) {
  for (const Axis& axis : axes) {
    if (!axis.is_variable && axis.name == rule) return axis.values;
  }
  return {RuleValue()};
}

}  // namespace

std::vector<Rule> player_rules() {
  const auto rule = [](const char* name, const char* help) {
    return Rule{.name = name,
                .kind = Rule::Kind::text,
                .help = help,
                .placeholder = "NAME",
                .if_absent = RuleValue(),
                .is_optional = true};
  };
  return {rule("strategy",
               "who makes the game's choices: optimal (default), random, first, or a function of "
               "the file"),
          rule("opponent", "the same for the side that minimizes, in a game of two sides")};
}

void split_players(Choices& choices) {
  for (Axis& axis : choices.axes) {
    if (axis.is_variable || !is_among(axis.name, {"strategy", "opponent"})) continue;
    const auto parse = [&](std::string_view text) {
      if (trim(text).empty()) refuse_rule(axis.name, "needs a name");
      if (text.ends_with(".py")) {
        refuse_rule(axis.name, "takes the name of a function, not of a file",
                    "add that file to the end of the game's, and name its function");
      }
      return RuleValue(std::string(trim(text)));
    };
    std::vector<RuleValue> players;
    for (const RuleValue& given : axis.values) {
      const std::vector<RuleValue> more =
          parse_list(option(axis.name), given.text(), takes_lists(choices.verb), parse);
      players.insert(players.end(), more.begin(), more.end());
    }
    choices.is_sweep = choices.is_sweep || players.size() > 1;
    axis.values = std::move(players);
  }
}

Selection with_players(Selection selection, const CompiledScript& script) {
  const ChoiceKinds kinds = script.silent().choices;
  if (!kinds.any()) {
    if (selection.strategy.empty() && selection.opponent.empty()) return selection;
    refuse_rule(selection.strategy.empty() ? "opponent" : "strategy",
                fmt::format("is for a game with choices, and {} never calls choose()",
                            script.game_in_words()));
  }
  if (selection.strategy.empty()) selection.strategy = "optimal";
  if (kinds.may_maximize && kinds.may_minimize) {
    if (selection.opponent.empty()) selection.opponent = "optimal";
  } else if (!selection.opponent.empty()) {
    refuse_rule("opponent",
                fmt::format("is for a game of two sides, and each choice in this one {}",
                            kinds.may_minimize ? "minimizes" : "maximizes"),
                worded("use {}", option("strategy", selection.opponent)));
  }
  return selection;
}

std::shared_ptr<const CompiledScript> compiled_with_players(std::string_view name,
                                                            std::string_view text,
                                                            const Selection& asked,
                                                            const RunContext& context) {
  Selection plain = asked;
  plain.strategy = plain.opponent = "";
  const auto script = std::make_shared<const CompiledScript>(name == "-" ? "<stdin>" : name, text,
                                                             plain, context.stop());
  const Selection players = with_players(asked, *script);
  for (const Diagnostic& found : script->notes()) context.note(found);
  return players.strategy.empty() ? script : script->again(players);
}

LineUps::LineUps(const CompiledScript& script, const std::vector<Axis>& axes) {
  for (const RuleValue& strategy : players_in(axes, "strategy")) {
    for (const RuleValue& opponent : players_in(axes, "opponent")) {
      const Selection players =
          with_players({.strategy = player_in(strategy), .opponent = player_in(opponent)}, script);
      RuleSet& rules = rules_[{player_in(strategy), player_in(opponent)}];
      rules.set("code",
                strategies_of(players).empty() ? script.code() : script.again(players)->code());
      if (!players.strategy.empty()) rules.set("strategy", players.strategy);
      if (!players.opponent.empty()) rules.set("opponent", players.opponent);
    }
  }
}

std::vector<std::string> LineUps::codes() const {
  std::vector<std::string> codes;
  for (const auto& entry : rules_) codes.push_back(entry.second["code"].text());
  return codes;
}

const RuleSet& LineUps::rules_for(const RuleSet& chosen) const {
  return rules_.at({player_in(chosen["strategy"]), player_in(chosen["opponent"])});
}

std::string players_in_words(const RuleSet& rules) {
  const RuleValue &strategy = rules["strategy"], &opponent = rules["opponent"];
  if (strategy.is_none() && opponent.is_none()) return "";
  if (opponent.is_none() || opponent == strategy) {
    return fmt::format("{} {}.", opponent.is_none() ? "The player" : "Each side",
                       way_in_words(strategy.text()));
  }
  if (strategy.is_none()) return fmt::format("The opponent {}.", way_in_words(opponent.text()));
  return fmt::format("The player {}, and the opponent {}.", way_in_words(strategy.text()),
                     way_in_words(opponent.text()));
}

}  // namespace dicesim::script
