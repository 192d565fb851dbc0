// Shell commands that give a result again. They are empty for a game that the program doesn't have.
#pragma once

#include <cstdint>
#include <string>

#include "report/layout.hpp"

namespace dicesim {

std::string replay_command(const Layout& layout, const RuleSet& rules, std::uint64_t game);
std::string reproduce_command(const Layout& layout);

/// In quotes, if a shell would read it as anything else.
std::string shell_word(const std::string& word);

}  // namespace dicesim
