#pragma once

#include <optional>
#include <string>

#include "result/checksum.hpp"
#include "result/run_plan.hpp"
#include "util/json.hpp"

namespace dicesim {

/// A file whose header and rules have been checked. Its figures are still as they were written.
struct StoredDocument {
  std::string path;
  RunPlan plan;  ///< With the pending rows.
  Json results;  ///< The rows that were begun.
  bool complete = false;
  std::string checksum;  ///< Empty if it has none.
};

/// These refuse what is not a result document, is of a later format, or is of another game.
StoredDocument read_document(const std::string& path, const GameTypes& types,
                             const Notify& notify = {});
StoredDocument parse_document(std::string_view text, const std::string& path,
                              const GameTypes& types, const Notify& notify = {});

/// The number of games in a stored row, which its histogram must bear out; 0 if it has no figures.
std::uint64_t stored_games(const Json& row, const Header& header);

/// Sets the row's exact figures and z from a stored row's, if it has any. It needs the counters.
void read_exact(const Json& stored_row, Verb verb, Row& row);

Row restore_row(const StoredDocument& stored, std::size_t index);

/// Follows a stored document's rows, to check its checksum.
class StoredChecksum {
 public:
  explicit StoredChecksum(const StoredDocument& stored);
  void add_row(std::size_t index, const Row& row);
  /// Empty if the document has none, or has the right one.
  [[nodiscard]] std::string correction() const;

 private:
  const StoredDocument& stored_;
  // A rule that has its declared value may be left out of a file, or put in.
  Checksum as_stored_;
  Checksum with_every_rule_;
};

/// The whole document. Refuses one whose figures contradict each other.
Document restore(const StoredDocument& stored);

}  // namespace dicesim
