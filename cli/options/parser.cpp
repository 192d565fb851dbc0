#include "options/parser.hpp"

#include <algorithm>
#include <boost/program_options.hpp>
#include <sstream>

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

namespace po = boost::program_options;

constexpr unsigned kHelpWidth = 100;

po::options_description describe(const OptionGroup& group) {
  po::options_description described(group.title, kHelpWidth);
  for (const Option& option : group.options) {
    const std::string names =
        option.name + (option.letter == '\0' ? "" : std::string{',', option.letter});
    if (option.value.empty()) {
      described.add_options()(names.c_str(), option.help.c_str());
    } else {
      described.add_options()(names.c_str(), po::value<std::string>()->value_name(option.value),
                              option.help.c_str());
    }
  }
  return described;
}

po::options_description describe(const Command& command) {
  po::options_description described(kHelpWidth);
  for (const OptionGroup& group : command.groups) described.add(describe(group));
  return described;
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options;
  for (const OptionGroup& group : command.groups)
    options.insert(options.end(), group.options.begin(), group.options.end());
  return options;
}

bool takes(const Command& command, std::string_view word) {
  return std::ranges::any_of(options_of(command), [&](const Option& option) {
    return lower_case(word) == "--" + option.name || word == std::string{'-', option.letter};
  });
}

[[noreturn]] void refuse_unknown(const Command& command, std::string_view word,
                                 std::string_view dashes, std::span<const Command> others = {}) {
  const std::string fault = fmt::format("{} has no option {}", command.name, in_quotes(word));
  std::vector<std::string> siblings;
  for (const Command& other : others) {
    if (split(other.name, ' ')[0] == split(command.name, ' ')[0] && takes(other, word))
      siblings.push_back(other.name);
  }
  if (!siblings.empty()) refuse("{}; it is for {}", fault, listed(siblings, "and"));
  std::vector<std::string> names;
  for (const Option& option : options_of(command)) names.push_back(option.name);
  const std::string_view name = word.substr(std::min(word.size(), word.find_first_not_of('-')));
  if (const std::string nearest = nearest_name(name, names); !nearest.empty())
    refuse("{}; did you mean {}{}?", fault, dashes, nearest);
  if (word.starts_with("--") && takes(command, "--var")) {
    refuse("{}; for a variable, write --var {}=VALUE, or see `dicesim {} --help`", fault,
           printable(replace_all(name, "-", "_")), command.name);
  }
  refuse("{}; see `dicesim {} --help`", fault, command.name);
}

class Parser {
 public:
  Parser(const Command& command, std::span<const Command> others)
      : command_(command), others_(others), options_(options_of(command)) {}

  Arguments parse(const std::vector<std::string>& words) const {
    Arguments arguments;
    for (const po::option& found : tokenise(words)) {
      if (found.unregistered)
        refuse_unknown(command_, split(found.original_tokens.front(), '=').front(), "--", others_);
      if (found.string_key.empty()) {
        add_operand(found.value.front(), arguments);
      } else {
        add_option(found, arguments);
      }
    }
    return arguments;
  }

 private:
  [[nodiscard]] bool looks_like_option(std::string_view word) const {
    if (word.starts_with("--")) return word.size() == 2 || is_letter(word[2]);
    return word.size() > 1 && word[0] == '-' &&
           std::ranges::count(options_, word[1], &Option::letter) > 0;
  }

  [[nodiscard]] std::vector<po::option> tokenise(const std::vector<std::string>& words) const {
    namespace style = po::command_line_style;
    // `-2d4` and `-abs(1d6-3)` are operands.
    const auto negative_operand = [&](std::vector<std::string>& rest) {
      const std::string& word = rest.front();
      if (!word.starts_with('-') || looks_like_option(word) ||
          std::ranges::none_of(
              word, [](char c) { return is_digit(c) || c == '%' || c == 'F' || c == '{'; })) {
        return std::vector<po::option>();
      }
      po::option operand("", {word});
      operand.original_tokens = {word};
      rest.erase(rest.begin());
      return std::vector{operand};
    };
    try {
      return po::command_line_parser(words)
          .options(describe(command_))
          .style((style::default_style & ~style::allow_guessing) | style::long_case_insensitive)
          .extra_style_parser(negative_operand)
          .allow_unregistered()
          .run()
          .options;
    } catch (const po::error& error) {
      refuse("{}; see `dicesim {} --help`", printable(error.what()), command_.name);
    }
  }

  void add_operand(const std::string& word, Arguments& arguments) const {
    if (command_.operands.empty()) {
      refuse("{} takes only options, and {} is not one; for example: dicesim {} {}", command_.name,
             in_quotes(word), command_.name, command_.examples.front());
    }
    arguments.operands.push_back(word);
  }

  void add_option(const po::option& found, Arguments& arguments) const {
    const Option& option =
        *std::ranges::find(options_, lower_case(found.string_key), &Option::name);
    const std::string value = found.value.empty() ? "" : found.value.front();
    if (found.original_tokens.size() > 1 && looks_like_option(value)) {
      refuse("--{} needs a value, but {} follows it", option.name, in_quotes(value));
    }
    if (!option.value.empty() && value.empty())
      refuse("--{} needs a value, and this one is empty", option.name);
    if (!option.repeats && arguments.has(option.name))
      refuse("--{} is given twice; give it once", option.name);
    arguments.options.push_back({option.name, value});
  }

  const Command& command_;
  std::span<const Command> others_;
  std::vector<Option> options_;
};

}  // namespace

std::vector<std::string> Arguments::all(std::string_view name) const {
  std::vector<std::string> values;
  for (const Given& given : options) {
    if (given.name == name) values.push_back(given.value);
  }
  return values;
}

std::optional<std::string> Arguments::get(std::string_view name) const {
  const std::vector<std::string> values = all(name);
  return values.empty() ? std::nullopt : std::optional(values.front());
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words,
                          std::span<const Command> others) {
  return Parser(command, others).parse(words);
}

Arguments::Given parse_setting(const std::string& line) {
  std::istringstream text(line);
  std::vector<po::option> found;
  try {
    found = po::parse_config_file(text, po::options_description(), true).options;
  } catch (const po::error&) {
    found.clear();  // its message is no help, so the one below is given
  }
  if (found.size() != 1 || found[0].string_key.empty())
    refuse("a line must be `key = value`, as in: games = 1e6");
  return {found[0].string_key, found[0].value.at(0)};
}

Option find_option(const Command& command, std::string_view name) {
  for (const Option& option : options_of(command)) {
    if (option.name == name) return option;
  }
  refuse_unknown(command, name, "");
}

std::string options_help(const Command& command) {
  std::ostringstream text;
  text << describe(command);
  return replace_all(text.str(), " \n", "\n");
}

}  // namespace dicesim::cli
