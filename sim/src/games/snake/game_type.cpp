#include "games/snake/game_type.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/snake/board.hpp"
#include "games/snake/choices.hpp"
#include "games/snake/report/explanation.hpp"
#include "games/snake/schema.hpp"
#include "games/snake/subject.hpp"
#include "games/snake/sweep.hpp"
#include "games/snake/trace.hpp"
#include "games/snake/words.hpp"
#include "util/fail.hpp"

namespace dicesim::snake {
namespace {

// Each rule that can have no effect is given one value.
Rules without_idle_rules(Rules rules) {
  normalise(rules);
  const bool is_fair = std::ranges::count(rules.weights, 1U) == rules.sides;
  if (is_fair) rules.weights.clear();
  for (std::optional<std::int64_t>* special : {&rules.add_throw_on, &rules.extra_move_on}) {
    if (*special && (**special < rules.dice || **special > highest_throw(rules))) special->reset();
  }
  if (!rules.extra_move_on) rules.three_in_a_row = ThreeInARow::none;
  if (rules.players == 1) rules.capture = Capture::none;
  if (!rules.trap_every || rules.setback == 0) {
    rules.trap_every.reset();
    rules.setback = 0;
    std::erase_if(rules.jumps, [](Jump jump) { return jump.from == jump.to; });
  }
  return rules;
}

std::string classic_row(const RuleSet& rules, const Summary* summary, const std::string& error) {
  const std::int64_t size = rules["size"].integer();
  return summary != nullptr ? classic_line(size, *summary)
                            : fmt::format("Game plan size {} can't be played: {}\n", size, error);
}

GameType::DetailFunctions explanation_functions() {
  return {[](const RuleSet& rules, const RunContext& context) {
            return details_of(explain(from_rule_set(rules), context));
          },
          [](std::string_view row) { return details_of(read_explanation(parse_json(row))); }};
}

GameType::Declaration snake_declaration() {
  const Setting chutes = option("board", "chutes-and-ladders");
  return {
      .name = "snake",
      .title = "The snake game",
      .unit = "turns",
      .rules = declared_rules(),
      .verbs = {{Verb::analyze,
                 "Simulate one set of rules, and show its whole distribution",
                 {{option("size", 100), option("games", "10M")},
                  {chutes, option("players", 2), option("plot", "game.svg")},
                  {option("margin", "0.01"), option("seed", 42), option("output", "result.json")}}},
                {Verb::sweep,
                 "Simulate many sets of rules, a row for each; by default, sizes 2 to 50",
                 {{option("size", "2..50")},
                  {option("size", "10..100:10"), option("format", "csv")},
                  {chutes, option("sides", "2..20"), option("overshoot", "stay,bounce,win")}}},
                {Verb::solve,
                 "Give the exact distribution, with no randomness",
                 {{option("size", 100)},
                  {chutes, option("players", 4)},
                  {option("size", "20..100:20"), option("sides", "4,6,8"),
                   option("figure", "at-most:20")}}},
                {Verb::explain,
                 "Show where players land, and what each snake and ladder is worth",
                 {{chutes, option("plot", "board.svg")}},
                 explanation_functions()}},
      .replay = Call{"snake", "play"},
      .least = "shortest game",
      .most = "longest",
      .classic_line = classic_row};
}

class SnakeType final : public GameType {
 public:
  SnakeType() : GameType(snake_declaration()) {}

  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& rules) const override {
    return make_game_in({}, {}, rules);
  }
  [[nodiscard]] std::unique_ptr<Game> make_game_in(const RunContext& context,
                                                   const Setup& /*setup*/,
                                                   const RuleSet& rules) const override {
    const bool has_limit = rules.has("max_turns");
    return snake::make_game(
        from_rule_set(rules),
        has_limit ? static_cast<std::uint64_t>(rules["max_turns"].integer()) : kNoTurnLimit,
        context);
  }
  [[nodiscard]] std::vector<Counter> counters(const RuleSet& rules) const override {
    return counters_for(rules["players"].integer());
  }
  [[nodiscard]] std::vector<std::string> describe(const RuleSet& shared) const override {
    return rules_in_words(shared);
  }

  [[nodiscard]] std::string unit(const RuleSet& shared) const override {
    return shared["players"] == 1 ? "turns" : "rounds";
  }

  [[nodiscard]] RuleResolver prepare(Choices& choices, const RunContext& context) const override {
    return prepare_sweep(choices, context);
  }
  [[nodiscard]] RuleSet identity(RuleSet rules, const Setup& /*setup*/,
                                 const RunContext& /*context*/) const override {
    return to_rule_set(without_idle_rules(from_rule_set(rules)));
  }

  [[nodiscard]] RuleSet implied_rules(const Combination& combination, const RuleSet& row,
                                      const std::vector<std::string>& varying) const override {
    RuleSet implied;
    // An option may override a preset's rule, but then that rule is the same in every row.
    if (combination.rules.has("preset") && row["board"].is_none()) {
      const RuleSet preset =
          to_rule_set(apply_choices({}, {{"preset", combination.rules["preset"]}}));
      for (const std::string& name : varying) implied.set(name, preset[name]);
    }
    implied.update(with_highest_throw(combination.rules, from_rule_set(row)));
    return implied;
  }

  [[nodiscard]] RuleSet options_for(RuleSet shared, const std::vector<Axis>& axes,
                                    const Setup& setup) const override {
    return shortest_options(std::move(shared), axes, setup);
  }

  [[nodiscard]] Subject subject(const RuleSet& shared, const Setup& setup) const override {
    return subject_of(shared, setup);
  }
};

}  // namespace

std::shared_ptr<const GameType> make_type() { return std::make_shared<SnakeType>(); }

}  // namespace dicesim::snake
