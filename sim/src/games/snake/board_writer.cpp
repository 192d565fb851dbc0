#include "games/snake/board_writer.hpp"

#include <fmt/format.h>

#include "core/rules_json.hpp"
#include "core/schema.hpp"
#include "games/snake/board.hpp"
#include "games/snake/input/board_file.hpp"
#include "games/snake/schema.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

// All that a file may set by name. An empty list is the same in every preset, and goes unsaid.
RuleSet rules_to_write(const Rules& rules) {
  const RuleSet all = to_rule_set(rules);
  RuleSet written;
  for (const std::string& name : board_rule_names()) {
    const RuleValue& value = all[name];
    const bool is_empty = find_rule(declared_rules(), name)->kind == Rule::Kind::list &&
                          (value.is_none() || value.list().empty());
    if (all.has(name) && !is_empty) written.set(name, value);
  }
  return written;
}

std::string json_board(const Rules& rules, const std::string& title) {
  std::string text = "{\n";
  if (!title.empty()) text += fmt::format("  \"title\": {},\n", Json(title).dump());
  for (const auto& [name, value] : rules_to_write(rules))
    text += fmt::format("  \"{}\": {},\n", name, json_of(value).dump());
  std::vector<std::string> pairs;
  for (const Jump jump : rules.jumps) pairs.push_back(fmt::format("[{}, {}]", jump.from, jump.to));
  return text + fmt::format("  \"jumps\": [{}]\n}}\n", join(pairs, ", "));
}

// The title's cell starts with its key, so a spreadsheet never takes it for a formula.
std::string csv_board(const Rules& rules, const std::string& title) {
  std::string text =
      title.empty() ? "" : fmt::format("\"title: {}\"\n", replace_all(title, "\"", "\"\""));
  for (const auto& [name, value] : rules_to_write(rules))
    text += fmt::format("{},{}\n", name, value.as_typed());
  if (!rules.jumps.empty()) text += "from,to\n";
  for (const Jump jump : rules.jumps) text += fmt::format("{},{}\n", jump.from, jump.to);
  return text;
}

std::string plain_board(const Rules& rules, const std::string& title) {
  std::string text = title.empty() ? "" : fmt::format("title: {}\n", title);
  for (const auto& [name, value] : rules_to_write(rules))
    text += fmt::format("{}: {}\n", name, value.as_typed());
  for (const auto& [heading, direction] : {std::pair("ladders", std::strong_ordering::greater),
                                           std::pair("snakes", std::strong_ordering::less),
                                           std::pair("jumps", std::strong_ordering::equal)}) {
    std::string lines;
    for (const Jump jump : rules.jumps) {
      if ((jump.to <=> jump.from) == direction)
        lines += fmt::format("  {} -> {}\n", jump.from, jump.to);
    }
    if (!lines.empty()) text += fmt::format("\n{}:\n{}", heading, lines);
  }
  return text;
}

bool reads_back(const std::string& text, const Rules& rules, const std::string& title) try {
  const BoardFile file = parse_board(text, rules.board);
  Rules read = rules_on_board(file, {});
  normalise(read);
  return file.title == title && file.notes.empty() && to_rule_set(read) == to_rule_set(rules);
} catch (const InputError&) {
  return false;
}

}  // namespace

std::string board_text(const Rules& rules, const std::string& title, std::string_view path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".json")) return json_board(rules, title);
  // A title may look like a comment, a jump or a rule. Only JSON can hold any text at all.
  if (name.ends_with(".csv")) {
    const std::string text = csv_board(rules, title);
    return reads_back(text, rules, title) ? text : csv_board(rules, "");
  }
  for (const std::string& written : {title, '"' + title + '"'}) {
    if (std::string text = plain_board(rules, written); reads_back(text, rules, title)) return text;
  }
  return json_board(rules, title);
}

}  // namespace dicesim::snake
