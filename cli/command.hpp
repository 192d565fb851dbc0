#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace dicesim {
class Cluster;
}

namespace dicesim::cli {

struct Option {
  std::string name;
  std::string value;  ///< What the help calls its value; empty for a switch.
  std::string help;
  char letter = '\0';
  bool repeats = false;
  std::vector<std::string> words{};  ///< Values for a shell to complete.
  bool is_rule = false;
};

/// Whether an option's value or a command's operands, as the help calls them, may be a file.
inline bool names_a_file(const std::string& placeholder) {
  return placeholder.find("FILE") != std::string::npos;
}

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

/// What was typed after a command's name. Values stay text until the command checks them.
struct Arguments {
  struct Given {
    std::string name;
    std::string value;
  };
  std::vector<Given> options;  ///< In the order typed.
  std::vector<std::string> operands;
  Cluster* cluster = nullptr;  ///< Under --mpi.

  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> get(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return get(name).has_value(); }
};

/// The help, the manual page and the parser are all made from these.
struct Command {
  std::string name;      ///< "snake sweep", "verify"
  std::string operands;  ///< As the usage line shows them; empty if it takes none.
  std::string summary;
  std::vector<OptionGroup> groups;
  std::vector<std::string> examples;  ///< What follows the name.
  std::function<int(const Arguments&)> run{};
};

// The commands that a game has beside those that its type gives it.
std::vector<Command> snake_commands();
std::vector<Command> dice_commands();
std::vector<Command> card_commands();
std::vector<Command> script_commands();
Command snake_tune_command();
Command script_strategy_command(OptionGroup rules);

std::vector<Command> stored_result_commands();
Command bench_command();

}  // namespace dicesim::cli
