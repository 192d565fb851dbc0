// One game in words: each roll and each choice with its line, the script's own prints, and the
// result.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "games/script/invocation.hpp"

namespace dicesim::script {

struct ShownGame {
  std::uint64_t seed = 0, game = 0;
  std::optional<std::vector<std::uint64_t>> faces{};  ///< In the place of the seed's dice.
  std::uint64_t max_rolls = kDefaultMaxRolls;
  std::string result{};  ///< The only one to show; empty for all.
  bool quiet = false;    ///< Only the result is written.
  RunContext context{};  ///< For finding best play.
};

/// Writes a place as "line 4", since a script is one file.
class LineSpelling final : public Spelling {
  [[nodiscard]] std::string spell_place(const Place& place) const override {
    return "line " + std::to_string(place.line);
  }
};

/// `spelling` writes the place of each roll. Gives the number of faces left over. Faces that
/// don't fit the game are an InputError, and then nothing is written. A fault or a limit is a
/// RunError, after all that came before it.
std::size_t write_transcript(Invocation& invocation, const ShownGame& game,
                             const std::function<void(std::string_view)>& write,
                             const Spelling& spelling = LineSpelling());

/// Text without control characters, but for its line ends and tabs.
std::string printable_lines(std::string_view text);

}  // namespace dicesim::script
