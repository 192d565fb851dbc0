// The .py files of this folder, which embed.cmake builds into dicesim.
#pragma once

#include <span>

#include "games/script/embedded_file.hpp"

namespace dicesim::script {

std::span<const EmbeddedFile> library_files();

}  // namespace dicesim::script
