#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dicesim/core/diagnostic.hpp"
#include "dicesim/snake/rules.hpp"

namespace dicesim::snake {

struct LoadedBoard {
  Rules rules;                    ///< Its jumps and its own rules, over the plain preset.
  std::vector<Diagnostic> notes;  ///< Oddities that didn't stop the reading.
};

/// Reads a board file in any of the forms of docs/boards.md, or a built-in board by its name.
/// `size` overrides the file's. Throws InputError, which names the line.
LoadedBoard read_board(const std::string& path, std::optional<std::int64_t> size = {});

}  // namespace dicesim::snake
