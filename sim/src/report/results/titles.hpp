// What a picture says of its experiment, above and below what it draws.
#pragma once

#include <string>
#include <vector>

#include "report/results/layout.hpp"

namespace dicesim {

class Titles {
 public:
  Titles(const Layout& layout, bool complete);

  /// What was played: the board's title, the expressions, or else the game's title.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// "Chutes and Ladders: mean turns by sides", unless the user gave a title.
  [[nodiscard]] std::string title(const std::string& what_is_drawn) const;
  /// The players and the rules, after the name if the title lacks it.
  [[nodiscard]] const std::string& subtitle() const { return subtitle_; }
  /// The games and the seed, and then these sentences.
  [[nodiscard]] std::string caption(std::vector<std::string> notes = {}) const;

 private:
  std::string name_;
  std::string given_title_;
  std::string subtitle_;
  std::string source_;
};

/// Those that aren't empty, as one paragraph.
std::string caption_of(std::vector<std::string> sentences);

/// "turns", "the total"
std::string unit_as_noun(const std::string& unit);

}  // namespace dicesim
