#pragma once

#include <ostream>

#include "games/snake/reference.hpp"

namespace dicesim::snake {

/// Prints each move of a game, and its end. The board and the stream must outlive it.
Spectator trace_to(std::ostream& out, const Board& board);

/// "Average of 100 games for game plan size 2 is 6.55, min 1, max 31, median 5", and a line end.
std::string classic_line(std::int64_t size, const Summary& summary);

}  // namespace dicesim::snake
