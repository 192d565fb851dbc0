#pragma once

#include <functional>
#include <string>

#include "dicesim/result/document.hpp"

namespace dicesim {

/// A file whose header has been checked. Its rows are still as they were written.
struct StoredDocument {
  std::string path;
  Header header;
  Json results;  ///< Objects, each with its "rules".
  std::vector<Json> pending;
  bool complete = false;
  std::string checksum;  ///< Empty if it has none.
};

/// Refuses a file that is not a result document, or is of a later format.
StoredDocument read_document(const std::string& path);
StoredDocument parse_document(std::string_view text, const std::string& path);

/// The number of games in a stored row, which its histogram must bear out; 0 if it has no figures.
std::uint64_t stored_games(const Json& row, const Header& header);

using CountersOf = std::function<std::vector<Counter>(const std::string& game, const Json& rules)>;

/// Rebuilds the tallies and summaries, but not the exact figures. Refuses a document whose
/// figures contradict each other.
Document restore(const StoredDocument& stored, const CountersOf& counters_of);

}  // namespace dicesim
