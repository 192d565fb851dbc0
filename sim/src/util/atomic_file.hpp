#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dicesim {

/// A file that appears whole and durably, or not at all: until commit(), an older one is untouched.
/// Devices, pipes and open descriptors can't be replaced, so they are written as they are.
///
/// Its text may have taken hours to make, so a failure never discards it: commit() puts it in a
/// rescue file, and then throws a RunError that says where.
class AtomicFile {
 public:
  /// "-" is standard output. Fails at once if the path can't be written. With `may_print`,
  /// standard output is the rescue of last resort.
  explicit AtomicFile(std::string path, bool may_print = false);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// After a failure it holds the text in memory, for commit(). It throws only BrokenPipe.
  void write(std::string_view text);
  [[nodiscard]] bool has_failed() const { return error_ != 0; }

  /// Leaves the old file alone, as if a write had failed with this errno.
  void fail_with(int error) { error_ = error; }

  void commit() { commit_as(target_); }
  /// Commits under another name, in the target's folder.
  void commit_as(const std::string& target);

  /// The file that will be replaced, with links followed; empty if it is written as it is.
  [[nodiscard]] const std::string& target() const { return target_; }

 private:
  void open_replacement();
  void flush();
  [[nodiscard]] bool publish(const std::string& target);
  [[nodiscard]] bool overwrite(const std::string& target) const;
  [[nodiscard]] bool copy_to(int descriptor) const;
  [[nodiscard]] std::string rescue() const;
  [[nodiscard]] std::string complaint(int error) const;

  std::string path_;
  std::string target_;
  std::string temporary_;  // empty while the new file has no name
  std::string buffer_;     // all that follows the bytes written
  std::uint64_t written_ = 0;
  int descriptor_ = -1;
  int error_ = 0;
  bool may_print_;
};

}  // namespace dicesim
