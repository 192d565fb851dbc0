#include "games/dice/game_type.hpp"

#include <algorithm>

#include "core/schema.hpp"
#include "games/dice/formula.hpp"
#include "games/dice/game.hpp"
#include "games/dice/patterns.hpp"
#include "games/dice/words.hpp"
#include "util/fail.hpp"

namespace dicesim::dice {
namespace {

constexpr const char* kExpression = "expression";

// Everything that the parser made of a node, and nothing of how it was spelled.
RuleValue meaning_of(const Node& node) {
  const Pool& pool = node.pool;
  const Selection& selection = pool.selection;
  RuleValue::List parts{static_cast<int>(node.op),
                        node.constant,
                        pool.sides,
                        pool.offset,
                        static_cast<int>(pool.reroll),
                        static_cast<int>(pool.explode),
                        pool.counts,
                        selection.keep.value_or(-1),
                        selection.keeps_lowest,
                        selection.drop_highest,
                        selection.drop_lowest};
  for (const Interval interval :
       {pool.reroll_on, pool.explode_on, pool.clamp, pool.success, pool.failure}) {
    parts.insert(parts.end(), {interval.low, interval.high});
  }
  return RuleValue::list_of(std::move(parts));
}

// A sweep's row may hold an expression that is refused.
std::optional<Expression> parsed(const RuleSet& rules) {
  try {
    return parse(rules[kExpression].text());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

RuleValue parse_variable(const Message& what, std::string_view text) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  return parse_integer(what, text, -kLargest, kLargest);
}

GameType::Declaration dice_declaration() {
  const auto rolls = [](std::vector<RuleValue> texts) {
    return Setting{kExpression, std::move(texts)};
  };
  return {
      .name = "dice",
      .title = "Dice",
      .unit = "total",
      .rules = {{.name = kExpression,
                 .kind = Rule::Kind::text,
                 .default_value = "1d6",
                 .noun = "the expression",
                 .placeholder = "EXPRESSION...",
                 .is_arithmetic = true}},
      .verbs = {{Verb::analyze,
                 "Simulate expressions, and show their distributions side by side",
                 {{rolls({"2d6", "1d12", "3d4"})},
                  {rolls({"6d10!cs>=8"}), option("games", "10M")}}},
                {Verb::sweep,
                 "Simulate an expression for each value of its variables",
                 {{rolls({"{n}d6kh3"}), variable("n", {"3..10"})},
                  {rolls({"{n}d{s}"}), variable("s", {4, 6, 8}), variable("n", {"1..5"}),
                   option("plot", "dice.svg")}}},
                {Verb::solve,
                 "Give the exact distributions of expressions",
                 {{rolls({"100d20kh50"})},
                  {rolls({"2d20kh1", "2d20kl1"}), option("histogram", true)},
                  {rolls({"{n}d6"}), variable("n", {"1..6"}), option("figure", "at-least:15")}}}},
      .operand = kExpression,
      .variables = {{.help = "the values of {NAME} in the expression, such as n=3..10 or s=4,6,8; "
                             "may be repeated",
                     .parse = parse_variable}},
      .replay = Call{"dice", "roll", {}, {option("show", true)}},
      .least = "lowest roll",
      .most_outcome_lines = 100};
}

class DiceType final : public GameType {
 public:
  DiceType() : GameType(dice_declaration()) {}

  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& rules) const override {
    return make_game_in({}, {}, rules);
  }
  [[nodiscard]] std::unique_ptr<Game> make_game_in(const RunContext& context,
                                                   const Setup& /*setup*/,
                                                   const RuleSet& rules) const override {
    return dice::make_game(make_row_formula(rules[kExpression].text(), context));
  }
  [[nodiscard]] std::vector<Counter> counters(const RuleSet& /*rules*/) const override {
    return {};
  }
  [[nodiscard]] std::vector<std::string> describe(const RuleSet& shared) const override {
    const std::optional<Expression> expression = parsed(shared);
    return expression ? in_words(*expression) : std::vector<std::string>();
  }

  [[nodiscard]] RuleResolver prepare(Choices& choices, const RunContext& context) const override {
    const auto patterns = std::ranges::find(choices.axes, kExpression, &Axis::name);
    if (patterns == choices.axes.end()) refuse("dice need an expression, such as 2d6");
    std::vector<std::string> texts;
    for (RuleValue& pattern : patterns->values)
      pattern = plain_notation(texts.emplace_back(pattern.text()));
    if (texts.size() > 1) check_each_stands_alone(texts);
    if (choices.is_sweep || choices.axes.size() > 1) {
      check_variables(*patterns, choices.axes, context);
      check_modifiers_can_match(*this, choices.axes, context);
    } else {
      for (const std::string& text : texts) {
        for (const std::string& found : make_formula(text, context).notes)
          context.note({.text = found});
      }
    }
    return [](const Combination& combination) { return filled_in(combination); };
  }

  [[nodiscard]] RuleSet identity(RuleSet rules, const Setup& /*setup*/,
                                 const RunContext& /*context*/) const override {
    const std::optional<Expression> expression = parsed(rules);
    if (!expression) return rules;
    RuleValue::List nodes;
    for (const Node& node : expression->nodes) nodes.push_back(meaning_of(node));
    return {{kExpression, RuleValue::list_of(std::move(nodes))}};
  }

  [[nodiscard]] RuleSet implied_rules(const Combination& combination, const RuleSet& /*row*/,
                                      const std::vector<std::string>& /*varying*/) const override {
    return filled_in(combination);
  }

  [[nodiscard]] std::optional<bool> is_yes_or_no(const RuleSet& rules) const override {
    try {
      const std::string& text = rules[kExpression].text();
      if (is_comparison(parse(text).nodes.back().op)) return true;
      const Range range = make_row_formula(text, {}).ranges.back();
      return range.low == 0 && range.high == 1;
    } catch (const InputError&) {
      return false;
    }
  }

 private:
  static RuleSet filled_in(const Combination& combination) {
    return {{kExpression, fill_in(combination.rules[kExpression].text(), combination.variables)}};
  }
};

}  // namespace

std::shared_ptr<const GameType> make_type() { return std::make_shared<DiceType>(); }

}  // namespace dicesim::dice
