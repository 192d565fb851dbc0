#pragma once

#include "command.hpp"

namespace dicesim::cli {

/// The commands whose names start with `game`, or all of them for "".
std::string overview(const std::vector<Command>& commands, const std::string& game);
std::string command_help(const Command& command);
/// In roff.
std::string manual_page(const std::vector<Command>& commands);

}  // namespace dicesim::cli
