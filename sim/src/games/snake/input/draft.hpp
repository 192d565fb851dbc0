#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "games/snake/input/board_file.hpp"
#include "games/snake/input/line_error.hpp"
#include "games/snake/input/vocabulary.hpp"

namespace dicesim::snake {

/// A jump as a file has it.
struct WrittenJump {
  int line = 0;
  std::string_view one{};
  std::string_view other{};
  Role role = Role::from;  ///< That of `one`.
  Kind kind = Kind::unknown;
  std::string_view type{};  ///< What the file says that it is, in a kind column or the like.
};

/// A board as it is being read. The reader of each form feeds one.
class BoardDraft {
 public:
  /// `file` is the text as it was written, and outlives the draft.
  explicit BoardDraft(std::string_view file) : file_(file) {}

  void add_jump(const WrittenJump& written);
  void add_rule(int line, const std::string& name, std::string_view value);
  void note(int line, std::string_view text);
  /// The line comes before the jumps, and isn't data. It is the title if it looks like one, and
  /// there is none yet.
  void offer_title(int line);
  /// The value of a title key, which outranks any line.
  void set_title(Line value);

  [[nodiscard]] bool has_jumps() const { return !board_.jumps.empty(); }
  [[nodiscard]] bool has_rules() const { return !board_.choices.empty(); }
  BoardFile finish() &&;

 private:
  struct Labels {
    std::size_t all = 0;
    std::size_t contradicted = 0;
    ListedJump first_contradicted;
  };

  Kind kind_of(const WrittenJump& written);

  std::string_view file_;
  BoardFile board_;
  std::array<Labels, 2> labels_;  // snakes, then ladders
  bool has_known_type_ = false;
  std::optional<LineError> unknown_type_;
};

}  // namespace dicesim::snake
