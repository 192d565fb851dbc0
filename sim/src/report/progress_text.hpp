#pragma once

#include <string>

#include "dicesim/run/experiment.hpp"

namespace dicesim {

/// " 42%  1.2G games/s  8 s left", after so many seconds.
std::string progress_text(const Progress& progress, double elapsed);
/// The same after a bar, in at most `room` columns.
std::string progress_bar(const Progress& progress, double elapsed, std::size_t room);

}  // namespace dicesim
