#pragma once

#include <optional>
#include <string>

#include "console.hpp"
#include "result/partial_files.hpp"

namespace dicesim::cli {

/// A file that is replaced atomically, or standard output for no name or "-".
class Destination {
 public:
  /// Fails at once if the file can't be written.
  explicit Destination(const std::optional<std::string>& path)
      : file_(path.value_or("-"), true), is_standard_output_(path.value_or("-") == "-") {}

  [[nodiscard]] bool takes_colour() const { return is_standard_output_ && output_takes_colour(); }
  [[nodiscard]] bool has_failed() const { return file_.has_failed(); }

  void write(std::string_view text) {
    if (file_.target().empty()) clear_status_line();
    file_.write(text);
  }

  /// What is incomplete goes beside the file, so that it never replaces a finished one.
  void commit(bool complete = true, const Coverage* coverage = nullptr) {
    complete ? commit_finished(file_, coverage, note) : commit_unfinished(file_, coverage, note);
  }

 private:
  AtomicFile file_;
  bool is_standard_output_;
};

}  // namespace dicesim::cli
