#pragma once

#include <optional>

#include "games/snake/input/tree.hpp"

namespace dicesim::snake::input {

/// Reads the keys that set a rule, the size or the title.
class SettingsReader {
 public:
  SettingsReader(BoardFile& board, bool is_program) : board_(board), is_program_(is_program) {}

  /// Whether the node was such a key.
  bool read(const Node& node);
  /// Refuses a key that is about to be skipped, if it could be a rule.
  void check_skipped(const Node& node, bool is_among_rules);
  /// Takes the size from rows and cols.
  void finish();

 private:
  void read_rule(const std::string& rule, const Node& node);
  void note_hint_of_size(const Node& node);

  BoardFile& board_;
  bool is_program_;
  bool has_title_key_ = false;
  RuleSet grid_;
};

}  // namespace dicesim::snake::input
