#pragma once

#include "command.hpp"

namespace dicesim::cli {

/// Refuses two outputs that are one file, and an output that would replace a file which the command
/// reads. `experiment_file` is empty unless the command came from one.
void check_file_clashes(const Command& command, const Arguments& arguments,
                        const std::string& experiment_file);

}  // namespace dicesim::cli
