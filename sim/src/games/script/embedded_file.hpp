#pragma once

#include <string_view>

namespace dicesim::script {

/// A .py file that embed.cmake has built in.
struct EmbeddedFile {
  std::string_view name;  ///< "risk"
  std::string_view source;
};

}  // namespace dicesim::script
