#pragma once

#include "command.hpp"
#include "dicesim/core/diagnostic.hpp"

namespace dicesim::cli {

/// The words of a command, and the settings among them that came from an experiment file.
struct CommandLine {
  struct FileSetting {
    Setting setting;  ///< With its text as its one value. An operand has no name.
    Place place;
  };

  std::vector<std::string> words;
  std::string experiment_file{};  ///< Empty if there is none.
  std::vector<FileSetting> from_file{};

  /// Gives an error the place of the setting that it is about, if the file has that.
  [[nodiscard]] Diagnostic with_place(const Diagnostic& error) const;
};

Command run_command();

/// Turns the words after `run` into the command line that the experiment file stands for.
CommandLine read_experiment_file(const std::vector<Command>& commands,
                                 std::vector<std::string> words);

}  // namespace dicesim::cli
