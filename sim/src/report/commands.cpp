#include "report/commands.hpp"

#include <algorithm>

#include "core/lists.hpp"
#include "core/schema.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

using CommandWords = std::vector<std::string>;

std::string shell_command(const Layout& layout, const std::string& verb,
                          const CommandWords& words) {
  if (layout.manner.verbs.empty() || verb.empty()) return "";
  std::string line = "dicesim " + layout.game.name() + " " + verb;
  for (const std::string& word : words) line += " " + shell_word(word);
  return line;
}

void add_axis(const Layout& layout, const Axis& axis, CommandWords& words) {
  if (axis.is_variable) {
    words.insert(words.end(), {"--var", axis.name + "=" + list_as_typed(axis.values)});
  } else if (find_rule(layout.game.rules(), axis.name)->kind != Rule::Kind::text) {
    words.insert(words.end(), {option_of(axis.name), list_as_typed(axis.values)});
  } else {
    for (const RuleValue& value : axis.values) {
      if (value.is_none()) continue;
      if (axis.name != layout.manner.operand) words.push_back(option_of(axis.name));
      words.push_back(value.as_typed());
    }
  }
}

CommandWords rule_words(const Layout& layout, RuleSet shared, const std::vector<Axis>& axes) {
  const std::vector<Rule>& declared = layout.game.rules();
  const RuleSet& settings = layout.header.request.settings;
  for (const Rule& rule : declared) {
    if (!applies(rule, declared, shared)) shared.erase(rule.name);
  }
  for (const Axis& axis : axes) {
    if (!axis.is_variable) shared.erase(axis.name);
  }
  CommandWords words;
  for (const auto& [name, value] : hooks_of(layout.game).options_for(shared, axes, settings)) {
    if (value.is_map()) {
      for (const auto& variable : value.map())
        add_axis(layout, {variable.name, {variable.value}, true}, words);
    } else {
      add_axis(layout, {name, {value}}, words);
    }
  }
  for (const Axis& axis : axes) add_axis(layout, axis, words);
  for (const Rule& rule : declared) {
    if (rule.role == Rule::Role::limit && settings.has(rule.name) &&
        settings[rule.name] != rule.default_value) {
      add_axis(layout, {rule.name, {settings[rule.name]}}, words);
    }
  }
  return words;
}

}  // namespace

std::string shell_word(const std::string& word) {
  const bool is_plain = !word.empty() && std::ranges::all_of(word, [](char c) {
    return is_letter(c) || is_digit(c) ||
           std::string_view("-_.,:/+=%").find(c) != std::string_view::npos;
  });
  return is_plain ? word : "'" + replace_all(printable(word), "'", "'\\''") + "'";
}

std::string replay_command(const Layout& layout, const RuleSet& rules, std::uint64_t game) {
  CommandWords words = rule_words(layout, rules, {});
  words.insert(words.end(), layout.manner.replay_flags.begin(), layout.manner.replay_flags.end());
  words.insert(words.end(),
               {"--seed", std::to_string(layout.header.seed), "--replay", std::to_string(game)});
  return shell_command(layout, layout.manner.replay_verb, words);
}

std::string reproduce_command(const Layout& layout) {
  const Header& header = layout.header;
  const Request& request = header.request;
  std::vector<Axis> axes = request.axes;
  if (const std::string& operand = layout.manner.operand;
      axes.empty() && !operand.empty() && !layout.shared.has(operand)) {
    axes.push_back({operand});
    for (std::size_t row = 0; row < layout.plan.rows; ++row) {
      axes.back().values.push_back(layout.plan.rules_at(row)[operand]);
    }
  }
  CommandWords words = rule_words(layout, layout.shared, axes);
  if (simulates(header.verb)) {
    if (request.games) words.insert(words.end(), {"--games", std::to_string(*request.games)});
    if (request.margin) words.insert(words.end(), {"--margin", margin_text(*request.margin)});
    words.insert(words.end(), {"--seed", std::to_string(header.seed)});
    if (header.first_game > 0)
      words.insert(words.end(), {"--first-game", std::to_string(header.first_game)});
    if (!request.exact) words.emplace_back("--no-exact");
  }
  for (const Figure& figure : layout.figures) words.insert(words.end(), {"--figure", figure.name});
  return shell_command(layout, name_of(header.verb), words);
}

}  // namespace dicesim
