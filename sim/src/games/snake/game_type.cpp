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

class SnakeType final : public GameType, public GameHooks {
 public:
  SnakeType() : GameType({"snake", "The snake game", "turns", declared_rules()}) {}

  [[nodiscard]] Manner make_manner() const override {
    return {
        .verbs = {{Verb::analyze,
                   "Simulate one set of rules, and show its whole distribution",
                   {"--size 100 -n 10M", "--board chutes-and-ladders --players 2 --plot game.svg",
                    "--margin 0.01 --seed 42 -o result.json"}},
                  {Verb::sweep,
                   "Simulate many sets of rules, a row for each; by default, sizes 2 to 50",
                   {"--size 2..50", "--size 10..100:10 --format csv",
                    "--board chutes-and-ladders --sides 2..20 --overshoot stay,bounce,win"}},
                  {Verb::solve,
                   "Give the exact distribution, with no randomness",
                   {"--size 100", "--board chutes-and-ladders --players 4",
                    "--size 20..100:20 --sides 4,6,8 --figure at-most:20"}},
                  {Verb::explain,
                   "Show where players land, and what each snake and ladder is worth",
                   {"--board chutes-and-ladders --plot board.svg"}}},
        .replay_verb = "play",
        .least = "shortest game",
        .most = "longest",
        .has_classic_format = true};
  }

  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& rules) const override {
    const bool has_limit = rules.has("max_turns");
    return snake::make_game(
        from_rule_set(rules),
        has_limit ? static_cast<std::uint64_t>(rules["max_turns"].integer()) : kNoTurnLimit);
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

  [[nodiscard]] Resolver prepare(Choices& choices, const Notify& note) const override {
    return prepare_sweep(choices, note);
  }
  [[nodiscard]] RuleSet identity(RuleSet rules) const override {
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
                                    const RuleSet& settings) const override {
    return shortest_options(std::move(shared), axes, settings);
  }

  [[nodiscard]] std::optional<Subject> subject(const RuleSet& shared,
                                               const RuleSet& settings) const override {
    return subject_of(shared, settings);
  }
  [[nodiscard]] std::string value_name(const RuleSet::Entry& rule,
                                       const RuleSet& settings) const override {
    return rule.name == "board" ? board_title(rule.value, settings) : rule.value.as_typed();
  }

  [[nodiscard]] std::string classic_line(const RuleSet& rules, const Summary* summary,
                                         const std::string& error) const override {
    const std::int64_t size = rules["size"].integer();
    return summary != nullptr ? snake::classic_line(size, *summary)
                              : fmt::format("Game plan size {} can't be played: {}\n", size, error);
  }

  [[nodiscard]] std::shared_ptr<const Details> explain(const RuleSet& rules) const override {
    return details_of(snake::explain(from_rule_set(rules)));
  }
  [[nodiscard]] std::shared_ptr<const Details> read_details(const Json& row) const override {
    return details_of(read_explanation(row));
  }
};

}  // namespace

std::shared_ptr<const GameType> make_type() { return std::make_shared<SnakeType>(); }

}  // namespace dicesim::snake
