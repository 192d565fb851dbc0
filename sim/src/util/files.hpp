#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "dicesim/core/error.hpp"

namespace dicesim {

/// The reader of a pipe has gone, as `head` does, and wants no more.
class BrokenPipe : public RunError {
 public:
  BrokenPipe() : RunError("the pipe has been closed") {}
};

/// The whole of a file, or of standard input for "-". Refuses one of more than `max_megabytes`.
std::string read_file(const std::string& path, std::uint64_t max_megabytes);

/// Writes as much as it can, and returns how much. If that isn't all, errno says why.
std::size_t write_some(int descriptor, std::string_view text);

/// Where a symbolic link leads, even if no file is there yet. Any other path stays as it is.
std::string follow_links(const std::string& path);

/// Whether two paths lead to one file, which need not exist yet.
bool same_file(const std::string& a, const std::string& b);

/// The folder that a path is in; "." for a bare name.
std::string directory_of(const std::string& path);

/// The system's words for the last call that failed.
std::string last_error();

}  // namespace dicesim
