#include "help.hpp"

#include <fmt/format.h>

#include <map>

#include "options/parser.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

constexpr std::string_view kPurpose =
    "simulate dice games by the billion, with the exact answer beside the simulated one";

std::string usage(const Command& command) {
  return fmt::format("dicesim {} {}{}[OPTIONS]", command.name, command.operands,
                     command.operands.empty() ? "" : " ");
}

std::string example_line(const Command& command, const std::string& example) {
  return std::string(trim(fmt::format("dicesim {} {}", command.name, example)));
}

std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"),
                                         "'", "\\(aq"),
                             "`", "\\(ga");
}

std::string roff_options(const OptionGroup& group) {
  std::string text;
  for (const Option& option : group.options) {
    const std::string letter = option.letter == '\0' ? "" : fmt::format("-{}, ", option.letter);
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(letter + "--" + option.name),
                        roff(option.value), roff(option.help));
  }
  return text;
}

}  // namespace

std::string overview(const std::vector<Command>& commands, const std::string& game) {
  std::string text =
      fmt::format("dicesim: {}\n\nUsage: dicesim COMMAND [OPTIONS]\n\nCommands:\n", kPurpose);
  std::string examples;
  for (const Command& command : commands) {
    if (!command.name.starts_with(game)) continue;
    text += fmt::format("  {:<15} {}\n", command.name, command.summary);
    if (!game.empty() || command.name.ends_with("analyze") || command.name == "snake sweep") {
      examples += fmt::format("  {}\n", example_line(command, command.examples.front()));
    }
  }
  return fmt::format(
      "{}\nExamples:\n{}\nEach command has its own --help, and `dicesim --version` gives the "
      "version.\nThe manual is in the docs folder; start with tutorial.md.\n",
      text, examples);
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("Usage: {}\n\n{}.\n{}\nExamples:\n", usage(command),
                                 command.summary, options_help(command));
  for (const std::string& example : command.examples)
    text += fmt::format("  {}\n", example_line(command, example));
  return text;
}

std::string option_values(const Command& command, std::string_view option) {
  std::string text;
  for (const OptionGroup& group : command.groups) {
    for (const Option& known : group.options) {
      for (const std::string& word : known.words)
        text += "--" + known.name == option ? word + "\n" : "";
    }
  }
  return text;
}

std::string manual_page(const std::vector<Command>& commands) {
  std::string text = fmt::format(
      ".TH DICESIM 1 \"\" \"dicesim {}\" \"User Commands\"\n.SH NAME\ndicesim \\- {}\n"
      ".SH SYNOPSIS\n.B dicesim\n.I COMMAND\n.RI [ OPTIONS ]\n.SH DESCRIPTION\n"
      "There are four games: snakes and ladders (snake), dice notation (dice), the Yahtzee score\n"
      "card (card), and any dice game written as a Python function (script).\n.PP\n"
      "Results go to standard output, and notes and progress to standard error.\n"
      "The same command and seed give the same bytes on any number of threads.\n.SH COMMANDS\n",
      DICESIM_VERSION, kPurpose);
  // Many commands share a group of options, which is listed only under the first.
  std::map<std::string, std::string> first_with;
  for (const Command& command : commands) {
    text += fmt::format(".SS {}\n{}.\n", roff(usage(command)), roff(command.summary));
    for (const OptionGroup& group : command.groups) {
      const auto [first, is_new] = first_with.try_emplace(roff_options(group), command.name);
      text += fmt::format(".PP\n{}:\n", roff(group.title));
      text += is_new ? first->first : fmt::format("as for \\fB{}\\fR.\n", roff(first->second));
    }
    text += ".PP\nExamples:\n.RS\n.nf\n";
    for (const std::string& example : command.examples)
      text += roff(example_line(command, example)) + "\n";
    text += ".fi\n.RE\n";
  }
  return text +
         ".SH EXIT STATUS\n0 for success, 2 for bad usage or input, 1 for any other failure,\n"
         "and 129, 130 or 143 when stopped by SIGHUP, SIGINT or SIGTERM.\n"
         ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set, tables have no bold type.\n"
         ".SH SEE ALSO\nThe full manual is installed in \\fIshare/doc/dicesim/docs\\fR; start with "
         "\\fItutorial.md\\fR.\n";
}

}  // namespace dicesim::cli
