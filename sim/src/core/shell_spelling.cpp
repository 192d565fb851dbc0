#include "core/shell_spelling.hpp"

#include <algorithm>

#include "core/lists.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

std::string shell_setting(const Setting& setting) {
  std::string values = list_as_typed(setting.values, setting.is_variable);
  if (setting.is_variable) {
    if (setting.name.empty()) return "--var";
    return "--var " +
           (values.empty() ? printable(setting.name) : shell_word(setting.name + "=" + values));
  }
  if (setting.name.empty()) return values;
  const std::string name = option_name(setting.name);
  if (setting.values.empty()) return "--" + name;
  if (setting.values[0].is_flag()) return (setting.values[0].flag() ? "--" : "--no-") + name;
  return "--" + name + " " + shell_word(values);
}

}  // namespace

std::string ShellSpelling::spell_setting(const Setting& setting) const {
  return shell_setting(setting);
}

std::string ShellSpelling::spell_call(const Call& call) const {
  const std::string name = "dicesim " + std::string(trim(call.game + " " + call.verb));
  const std::string arguments = shell_arguments(call);
  return arguments.empty() ? "`" + name + "`" : name + " " + arguments;
}

std::string option_name(std::string_view setting) { return replace_all(setting, "_", "-"); }

std::string shell_word(const std::string& word) {
  const bool is_plain = !word.empty() && std::ranges::all_of(word, [](char c) {
    return is_letter(c) || is_digit(c) ||
           std::string_view("-_.,:/+=%").find(c) != std::string_view::npos;
  });
  return is_plain ? word : "'" + replace_all(printable(word), "'", "'\\''") + "'";
}

std::string shell_arguments(const Call& call) {
  std::vector<std::string> words;
  for (const std::string& operand : call.operands) words.push_back(shell_word(operand));
  for (const Setting& setting : call.settings) words.push_back(shell_setting(setting));
  return join(words, " ");
}

}  // namespace dicesim
