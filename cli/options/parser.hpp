#pragma once

#include "command.hpp"

namespace dicesim::cli {

/// Refuses an option that is unknown, repeated or without its value.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

std::string options_help(const Command& command);

}  // namespace dicesim::cli
