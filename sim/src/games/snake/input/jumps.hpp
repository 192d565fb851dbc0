// The jumps in a list of the tree: pairs, lists of two squares, or objects with named ends.
#pragma once

#include <array>
#include <optional>

#include "games/snake/input/tree.hpp"
#include "games/snake/input/vocabulary.hpp"

namespace dicesim::snake::input {

/// Whether it has the form of one jump, or of a list with one in it.
bool is_jump(const Node& node);
bool holds_jumps(const Node& list);

class JumpReader {
 public:
  explicit JumpReader(BoardFile& board) : board_(board) {}

  void read_list(const Node& list);
  void read_jump(const Node& item, Kind kind);
  /// Refuses labels that, taken together, leave the board in doubt.
  void finish() const;

 private:
  struct Labels {
    std::size_t all = 0;
    std::size_t contradicted = 0;
    ListedJump first_contradicted{};
  };

  Kind kind_labelled(std::string_view label, Kind of_list, std::size_t line);
  void read_record(const Node& record, Kind kind);
  void add(ListedJump listed, Kind kind);

  BoardFile& board_;
  std::optional<Columns> columns_;  // of the last object, since the next usually has the same keys
  std::array<Labels, 2> labels_;    // snakes, then ladders
  Line stray_label_;                // the first that names no kind
};

}  // namespace dicesim::snake::input
