#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "games/script/selection.hpp"
#include "games/script/vm/constants.hpp"
#include "games/script/vm/machine.hpp"

namespace dicesim::script {

struct GameFile;
struct Reach;
struct Token;
class TopLevel;

struct Parameter {
  std::string name;       ///< As it is written.
  Value default_value{};  ///< Unbound if it has none.
};

/// A stored result's text is already decoded, and only the code that its games needed matters.
enum class Origin : std::uint8_t { file, stored_result };

/// One game of a file, compiled, with the file's top level run. It is immutable.
class CompiledScript {
 public:
  /// Throws an InputError that points at the line, for a file that isn't a script.
  CompiledScript(std::string_view file_name, std::string_view bytes, const Selection& asked = {},
                 StopToken stop = {}, Origin origin = Origin::file);
  ~CompiledScript();

  /// Of the run that it was compiled for. Every machine that runs it watches this.
  [[nodiscard]] const StopToken& stop() const { return stop_; }

  [[nodiscard]] const Source& source() const { return source_; }
  /// With the function or the loop that was taken, and only the variables of the top level.
  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// Whether compiling its text for that would give the same.
  [[nodiscard]] bool is_for(const Selection& asked) const;
  /// The same game with other players, and perhaps with what answers its open choices.
  [[nodiscard]] std::shared_ptr<const CompiledScript> again(
      const Selection& players, std::shared_ptr<const Chooser> chooser = {}) const;
  /// "play()", "the loop on line 8"
  [[nodiscard]] std::string game_in_words() const { return in_words(selection_); }
  /// The first line of the file's docstring, or else of the function's. It may be empty.
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const std::string& code() const { return code_; }
  /// Equal for two texts that play the same games, though their prints or hints differ.
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
  [[nodiscard]] const std::vector<Diagnostic>& notes() const { return notes_; }
  [[nodiscard]] const Constants& constants() const { return constants_; }
  /// The game with its prints, and with only what could fail in them.
  [[nodiscard]] const Program& shown() const { return shown_; }
  [[nodiscard]] const Program& silent() const { return silent_; }

 private:
  void compile_game(GameFile& game, std::span<const Token> tokens, bool checks_the_rest);
  void run_top_level(const Reach& reach);

  StopToken stop_;
  Source source_;
  Selection asked_, selection_;
  std::string title_, code_;
  std::vector<std::string> labels_;
  std::vector<Parameter> parameters_;
  std::vector<Diagnostic> notes_;
  Constants constants_;
  std::unique_ptr<TopLevel> top_level_;
  std::map<std::string, Value, std::less<>> variables_;  // of the top level
  Program shown_, silent_;
};

}  // namespace dicesim::script
