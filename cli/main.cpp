#include <algorithm>
#include <csignal>

#include "console.hpp"
#include "core/schema.hpp"
#include "dicesim/catalog.hpp"
#include "experiment_file.hpp"
#include "experiments.hpp"
#include "file_clashes.hpp"
#include "help.hpp"
#include "options/parser.hpp"
#include "run/mpi/cluster.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace dicesim::cli {
namespace {

using Words = std::vector<std::string>;

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (const std::shared_ptr<const GameType>& type : built_in_games()) {
    const auto first = static_cast<std::ptrdiff_t>(commands.size());
    std::ranges::move(experiment_commands(type), std::back_inserter(commands));
    const std::string replay =
        type->name() + " " + type->declaration().replay.value_or(Call{}).verb;
    for (const auto& own_commands :
         {snake_commands, dice_commands, card_commands, script_commands}) {
      for (Command& command : own_commands()) {
        if (!command.name.starts_with(type->name() + " ")) continue;
        const auto place = command.name == replay ? commands.begin() + first : commands.end();
        commands.insert(place, std::move(command));
      }
    }
  }
  commands.push_back(run_command());
  std::ranges::move(stored_result_commands(), std::back_inserter(commands));
  commands.push_back(bench_command());
  return commands;
}

// The words that can follow `prefix` in a command's name.
Words next_words(const std::vector<Command>& commands, const std::string& prefix) {
  Words words;
  for (const Command& command : commands) {
    if (!command.name.starts_with(prefix)) continue;
    const std::string word(
        split(std::string_view(command.name).substr(prefix.size()), ' ').front());
    if (words.empty() || words.back() != word) words.push_back(word);
  }
  return words;
}

// `dicesim roll 2d6` has left the game out.
void refuse_a_bare_verb(const std::vector<Command>& commands, const std::string& word) {
  Words meant;
  for (const Command& command : commands) {
    if (command.name.ends_with(" " + lower_case(word))) meant.push_back(command.name);
  }
  if (!meant.empty()) refuse("{} needs a game before it: {}", in_quotes(word), listed(meant, "or"));
}

bool take_help_request(Words& words) {
  const bool by_word = !words.empty() && lower_case(words.front()) == "help";
  if (by_word) words.erase(words.begin());
  return std::erase_if(
             words, [](const std::string& word) { return word == "--help" || word == "-h"; }) > 0 ||
         by_word;
}

int dispatch(const CommandLine& line, Cluster* cluster) {
  Words words = line.words;
  const std::vector<Command> commands = all_commands();
  if (words == Words{"--version"} || words == Words{"--manual"}) {
    print(words[0] == "--version" ? "dicesim " DICESIM_VERSION "\n" : manual_page(commands));
    return 0;
  }
  std::string completed_option;  // the completion script asks: --values --OPTION COMMAND
  if (words.size() > 2 && words[0] == "--values") {
    completed_option = words[1];
    words.erase(words.begin(), words.begin() + 2);
  }
  const bool wants_help = take_help_request(words);
  if (!words.empty()) refuse_a_bare_verb(commands, words.front());
  for (std::string prefix;; prefix += ' ') {
    if (words.empty()) {
      if (!prefix.empty() && !wants_help) {
        refuse("{}needs a command: {}; see `dicesim {}--help`", prefix,
               listed(next_words(commands, prefix), "or"), prefix);
      }
      print(overview(commands, prefix));
      return 0;
    }
    const Words choices = next_words(commands, prefix);
    prefix += choices[choose_name(
        prefix.empty() ? "the command" : "the word after " + std::string(trim(prefix)),
        words.front(), choices)];
    words.erase(words.begin());
    const auto command = std::ranges::find(commands, prefix, &Command::name);
    if (command == commands.end()) continue;
    if (wants_help || !completed_option.empty()) {
      print(wants_help ? command_help(*command) : option_values(*command, completed_option));
      return 0;
    }
    Arguments arguments = parse_arguments(*command, words, commands);
    check_file_clashes(*command, arguments, line.experiment_file);
    arguments.cluster = cluster;
    return command->run(arguments);
  }
}

CommandLine command_line_of(const Words& words) {
  Words rest = words;
  if (take_help_request(rest) || rest.empty() || lower_case(rest.front()) != "run") return {words};
  return read_experiment_file(all_commands(), {rest.begin() + 1, rest.end()});
}

// Bad input is reported where the user gave it, which may be a line of an experiment file.
int run_command_line(const CommandLine& line, Cluster* cluster) {
  try {
    return dispatch(line, cluster);
  } catch (const InputError& error) {
    throw InputError(line.with_place(error.diagnostic()));
  }
}

template <class Run>
int reporting_errors(Run run) {
  try {
    return run();
  } catch (const BrokenPipe&) {
    std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends the program quietly
    std::raise(SIGPIPE);
  } catch (const std::exception&) {
    const Diagnostic error = diagnostic_of(std::current_exception());
    report_error(error.message());
    if (error.kind == Diagnostic::Kind::bad_input) return kBadInput;
  }
  return kFailed;
}

int run_on_ranks(const CommandLine& line) {
  distrust_terminals();
  const std::unique_ptr<Network> network = join_mpi();
  catch_stop_signals();
  Cluster cluster(*network, line.words, signal_token());
  if (!cluster.leads()) return cluster.follow(built_in_games());
  const int status = reporting_errors([&] {
    cluster.check_arguments();
    return run_command_line(line, &cluster);
  });
  cluster.dismiss(status);
  return status;
}

}  // namespace
}  // namespace dicesim::cli

int main(int argc, char** argv) {
  namespace cli = dicesim::cli;
  cli::reserve_standard_streams();
  std::signal(SIGPIPE, SIG_IGN);  // until a checkpoint has been saved
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is an error like a full disk
  return cli::reporting_errors([&] {
    const cli::CommandLine line = cli::command_line_of({argv + 1, argv + argc});
    const bool uses_mpi = std::ranges::count(line.words, "--mpi", dicesim::lower_case) > 0;
    return uses_mpi ? cli::run_on_ranks(line) : cli::run_command_line(line, nullptr);
  });
}
