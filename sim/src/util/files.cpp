#include "util/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferBytes = 1 << 16;

}  // namespace

std::string last_error() { return std::generic_category().message(errno); }

std::string directory_of(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  return parent.empty() ? "." : parent.string();
}

std::string read_file(const std::string& path, std::uint64_t max_megabytes) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rbe"), close);
  if (!file) refuse("can't read {}: {}", in_quotes(path), last_error());
  const auto check_size = [&](std::uint64_t bytes) {
    if (bytes > max_megabytes << 20U) {
      refuse("{} is larger than the limit of {} MB", in_quotes(path), max_megabytes);
    }
  };
  struct stat status{};
  if (::fstat(fileno(file.get()), &status) == 0) {
    check_size(static_cast<std::uint64_t>(status.st_size));
  }
  std::string text;
  std::string block(kBufferBytes, '\0');
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
    check_size(text.size() + size);
    text.append(block, 0, size);
  }
  if (std::ferror(file.get()) != 0) refuse("can't read {}: {}", in_quotes(path), last_error());
  return text;
}

std::size_t write_some(int descriptor, std::string_view text) {
  std::size_t done = 0;
  while (done < text.size()) {
    const ssize_t written = ::write(descriptor, text.data() + done, text.size() - done);
    if (written < 0 && errno != EINTR) break;
    done += static_cast<std::size_t>(std::max<ssize_t>(written, 0));
  }
  return done;
}

std::string follow_links(const std::string& path) {
  fs::path at = path;
  std::error_code error;
  for (int hops = 0; hops < 40 && fs::is_symlink(at, error); ++hops) {
    at = at.parent_path() / fs::read_symlink(at, error);
  }
  return at.string();
}

bool same_file(const std::string& a, const std::string& b) {
  std::error_code error;
  if (fs::equivalent(a, b, error)) return true;  // as through a hard link or a mount
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
  };
  const fs::path first = resolved(a);
  return !first.empty() && first == resolved(b);
}

}  // namespace dicesim
